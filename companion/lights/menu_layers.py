"""The lights of the menu, and of setting the marbles."""

import math

from companion.board import layout
from companion.lights import numbers
from companion.lights.canvas import BRIGHT, DIM, FAINT, STEADY, WHITE, Canvas, Rgb
from companion.lights.motion import between
from companion.messages.labels import Entry
from companion.messages.view import InMenu, MenuItem, View

_PREVIEWS = (Entry.OLD_GAME, Entry.COLOURS, Entry.BRIGHTNESS)
_LARGEST_SHOWN = 12
"""Six pips and the centre. The die stays dark for a later option, rather than misnumber it."""


def backdrop(canvas: Canvas, view: View, menu: InMenu) -> None:
    """The marbles stay faint, so that the menu stands out, unless they are what is on offer."""
    is_preview = menu.entry in _PREVIEWS and not menu.entries
    if not menu.item.tally:
        for hole, seat in view.marbles.items():
            canvas.paint((hole,), canvas.palette[seat], STEADY if is_preview else FAINT)


def options(canvas: Canvas, menu: InMenu) -> None:
    item, holes = menu.item, layout(canvas.board).menu_holes
    canvas.paint((holes[entry] for entry in menu.entries), WHITE, DIM)
    is_track_full = bool(item.tally) and not canvas.has_die  # The bright bar tells the face.
    if item.number is not None and item.number <= _LARGEST_SHOWN and not is_track_full:
        sixes, face = divmod(item.number - 1, 6)
        numbers.show(canvas, face + 1, WHITE, STEADY)
        if sixes:
            canvas.paint(("C",), WHITE, STEADY)
    # Where the options are holes, a lit entry could be taken for one of them.
    if menu.entries or menu.entry not in (Entry.TALLY, Entry.CORRECT):
        canvas.paint((holes[menu.entry],), WHITE, BRIGHT)
    canvas.paint(item.marked, _colour(canvas, item), BRIGHT)


def ticks(canvas: Canvas, helped: tuple[int, ...]) -> None:
    for seat in helped:
        canvas.paint(canvas.board.home_holes(seat), canvas.palette[seat], BRIGHT)


def tally(canvas: Canvas, item: MenuItem) -> None:
    """A bar for each face, one after another round the track from seat 0's Start."""
    room = canvas.board.track // 6
    for index, count in enumerate(item.tally):
        length = math.ceil(count * min(1, (room - 1) / max(*item.tally, 1)))
        bar = (str(index * room + step) for step in range(length))
        canvas.paint(bar, _colour(canvas, item), BRIGHT if index + 1 == item.number else DIM)


def marbles_to_set(canvas: Canvas, view: View, seat: int, now: float) -> None:
    holes = (hole for hole, owner in view.marbles.items() if owner == seat)
    level = between(STEADY, BRIGHT, canvas.motion.pulse(now - view.since))
    canvas.paint(holes, canvas.palette[seat], level)


def _colour(canvas: Canvas, item: MenuItem) -> Rgb:
    return WHITE if item.seat is None else canvas.palette[item.seat]
