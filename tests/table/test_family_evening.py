"""The moments at which a board gets put away, each from the buttons alone, on both builds."""

from itertools import pairwise

import pytest

from companion.board import PIPS
from tests.support.shapes import MENU_HOLES
from tests.support.table import GO, HINT, MENU, NEXT, UNDO, is_white, luminance

GAME = "cross4 B,7/B,20/B,30/- 0"
PRESETS = """
[presets."Grandma's way"]
marbles = 3
head_start = true

[presets.sunday]
preset = "wahoo"
marbles = 1
"""


def start_two(table):
    if table.config.has_seat_buttons:
        for seat in (0, 1, 1):
            table.press(GO, seat=seat)
    else:
        table.press(GO, NEXT, GO, *[NEXT] * (table.config.board.seats - 1), GO)


def test_we_play_it_differently(either_build):
    table = either_build(config=f'board = "cross4"\n{PRESETS}')
    table.pick_from_menu("rules")
    table.press(UNDO, UNDO, UNDO)
    assert (table.said, table.die, "C" in table.lit) == ("Sunday rules for the next game", 1, True)
    table.press(UNDO)
    assert (table.said, table.die, "C" in table.lit) == (
        "Grandma's way rules for the next game",
        6,
        False,
    )
    table.press(GO)
    table.restart()
    start_two(table)
    assert table.position == "cross4 B,B,0/B,B,14/-/- 0"


def test_a_child_moved_a_different_marble(either_build):
    table = either_build(GAME, dice=[3, 2])
    table.press(GO, GO, GO)
    table.pick_from_menu("correct")
    assert table.moment.item.marked == ("10",)
    table.press(GO, NEXT, NEXT, UNDO)
    assert is_white(table.lit["11"])
    table.press(GO)
    assert (table.position, table.selected) == ("cross4 B,11/B,20/B,30/- 1", "20-22")
    table.restart(fast=True)
    table.press(UNDO)
    assert (table.position, table.moment.highlights.put_back) == (
        "cross4 B,10/B,20/B,30/- 1",
        ("10",),
    )
    assert table.die == 2


def test_a_correction_offers_free_holes_and_swaps_and_hint_takes_long_steps(either_build):
    table = either_build(GAME)
    table.pick_from_menu("correct")
    table.press(NEXT, GO, HINT)
    assert table.moment.item.marked == ("14",)
    offered = set()
    for _ in range(70):
        table.press(NEXT)
        offered |= set(table.moment.item.marked)
    assert offered == set(map(str, range(55))) | {"C", "0B2", "0H1", "0H2", "0H3", "0H4"}


def test_a_child_wanders_off_and_comes_back(either_build):
    table = either_build(GAME, dice=[2] * 9)
    table.pick_from_menu("seats", "Green", "sits out")
    table.press(GO, GO)
    assert table.view.player == 2
    assert luminance(table.lit["20"]) < luminance(table.lit["30"]) / 3
    table.pick_from_menu("seats", "Green", "computer")
    table.press(GO, GO, GO, GO)
    table.wait(1)
    assert (table.view.player, table.selected) == (1, "20-22")
    table.pick_from_menu("seats", "Green", "Green plays")
    table.press(GO, seat=1)
    assert table.position == "cross4 B,11/B,22/B,32/- 2"


def test_the_last_player_cannot_sit_out(either_build):
    table = either_build("cross4 7/20/-/- 0")
    table.pick_from_menu("seats", "Red", "sits out")
    table.pick_from_menu("seats", "Green")
    labels = [item["label"] for item in table.state["menu"]["items"]]
    assert labels[:3] == ["Green plays", "The computer plays for Green", "Change the help"]


def test_someone_wants_to_throw_a_real_die(either_build):
    table = either_build(GAME, dice=[2])
    table.pick_from_menu("real_die", "Red uses a real die")
    assert set(PIPS) <= set(table.lit)
    table.press(GO)
    assert table.phase == "roll"
    table.press(NEXT, NEXT, NEXT, NEXT)
    assert table.die == 4
    table.press(GO)
    assert table.selected == "7-11"
    table.press(UNDO, NEXT, NEXT, NEXT, GO, GO)
    assert table.position == "cross4 B,10/B,20/B,30/- 1"
    table.press(GO)
    assert table.die == 2


def test_a_helper_declares_before_throwing_a_real_die(either_build):
    table = either_build("classic6 H1/B/30/B/60/B 0", teams=2)
    table.pick_from_menu("real_die", "Red")
    table.press(NEXT, GO, NEXT, NEXT, GO)
    assert table.selected == "60-C"


def test_its_rigged(either_build):
    table = either_build("cross4 B/B/-/- 0", dice=[2, 2, 5, 3, 2, 6])
    table.press(*[GO] * 7, UNDO)
    table.pick_from_menu("tally")
    bars = [sum(str(9 * face + step) in table.lit for step in range(9)) for face in range(6)]
    assert bars == [0, 3, 1, 0, 1, 1]
    table.press(NEXT)
    assert (table.said, table.die) == ("Twos: 3 of 6 rolls", 2)
    table.press(UNDO, UNDO)
    assert table.said == "Green's sixes: 1 of 3 rolls"
    assert table.seat_shown(table.lit["45"]) == 1


def test_bedtime_ends_after_this_round_and_names_the_leader(either_build):
    table = either_build("cross4 B,7/B,40/B,30/- 0", dice=[2] * 3)
    table.press(GO, GO)
    table.pick_from_menu("last_round", "End after this round")
    assert table.said == "End after this round. Green's last turn."
    assert is_white(table.lit[MENU_HOLES["last_round"]])
    table.press(GO, GO, GO)
    assert table.phase == "choose"
    table.press(GO)
    assert (table.phase, table.said.split("!")[0]) == ("won", "Green wins")
    assert table.view.places == ((1,), (0,), (2,))


def test_bedtime_keeps_the_game_for_tomorrow(either_build):
    table = either_build(GAME, dice=[2])
    table.press(GO)
    table.pick_from_menu("power_off")
    table.press(GO)
    assert table.phase == "choose", "the first option is the harmless one"
    table.pick_from_menu("power_off", "Switch off")
    assert table.lit == {}
    table.restart()
    table.press(NEXT)
    assert (table.position, table.die) == (GAME, 2)


def test_a_new_game_never_destroys_the_old_one(either_build):
    table = either_build(GAME, dice=[2])
    table.press(GO)
    table.pick_from_menu("new_game")
    start_two(table)
    table.restart()
    table.press(NEXT)
    table.pick_from_menu("old_game")
    assert {"7", "20", "30"} <= set(table.lit)
    table.press(GO)
    assert table.phase == "set_marbles"
    table.press(MENU, GO)
    table.restart(fast=True)
    assert table.position == "cross4 B,9/B,20/B,30/- 1"
    table.pick_from_menu("old_game", "Red, Green")
    assert table.phase == "rolloff"


def test_evening_light_is_tried_as_you_step_and_then_remembered(either_build):
    table = either_build(GAME)
    usual = table.lit["20"][1]
    table.pick_from_menu("brightness")
    table.press(NEXT, MENU)
    table.wait(1.5)
    assert table.lit["20"][1] == usual
    table.pick_from_menu("brightness", "Night light")
    table.restart(fast=True)
    assert 0 < table.lit["20"][1] < usual / 5


def test_the_brightnesses_rise_in_the_order_of_their_names(board):
    table, seen = board(GAME), []
    for name in ("Night light", "Dim", "As usual", "Bright", "Brightest"):
        table.pick_from_menu("brightness", name)
        table.wait(2)
        seen.append(table.lit["20"][1])
    assert seen == sorted(set(seen))


def test_a_sleeping_baby(either_build):
    table = either_build(GAME, dice=[2])
    table.pick_from_menu("sound", "Silent")
    buzzer = table.sim.presser.pin_factory.pin(12)
    for button in (GO, HINT, GO, MENU):
        table.press(button)
        assert (table.sim.sound, buzzer.frequency) == (((), ""), None)


def test_calm_lights_keep_their_meaning_with_less_motion(either_build):
    table = either_build("cross4 B,3/B,8/-/- 0", dice=[5])
    table.pick_from_menu("motion", "Calm")
    table.press(GO)
    assert not table.moves_at("5")
    assert "5" in table.lit
    flags = [is_white(frame["8"]) for frame in table.watch(4.4)]
    assert 2 <= sum(a != b for a, b in pairwise(flags)) <= 5


@pytest.mark.parametrize("button", [GO, NEXT, HINT, UNDO, MENU])
def test_nobody_plays_for_a_while(either_build, button):
    table = either_build(GAME, dice=[2, 6])
    table.press(GO, GO, GO)
    before = table.position, table.selected
    table.wait(599)
    assert table.lit
    table.wait(2)
    assert table.lit == {}
    table.press(button)
    assert (table.position, table.selected, table.die) == (*before, 6)


def test_every_entry_has_its_own_hole_and_menu_is_always_the_way_out(either_build):
    table = either_build(GAME, dice=[2])
    table.press(GO)
    in_a_game = {entry: hole for entry, hole in MENU_HOLES.items() if entry != "recap"}
    for steps, (entry, hole) in enumerate(in_a_game.items()):
        table.wait(1)
        table.press(MENU, *[NEXT] * steps)
        whites = {led: rgb for led, rgb in table.lit.items() if is_white(rgb)}
        assert (max(whites, key=whites.get), set(whites)) == (hole, set(in_a_game.values()))
        table.press(GO, NEXT if entry not in ("new_game", "set_marbles") else UNDO)
        if table.phase != "choose":
            table.press(NEXT if entry == "new_game" else MENU)
        assert (table.phase, table.position, table.die) == ("choose", GAME, 2), entry


def test_a_change_in_the_menu_keeps_the_selected_move(either_build):
    table = either_build(GAME, dice=[1])
    table.press(GO, NEXT)
    table.pick_from_menu("last_round", "End after")
    table.pick_from_menu("real_die", "Red")
    assert table.selected == "7-8"


def test_a_correction_that_leaves_no_move_says_so(either_build):
    table = either_build("cross4 0/20/-/- 0", dice=[2])
    table.press(GO)
    table.pick_from_menu("correct")
    table.press(GO, UNDO, GO)
    assert (table.position, table.die) == ("cross4 B/20/-/- 1", 2)
    assert table.gist == "The marble is put right. Red, you need a 1 or a 6. Green, it's your turn."


def test_a_last_roll_with_no_move_is_still_shown(either_build):
    table = either_build("cross4 7/B/-/- 0", dice=[2, 3])
    table.pick_from_menu("last_round", "End after")
    table.press(GO, GO, GO)
    assert (table.phase, table.die) == ("won", 3)


def test_undo_says_when_it_gives_a_seat_back(either_build):
    table = either_build(GAME, dice=[2])
    table.press(GO, GO)
    table.pick_from_menu("seats", "Red", "sits out")
    table.press(UNDO)
    assert "Red is back in the game." in table.said


def test_a_toddlers_empty_games_do_not_bury_a_real_one(either_build):
    table = either_build(GAME, dice=[2])
    table.press(GO, GO, MENU, GO)
    start_two(table)
    table.press(*[MENU, GO, GO] * 7)
    table.pick_from_menu("old_game")
    assert table.position == "cross4 B,9/B,20/B,30/- 1"
