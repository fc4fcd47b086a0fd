"""Finding what a move's lead rests on, by asking the evaluator again with one thing changed.

To test a marble, it is sent to Base. To tell speed from safety and attack, the moves are judged as
if nobody, the opponents or the mover's own side never aggravated.
"""

from collections.abc import Mapping, Sequence

from companion.coach.evaluator import LOOK_AHEAD, evaluate
from companion.rules import BASE, Move, Turn
from companion.rules.board import Hole
from companion.rules.conditions import Conditions


class WhatIf:
    """Each answer is how much of the lead of `move` over `rival` would be gone."""

    def __init__(self, turn: Turn, wins: Mapping[Move, float], conditions: Conditions) -> None:
        self._turn, self._wins, self._conditions = turn, wins, conditions
        self._glances: dict[tuple[Hole | None, frozenset[int]], dict[Move, float]] = {}
        if conditions.is_last_round:  # Its search is the same at any depth.
            self._glances[None, frozenset()] = dict(wins)

    def in_base(self, marble: Hole, move: Move, rival: Move) -> float:
        """With this marble back in its Base, and no looking ahead."""
        return self._lost(marble, frozenset(), move, rival)

    def in_base_with_care(self, marble: Hole, move: Move, rival: Move) -> float:
        """The same, judged as thoroughly as the moves themselves were."""
        if self._conditions.is_last_round:
            return self.in_base(marble, move, rival)
        mine, theirs = self._chances(marble, (move, rival), LOOK_AHEAD, frozenset())
        return self._wins[move] - self._wins[rival] - (mine - theirs)

    def harmless(self, seats: frozenset[int], move: Move, rival: Move) -> float:
        """If these seats never aggravated anyone from now on."""
        return self._lost(None, seats, move, rival)

    def with_no_run(self, move: Move, rival: Move) -> float:
        """If the next roll could not be the third in a row."""
        outcomes = [self._turn.moved(each)._replace(run=0) for each in (move, rival)]
        mine, theirs = evaluate(self._turn, outcomes, self._conditions)
        return self._wins[move] - self._wins[rival] - (mine - theirs)

    def _lost(
        self, marble: Hole | None, harmless: frozenset[int], move: Move, rival: Move
    ) -> float:
        usual = self._glance(None, frozenset(), move, rival)
        changed = self._glance(marble, harmless, move, rival)
        return usual[move] - usual[rival] - (changed[move] - changed[rival])

    def _glance(
        self, marble: Hole | None, harmless: frozenset[int], *wanted: Move
    ) -> Mapping[Move, float]:
        """The network judges all moves almost as quickly as two. A last round does not."""
        known = self._glances.setdefault((marble, harmless), {})
        judged = wanted if self._conditions.is_last_round else self._wins
        if moves := [move for move in judged if move not in known]:
            known.update(zip(moves, self._chances(marble, moves, 0, harmless), strict=True))
        return known

    def _chances(
        self, marble: Hole | None, moves: Sequence[Move], depth: int, harmless: frozenset[int]
    ) -> list[float]:
        turn = self._turn if marble is None else _without(self._turn, marble)
        same = {(move.origin, move.target): move for move in turn.legal_moves}
        outcomes = [turn.moved(same[move.origin, move.target]) for move in moves]
        return evaluate(turn, outcomes, self._conditions, depth, harmless)


def _without(turn: Turn, marble: Hole) -> Turn:
    position = turn.position
    spot = position.board.parse_spot(marble)
    owner = position.owner(spot)
    assert owner is not None
    assert turn.roll is not None
    position = position.with_mover(owner).after(Move(spot, BASE)).with_mover(position.mover)
    moves = turn.setup.generator.moves(position, turn.roll)
    return turn._replace(position=position, legal_moves=tuple(moves))
