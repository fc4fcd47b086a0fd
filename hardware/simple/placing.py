"""Finding room among the holes, for spare pixels and for the parts in the middle of the board."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import shapely
from shapely import MultiPoint
from shapely.geometry.base import BaseGeometry

from companion.board import Point
from hardware.model.shapes import rectangle

_SPARE_TO_HOLE = 16
_GRID = 3
_NUDGES = sorted(itertools.product(range(-21, 22, _GRID), repeat=2), key=lambda n: math.hypot(*n))


class KeepOff(NamedTuple):
    shapes: BaseGeometry
    clearance: float
    size: Point | None = None
    """Of the box that is being placed. With none, the clearance is from its middle."""

    def allows(self, at: Point) -> bool:
        placed = shapely.Point(at) if self.size is None else rectangle(at, *self.size)
        return not self.shapes.dwithin(placed, self.clearance)


def spares_between(start: Point, end: Point, count: int, holes: Iterable[Point]) -> list[Point]:
    """Evenly along the way, with each moved just far enough to be clear of every hole."""
    taken, found = list(holes), list[Point]()
    for index in range(1, count + 1):
        share = index / (count + 1)
        x, y = start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)
        places = [Point(round(x + across), round(y + down)) for across, down in _NUDGES]
        room = shapely.distance(shapely.points(places), MultiPoint([*taken, *found]))
        found.append(places[room.clip(max=_SPARE_TO_HOLE).argmax()])
    return found


def mirrored_pair(
    usual: Point, least_x: float, reach: int, keep_off: Sequence[KeepOff]
) -> tuple[Point, Point]:
    """Two places, left and right, that are as near to the middle and the usual as there is room."""
    steps = range(-reach // _GRID, reach // _GRID)
    grid = (Point(usual.x + _GRID * a, usual.y + _GRID * b) for a in steps for b in steps)
    within = (at for at in grid if at.x >= least_x)
    shapely.prepare([each.shapes for each in keep_off])
    for right in sorted(within, key=lambda at: math.hypot(*at) + 1.1 * math.dist(at, usual)):
        pair = Point(-right.x, right.y), right
        if all(each.allows(at) for at in pair for each in keep_off):
            return pair
    raise AssertionError("the corners between the arms are always free")
