"""The board in a terminal, as seen from seat 0, with a cursor and a few lines of words."""

import shutil
import sys
from collections.abc import Collection, Mapping
from functools import cache
from typing import TypeAlias

import click

from companion.board import Point, layout, leds
from companion.rules.board import Board, Hole

Lights: TypeAlias = Mapping[Hole, tuple[int, int, int]]

_COLUMNS_A_PITCH = 4
_LETTERS = {(1, 0, 0): "R", (0, 1, 0): "G", (0, 0, 1): "B", (1, 1, 1): "W"}
_HOME_AND_CLEAR, _CLEAR_LINE, _CLEAR_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"


@cache
def places(board: Board) -> dict[Hole, Point]:
    return layout(board).leds


def draw(
    board: Board,
    lights: Lights,
    cursor: Hole | None,
    done: Collection[Hole],
    most_rows: int,
    marks: Mapping[Hole, str] | None = None,
    has_die: bool = True,
) -> list[str]:
    """With `marks`, they are all that is drawn."""
    is_tall = most_rows > 4 * layout(board).reach + 1 or board.seats == 4
    at = _cells(board, has_die, rows_a_pitch=2 if is_tall else 1.5)
    cells = {
        at[hole]: _lamp(lights[hole]) if any(lights.get(hole, ())) else "." if hole in done else "o"
        for hole in at
    }
    if marks is not None:
        cells = {at[hole]: mark for hole, mark in marks.items()}
    focus = 0
    if cursor is not None:
        focus, column = at[cursor]
        for side, bracket in ((-1, "["), (1, "]")):
            cells[focus, column + side] = click.style(bracket, bold=True, reverse=True)
    bottom, right = map(max, zip(*at.values(), strict=True))
    highest = min(row for row, _ in at.values())
    # A short terminal shows the rows round the cursor.
    top = max(highest, min(focus - most_rows // 2, bottom + 1 - most_rows))
    shown = range(top, min(bottom + 1, top + most_rows))
    lines = [
        "".join(cells.get((row, column), " ") for column in range(-right - 1, right + 2)).rstrip()
        for row in shown
    ]
    unseen = {at[hole][0] for hole, rgb in lights.items() if any(rgb)}.difference(shown)
    sides = " and ".join(sorted({"above" if row < top else "below" for row in unseen}))
    return [*lines, f"(There is light {sides}; a taller terminal shows it.)" if sides else ""]


@cache
def _cells(board: Board, has_die: bool, rows_a_pitch: float) -> dict[Hole, tuple[int, int]]:
    """Each LED's row and column. The board is stretched if two would share a cell."""
    wanted = leds(board, has_die)
    at = {
        hole: (round(y * rows_a_pitch), round(x * _COLUMNS_A_PITCH))
        for hole, (x, y) in places(board).items()
        if hole in wanted
    }
    return at if len(set(at.values())) == len(at) else _cells(board, has_die, rows_a_pitch + 0.5)


def _lamp(rgb: tuple[int, int, int]) -> str:
    red, green, blue = (round(255 * channel / max(rgb)) for channel in rgb)
    letter = _LETTERS.get((red // 128, green // 128, blue // 128), "*")
    return click.style(letter, fg=(0, 0, 0), bg=(red, green, blue))


def show(
    board: Board,
    words: str,
    lights: Lights,
    cursor: Hole | None,
    done: Collection[Hole],
    has_die: bool,
) -> None:
    lines = words.split("\n")
    if sys.stdout.isatty():
        rows = max(5, shutil.get_terminal_size().lines - len(lines) - 2)
        page = [*draw(board, lights, cursor, done, rows, has_die=has_die), *lines]
        click.echo(_HOME_AND_CLEAR + f"{_CLEAR_LINE}\n".join(page) + _CLEAR_BELOW)
    else:
        whole = draw(board, lights, cursor, done, sys.maxsize, has_die=has_die)
        click.echo("\n".join([*whole, *lines]))
