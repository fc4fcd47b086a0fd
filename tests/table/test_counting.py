"""A child who counts alone, for whom the destination stays dark."""

import pytest

from companion.messages.intents import PointAt, SelectMove
from companion.rules import Move
from tests.support.hands import RESTED, Hands
from tests.support.table import GO, HINT, NEXT, UNDO, is_white

ONE_MARBLE = "cross4 B,7/B,20/-/- 0"
TWO_MARBLES = "cross4 B,B,7,20/B,B,B,40/-/- 0"
MOVED = "cross4 B,10/B,20/-/- 1"


@pytest.fixture
def counting(either_build):
    def make(position, roll, **options):
        table = either_build(position, dice=[roll], **options)
        table.pick_from_menu("seats", "Red", "counts the holes alone")
        table.press(GO)
        return table

    return make


def test_next_steps_one_hole_and_nothing_shows_where_to_stop(counting):
    table = counting(ONE_MARBLE, 3)
    assert table.gist == "It's a 3. Press NEXT for each hole, and GO when you are there."
    assert all(set(frame) & {"8", "9", "10"} == set() for frame in table.watch(2))
    assert "10" not in table.state["prompt"] + table.events[-1]["words"]
    for step in (1, 2, 3):
        table.press(NEXT)
        assert (table.said, table.seat_shown(table.lit[str(7 + step)])) == (f"{step}.", 0)
    table.press(GO)
    assert (table.position, table.gist) == (MOVED, "Well counted! Green, it's your turn.")


@pytest.mark.parametrize("presses", [[NEXT, GO], [*[NEXT] * 4, GO], [NEXT] * 6, [HINT]])
def test_a_miscount_is_counted_again_together_with_no_penalty(counting, presses):
    table = counting(ONE_MARBLE, 3)
    table.press(*presses)
    assert table.said == "Let's count together."
    assert is_white(table.lit["10"])
    assert [words for _, words in table.listen(4)] == ["1", "2", "3"]
    table.press(GO)
    assert table.position == MOVED


def test_the_marble_is_picked_first_and_undo_goes_back_to_that(counting):
    table = counting("cross4 7,30/B,20/-/- 0", 2)
    table.press(GO, NEXT, UNDO, NEXT, GO, GO)
    assert table.said == "Count first. Press NEXT for each hole."
    table.press(NEXT, NEXT, GO)
    assert table.position == "cross4 9,30/B,20/-/- 1"


def test_coming_out_needs_no_counting_and_a_shortcut_shows_its_stars(counting):
    table = counting("cross4 B/20/-/- 0", 1)
    assert is_white(table.lit["0"])
    table.press(GO)
    assert table.position == "cross4 0/20/-/- 1"
    table = counting("cross4 5/B/-/- 0", 3)
    while table.selected != "5-21":
        table.press(NEXT)
    assert set(table.lit_holes) == {"5", "19", "1B1"}


@pytest.mark.parametrize("has_sensors", [False, True])
def test_a_hint_lights_the_best_way_and_counts_it(counting, has_sensors):
    table = counting("cross4 7,33/10,H4/-/- 0", 3)
    if has_sensors:
        Hands(table)
    table.press(HINT)
    assert (table.selected, table.said.startswith("Let's count together.")) == ("7x10", True)
    assert table.flags_aggravation_at("10")
    assert [words for _, words in table.listen(9)] == ["1", "2", "3"]


def test_a_hint_counts_for_the_marble_in_the_hand(counting):
    table = counting("cross4 7,33/10,H4/-/- 0", 2)
    Hands(table).change(lift=["7"])
    table.press(HINT)
    assert (table.selected, is_white(table.lit["9"])) == ("7-9", True)


@pytest.mark.parametrize(("hole", "meant"), [("9", "8"), ("22", "21"), ("1H1", "8")])
def test_a_miscount_is_mended_along_the_way_that_the_child_took(counting, hole, meant):
    table = counting("cross4 B,B,B,5/B,B,B,40/-/- 0", 3)
    table.offer(PointAt(hole))
    table.press(GO)
    assert table.position == f"cross4 B,B,B,{meant}/B,B,B,40/-/- 1"


def test_until_a_marble_is_picked_the_hole_says_which_was_meant(counting):
    table = counting(TWO_MARBLES, 3)
    table.offer(PointAt("10"))
    assert table.position == "cross4 B,B,10,20/B,B,B,40/-/- 1"
    table = counting(TWO_MARBLES, 3)
    table.offer(PointAt("11"))
    assert (table.kinds[0], table.selected) == ("miscounted", "7-10")


def test_a_picked_marble_is_never_swapped_for_another(counting):
    table = counting("cross4 7,8/B,40/-/- 0", 3)
    table.offer(SelectMove(Move.parse(table.selected, table.config.board)))
    table.offer(PointAt("10"))
    assert (table.kinds[0], table.selected) == ("miscounted", "8-11")


@pytest.mark.parametrize(
    ("position", "hole", "words"),
    [
        (TWO_MARBLES, "0B1", "That marble cannot move with this roll."),
        (TWO_MARBLES, "40", "That marble cannot move with this roll."),
        (TWO_MARBLES, "45", "Pick your marble first."),
        ("cross4 5,18/B,40/-/- 0", "21", "Pick your marble first."),
    ],
)
def test_a_click_that_is_no_count_changes_nothing(counting, position, hole, words):
    table = counting(position, 3)
    table.offer(PointAt(hole))
    assert (table.said, table.position, table.state["is_counting"]) == (words, position, True)


def test_after_a_miscount_undo_starts_the_count_again(either_build):
    table = either_build("cross4 B,7/B,18/-/- 1", dice=[2, 3])
    table.set_up(seats=[{"counts_alone": True}, {}, {}, {}])
    table.press(GO, GO)
    before = table.position
    table.press(GO, NEXT, GO, UNDO)
    assert (table.position, table.moment.counting.stepped) == (before, ())
    assert "10" not in table.lit
    table.press(NEXT, NEXT, NEXT, GO)
    assert table.view.marbles["10"] == 0


def test_with_sensors_the_prompt_never_does_the_counting(counting):
    table = counting("cross4 B,7/B,10/-/- 0", 3)
    hands = Hands(table)
    hands.change(lift=["7"], then=RESTED)
    assert table.state["prompt"].endswith("If you land on a marble, put that one in its Base.")
    hands.change(put=["9"], then=RESTED)
    assert table.state["prompt"].endswith("Go 1 more hole.")
    table.press(UNDO)
    assert "Fill the holes that pulse" in table.state["prompt"]


def test_it_outlasts_a_restart_and_is_remembered_for_the_next_game(counting):
    table = counting(ONE_MARBLE, 3)
    table.restart(fast=True)
    assert table.state["is_counting"]
    assert table.sim.preferences.person_at(0).counts_alone


def test_a_helper_counts_along_the_partners_way(counting):
    table = counting("cross4 H1/B/25/B 0", 3, teams=2)
    table.press(NEXT, NEXT, NEXT)
    assert table.seat_shown(table.lit["2H2"]) == 2


def test_on_the_page_the_child_points_at_a_hole(counting):
    table = counting(ONE_MARBLE, 3)
    table.offer(PointAt("10"))
    assert table.position == MOVED
    table.press(UNDO)
    table.offer(PointAt("11"))
    assert table.kinds[0] == "miscounted"


@pytest.mark.parametrize(("holes", "kind"), [(["10"], "counted"), (["11", "10"], "miscounted")])
def test_with_sensors_the_marble_is_moved(either_build, holes, kind):
    table = either_build(ONE_MARBLE, dice=[3])
    table.set_up(seats=[{"counts_alone": True}, {}, {}, {}])
    hands = Hands(table)
    table.press(GO)
    for origin, target in zip(["7", *holes], holes, strict=False):
        hands.move(origin, target, then=RESTED)
    assert table.position == MOVED
    assert kind in [event["kind"] for event in table.events]
