"""`race`, the baseline that the coach is measured against."""

from functools import lru_cache

from companion.coach.solo import solo
from companion.rules import BASE, Board, Move, Rules, Turn

_DEEPER_IN_HOME = 0.3


@lru_cache(maxsize=8)
def rolls_left(board: Board, rules: Rules) -> list[list[float]]:
    """By seat and spot: a lone marble's expected rolls to reach Home."""
    alone = solo(board, rules)
    left = alone.rolls_left.copy()
    left[alone.is_home] -= [_DEEPER_IN_HOME * depth for depth in range(board.homes)]
    return [left[alone.seen_from(seat)].tolist() for seat in range(board.seats)]


def race_move(turn: Turn) -> Move:
    """The move that most lowers its side's rolls left, less the opponents' average."""
    position, setup = turn.position, turn.setup
    left, team = rolls_left(setup.board, setup.rules), setup.team_of[turn.player]
    opponents = len(setup.team_of) - len(team)

    def gain(move: Move) -> float:
        saved = left[position.mover][move.origin] - left[position.mover][move.target]
        victim = position.owner(move.target)
        if victim is None:
            return saved
        setback = left[victim][BASE] - left[victim][move.target]
        return saved - setback if victim in team else saved + setback / opponents

    return max(turn.legal_moves, key=gain)
