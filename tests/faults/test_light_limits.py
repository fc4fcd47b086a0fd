"""The limits that hold for every frame, measured on the wire."""

from itertools import product
from random import Random

import pytest

from companion.messages.view import SHOW_SECONDS, ShowKind
from companion.players.seats import Occupant
from tests.faults.size import sized
from tests.support.shows import MOVES, make_the_move
from tests.support.table import FRAME, GO, HINT, MENU, NEXT, UNDO, luminance

BUSY = "classic6 B,5,30,H4/B,B,21,34/B,7,36,H4/B,44,58,H3/B,B,8,66/B,2,73,H4 0"
FULL = "[leds]\nbrightness = 1\n"


def most_flashes_in_a_second(levels):
    """A flash is a rise of a tenth of full luminance from the low point since the last fall."""
    rises, is_high, extreme = [], False, 0.0
    for index, level in enumerate(levels):
        if (extreme - level if is_high else level - extreme) >= 25.5:
            is_high, extreme = not is_high, level
            if is_high:
                rises.append(index)
        else:
            extreme = max(extreme, level) if is_high else min(extreme, level)
    return max((sum(0 <= other - at < 1 / FRAME for other in rises) for at in rises), default=0)


def mash(table, buttons, seconds, gaps):
    rng, frames = Random(1), []
    while len(frames) < seconds / FRAME:
        table.press(rng.choice(buttons), after=0)
        frames += table.watch(rng.choice(gaps))[1:]
    return frames


@pytest.mark.parametrize("buttons", [[NEXT], [MENU], [GO, GO, NEXT, NEXT, HINT, UNDO, MENU]])
@pytest.mark.parametrize("position", [BUSY, None], ids=["game", "lobby"])
def test_no_led_flashes_more_than_three_times_a_second(board, buttons, position):
    table = board(position, config=FULL, dice=[3] + [6, 2, 5, 1] * 20)
    table.press(GO)
    table.wait(0.1)
    frames = mash(table, buttons, 12, gaps=[0.05, 0.1, 0.125, 0.3])
    flashes = {
        led: most_flashes_in_a_second([luminance(frame.get(led, (0, 0, 0))) for frame in frames])
        for led in table.config.chain
    }
    assert 0 < max(flashes.values()) <= 3


# Each scene: who is up, where, the dice, and the presses that lead to it.
SCENES = {
    "roll now": (Occupant(), BUSY, [], []),
    "aggravations": (Occupant(), BUSY, [3], [GO]),
    "count along and danger": (Occupant(level=3), "cross4 8,40/B,B/38,H4/- 0", [2], [GO]),
    "grades, and danger from one hole behind": (
        Occupant(level=3),
        "cross4 8,40/B,42/41,H4/- 0",
        [2],
        [GO],
    ),
    "are you sure": (Occupant(level=3), "cross4 7,33/10,H4/-/- 0", [3], [GO, GO]),
    "a reason": (Occupant(level=4), "classic6 2,50/-/-/B,B/-/- 0", [3], [GO]),
    "no move": (Occupant(), "cross4 B/B/-/- 0", [3], [GO]),
    "just moved": (Occupant(), "cross4 3/8/-/- 0", [5], [GO, GO]),
    "put back": (Occupant(), "cross4 3/8/-/- 0", [5], [GO, GO, UNDO]),
    "a computer": (Occupant(computer=True), BUSY, [6], []),
    "a win": (Occupant(), "classic6 82/B/B/B/B/B 0", [1], [GO, GO]),
    "set marbles": (Occupant(), BUSY, [], [MENU, NEXT, NEXT, NEXT, GO]),
    "the tally": (Occupant(), BUSY, [3], [GO, MENU, *[NEXT] * 7, GO]),
    "the lobby": (Occupant(), BUSY, [], [MENU, GO, NEXT, NEXT]),
}


LOOKS = list(product(["usual", "distinct"], ["lively", "calm"], [2500, 300]))


@pytest.mark.parametrize(("colours", "motion", "limit"), sized([LOOKS[0], LOOKS[-1]], LOOKS))
@pytest.mark.parametrize("scene", SCENES)
def test_every_animation_in_every_palette_keeps_both_limits(seated, scene, colours, motion, limit):
    player, position, dice, presses = SCENES[scene]
    table = seated(position, player, dice, config=f"{FULL}max_milliamps = {limit}")
    table.pick_from_menu("colours", "blindness" if colours == "distinct" else "usual")
    table.pick_from_menu("motion", motion)
    table.press(*presses)
    assert_both_limits(table, table.watch(sized(3, 30)), limit)


@pytest.mark.parametrize(("colours", "motion", "limit"), sized([LOOKS[0], LOOKS[-1]], LOOKS))
@pytest.mark.parametrize("show", ShowKind)
def test_every_light_show_keeps_both_limits(board, show, colours, motion, limit):
    position, face, move = MOVES[show]
    table = board(position, dice=[face], config=f"{FULL}max_milliamps = {limit}")
    table.pick_from_menu("colours", "blindness" if colours == "distinct" else "usual")
    table.pick_from_menu("motion", motion)
    make_the_move(table, move)
    assert table.moment.highlights.show.kind is show
    assert_both_limits(table, table.watch(SHOW_SECONDS[show] + 0.2), limit)


def test_a_show_that_is_undone_and_made_again_and_again_does_not_flash(board):
    position, face, move = MOVES["aggravation"]
    table, frames = board(position, dice=[face], config=FULL), []
    make_the_move(table, move)
    for button, seconds in [(UNDO, 0.425), (GO, 0.1)] * 4:
        table.press(button, after=0)
        frames += table.watch(seconds)[1:]
    assert_both_limits(table, frames, table.config.leds.max_milliamps)


def assert_both_limits(table, frames, limit):
    idle = len(table.config.chain)
    assert max(idle + 20 * sum(map(sum, frame.values())) / 255 for frame in frames) <= limit
    for led in set().union(*frames):
        levels = [luminance(frame.get(led, (0, 0, 0))) for frame in frames]
        assert most_flashes_in_a_second(levels) <= 3


@pytest.mark.parametrize("scene", ["aggravations", "a win", "the tally", "every light"])
def test_the_simple_board_stays_within_its_cap_and_blanks_its_spare_pixels(seated, scene):
    every_light = (Occupant(), BUSY, [], [MENU, UNDO, GO, NEXT, GO])
    player, position, dice, presses = SCENES.get(scene, every_light)
    table = seated(position, player, dice, config=f'build = "simple"\n{FULL}')
    table.press(*presses)
    for _ in range(round(sized(2, 30) / FRAME)):
        table.wait(FRAME)
        sent = table.sim.wire.sent
        assert len(sent) == 3 * 200
        assert 200 < 200 + 20 * sum(sent) / 255 <= 750
        assert not any(sent[: 3 * 3] + sent[3 * 143 :])


@pytest.mark.parametrize("limit", [300, 400])
def test_no_frame_draws_more_than_the_limit(board, limit):
    table = board(BUSY, config=f"{FULL}max_milliamps = {limit}", dice=[3] * 50)
    frames = mash(table, [GO, NEXT], 5, gaps=[0.5])
    draws = [140 + 20 * sum(map(sum, frame.values())) / 255 for frame in frames]
    assert 0.8 * limit < max(draws) <= limit


def test_a_lit_hole_never_rounds_to_black(board):
    table = board(BUSY, config="[leds]\nbrightness = 0.002", dice=[3])
    table.press(GO)
    targets = {option.target for option in table.moment.options}
    assert set(table.lit_holes) == targets | set(table.view.marbles)
