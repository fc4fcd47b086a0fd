"""A light show. It lies under every other layer, and uses no white, so it hides no instruction."""

import math
from collections.abc import Iterator
from functools import cache

from companion.board import layout
from companion.lights.canvas import BRIGHT, DIM, LEAST, Canvas
from companion.lights.motion import between
from companion.lights.shows import Sweep, sweeps
from companion.messages.view import Choosing, Highlights, View
from companion.rules.board import Board, Hole

_MARGIN = 1.6
"""In hole pitches: what stays dark round a hole that needs a hand."""


def show(canvas: Canvas, view: View, highlights: Highlights, now: float) -> None:
    playing = highlights.show
    if playing is None or not playing.is_playing(now):
        return
    share = (now - playing.at) / playing.seconds
    levels = _still if canvas.motion.is_calm else _travelling
    for sweep in sweeps(canvas.board, playing):
        colour = canvas.palette[sweep.seat]
        canvas.lit.update({hole: (colour, level) for hole, level in levels(sweep, share)})
    for hole in _needing_a_hand(view, highlights):
        for neighbour in _around(canvas.board, hole):
            canvas.lit.pop(neighbour, None)


def _travelling(sweep: Sweep, share: float) -> Iterator[tuple[Hole, float]]:
    front = (share - sweep.start) / sweep.travel
    tail = sweep.fade / sweep.travel
    if 0 <= front < 1 + tail:
        for hole, reached in sweep.order.items():
            if front - tail < reached <= front:
                yield hole, between(BRIGHT, LEAST, (front - reached) / tail)


def _still(sweep: Sweep, share: float) -> Iterator[tuple[Hole, float]]:
    """All its holes swell and sink together, once."""
    if sweep.calm:
        level = between(LEAST, DIM, math.sin(math.pi * share))
        for hole, reached in sweep.order.items():
            if reached <= sweep.calm:
                yield hole, level


def _needing_a_hand(view: View, highlights: Highlights) -> Iterator[Hole]:
    yield from highlights.just_moved[1:]  # The first is where the mover's marble already is.
    if isinstance(view.moment, Choosing):
        for option in view.moment.lit:
            yield from (option.origin, option.target)
    if view.misplaced is not None and view.misplaced.is_shown:
        yield from view.misplaced.missing
        yield from view.misplaced.extra


@cache
def _around(board: Board, hole: Hole) -> tuple[Hole, ...]:
    holes = layout(board).holes
    return tuple(other for other, at in holes.items() if math.dist(at, holes[hole]) <= _MARGIN)
