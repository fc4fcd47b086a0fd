"""Finding each hole's pixel from answers of yes and no. Nothing here knows how they are asked.

Each question lights about half of the chance that is left, so a good guess takes one answer and a
bad one about eight. Guesses only save answers: any order of wiring is found.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from companion.board.mending import Chain
from companion.board.places import layout
from companion.board.string_map import FoundPixels, Region, Stop, stops
from companion.rules.board import Board

_SHORTEST_RUN, _LONGEST_RUN = 2, 6
"""Any longer, and its holes are not counted at a glance."""
_LIKELY = 0.5
_NEARBY = 3.2
"""In hole pitches."""

# How much each sign counts for, beside 1 for following a hole that is a pitch away.
_AS_ON_THE_LAST_ARM = 40
_STRAIGHT_ON = 10
_AS_CONFIGURED = 20
_A_HINT = 2
_ANYWHERE = 0.004


@dataclass(frozen=True)
class PixelSearch:
    board: Board
    configured: Chain
    found: FoundPixels = ()
    ruled_out: frozenset[int] = frozenset()
    """For the hole that is being asked about."""
    runs_from: int = 0
    """After a wrong run, holes are asked about singly until this many are found."""

    @property
    def is_done(self) -> bool:
        return len(self.found) == len(self._stops)

    @property
    def stop(self) -> Stop:
        return self._stops[len(self.found)]

    @property
    def is_lost(self) -> bool:
        """Whether the answers have ruled out every pixel."""
        return not self._chances

    @cached_property
    def run(self) -> tuple[int, ...]:
        """Likely pixels for this hole and the next few, to be confirmed at once; or none."""
        if self.ruled_out or len(self.found) < self.runs_from or self.stop.region is Region.DIE:
            return ()
        run: list[int] = []
        while len(run) < min(_LONGEST_RUN, self.stop.after + 1):
            chances = replace(self, found=(*self.found, *run))._chances
            likeliest = next(iter(chances), None)
            if likeliest is None or chances[likeliest] < _LIKELY:
                break
            run.append(likeliest)
        return tuple(run) if len(run) >= _SHORTEST_RUN else ()

    @cached_property
    def candidates(self) -> tuple[int, ...]:
        """With no run, the pixels to light before asking whether this hole is lit."""
        totals = list(accumulate(self._chances.values()))
        last = min(range(len(totals)), key=lambda index: abs(totals[index] - 0.5))
        return tuple(self._chances)[: last + 1]

    def answer(self, is_yes: bool) -> "PixelSearch":
        if self.run and is_yes:
            return replace(self, found=self.found + self.run)
        if self.run:
            return replace(self, runs_from=len(self.found) + len(self.run))
        if not is_yes:
            return replace(self, ruled_out=self.ruled_out.union(self.candidates))
        if len(self.candidates) == 1:
            return self.settled(self.candidates[0])
        unlit = set(self._chances).difference(self.candidates)
        return replace(self, ruled_out=self.ruled_out | unlit)

    def settled(self, pixel: int | None) -> "PixelSearch":
        """A hole that needed a search was what made the last run wrong."""
        runs_from = 0 if self.ruled_out else self.runs_from
        return PixelSearch(self.board, self.configured, (*self.found, pixel), runs_from=runs_from)

    @cached_property
    def _stops(self) -> tuple[Stop, ...]:
        return stops(self.board, self.configured)

    @cached_property
    def _chances(self) -> dict[int, float]:
        """Of each pixel that could be under this hole, from the likeliest."""
        gone = self.ruled_out.union(self.found)
        free = (pixel for pixel in range(1, len(self.configured) + 1) if pixel not in gone)
        weights = dict.fromkeys(free, _ANYWHERE)
        for known, distance in self._neighbours():
            for pixel in weights:
                weights[pixel] += 1 / (distance * (pixel - known)) ** 2
        for guess, weight in self._guesses():
            if guess in weights:
                weights[guess] += weight
        total = sum(weights.values())
        # Rounded, so that every computer breaks a tie alike.
        in_order = sorted(weights, key=lambda pixel: -round(weights[pixel], 6))
        return {pixel: weights[pixel] / total for pixel in in_order}

    def _neighbours(self) -> Iterator[tuple[int, float]]:
        """The pixel of each hole nearby, and how far away that is."""
        places = layout(self.board).leds
        for stop, pixel in zip(self._stops, self.found, strict=False):
            distance = math.dist(places[stop.hole], places[self.stop.hole])
            if pixel is not None and distance < _NEARBY:
                yield pixel, max(1.0, distance)

    def _guesses(self) -> Iterator[tuple[int | None, float]]:
        """A maker goes straight on, wires each arm like the last, or follows the config."""
        stop, here = self.stop, len(self.found)
        follows_on = stop.before > 0 or stop.region is Region.TRACK
        if follows_on and here >= 2:
            last, step = self.found[-1], self._step(here - 2, here - 1)
            if last is not None and step is not None:
                yield last + (1 if step > 0 else -1), _STRAIGHT_ON if abs(step) == 1 else _A_HINT

        if stop.seat > 0:
            twin = here - (stop.before + 1 + stop.after)
            if follows_on:
                yield self._repeating(twin - 1, twin, here - 1), _AS_ON_THE_LAST_ARM
            else:
                gates = map(self.board.gate, (stop.seat - 1, stop.seat))
                yield self._repeating(next(gates), twin, next(gates)), _STRAIGHT_ON
                yield self._repeating(twin - (here - twin), twin, twin), _STRAIGHT_ON

        as_configured = [self.configured.index(each.hole) + 1 for each in self._stops[: here + 1]]
        is_so_far = here > 0 and list(self.found[-8:]) == as_configured[:-1][-8:]
        yield as_configured[-1], _AS_CONFIGURED if is_so_far else _ANYWHERE * 50

    def _step(self, first: int, second: int) -> int | None:
        """How many pixels lie from one stop to another, if both are known."""
        if first < 0:
            return None
        start, end = self.found[first], self.found[second]
        return None if start is None or end is None else end - start

    def _repeating(self, first: int, second: int, origin: int) -> int | None:
        """Where that step leads, if it is taken from another stop."""
        step, start = self._step(first, second), self.found[origin]
        return None if step is None or start is None else start + step
