"""At a brisk pace the next player's GO confirms a move that has nothing left to choose."""

import pytest

from companion.messages.intents import Learn
from tests.support.table import FIVE_BUTTONS, GO, NEXT, UNDO
from tests.table.presses import play

BRISK = 'pace = "brisk"\n'
FORCED = "cross4 B,B,B,3/B,B,B,20/B,B,B,30/- 0"
A_CHOICE = "cross4 B,B,3,9/B,B,B,20/B,B,B,30/- 0"


def test_the_next_players_go_confirms_a_forced_move_and_rolls(board):
    table = board(FORCED, dice=[2, 4], config=BRISK)
    table.press(GO)
    assert table.state["prompt"].endswith("Then Green presses GO to roll.")
    assert table.seat_shown(table.lit["1H1"]) == 1
    table.press(GO, seat=2)
    assert table.kinds == ["refused"]
    table.press(GO, seat=1)
    assert (table.position, table.selected) == ("cross4 B,B,B,5/B,B,B,20/B,B,B,30/- 1", "20-24")
    assert "Green" in table.said


def test_the_owners_go_only_confirms_unless_the_next_roll_is_theirs_too(board):
    table = board("cross4 3/20/-/- 0", dice=[6, 2], config=BRISK)
    table.press(GO, GO)
    assert table.selected == "9-11"
    table.press(GO)
    assert (table.phase, table.view.player) == ("roll", 1)


@pytest.mark.parametrize(
    ("position", "config", "seat"),
    [(A_CHOICE, BRISK, {}), (FORCED, "", {}), (FORCED, BRISK, {"counts_alone": True})],
    ids=["a choice", "steady", "counting alone"],
)
def test_a_sibling_cannot_make_a_move_that_is_its_owners(board, position, config, seat):
    table = board(position, dice=[2], config=config)
    table.set_up(seats=[seat, {}, {}, {}])
    table.press(GO)
    table.press(GO, seat=1)
    assert (table.kinds, table.position) == (["refused"], position)


def test_on_five_buttons_every_go_confirms_and_rolls_and_undo_takes_back_one_move(board):
    table = board(A_CHOICE, dice=[2, 4, 3], config=BRISK + FIVE_BUTTONS)
    table.press(GO, NEXT)
    chosen = table.selected
    table.press(GO, GO)
    assert table.selected == "30-33"
    table.press(UNDO)
    assert table.selected == "20-24"
    table.press(UNDO)
    assert (table.position, table.selected) == (A_CHOICE, chosen)
    table.press(GO, GO)
    assert table.selected == "30-33"


def test_a_question_from_the_coach_rolls_for_nobody(board):
    table = board("cross4 B,B,7,20/B,B,10,21/-/- 0", dice=[3], config=BRISK + FIVE_BUTTONS)
    table.set_up(seats=[{"help": 3}, {}, {}, {}])
    table.press(GO)
    while table.selected != "20-23":
        table.press(NEXT)
    table.press(GO)
    assert table.moment.coaching.asks


@pytest.mark.parametrize("following", [{"player": "computer"}, {"real_die": True}])
def test_nobody_rolls_for_the_computer_or_a_real_die(board, following):
    table = board(FORCED, dice=[2], config=BRISK + FIVE_BUTTONS)
    table.set_up(seats=[{}, following, {}, {}])
    table.press(GO, GO)
    assert (table.phase, table.view.player) == ("roll", 1)


def test_the_computers_move_is_confirmed_by_the_next_roll(board):
    table = board(A_CHOICE, dice=[2, 4], config=BRISK)
    table.set_up(seats=[{"player": "computer"}, {}, {}, {}])
    table.wait_for_the_computer()
    table.press(GO, seat=1)
    assert table.selected == "20-24"


def test_a_helper_rolls_for_a_partner_and_a_win_rolls_for_nobody(board):
    table = board("cross4 3/H4/30/52 0", dice=[2, 3], config=BRISK + FIVE_BUTTONS, teams=2)
    table.press(GO, GO)
    assert (table.view.player, table.moment.mover) == (1, 3)
    won = board("cross4 54/20/-/- 0", dice=[1], config=BRISK + FIVE_BUTTONS)
    won.press(GO, GO)
    assert won.phase == "won"


def test_on_a_screen_a_forced_move_is_counted_and_then_makes_itself_until_it_is_undone(board):
    table = board(FORCED, dice=[4], config=BRISK, has_real_board=False)
    table.set_up(seats=[{"help": 2}, {}, {}, {}])
    table.press(GO)
    heard = [words for _, words in table.listen(9)]
    assert (heard[:4], table.view.player) == (["1", "2", "3", "4"], 1)
    table.press(UNDO)
    table.wait(20)
    assert table.position == FORCED


def test_the_menu_and_set_up_change_the_pace_and_a_restart_keeps_it(board):
    table = board()
    table.pick_from_menu("rules", "Brisk")
    table.restart()
    assert table.form["pace"] == "brisk"
    table.set_up(pace="steady")
    table.restart(config=BRISK)
    assert table.form["pace"] == "steady"


def test_the_lessons_keep_their_steady_pace(board):
    table = board(config=BRISK + FIVE_BUTTONS)
    table.offer(Learn())
    table.press(GO)
    table.wait_for_the_computer()
    table.press(GO)
    assert table.phase == "roll"


@pytest.mark.slow
def test_a_whole_game_ends_the_same_at_each_pace_with_fewer_presses():
    steady, own, shared = play(0, "steady", True), play(0, "brisk", True), play(0, "brisk", False)
    assert steady[1] == own[1] == shared[1]
    assert steady[0] > own[0] > shared[0]


def test_the_pace_has_the_centre_even_after_twelve_sets_of_rules(board):
    presets = "".join(f"[presets.ours{n}]\ntries_in_base = 3\n" for n in range(5))
    table = board(config=f"[rules]\nmarbles = 3\n{presets}")
    table.set_up(rules={"marbles": 1})
    table.pick_from_menu("rules")
    table.step_to(lambda menu: "Brisk" in menu["label"])
    table.wait(1)
    assert [item.number for item in table.moment.items] == [*range(1, 13), None, None]
    assert (table.die, "C" in table.lit) == (None, True)
