"""Where the track, the Homes and the Bases lie, on a board of any shape.

Each seat has an arm. The track runs out along one side, across the tip and back along the other,
with the gate in the middle of the tip and Start at its corner. Holes are a pitch apart, unless the
track has to be spread out to make room for a long Home or for the die.
"""

import math
from functools import cache

from companion.board.point import Point
from companion.rules.board import Board, Hole, Spot

_NARROWEST_HALF = 1.5
"""It leaves room for the die between an arm's sides."""
_WIDEST_SPREAD = 1.5
_CLEAR_MIDDLE = 3
"""No Home comes nearer to the centre, since the die lies between them."""
_BASE_OVERHANG = 0.6


class Arm:
    """One arm as it would lie at the bottom of the board. All of a board's arms are alike."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._half_angle = math.pi / board.seats
        self.side_steps, is_odd = divmod(board.arm - 2 * board.gate_steps, 2)
        """From Start to the innermost hole of its side."""
        # With an odd arm no hole lies where two sides meet, and one step cuts that corner.
        self._cut = 0.5 / math.sin(self._half_angle) if is_odd else 0.0

        side, shortest = self.side_steps + self._cut, board.homes + _CLEAR_MIDDLE
        spread = max(1, shortest / (board.gate_steps / math.tan(self._half_angle) + side))
        self.half_width = max(_NARROWEST_HALF, board.gate_steps * min(spread, _WIDEST_SPREAD))
        self._root = self.half_width / math.tan(self._half_angle)
        self._side_pitch = max(1, (shortest - self._root) / side)
        self.tip = self._root + side * self._side_pitch
        """Its distance from the centre."""

    def track(self, seat: int) -> dict[Spot, Point]:
        """Clockwise. A hole that two arms share belongs to the one that ends there."""
        board, half, across = self._board, self.half_width, self._board.gate_steps
        places = (
            *(Point(half, self._side(step)) for step in range(self.side_steps, 0, -1)),
            *(Point(half * step / across, self.tip) for step in range(across, -across, -1)),
            *(Point(-half, self._side(step)) for step in range(self.side_steps + 1)),
        )[-board.arm :]
        first = board.start(seat) + self.side_steps + 1 - board.arm
        return {(first + index) % board.track: place for index, place in enumerate(places)}

    def is_shared(self, spot: Spot) -> bool:
        """Whether this track hole lies where two arms meet."""
        return not self._cut and spot % self._board.arm == self.side_steps

    def holes(self, seat: int) -> dict[Hole, Point]:
        homes = enumerate(self._board.home_holes(seat), 1)
        return {
            **{str(spot): place for spot, place in self.track(seat).items()},
            **{hole: Point(0, self.tip - depth) for depth, hole in homes},
            **dict(zip(self._board.base_holes(seat), self._base(), strict=True)),
        }

    def _side(self, steps_from_tip: int) -> float:
        return self.tip - steps_from_tip * self._side_pitch

    def _base(self) -> list[Point]:
        """Between this arm and the next: in a line, or in pairs where that would stick out."""
        count = self._board.homes
        corner = math.hypot(self.half_width, self._root)
        crossing = self._cut * self._side_pitch * math.cos(self._half_angle)
        first = corner + max(2, crossing + 1)
        if first + count - 1 <= math.hypot(self.half_width, self.tip) + _BASE_OVERHANG:
            places = [Point(0, first + n) for n in range(count)]
        else:
            first = max(first, corner + 1.5 / math.sin(self._half_angle))
            places = [Point(0.5 - n % 2, first + n // 2) for n in range(count)]
            if count % 2:
                places[-1] = Point(0, places[-1].y)
        return [place.turned(math.degrees(self._half_angle)) for place in places]


arm_of = cache(Arm)
