"""Exact facts about one or two marbles alone on the board, under a set of rules.

The tables are seen from seat 0, and hold only the board's own spots: the track, the centre, Home
and Base. So a track number or BASE indexes them as it is, and `index` has the rest.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from companion.rules import BASE, CENTRE, HOME, Board, Rules
from companion.rules.board import FACES
from companion.rules.routes import barred_by_own, paths

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]

SPOTS = HOME[-1] + 2
"""The length of a list that any spot of any board indexes, with BASE last."""
_NEVER = 1e6


class SoloTables:
    def __init__(self, board: Board, rules: Rules) -> None:
        self.board = board
        self.spots = np.array([*range(board.track), CENTRE, *board.home, BASE])
        """The spot at each index."""
        self.size = len(self.spots)
        self.index = np.full(SPOTS, self.size - 1)
        self.index[self.spots] = range(self.size)
        self.is_home = np.isin(self.spots, board.home)
        routes = [
            (origin, face, path, rank)
            for origin, spot in enumerate(self.spots.tolist())
            for face in FACES
            for rank, path in enumerate(paths(board, rules, 0, spot, face))
        ]
        self._targets = self.index[[path[-1] for _, _, path, _ in routes]]
        self._groups = np.array([at * len(FACES) + face - 1 for at, face, _, _ in routes])
        """Each route's spot and roll, as one index."""
        ranks = np.array([rank for *_, rank in routes])
        self._by_rank = [np.flatnonzero(ranks == rank) for rank in range(ranks.max() + 1)]
        """The first route of every group, then every second route, and so on."""
        self._barred = np.zeros((len(routes), self.size), bool)
        """By route: where a marble of the same colour would be in the way."""
        self.lands = np.zeros((self.size, len(FACES), self.size), bool)
        """Whether a marble on a spot can, with a roll, land on another."""
        for route, (origin, face, path, _) in enumerate(routes):
            self._barred[route, self.index[list(barred_by_own(rules, path))]] = True
            self.lands[origin, face - 1, self._targets[route]] = True
        self.can_move: NDArray[np.bool_] = self.lands.sum(axis=2) > 0

    @cached_property
    def rolls_left(self) -> Floats:
        """The expected rolls to reach Home with the best choices."""
        left: Floats = np.zeros(self.size)
        one_roll_more = _roll_adder(self.can_move, self.is_home, left.dtype)
        for _ in range(400):
            before = left
            left = one_roll_more(self._best(left[self._targets]))
            if np.abs(left - before).max() <= 1e-6:
                break
        return left

    @cached_property
    def steps(self) -> Floats:
        """The chance of each next spot, for a marble that makes the best choices."""
        best = np.where(self.lands, self.rolls_left, _NEVER).argmin(axis=2)
        best = np.where(self.can_move, best, np.arange(self.size)[:, None])
        chances: Floats = np.eye(self.size)[best].mean(axis=1)
        return chances

    @cached_property
    def blocked(self) -> Floats:
        """The share of rolls that the first marble loses to one of its own on the second spot."""
        still_open = self._best(np.where(self._barred, _NEVER, 0)) < _NEVER
        share: Floats = (self.can_move[:, :, None] & ~still_open).mean(axis=1)
        return share

    @cached_property
    def pair_rolls_left(self) -> Floats:
        """The expected rolls to bring two marbles Home, which may share rolls or block."""
        barred = np.where(self._barred, _NEVER, 0).astype(np.float32)
        is_open = self._best(barred) < _NEVER
        can_move = is_open | is_open.transpose(2, 1, 0)
        are_home = self.is_home[:, None] & self.is_home
        left = np.add.outer(self.rolls_left, self.rolls_left).astype(np.float32)
        one_roll_more = _roll_adder(can_move, are_home, left.dtype)
        for _ in range(40):
            first = self._best(left[self._targets] + barred)
            left = one_roll_more(np.minimum(first, first.transpose(2, 1, 0)))
        return left

    def _best(self, by_route: Floats) -> Floats:
        """The least value for each spot and roll."""
        least = np.full((self.size * len(FACES), *by_route.shape[1:]), _NEVER, by_route.dtype)
        for routes in self._by_rank:
            groups = self._groups[routes]
            least[groups] = np.minimum(least[groups], by_route[routes])
        return least.reshape(self.size, len(FACES), *by_route.shape[1:])

    def seen_from(self, seat: int) -> Ints:
        """For each of a seat's spots, the index of the same spot as it lies for seat 0."""
        index, track = self.index.copy(), self.board.track
        index[:track] = (index[:track] - self.board.start(seat)) % track
        return index


def _roll_adder(
    can_move: NDArray[np.bool_], is_done: NDArray[np.bool_], dtype: DTypeLike
) -> Callable[[Floats], Floats]:
    """From the rolls left after each face, to those left before the roll.

    A roll with no move changes nothing, so it is solved for rather than iterated.
    """
    counts = can_move.astype(dtype)
    usable = np.maximum(counts.sum(axis=1), 1)
    return lambda after: np.where(is_done, 0, (len(FACES) + (after * counts).sum(axis=1)) / usable)


@lru_cache(maxsize=8)
def solo(board: Board, rules: Rules) -> SoloTables:
    return SoloTables(board, rules)
