"""What a board with sensors makes of the marbles, from the holes that it is told are full."""

import pytest

from companion.messages.intents import SensorState
from companion.players.seats import Occupant
from tests.support.hands import RESTED, SETTLED, TIDY_UP, Hands
from tests.support.table import GO, HINT, MENU, NEXT, UNDO, is_white

GAME = "cross4 B,B,7,30/B,B,B,20/-/- 0"
HIT = "cross4 B,3/B,8/-/- 0"
AFTER_HIT = "cross4 B,8/B,B/-/- 1"
TWO_HITS = "cross4 B,5/7,20/-/- 0"


@pytest.fixture
def rolled(either_build):
    def make(position, *dice, **options):
        table = either_build(position, dice=dice, **options)
        hands = Hands(table)
        table.press(GO)
        return table, hands

    return make


def whites(table):
    table.wait(0.1)
    return {hole for hole, rgb in table.lit_holes.items() if is_white(rgb)}


def kinds(table):
    return [event["kind"] for event in table.events]


def test_a_lifted_marble_is_selected_and_only_its_destinations_are_lit(rolled):
    table, hands = rolled(GAME, 1)
    heard = table.events
    hands.change(lift=["7"], then=10)
    assert (table.selected, whites(table)) == ("7-8", {"8"})
    hands.change(put=["7"], then=10)
    assert (whites(table), table.events) == ({"0", "8", "31"}, heard)


def test_a_move_is_taken_once_it_has_settled_and_outlasts_a_restart(rolled):
    table, hands = rolled(GAME, 1)
    hands.move("0B1", "0", then=0.5)
    assert table.phase == "choose"
    table.wait(0.2)
    assert table.state["misplaced"] == {"missing": [], "extra": []}, "any Base hole will do"
    table.restart(fast=True)
    assert table.position == "cross4 B,0,7,30/B,B,B,20/-/- 1"


def test_tapping_along_the_path_says_nothing(rolled):
    table, hands = rolled(GAME, 3)
    heard = table.events
    for origin, target in (("7", "8"), ("8", "9")):
        hands.move(origin, target, then=1.5)
    assert table.events == heard
    hands.move("9", "10")
    assert table.position == "cross4 B,B,10,30/B,B,B,20/-/- 1"


@pytest.mark.parametrize(
    ("hole", "words"),
    [
        ("11", "Nearly! Go back 1 hole."),
        ("8", "Nearly! Go 2 more holes."),
        ("45", "Not that hole."),
    ],
)
def test_a_wrong_hole_is_told_kindly_and_once(rolled, hole, words):
    table, hands = rolled(GAME, 3)
    hands.move("7", hole, then=RESTED)
    assert table.said.startswith(words)
    assert whites(table) == {"10"}
    assert table.moves_at(hole)
    assert table.state["misplaced"] == {"missing": ["7"], "extra": [hole]}
    hands.move(hole, hole, then=RESTED)
    assert kinds(table).count("wrong_hole") == 1


def test_the_advice_is_always_about_where_the_marble_is_now(rolled):
    table, hands = rolled("cross4 B,B,3,20/B,B,9,30/-/- 0", 4)
    short, past = "Nearly! Go 1 more hole.", "Nearly! Go back 2 holes."
    for origin, target, words in (("20", "23", short), ("23", "26", past), ("26", "23", short)):
        hands.move(origin, target, then=RESTED)
        assert (table.said, table.state["prompt"]) == (words, f"Red rolled 4. {words}")
    hands.change(lift=["23"], then=5)
    words = "Put the marble on a white light, or back in its hole."
    assert (table.said, table.state["prompt"]) == (words, f"Red rolled 4. {words}")
    assert (whites(table), table.moves_at("20")) == ({"24"}, True)
    hands.change(put=["20"], then=0)
    assert table.state["prompt"] == "Red rolled 4. Move a marble to a white light."


@pytest.mark.parametrize("has_rolled", [False, True])
def test_every_bump_is_shown_and_said(either_build, has_rolled):
    table = either_build(GAME, dice=[2])
    hands, knocked = Hands(table), ["7", "20", "1B1"]
    if has_rolled:
        table.press(GO)
    for bumps in (1, 2):
        table.wait(5)
        hands.change(lift=knocked, then=RESTED)
        assert kinds(table).count("misplaced") == bumps
        assert table.moves_at("20")
        hands.change(put=["7"], then=0)
        assert TIDY_UP in table.state["prompt"], "until all of them are back"
        hands.change(put=knocked[1:])


def test_a_marble_pushed_out_unseen_is_asked_for(rolled):
    table, hands = rolled("cross4 B,B,3,20/B,B,8,30/-/- 0", 5)
    hands.change(lift=["3"], then=RESTED)
    words = "To land there, put Green in Base."
    assert (table.said, table.state["prompt"]) == (words, f"Red rolled 5. {words}")
    assert table.moves_at("1B3")


def test_a_lifted_marble_is_counted_along_without_delay(seated):
    table = seated("cross4 B,7/B,20/-/- 0", Occupant(level=2), dice=[2])
    hands = Hands(table)
    table.press(GO)
    hands.change(lift=["7"], then=0)
    assert "1" in [words for _, words in table.listen(1.9)]


@pytest.mark.parametrize(
    ("ends", "position"), [(("20", "25"), "3,25/B,8"), (("3", "1B2"), "8,20/B,B")]
)
def test_with_a_real_die_the_marble_may_go_before_the_face_is_entered(seated, ends, position):
    table = seated("cross4 3,20/B,8/-/- 0", Occupant(real_die=True))
    Hands(table).move(*ends, then=9)
    assert table.state["prompt"].startswith("Red, throw your die.")
    table.press(*[NEXT] * 5, GO)
    table.wait(SETTLED)
    assert table.position == f"cross4 {position}/-/- 1"


def test_and_a_miscount_made_before_it_is_told(seated):
    table = seated("cross4 3,20/B,8/-/- 0", Occupant(real_die=True))
    Hands(table).move("20", "24")
    table.press(*[NEXT] * 5, GO)
    table.wait(RESTED)
    assert table.said == "Nearly! Go 1 more hole."


@pytest.fixture
def computer_has_rolled(either_build):
    table = either_build("cross4 B,B,B,3/B,B,B,30/-/- 0", dice=[3, 2])
    table.set_up(seats=[{}, {"player": "computer"}, {}, {}])
    hands = Hands(table)
    table.press(GO)
    hands.move("3", "6")
    table.wait_for_the_computer()
    assert table.selected == "30-32"
    return table, hands


def test_a_move_can_be_changed_until_the_computers_marble_goes(computer_has_rolled):
    table, hands = computer_has_rolled
    hands.move("6", "C")
    table.wait(SETTLED)
    table.wait_for_the_computer()
    assert (table.position, table.die) == ("cross4 B,B,B,C/B,B,B,30/-/- 1", 2)


def test_after_that_it_takes_undo(computer_has_rolled):
    table, hands = computer_has_rolled
    hands.move("30", "32")
    hands.move("6", "C", then=RESTED)
    assert TIDY_UP in table.state["prompt"]
    table.press(UNDO)
    hands.move("32", "30")
    assert table.position == "cross4 B,B,B,C/B,B,B,30/-/- 1"


def test_a_computers_aggravation_is_not_mistaken_for_a_putting_back(either_build):
    table = either_build("cross4 B/54/-/- 0", dice=[1, 2])
    table.set_up(seats=[{}, {"player": "computer"}, {}, {}])
    hands = Hands(table)
    table.press(GO)
    hands.move("0B1", "0")
    table.wait_for_the_computer()
    hands.move("0", "0B1", then=9)
    hands.move("54", "0")
    assert (table.position, "undone" in kinds(table)) == ("cross4 B/0/-/- 0", False)


@pytest.mark.parametrize("is_lifted", [False, True])
def test_a_computers_marble_in_the_hole_that_its_aggravator_left(either_build, is_lifted):
    """The same holes are full as before the aggravation, so only the way there tells them apart."""
    table = either_build("cross4 15/17/-/- 0", dice=[2, 1])
    table.set_up(seats=[{}, {"player": "computer"}, {}, {}])
    hands = Hands(table)
    table.press(GO)
    hands.move("17", "1B1")
    hands.move("15", "17")
    table.wait_for_the_computer()
    if is_lifted:
        hands.move("17", "15")
    hands.move("1B1", "17" if is_lifted else "15", then=3)
    assert table.position == ("cross4 15/17/-/- 0" if is_lifted else "cross4 17/B/-/- 1")
    assert ("Go back 1 hole" in hands.prompt) is not is_lifted


def test_lifting_a_marble_is_no_aggravation_until_the_victim_is_in_base(rolled):
    table, hands = rolled(HIT, 5)
    hands.move("8", "8")
    hands.change(lift=["3"], then=30)
    assert table.phase == "choose"
    hands.change(put=["1B4"], then=SETTLED)
    assert table.position == AFTER_HIT


def test_the_victims_base_is_lit_until_its_marble_is_there(rolled):
    table, hands = rolled(HIT, 5)
    hands.change(lift=["8", "3"])
    hands.change(put=["8"], then=RESTED)
    assert (table.position, table.state["misplaced"]["missing"]) == (AFTER_HIT, ["1B2"])
    assert table.moves_at("1B2")
    hands.change(put=["1B3"])
    assert table.state["misplaced"]["missing"] == []


def test_two_aggravations_are_told_apart_by_the_marble_that_was_lifted(rolled):
    table, hands = rolled(TWO_HITS, 2)
    hands.move("7", "1B1")
    hands.move("5", "7")
    assert table.position == "cross4 B,7/B,20/-/- 1"


def test_or_else_the_board_asks(rolled):
    table, hands = rolled(TWO_HITS, 2)
    hands.move("5", "1B1", then=30)
    assert (table.phase, table.kinds) == ("choose", ["which_move"])
    table.press(NEXT, NEXT, NEXT, GO)
    assert table.position == "cross4 B,7/B,20/-/- 1"


def test_a_move_that_is_put_back_is_taken_back_until_the_next_roll(rolled):
    table, hands = rolled(GAME, 2, 1)
    hands.move("7", "9")
    hands.move("9", "7")
    assert (table.position, table.die, table.events[-3]["kind"]) == (GAME, 2, "undone")
    hands.move("30", "32")
    table.press(GO)
    hands.move("32", "30", then=RESTED)
    assert (table.view.player, table.state["misplaced"]["missing"]) == (1, ["32"])


def test_a_move_can_be_changed_straight_into_another(rolled):
    table, hands = rolled("cross4 B,5/B,B/-/- 0", 2)
    hands.move("5", "7")
    hands.move("7", "20")
    table.wait(SETTLED)
    assert table.position == "cross4 B,20/B,B/-/- 1"


def test_go_before_the_marble_goes_is_not_a_putting_back(rolled):
    table, hands = rolled(GAME, 2)
    table.press(GO)
    table.wait(30)
    assert table.state["misplaced"] == {"missing": ["32"], "extra": ["30"]}
    hands.move("30", "32")
    assert (table.view.player, "undone" in kinds(table)) == (1, False)


def test_after_undo_the_board_waits_for_the_marbles_to_go_back(rolled):
    table, hands = rolled(GAME, 2)
    hands.move("7", "9")
    table.press(UNDO)
    table.wait(30)
    assert (table.phase, table.state["misplaced"]["extra"], table.moves_at("9")) == (
        "choose",
        ["9"],
        True,
    )
    hands.move("9", "7")
    assert table.moment.highlights.put_back == ()
    hands.move("7", "9")
    assert table.view.player == 1


def test_a_computer_waits_for_its_move_to_be_made_and_for_a_tidy_board(seated):
    table = seated("cross4 7,40/B,20/-/- 0", Occupant(computer=True, level=3), dice=[2])
    hands = Hands(table)
    hands.change(lift=["20"], then=30)
    assert table.phase == "roll"
    hands.change(put=["20"], then=1)
    assert table.gist == "Red gets a 2. Move the computer's marble."
    chosen, other = sorted(
        [("7", "9"), ("40", "42")], key=lambda ends: "-".join(ends) != table.selected
    )
    hands.move(*other, then=RESTED)
    assert table.phase == "choose"
    hands.move(*reversed(other))
    hands.move(*chosen)
    assert table.view.player == 1


def test_a_careful_seat_is_asked_and_may_leave_it_or_choose_again(seated):
    for answer, position in (
        ([], "7,49/10,H4"),
        ([("49", "33"), ("10", "1B1"), ("7", "10")], "10,33/B,H4"),
    ):
        table = seated("cross4 7,33/10,H4/-/- 0", Occupant(level=3), dice=[3])
        hands = Hands(table)
        table.press(GO)
        hands.move("33", "49")
        assert table.said.startswith("Are you sure?")
        for ends in answer:
            hands.move(*ends)
        table.wait(5)
        assert table.position == f"cross4 {position}/-/- 1"


@pytest.mark.parametrize(
    ("moves", "position"),
    [
        ([("23", "23")], "7,23/B,B,10,21"),
        ([("23", "20"), ("10", "1B3"), ("7", "10")], "10,20/B,B,B,21"),
    ],
)
def test_a_hint_at_are_you_sure_waits_for_the_child(seated, moves, position):
    table = seated("cross4 B,B,7,20/B,B,10,21/-/- 0", Occupant(level=3), dice=[3])
    hands = Hands(table)
    table.press(GO)
    hands.move("20", "23")
    table.press(HINT)
    table.wait(30)
    assert (table.selected, TIDY_UP in table.state["prompt"]) == ("7x10", True)
    for ends in moves:
        hands.move(*ends)
    table.wait(5)
    assert table.position == f"cross4 B,B,{position}/-/- 1"


def test_the_next_player_need_not_wait_for_the_marble_to_settle(board):
    table = board(GAME, dice=[2, 3])
    hands = Hands(table)
    table.press(GO)
    hands.move("7", "9", then=0)
    table.press(GO, seat=1, after=0.2)
    assert (table.position, table.die) == ("cross4 B,B,9,30/B,B,B,20/-/- 1", 3)


def test_after_a_restart_only_what_differs_is_shown_and_it_ends_by_itself(rolled):
    table, hands = rolled(GAME, 2)
    table.restart()
    hands.change(lift=["20"], put=["22"])
    assert (table.phase, set(table.lit)) in [("set_marbles", {"20", "22"}), ("set_marbles", {"20"})]
    hands.move("22", "20")
    assert (table.phase, table.die) == ("choose", 2)


def test_asked_while_every_hole_is_right_it_shows_the_colours(rolled):
    table, _ = rolled(GAME, 2)
    table.pick_from_menu("set_marbles")
    table.wait(5)
    assert set(table.lit) == {"0B1", "0B2", "7", "30"}


def test_a_correction_to_where_the_marble_really_is_puts_all_in_order(rolled):
    table, hands = rolled(GAME, 2)
    hands.move("20", "21")
    table.pick_from_menu("correct")
    table.step_to(lambda menu: menu["marked"] == ("20",))
    table.press(GO, NEXT, GO)
    hands.move("7", "9")
    assert table.position == "cross4 B,B,9,30/B,B,B,21/-/- 1"


def test_a_move_made_while_the_menu_is_open_counts_when_it_closes(rolled):
    table, hands = rolled(GAME, 2)
    table.press(HINT, MENU)
    hands.move("7", "9", then=5)
    table.press(MENU)
    table.wait(SETTLED)
    assert table.view.player == 1


def test_a_lost_marble_and_spares_in_base_stop_nothing(either_build):
    table = either_build("cross4 B,7/B,20/-/- 0", dice=[1, 2])
    hands = Hands(table)
    hands.change(lift=["1B1"], put=["0B2", "0B3", "2B1"])
    table.press(GO)
    hands.change(lift=["0B3"])
    assert whites(table) == {"0"}
    hands.change(put=["0"], then=SETTLED)
    table.press(GO)
    hands.move("20", "22")
    assert table.position == "cross4 0,7/B,22/-/- 0"


def test_a_marble_that_is_never_detected_hides_no_other_move(either_build):
    table = either_build(GAME, dice=[1])
    hands = Hands(table)
    hands.change(lift=["7"])
    table.press(GO)
    assert whites(table) == {"0", "8", "31"}
    hands.change(put=["8"], then=SETTLED)
    assert table.position == "cross4 B,B,8,30/B,B,B,20/-/- 1"


def test_a_faulty_sensor_is_told_of_once_and_go_confirms_a_move_to_it(rolled):
    table, hands = rolled(GAME, 2)
    for full in (hands.full, hands.full - {"7"}):
        table.offer(SensorState(frozenset(full), frozenset({"9"})))
    table.wait(30)
    assert (table.phase, kinds(table).count("trouble")) == ("choose", 1)
    table.press(GO)
    assert table.position == "cross4 B,B,9,30/B,B,B,20/-/- 1"
    assert table.state["misplaced"] == {"missing": [], "extra": []}


def test_unplugging_in_mid_move_loses_nothing_and_is_told_once(rolled):
    table, hands = rolled(HIT, 5)
    hands.change(lift=["3"])
    for _ in range(20):
        table.offer(SensorState(is_connected=False))
        hands.change()
    table.offer(SensorState(is_connected=False))
    assert kinds(table).count("trouble") == 1
    hands.change(put=["1B2"], then=SETTLED)
    assert table.position == AFTER_HIT


@pytest.mark.parametrize("hole", ["7", "9", "15", "0B1", "1B4"])
@pytest.mark.parametrize("is_origin_faulty", [False, True])
def test_a_flickering_sensor_floods_neither_the_journal_nor_the_voice(
    board, hole, is_origin_faulty
):
    table = board(GAME, dice=[2])
    full, faulty = set(table.view.marbles), frozenset({"7"} if is_origin_faulty else ())
    table.offer(SensorState(frozenset(full - faulty), faulty))
    table.press(GO)
    heard = len(table.events)
    for _ in range(20):
        full ^= {hole}
        table.offer(SensorState(frozenset(full - faulty), faulty))
        table.wait(RESTED)
    assert len(table.events) - heard <= 3
    assert "undone" not in kinds(table)
