"""Films each light show from the bytes on the wire, with no browser.

`python -m tests.table.show_films FOLDER` writes each as an animation and as a strip of its
frames, lively and calm, and prints how many LEDs it changes.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw

from companion.board import layout
from companion.lights.output import GAMMA
from tests.support.shows import MOVES, changed, make_the_move
from tests.support.table import FRAME, Table

_SECONDS = 3.0
_PITCH = 11
_STRIP_COLUMNS, _STRIP_ROWS = 6, 2


def picture(table, lit):
    places, full = layout(table.config.board), 255 * table.config.leds.brightness
    middle = round((places.reach + 1.5) * _PITCH)
    image = Image.new("RGB", (2 * middle, 2 * middle))
    draw = ImageDraw.Draw(image)
    for hole, at in (places.holes | places.pips).items():
        seen = tuple(round(255 * (value / full) ** (1 / GAMMA)) for value in lit.get(hole, ()))
        centre = middle + at.x * _PITCH, middle + at.y * _PITCH
        draw.circle(centre, 0.42 * _PITCH if seen else 1, seen or (60, 60, 60))
    return image


def strip(pictures):
    width, height = pictures[0].size
    sheet = Image.new("RGB", (_STRIP_COLUMNS * width, _STRIP_ROWS * height))
    count = _STRIP_COLUMNS * _STRIP_ROWS
    for place in range(count):
        index = int((place + 0.5) * len(pictures) / count)
        row, column = divmod(place, _STRIP_COLUMNS)
        sheet.paste(pictures[index], (column * width, row * height))
        ImageDraw.Draw(sheet).text((column * width + 4, row * height + 4), f"{index * FRAME:.2f} s")
    return sheet


def film(name, motion, folder):
    position, face, move = MOVES[name]
    with (
        tempfile.TemporaryDirectory() as state,
        closing(Table(Path(state), position=position, dice=[face])) as table,
    ):
        table.pick_from_menu("motion", motion)
        make_the_move(table, move)
        show = table.moment.highlights.show
        frames = table.watch(_SECONDS if show is None else show.seconds)
        pictures = [picture(table, lit) for lit in frames]
    strip(pictures).save(folder / f"{name}-{motion}.png")
    first, *rest = pictures
    first.save(
        folder / f"{name}-{motion}.gif", save_all=True, append_images=rest, duration=1000 * FRAME
    )
    print(f"{name}, {motion}: {len(changed(frames))} LEDs change")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in MOVES:
        for motion in ("lively", "calm"):
            film(name, motion, folder)
