"""The most current that the game's lights ask of the simple board's string, with no limit.

`python -m tests.hardware.worst_frame` prints it for each scene and for a whole game, at the usual
brightness and at the brightest.
"""

import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from companion.lights.current import CHANNEL_MILLIAMPS, IDLE_MILLIAMPS
from tests.support.table import GO, HINT, MENU, NEXT, Table

CROWDED = "classic6 B,5,30,H4/B,19,21,34/B,7,33,H4/B,44,47,H3/B,8,61,66/2,73,75,H4 0"
ABOUT_TO_WIN = "classic6 82,H2,H3,H4/" + "/".join(["B,B,B,B", "H1,H2,H3,H4"] * 2) + "/B,B,B,B 0"


def milliamps(table, frames):
    steps = max(sum(map(sum, frame.values())) for frame in frames)
    return len(table.config.chain) * IDLE_MILLIAMPS + CHANNEL_MILLIAMPS * steps / 255


def after(table, buttons, seconds, seat=None):
    frames = []
    for button in buttons:
        table.press(button, seat=seat)
        frames += table.watch(seconds)
    return frames


def full_lobby(table):
    return [frame for seat in range(6) for frame in after(table, [GO, *[HINT] * 3], 0.1, seat)]


def crowded_turns(table):
    return after(table, [GO, NEXT, NEXT, NEXT, GO] * 3, 0.6)


def open_menu(table):
    return after(table, [MENU, NEXT, NEXT], 0.3)


def level_tally(table):
    for _ in range(6 * 13):  # Thirteen of each face fill the track.
        table.press(GO)
        if table.phase == "choose":
            table.press(GO)
    table.pick_from_menu("tally")
    return after(table, [NEXT], 0.6)


def guided_in_the_distinct_palette(table):
    table.pick_from_menu("colours", "colour blindness")
    return after(table, [GO, HINT, NEXT, GO], 0.6)


def team_win(table):
    frames = after(table, [GO, GO], 0.2) + table.watch(3.5)
    assert table.phase == "won"
    return frames + after(table, [NEXT], 0.6)


def whole_game(table):
    rng, frames = Random(5), []
    while table.phase != "won":
        frames += after(table, [*[NEXT] * rng.randrange(3), GO], 0.1)
    return frames + table.watch(3.5)


SCENES = {
    full_lobby: {},
    crowded_turns: {"position": CROWDED, "dice": [6, 6, 5, 4] * 4},
    open_menu: {"position": CROWDED},
    level_tally: {"position": CROWDED, "dice": [1, 2, 3, 4, 5, 6] * 30},
    guided_in_the_distinct_palette: {"position": CROWDED, "dice": [6]},
    team_win: {"position": ABOUT_TO_WIN, "dice": [1], "teams": 2},
}


def measure(scene, folder, brightness, limit=20_000, **options):
    config = f'[leds]\nchain = "simple"\nbrightness = {brightness}\nmax_milliamps = {limit}\n'
    with closing(Table(folder, config, **options)) as table:
        return milliamps(table, scene(table))


if __name__ == "__main__":
    opening = "classic6 " + "/".join(["B,B,B,B"] * 6) + " 0"
    dice = Random(5).choices(range(1, 7), k=20_000)
    scenes = SCENES | {whole_game: {"position": opening, "dice": dice, "teams": 2}}
    for scene, options in scenes.items():
        for brightness in (0.5, 1):
            with tempfile.TemporaryDirectory() as scratch:
                drawn = measure(scene, Path(scratch), brightness, **options)
            print(f"{scene.__name__}, at brightness {brightness}: {drawn:.0f} mA")
