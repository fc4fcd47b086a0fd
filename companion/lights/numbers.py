"""A number from 1 to 6: a face of the die, or on a board with no die a row of track holes.

The row has a hue that no seat has. It also goes dark now and then, which a marble and a destination
never do, so it is told from them without its colour too.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from companion.board import FACE_PIPS, layout
from companion.lights.canvas import STEADY, Canvas, Rgb
from companion.lights.patterns import hue
from companion.messages.view import Choosing, InMenu, InPuzzle, Revisiting, Rolling, View
from companion.rules.board import Board, Hole

_CYAN: Rgb = (0, 0.95, 1)
_PINK: Rgb = (1, 0.15, 0.7)
_ALIKE = 25 / 360
"""As a share of the circle of hues."""
_LIT_SECONDS = 1.3
_DARK_SECONDS = 0.3


def show(canvas: Canvas, number: int, colour: Rgb, level: float, seat: int | None = None) -> None:
    """The colour and the level are for a die. A row lies as near to the seat as there is room."""
    if canvas.has_die:
        canvas.paint(FACE_PIPS[number], colour, level)
        return
    row = _row(canvas.board, number, seat or 0, canvas.in_use)
    is_lit = canvas.motion.slowed(canvas.age) % (_LIT_SECONDS + _DARK_SECONDS) < _LIT_SECONDS
    canvas.paint(row, spare_hue(canvas.palette), STEADY if is_lit else 0)


def spare_hue(palette: Sequence[Rgb]) -> Rgb:
    is_taken = any(abs(hue(colour)[0] - hue(_CYAN)[0]) < _ALIKE for colour in palette)
    return _PINK if is_taken else _CYAN


def prepare(canvas: Canvas, view: View, now: float) -> None:
    """A row keeps off every option, so that it stays put during a choice. A press lights it."""
    canvas.in_use = frozenset((*view.marbles, *_pointed_at(view)))
    canvas.age = now - max(view.since, view.pressed.latest if view.pressed else view.since)


def _pointed_at(view: View) -> Iterator[Hole]:
    menu_holes = layout(view.board).menu_holes
    if view.is_last_round:
        yield menu_holes["last_round"]
    match view.moment:
        case Choosing(options=options) | InPuzzle(options=options):
            for option in options:
                yield from option.path
        case Revisiting(choice=Choosing(options=options)):
            for option in options:
                yield from (option.origin, *option.path)
        case Rolling(highlights=highlights):
            if highlights.sent_back is not None:
                yield highlights.sent_back.origin
            for seat, score in highlights.scores.items():
                yield from (str(view.board.start(seat) + step + 1) for step in range(score))
        case InMenu() as menu:
            yield from (menu_holes[menu.entry], *menu.item.marked)


@lru_cache(maxsize=4)  # Every frame asks.
def _row(board: Board, length: int, seat: int, in_use: frozenset[Hole]) -> tuple[Hole, ...]:
    """The tightest run of free holes, if it can be with a free hole at each end."""
    free = [spot for spot in range(board.track) if str(spot) not in in_use]
    if len(free) < length:
        return _scattered(board, length, in_use)

    def drawbacks(run: list[int]) -> tuple[int, int, float]:
        span = (run[-1] - run[0]) % board.track
        ends = ((run[0] - 1) % board.track, (run[-1] + 1) % board.track)
        from_gate = (run[0] + span / 2 - board.gate(seat)) % board.track
        return span, sum(end not in free for end in ends), min(from_gate, board.track - from_gate)

    runs = ((free + free)[first : first + length] for first in range(len(free)))
    return tuple(map(str, min(runs, key=drawbacks)))


def _scattered(board: Board, length: int, in_use: Collection[Hole]) -> tuple[Hole, ...]:
    """A short track can be too full, and the Homes and Bases are then nearly empty."""
    return tuple(hole for hole in board.holes if hole not in in_use)[:length]
