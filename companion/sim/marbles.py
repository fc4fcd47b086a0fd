"""The simulator's marbles, which are wherever a hand has left them."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from random import Random

from companion.board import Layout
from companion.board.marks import spare_marble
from companion.messages.view import Choosing, View
from companion.rules.board import Hole, is_base_hole
from companion.web.backend import LooseMarble

_KNOCKED = 3
_ROLLS_AS_FAR_AS = 2.5


class LooseMarbles:
    """One thread changes them, and any may read `all`."""

    def __init__(self, layout: Layout, sense: Callable[[frozenset[Hole]], None]) -> None:
        self._layout, self._sense, self._rng = layout, sense, Random()
        self._lifted: list[int] = []
        self.all: tuple[LooseMarble, ...] = ()

    def tidy(self, view: View) -> None:
        """As the game has them. Colours that are not playing wait in their Bases."""
        board, marbles = self._layout.board, []
        for seat in range(board.seats):
            holes = [hole for hole, owner in view.marbles.items() if owner == seat]
            if view.position is None or not holes:
                holes = list(board.base_holes(seat))
            marbles += [LooseMarble(seat, hole, self._layout.holes[hole]) for hole in holes]
            marbles += [
                LooseMarble(seat, None, self._aside(seat, n))
                for n in range(len(holes), board.homes)
            ]
        self._lifted = []
        self._set(marbles)

    def carry(self, number: int, hole: Hole | None, at: tuple[float, float]) -> None:
        """Into a hole, which pushes out any marble there too fast to detect; or else to `at`."""
        marbles = [
            self._beside(marble) if hole is not None and marble.hole == hole else marble
            for marble in self.all
        ]
        marbles[number] = LooseMarble(
            marbles[number].seat, hole, self._layout.holes[hole] if hole else at
        )
        self._lifted = [each for each in self._lifted if each != number]
        if hole is None:
            self._lifted.append(number)
        self._set(marbles)

    def set_hole(self, hole: Hole, is_present: bool, colour: int | None) -> None:
        """It is filled with a lifted marble, of this colour if there is one, or a new one."""
        there = next((n for n, marble in enumerate(self.all) if marble.hole == hole), None)
        if there is not None and not is_present:
            self.carry(there, None, self._beside(self.all[there]).at)
        elif there is None and is_present:
            alike = [number for number in self._lifted if self.all[number].seat == colour]
            if not self._lifted:
                self.all += (LooseMarble(colour or 0, None, (0, 0)),)
            self.carry((alike or self._lifted or [len(self.all) - 1])[-1], hole, (0, 0))

    def bump(self) -> None:
        """A few marbles jump out. Some roll into another hole, and the rest lie on the board."""
        marbles, holes = list(self.all), self._layout.holes
        seated = [number for number, marble in enumerate(marbles) if marble.hole is not None]
        for number in self._rng.sample(seated, min(_KNOCKED, len(seated))):
            marble, full = marbles[number], {each.hole for each in marbles}
            near = [
                hole
                for hole, at in holes.items()
                if hole not in full and math.dist(at, marble.at) < _ROLLS_AS_FAR_AS
            ]
            hole = self._rng.choice([*near, None])
            marbles[number] = (
                LooseMarble(marble.seat, hole, holes[hole]) if hole else self._beside(marble)
            )
        self._set(marbles)

    def _beside(self, marble: LooseMarble) -> LooseMarble:
        return LooseMarble(marble.seat, None, (marble.at[0] + 0.5, marble.at[1] - 0.5))

    def _aside(self, seat: int, index: int) -> tuple[float, float]:
        return spare_marble(self._layout, index).turned(self._layout.seat_angle(seat))

    def _set(self, marbles: list[LooseMarble]) -> None:
        self.all = tuple(marbles)
        self._sense(frozenset(marble.hole for marble in marbles if marble.hole is not None))


class SimulatedMarbles:
    """`LooseMarbles` for the page. `handle` makes a change on the simulator's own thread."""

    def __init__(
        self,
        loose: LooseMarbles,
        view: Callable[[], View],
        handle: Callable[[Callable[[], None]], Future[View]],
    ) -> None:
        self._loose, self._view, self._handle = loose, view, handle

    @property
    def marbles(self) -> tuple[LooseMarble, ...]:
        return self._loose.all

    def set_hole(self, hole: Hole, is_present: bool) -> Future[View]:
        view = self._view()
        colour = view.moment.mover if isinstance(view.moment, Choosing) else view.marbles.get(hole)
        if is_base_hole(hole):
            colour = int(hole[0])
        return self._handle(partial(self._loose.set_hole, hole, is_present, colour))

    def carry(self, number: int, hole: Hole | None, at: tuple[float, float]) -> Future[View]:
        return self._handle(partial(self._loose.carry, number, hole, at))

    def bump(self) -> Future[View]:
        return self._handle(self._loose.bump)

    def tidy(self) -> Future[View]:
        return self._handle(partial(self._loose.tidy, self._view()))
