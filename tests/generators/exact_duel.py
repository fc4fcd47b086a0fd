"""The duel's exact chances on any board, by value iteration. It uses the rules and not the coach.

Two players sit as far apart as they can, with two marbles each and standard rules or `pass_own`.
Time and memory grow with the fourth power of the track's length.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from companion.rules import BASE, CENTRE, Board, Move, Position, Rules, Turn, legal_moves
from companion.rules.board import FACES, H1, Spot

_Array: TypeAlias = NDArray[Any]
_Pair: TypeAlias = tuple[Spot, ...]
"""One player's marbles in order, as they would lie for seat 0."""

_SETTLED = 1e-5
_TO_ROLL, _TO_WAIT = 0, 1


class _Choices(NamedTuple):
    """Every choice that one pair has, with any face, against every pair of the rival's."""

    rows: _Array
    """Where each choice leads: who rolls next and the new pair, as one index."""
    faces: list[slice]
    hits: _Array
    after_hits: _Array
    """Flat indices by choice and rival's pair: each that is a hit, and the one that it becomes."""


class ExactDuel:
    def __init__(self, board: Board, rules: Rules) -> None:
        self._board, self._rules = board, rules
        self._seats = 0, board.seats // 2
        spots = sorted([BASE, *board.lap(0), CENTRE, *board.home])
        pairs: list[_Pair] = [(BASE, BASE), *combinations(spots, 2)]
        self._pairs = sorted(pairs, key=lambda pair: -sum(board.progress(0, at) for at in pair))
        self._number = {pair: number for number, pair in enumerate(self._pairs)}
        self._chances = self._solved()

    def chances(self, turn: Turn) -> dict[Move, float]:
        """The player's chance to win after each legal move."""
        rival = turn.setup.left_of[turn.player]
        table = self._chances[(rival - turn.player) % self._board.seats]
        found = {}
        for move in turn.legal_moves:
            after = turn.moved(move)
            mine, theirs = (self._pair_of(after.position, seat) for seat in (turn.player, rival))
            found[move] = table[_TO_ROLL if after.player == turn.player else _TO_WAIT, mine, theirs]
        return {move: float(chance) for move, chance in found.items()}

    def choices(self, rng: Random) -> Iterator[Turn]:
        """One in five of the real choices in endless games, where half the moves are the best."""
        opening = Turn.begin(Position.opening(self._board, self._seats, self._rules), self._rules)
        turn = opening
        while True:
            turn = (opening if turn.places else turn).rolled(rng.choice(FACES))
            if len(turn.legal_moves) > 1 and rng.random() < 0.2:
                yield turn
            if turn.legal_moves:
                chances = self.chances(turn)
                best = max(chances, key=chances.__getitem__)
                turn = turn.moved(best if rng.random() < 0.5 else rng.choice(turn.legal_moves))

    def _turned(self, spot: Spot, seat: int) -> Spot:
        """A seat's spot as it would lie for seat 0."""
        track = self._board.track
        return (spot - self._board.start(seat)) % track if BASE < spot < track else spot

    def _pair_of(self, position: Position, seat: int) -> int:
        spots = (self._turned(spot, seat) for spot in position.marbles[seat])
        return self._number[tuple(sorted(spots))]

    def _solved(self) -> dict[int, _Array]:
        """By how many seats on the rival sits; then by who rolls, my pair and the rival's."""
        count, seats = len(self._pairs), self._board.seats
        offsets = {self._seats[1], seats - self._seats[1]}
        finished = np.flatnonzero([pair[0] >= H1 for pair in self._pairs])
        tables = {offset: np.full((2, count, count), 0.5, np.float32) for offset in offsets}
        for table in tables.values():
            table[:, finished] = 1
        hits = {offset: self._hits(offset) for offset in offsets}
        states = [
            (offset, self._number[pair], self._choices(pair, hits[offset]))
            for pair in self._pairs
            for offset in offsets
            if pair[0] < H1
        ]
        change = 1.0
        while change > _SETTLED:
            change = 0
            for offset, number, choices in states:
                table = tables[offset]
                after = table.reshape(-1, count).take(choices.rows, axis=0)
                after.put(choices.hits, after.take(choices.after_hits))
                row = np.mean([after[face].max(axis=0) for face in choices.faces], axis=0)
                row[finished] = 0
                change = max(change, np.abs(row - table[_TO_ROLL, number]).max())
                table[_TO_ROLL, number] = row
                tables[seats - offset][_TO_WAIT, :, number] = 1 - row
        return tables

    def _hits(self, offset: int) -> dict[Spot, list[tuple[int, int]]]:
        """For each spot: the rival's pairs with a marble there, each with what a hit leaves."""
        hits: dict[Spot, list[tuple[int, int]]] = {}
        for number, pair in enumerate(self._pairs):
            for hit, other in pair, pair[::-1]:
                if BASE < hit < H1:
                    spot = self._turned(hit, -offset)
                    hits.setdefault(spot, []).append((number, self._number[BASE, other]))
        return hits

    def _choices(self, pair: _Pair, hits: dict[Spot, list[tuple[int, int]]]) -> _Choices:
        marbles: list[_Pair] = [()] * self._board.seats
        marbles[0], marbles[self._seats[1]] = pair, (BASE, BASE)
        position, count = Position.of(self._board, marbles, 0, self._rules), len(self._pairs)
        rows: list[int] = []
        faces, changes = [], [np.zeros((0, 2), int)]
        for face in FACES:
            first = len(rows)
            half = count * (_TO_ROLL if face in self._rules.extra_turn_rolls else _TO_WAIT)
            for move in legal_moves(position, face, self._rules):
                if move.target in hits:
                    changes.append(np.array(hits[move.target]) + len(rows) * count)
                rows.append(half + self._pair_of(position.after(move), 0))
            if len(rows) == first:
                rows.append(half + self._number[pair])
            faces.append(slice(first, len(rows)))
        return _Choices(np.array(rows), faces, *np.concatenate(changes).T.copy())
