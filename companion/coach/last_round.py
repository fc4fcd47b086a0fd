"""Chances in a last round, which points decide. The network knows only games played to the end.

Each seat still to roll is taken alone, from the position as it stands, and plays for the biggest
lead. What their turns add to the scores is then summed over a fixed sample of dice.
"""

import math
from collections.abc import Collection
from functools import cache
from itertools import chain
from random import Random
from typing import TypeAlias

import numpy as np

from companion.coach.solo import SPOTS, Ints
from companion.rules import BASE, Board, Move, Phase, Turn
from companion.rules.board import FACES, H1, Spot
from companion.rules.conditions import Conditions
from companion.rules.turn import points

_ROLLS_IN_A_TURN = 2
_SAMPLES = len(FACES) ** 4
_MOST_SEATS = 6
_FINISH = 10_000
"""Worth more than any score."""


Scores: TypeAlias = list[int]
"""By team."""


class LastRoundSearch:
    def __init__(self, turn: Turn, conditions: Conditions, harmless: Collection[int]) -> None:
        self._conditions, self._harmless = conditions, harmless
        self._player, self._placed = turn.player, len(turn.places)
        self._teams = [team for team in turn.setup.teams if team not in turn.places]
        self._index = {seat: index for index, team in enumerate(self._teams) for seat in team}
        self._worth = _worth(turn.position.board)

    def chances(self, outcome: Turn) -> dict[int, float]:
        """By seat: that its team takes the next place, alone or level, after the player's act."""
        turn = self._conditions.go_on(self._player, outcome)
        if len(turn.places) > self._placed:
            return {seat: float(seat in turn.places[self._placed]) for seat in self._index}
        now = [points(turn.position, team) for team in self._teams]
        before = np.array(now, np.int32)[:, None]
        final = before.repeat(_SAMPLES, axis=1)
        for order, each in enumerate((turn, *self._conditions.rest_of_round(turn))):
            # Of two teams that finish, the earlier wins.
            finish = _FINISH * (_MOST_SEATS - order)
            endings = chain.from_iterable(self._endings(each, now, finish, _ROLLS_IN_A_TURN))
            gains = np.fromiter(endings, np.int32).reshape(-1, len(now)).T - before
            final += gains.take(_dice()[order], axis=1)
        by_team = (final == final.max(axis=0)).mean(axis=1).tolist()
        return {seat: by_team[team] for seat, team in self._index.items()}

    def _endings(self, turn: Turn, now: Scores, finish: int, rolls: int) -> list[Scores]:
        """The scores after a seat's turn, for each equally likely run of this many rolls."""
        if turn.phase is Phase.DECLARE:
            choices = map(turn.declared, turn.partners_to_help)
            each = (self._endings(choice, now, finish, rolls) for choice in choices)
            return max(each, key=lambda endings: sum(self._lead(turn, s) for s in endings))
        endings = []
        for face in FACES:
            move, scores = self._played(turn, face, now, finish)
            if rolls > 1 and (again := _rolling_again(turn, face, move)):
                endings += self._endings(again, scores, finish, rolls - 1)
            else:
                endings += [scores] * len(FACES) ** (rolls - 1)
        return endings

    def _played(
        self, turn: Turn, face: int, now: Scores, finish: int
    ) -> tuple[Move | None, Scores]:
        """The move that gives the biggest lead, if there is any move, and the scores after it."""
        if turn.is_third_in_a_row(face):
            mover, scores = turn.position.mover, now.copy()
            if (spot := turn.at_stake) is not None:
                scores[self._index[mover]] -= self._worth[mover][spot]
            return None, scores
        worth = self._worth[turn.position.mover]
        best, most = None, -math.inf
        for move in turn.setup.generator.moves(turn.position, face):
            origin, target, aggravates = move
            if aggravates or target >= H1:
                scores = self._after(turn, face, move, now, finish)
                gain = self._lead(turn, scores) - self._lead(turn, now)
            else:  # Most moves change no other score.
                gain = worth[target] - worth[origin]
            if gain > most:
                best, most = move, gain
        return best, now if best is None else self._after(turn, face, best, now, finish)

    def _after(self, turn: Turn, face: int, move: Move, now: Scores, finish: int) -> Scores:
        position, scores = turn.position, now.copy()
        mover = position.mover
        worth, own = self._worth[mover], self._index[mover]
        scores[own] += worth[move.target] - worth[move.origin]
        if move.aggravates and mover not in self._harmless:
            victim = position.owner(move.target)
            assert victim is not None
            scores[self._index[victim]] -= self._worth[victim][move.target]
        if move.comes_home and turn.rolled(face).moved(move).places != turn.places:
            scores[own] += finish
        return scores

    def _lead(self, turn: Turn, scores: Scores) -> int:
        others = scores.copy()
        return others.pop(self._index[turn.player]) - max(others)


def _rolling_again(turn: Turn, face: int, move: Move | None) -> Turn | None:
    """The same player's next roll, if this face and move earn one."""
    if move is None:
        after = turn.rolled(face)
    elif face in turn.setup.rules.extra_turn_rolls or turn.feat(move):
        after = turn.rolled(face).moved(move)
    else:
        return None
    return after if after.player == turn.player and after.places == turn.places else None


@cache
def _worth(board: Board) -> list[dict[Spot, int]]:
    """By seat, the points of a marble on each spot."""
    spots = range(BASE, SPOTS - 1)
    return [
        {spot: board.progress(seat, spot) - board.progress(seat, BASE) for spot in spots}
        for seat in range(board.seats)
    ]


@cache
def _dice() -> Ints:
    """By seat and sample, a run of rolls. Each run comes equally often for each seat."""
    runs = [sample % len(FACES) ** _ROLLS_IN_A_TURN for sample in range(_SAMPLES)]
    rng = Random(0)
    return np.array([rng.sample(runs, _SAMPLES) for _ in range(_MOST_SEATS)])
