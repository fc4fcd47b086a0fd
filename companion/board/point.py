"""A place on the board.

Distances are in hole pitches from the centre hole, seen from above: x runs right and y runs
towards seat 0, which is down on a screen.
"""

import math
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float

    def turned(self, degrees: float) -> "Point":
        """This point turned clockwise about the centre."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Point(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
