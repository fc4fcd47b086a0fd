"""The sheet, its frame and the parts in its corners, in millimetres from the centre, from above.

None of it depends on the holes. On a larger sheet, each part keeps its distance from its corner.
"""

from dataclasses import dataclass
from typing import NamedTuple

import shapely
from shapely import Polygon

from companion.board import Point
from hardware.model.shapes import ORIGIN, rectangle

SHEET_THICKNESS = 6
BACK_THICKNESS = 3
BATTEN_HEIGHT = 45
BATTEN_THICKNESS = 20
FLAP_LENGTH = 90
COIL_DIAMETER = 70
_OFFCUT = 60
"""The strip for the trial holes and the flap."""


class Batten(NamedTuple):
    """A piece of wood that stands on its edge between the top and the back."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def shape(self) -> Polygon:
        return shapely.box(*self)

    @property
    def length(self) -> float:
        return max(self.right - self.left, self.bottom - self.top)

    @property
    def middle(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    @property
    def screws(self) -> list[Point]:
        """One near each end, and one in the middle of a long piece. A block has room for one."""
        if self.length < 100:
            return [self.middle]
        end = self.length / 2 - 30
        steps = (-end, 0, end) if self.length > 300 else (-end, end)
        x, y = self.middle
        if self.right - self.left == self.length:
            return [Point(x + step, y) for step in steps]
        return [Point(x, y + step) for step in steps]


@dataclass(frozen=True)
class Body:
    side: int

    @property
    def bought_side(self) -> int:
        return self.side + _OFFCUT

    @property
    def half(self) -> int:
        return self.side // 2

    @property
    def outline(self) -> Polygon:
        return rectangle(ORIGIN, self.side, self.side)

    @property
    def frame(self) -> tuple[Batten, ...]:
        edge, inside = self.half, self.half - BATTEN_THICKNESS
        return (
            Batten(-edge, -edge, -inside, edge),
            Batten(-inside, inside, inside, edge),
            Batten(inside, 80 - edge, edge, edge),
            Batten(-inside, -edge, edge - 120, -inside),
            Batten(edge - 115, -edge, edge, -inside),
        )

    @property
    def card_gap(self) -> Point:
        """The middle of one of the frame's two openings, as is `lead_slit`."""
        return Point(self.half - 10, 50 - self.half)

    @property
    def lead_slit(self) -> Point:
        return Point(self.half - 117.5, 10 - self.half)

    @property
    def side_buttons(self) -> dict[str, Point]:
        from_the_front = {"hint": 142, "undo": 98, "menu": 54}
        return {name: Point(self.half - 44, self.half - y) for name, y in from_the_front.items()}

    @property
    def pi(self) -> Polygon:
        return shapely.box(self.half - 85, 32 - self.half, self.half - 20, 62 - self.half)

    @property
    def speaker(self) -> Polygon:
        return shapely.box(30 - self.half, 27 - self.half, 114 - self.half, 70 - self.half)

    @property
    def sound_holes(self) -> list[Point]:
        return [Point(x - self.half, 48 - self.half) for x in (45, 63, 81, 99)]

    @property
    def connectors(self) -> Polygon:
        """The shifter, the fuse and the lever connectors."""
        return shapely.box(self.half - 52, 90 - self.half, self.half - 24, 175 - self.half)

    @property
    def string_input(self) -> Point:
        return Point(self.half - 52, 140 - self.half)

    @property
    def piezo(self) -> Point:
        return Point(self.half - 170, 38 - self.half)

    @property
    def coil(self) -> Point:
        """The pixels that are left over."""
        return Point(63 - self.half, self.half - 63)


BODIES = [Body(side) for side in range(540, 1000, 50)]
"""From the smallest. Each is sawn from a sheet of a round size."""
USUAL_BODY = BODIES[0]
