"""Exact facts about one or two marbles alone on the board, under a set of rules.

Spots here are seen from seat 0. As in `BIT`, BASE is the last index of every table.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from companion.rules import BASE, HOME, Board, Rules
from companion.rules.board import FACES
from companion.rules.routes import paths

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]

SPOTS = HOME[-1] + 2
IS_HOME = np.isin(np.arange(SPOTS), HOME)
_NEVER = 1e6


class SoloTables:
    def __init__(self, board: Board, rules: Rules) -> None:
        self.board = board
        routes = [
            (spot, face, path, rank)
            for spot in (*range(SPOTS - 1), BASE)
            for face in FACES
            for rank, path in enumerate(paths(board, rules, 0, spot, face))
        ]
        self._targets = np.array([path[-1] for _, _, path, _ in routes])
        self._groups = np.array([spot * len(FACES) + face - 1 for spot, face, _, _ in routes])
        """Each route's spot and roll, as one index."""
        ranks = np.array([rank for *_, rank in routes])
        self._by_rank = [np.flatnonzero(ranks == rank) for rank in range(ranks.max() + 1)]
        """The first route of every group, then every second route, and so on."""
        self._passes = np.zeros((len(routes), SPOTS), bool)
        self.lands = np.zeros((SPOTS, len(FACES), SPOTS), bool)
        """Whether a marble on a spot can, with a roll, land on another."""
        for index, (spot, face, path, _) in enumerate(routes):
            self._passes[index, list(path)] = True
            self.lands[spot, face - 1, path[-1]] = True
        self.can_move: NDArray[np.bool_] = self.lands.sum(axis=2) > 0

    @cached_property
    def rolls_left(self) -> Floats:
        """The expected rolls to reach Home with the best choices."""
        left: Floats = np.zeros(SPOTS)
        one_roll_more = _roll_adder(self.can_move, IS_HOME, left.dtype)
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
        best = np.where(self.can_move, best, np.arange(SPOTS)[:, None])
        chances: Floats = np.eye(SPOTS)[best].mean(axis=1)
        return chances

    @cached_property
    def blocked(self) -> Floats:
        """The share of rolls that the first marble loses to one of its own on the second spot."""
        still_open = self._best(np.where(self._passes, _NEVER, 0)) < _NEVER
        share: Floats = (self.can_move[:, :, None] & ~still_open).mean(axis=1)
        return share

    @cached_property
    def pair_rolls_left(self) -> Floats:
        """The expected rolls to bring two marbles Home, which may share rolls or block."""
        barred = np.where(self._passes, _NEVER, 0).astype(np.float32)
        is_open = self._best(barred) < _NEVER
        can_move = is_open | is_open.transpose(2, 1, 0)
        are_home = IS_HOME[:, None] & IS_HOME
        left = np.add.outer(self.rolls_left, self.rolls_left).astype(np.float32)
        one_roll_more = _roll_adder(can_move, are_home, left.dtype)
        for _ in range(40):
            first = self._best(left[self._targets] + barred)
            left = one_roll_more(np.minimum(first, first.transpose(2, 1, 0)))
        return left

    def _best(self, by_route: Floats) -> Floats:
        """The least value for each spot and roll."""
        least = np.full((SPOTS * len(FACES), *by_route.shape[1:]), _NEVER, by_route.dtype)
        for routes in self._by_rank:
            groups = self._groups[routes]
            least[groups] = np.minimum(least[groups], by_route[routes])
        return least.reshape(SPOTS, len(FACES), *by_route.shape[1:])

    def seen_from(self, seat: int) -> Ints:
        """For each of a seat's spots, the same spot as it lies for seat 0."""
        spots = np.arange(SPOTS)
        track = self.board.track
        spots[:track] = (spots[:track] - self.board.start(seat)) % track
        return spots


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
