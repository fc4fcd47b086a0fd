"""`three_in_a_row` and `extra_turn_for`, as the family sees and hears them."""

import pytest

from companion.players.seats import Occupant
from tests.support.hands import Hands
from tests.support.table import GO, HINT, NEXT, UNDO

TO_BASE = '[rules]\nthree_in_a_row = "to_base"'
REWARDS = '[rules]\nextra_turn_for = ["aggravation", "home"]'
SENT_BACK = (
    "It's a 6. Three sixes in a row is too many! Red's turn is over. "
    "Put Red's blinking marble back in Base. Green, it's your turn."
)


def blinks_at(table, hole, seat):
    return {table.seat_shown(frame[hole]) for frame in table.watch(1)} == {None, seat}


def test_the_board_warns_and_then_shows_which_marble_goes_back(either_build):
    table = either_build("cross4 6/B/-/- 0", config=TO_BASE, dice=[6, 6, 6, 2])
    table.press(GO, GO)
    assert table.gist == "Red, roll again!"
    table.press(GO, GO)
    assert table.gist == "Red, roll again! Now a 6 would send a marble back."
    table.press(GO)
    assert (table.gist, table.position, table.die) == (SENT_BACK, "cross4 B/B/-/- 1", 6)
    assert "blinking marble" in table.state["prompt"]
    table.wait(20)
    assert blinks_at(table, "18", 0)
    assert table.moves_at("0B1")
    table.press(GO)
    assert "18" not in table.lit


def test_a_lost_turn_names_no_marble_and_no_six_under_other_faces(board):
    config = '[rules]\nthree_in_a_row = "lose_turn"\nextra_turn_rolls = [1, 6]'
    table = board("cross4 6/B/-/- 0", config=config, dice=[1, 6, 1])
    table.press(GO, GO, GO, GO)
    assert table.said.endswith("Now a 1 or a 6 would end your turn.")
    table.press(GO)
    assert table.gist == (
        "It's a 1. Three lucky numbers in a row is too many! Red's turn is over. "
        "Green, it's your turn."
    )
    assert table.position == "cross4 13/B/-/- 1"


def test_a_run_outlasts_a_restart_and_undo_cannot_dodge_it(board):
    table = board("cross4 6/B/-/- 0", config=TO_BASE, dice=[6, 6])
    table.press(GO, GO, GO, GO)
    table.restart(dice=[6, 1])
    table.press(NEXT, GO)
    assert table.gist == SENT_BACK
    table.press(UNDO)
    assert (table.position, table.moment.highlights.put_back) == ("cross4 12/B/-/- 0", ("12",))
    table.press(GO, GO)
    assert table.gist == SENT_BACK


def test_a_computer_waits_while_its_marble_is_carried_back(board):
    table = board("cross4 6/B/-/- 0", config=TO_BASE, dice=[6, 6, 6, 2])
    table.set_up(seats=[{"player": "computer"}, {"player": "computer"}, {}, {}])
    for _ in range(2):
        table.wait_for_the_computer()
        table.press(GO)
    table.wait_for_the_computer()
    assert table.gist.startswith("Red gets a 6. Three sixes in a row is too many!")
    table.wait(4.5)
    assert blinks_at(table, "18", 0)
    assert table.view.players[1] == Occupant(computer=True)
    assert table.view.player == 1


def test_sensors_wait_for_the_marble_and_let_the_reason_be_heard(board):
    table = board("cross4 6/B/-/- 0", config=TO_BASE, dice=[6, 6, 6, 2])
    hands = Hands(table)
    for origin, target in (("6", "12"), ("12", "18")):
        table.press(GO)
        hands.move(origin, target)
    table.set_up(seats=[{}, {"player": "computer"}, {}, {}])
    table.press(GO)
    assert table.said.endswith("back in Base.")
    assert table.listen(4) == []
    assert [words for _, words in table.listen(8)] == [
        "Fill the holes that pulse, and empty the ones that fade."
    ]
    assert (table.view.player, table.state["misplaced"]["extra"]) == (1, ["18"])
    hands.move("18", "0B1")
    table.listen(6)
    assert (table.view.player, "18" in table.lit) == (0, False)


@pytest.mark.parametrize(
    ("position", "said"),
    [
        ("cross4 B,6/B,8/-/- 0", "Green goes back to Base. Sending a rival back earns"),
        ("cross4 B,53/B,8/-/- 0", "Only one marble to go! Bringing a marble Home earns"),
    ],
)
def test_the_board_says_what_earned_another_turn(board, position, said):
    table = board(position, config=REWARDS, dice=[2])
    table.press(GO, HINT)
    assert table.said.endswith("Then you roll again.")
    table.press(GO)
    assert table.gist.endswith(f"{said} another turn. Red, roll again!")


def test_both_are_chosen_in_set_up_remembered_and_explained(board):
    table = board()
    table.set_up(rules={"three_in_a_row": "to_base", "extra_turn_for": ["home"]})
    table.restart()
    assert dict(table.state["how_to_play"])["A turn"].endswith(
        "Roll again after a 6. The third such roll in a row is not played, and ends your turn. "
        "Your marble that is nearest Home then goes back to Base. "
        "Bringing a marble Home earns another turn."
    )
