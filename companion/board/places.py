"""Where each hole, pip and icon is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from companion.board.arms import Arm, arm_of
from companion.board.menu import ENTRIES_CLOCKWISE, MENU_ICONS
from companion.board.point import Point
from companion.rules.board import Board, Hole

PIPS: tuple[Hole, ...] = ("D1", "D2", "D3", "D4", "D5", "D6", "D7")
"""The die's LEDs in reading order: two on top, three in the middle, two below."""

FACE_PIPS: dict[int, tuple[Hole, ...]] = {
    1: ("D4",),
    2: ("D2", "D6"),
    3: ("D2", "D4", "D6"),
    4: ("D1", "D2", "D6", "D7"),
    5: ("D1", "D2", "D4", "D6", "D7"),
    6: ("D1", "D2", "D3", "D5", "D6", "D7"),
}

_PIP_GRID = ((-1, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (1, 1))
_ROOM_FOR_A_LARGE_DIE = 4.4
_BESIDE = 0.85
_ICON_ROOM, _ICONS_APART = _BESIDE - 1e-9, 0.74
"""From an icon's centre to that of a hole or a pip, and to that of another icon."""


@dataclass(frozen=True)
class Layout:
    board: Board
    holes: dict[Hole, Point]
    pips: dict[Hole, Point]
    menu_holes: dict[str, Hole]
    """The hole that lights for each menu entry."""
    icons: dict[str, Point]
    """Where each menu entry's icon is engraved."""
    reach: float
    """The distance from the centre to the end of an arm."""

    @property
    def leds(self) -> dict[Hole, Point]:
        """Where every hole and pip is."""
        return self.holes | self.pips

    def seat_angle(self, seat: int) -> float:
        return 360 * seat / self.board.seats


@cache
def layout(board: Board) -> Layout:
    arm = arm_of(board)
    holes = {"C": Point(0, 0)}
    for seat in range(board.seats):
        for hole, place in arm.holes(seat).items():
            holes[hole] = place.turned(360 * seat / board.seats)

    # The die sits between the centre and seat 0's Home.
    is_roomy = arm.tip - board.homes >= _ROOM_FOR_A_LARGE_DIE and arm.half_width >= 2
    die_y, spacing = (2.2, 0.65) if is_roomy else (1.55, 0.56)
    pips = {
        pip: Point(column * spacing, die_y + row * spacing)
        for pip, (column, row) in zip(PIPS, _PIP_GRID, strict=True)
    }

    beside = _icon_places(board, arm, [*holes.values(), *pips.values()])
    clockwise = sorted(beside, key=int)
    menu_holes = {entry: clockwise[ENTRIES_CLOCKWISE.index(entry)] for entry in MENU_ICONS}
    icons = {entry: beside[hole] for entry, hole in menu_holes.items()}
    return Layout(board, holes, pips, menu_holes, icons, arm.tip)


def _icon_places(board: Board, arm: Arm, taken: list[Point]) -> dict[Hole, Point]:
    """As many holes as the menu has entries, each with a free place beside it."""
    found: dict[Hole, Point] = {}
    for hole, place in _beside_the_track(board, arm):
        if len(found) == len(ENTRIES_CLOCKWISE):
            break
        has_room = all(math.dist(place, other) > _ICON_ROOM for other in taken)
        is_apart = all(math.dist(place, other) > _ICONS_APART for other in found.values())
        if hole not in found and has_room and is_apart:
            found[hole] = place
    return found


def _beside_the_track(board: Board, arm: Arm) -> Iterator[tuple[Hole, Point]]:
    """The best come first: inside the arms. Short or narrow arms need their outsides and tips."""
    inside, outside, tips = [], [], []
    for seat in range(board.seats):
        angle = 360 * seat / board.seats
        for spot, (x, y) in arm.track(seat).items():
            if y == arm.tip:
                tips.append((spot, Point(x, y + _BESIDE).turned(angle)))
            elif not arm.is_shared(spot):
                sign = math.copysign(1, x)
                inside.append((spot, Point(x - sign * min(1, abs(x) / 2), y).turned(angle)))
                outside.append((spot, Point(x + sign * _BESIDE, y).turned(angle)))
    in_order = (*sorted(inside), *sorted(outside), *sorted(tips))
    return ((str(spot), place) for spot, place in in_order)
