"""Where a picture of the board has its edge, its words, its arrows and its buttons.

Each mark is placed for seat 0, and is turned with the arm for every other seat.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from companion.board.arms import arm_of
from companion.board.places import Layout, layout
from companion.board.point import Point
from companion.rules.board import Board

_HOLE, _STAR, _ICON, _PIP, _BUTTON, _SPARE = 0.5, 0.66, 0.33, 0.35, 0.7, 0.3
"""The room that each takes about its centre."""
_WOOD_INSET, _CORNER, _STEP = 0.15, 2.6, 0.05
_BUTTON_XS, _NAME_X = (-0.85, 0.85), -3.05


class Disc(NamedTuple):
    at: Point
    radius: float


class Size(NamedTuple):
    length: float
    height: float


WORD, ARROW, NAME = Size(1.7, 0.3), Size(0.9, 0.3), Size(2.7, 0.42)


class Mark(NamedTuple):
    at: Point
    """Its middle."""
    angle: float
    """Clockwise from a line of text."""

    def discs(self, size: Size) -> list[Disc]:
        """A row of them that stands for its shape."""
        gaps = math.ceil(size.length / size.height)
        span = size.length - size.height
        along = (Point(span * (n / gaps - 0.5), 0).turned(self.angle) for n in range(gaps + 1))
        return [Disc(Point(self.at.x + x, self.at.y + y), size.height / 2) for x, y in along]

    def turned(self, degrees: float) -> "Mark":
        return Mark(self.at.turned(degrees), self.angle + degrees)


class Wood(NamedTuple):
    """A square with rounded corners, which may be so round as to make a circle."""

    half_width: float
    corner_radius: float

    def holds(self, disc: Disc) -> bool:
        straight = self.half_width - self.corner_radius
        beyond = (max(0, abs(each) - straight) for each in disc.at)
        return math.hypot(*beyond) + disc.radius <= self.corner_radius


@dataclass(frozen=True)
class Marks:
    """A word or an arrow that has no room is left out."""

    edge: float
    """From the centre to the edge of the picture."""
    wood: Wood
    die_half_width: float
    arrow: Mark | None
    home_words: tuple[Mark | None, ...]
    """By seat, since the menu's icons take their place on some arms."""
    base_word: Mark | None
    buttons: tuple[Point, ...]
    """GO and NEXT. Only a copy of the hardware shows them, and the name."""
    name: Mark


@lru_cache(maxsize=16)
def marks(board: Board, as_board: bool) -> Marks:
    """A copy of the hardware also has the menu's icons, and a rim for its buttons."""
    places = layout(board)
    angles = [places.seat_angle(seat) for seat in range(board.seats)]
    taken = list(_fixed_discs(places, as_board))

    def place(choices: Iterable[Mark], size: Size, turns: Sequence[float]) -> Mark | None:
        for mark in choices:
            discs = [disc for angle in turns for disc in mark.turned(angle).discs(size)]
            if _is_clear(discs, taken):
                taken.extend(discs)
                return mark
        return None

    base_word = place(_base_words(places, as_board), WORD, angles)
    arrow = place(_arrows(board), ARROW, angles)
    home_words = tuple(place(_home_words(board), WORD, [angle]) for angle in angles)
    for row in count(places.reach + 1.38, _STEP):
        buttons, name = (
            tuple(Point(x, row) for x in _BUTTON_XS),
            Mark(Point(_NAME_X, row - 0.08), 0),
        )
        rim = _on_every_arm([*(Disc(at, _BUTTON) for at in buttons), *name.discs(NAME)], angles)
        if not as_board or _is_clear(rim, taken):
            break

    if as_board:
        spares = [Disc(spare_marble(places, n), _SPARE) for n in range(1, board.homes)]
        taken += rim + _on_every_arm(spares, angles)
    wood = _wood(places, as_board, taken)
    edge, die = wood.half_width + _WOOD_INSET, _die_half_width(places)
    return Marks(edge, wood, die, arrow, home_words, base_word, buttons, name)


def spare_marble(places: Layout, index: int) -> Point:
    """Seat 0's marbles that are not in play lie in a row past the end of its Base."""
    return _past_base(places, 1.7, 0.7 * (places.board.homes / 2 - index))


def _die_half_width(places: Layout) -> float:
    """In a narrow arm it stops short of the stars on either side."""
    spacing = places.pips["D5"].x - places.pips["D4"].x
    return min(1.62 * spacing, arm_of(places.board).half_width - _STAR)


def _wood(places: Layout, as_board: bool, discs: Sequence[Disc]) -> Wood:
    across = max(max(abs(x), abs(y)) for x, y in places.holes.values())
    around = max(math.hypot(*at) for at in places.holes.values())
    is_round = around < 1.08 * across  # Otherwise a square holds the holes in much less room.
    usual = places.reach + 2.75 if as_board else (around if is_round else across) + 1
    halves = count(usual - _WOOD_INSET, _STEP)
    woods = (Wood(half, half if is_round else _CORNER) for half in halves)
    return next(wood for wood in woods if all(map(wood.holds, discs)))


def _fixed_discs(places: Layout, as_board: bool) -> Iterator[Disc]:
    stars = {"C", *map(str, places.board.stars)}
    yield from (Disc(at, _STAR if hole in stars else _HOLE) for hole, at in places.holes.items())
    yield from (Disc(at, _PIP) for at in places.pips.values())
    if as_board:
        yield from (Disc(at, _ICON) for at in places.icons.values())


def _is_clear(discs: Iterable[Disc], others: Sequence[Disc]) -> bool:
    return all(
        math.dist(at, other) >= radius + its_radius
        for at, radius in discs
        for other, its_radius in others
    )


def _past_base(places: Layout, beyond: float, aside: float = 0) -> Point:
    """From the outer end of seat 0's Base, outwards along its middle and then to one side."""
    angle = places.seat_angle(1) / 2
    end = places.holes[places.board.base_holes(0)[-1]].turned(-angle).y
    return Point(aside, end + beyond).turned(angle)


def _on_every_arm(discs: Sequence[Disc], angles: Sequence[float]) -> list[Disc]:
    return [Disc(at.turned(angle), radius) for angle in angles for at, radius in discs]


def _base_words(places: Layout, as_board: bool) -> Iterator[Mark]:
    """Beside a Base costs no room, but a copy of the hardware has some beyond it."""
    angle = places.seat_angle(1) / 2
    if not as_board:
        for aside in (0.84, 1.34):  # The second suits a Base in pairs.
            yield Mark(_past_base(places, -0.45, aside), angle - 90)
    yield Mark(_past_base(places, 0.95), angle)


def _arrows(board: Board) -> Iterator[Mark]:
    """Beside Start and pointing along the track, or else pointing at Start from the tip."""
    arm = arm_of(board)
    if arm.side_steps:
        yield Mark(Point(-arm.half_width - 0.82, arm.tip - 0.45), -90)
    yield Mark(Point(-arm.half_width + 0.45, arm.tip + 0.7), 180)


def _home_words(board: Board) -> Iterator[Mark]:
    arm = arm_of(board)
    aside = min(0.92, arm.half_width / 2)
    for x in (aside, -aside):
        yield Mark(Point(x, arm.tip - (board.homes + 1) / 2), -90)
