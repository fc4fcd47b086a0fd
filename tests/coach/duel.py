"""How near to perfect each player is in the duel: `python -m tests.coach.duel`.

Given the names of boards, it solves the duel on each, and measures the coach there.
"""

import sys
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from companion.coach.coach import advise, win_chances
from companion.coach.computers import STRATEGIES
from companion.rules import Board, Position, Rules, Turn
from tests.generators.exact_duel import ExactDuel
from tests.support.cases import cases


class Accuracy(NamedTuple):
    """All in points of the chance to win, except the share."""

    mean_loss: float
    share_over_five: float
    mean_error: float | None


def duels(file="duel.jsonl"):
    """Each choice, with the exact chance after each move, in points."""
    # Sorted, the cases of one board come together and share the coach's tables.
    for case in sorted(cases(file), key=lambda case: case["position"]):
        turn = Turn.begin(Position.parse(case["position"])).rolled(case["roll"])
        yield turn, {move: 100 * case["win"][str(move)] for move in turn.legal_moves}


def solved_duels(board, pass_own="never"):
    """The same for 1,000 choices on any board."""
    duel = ExactDuel(board, Rules(marbles=2, pass_own=pass_own))
    for turn in islice(duel.choices(Random(0)), 1000):
        yield turn, {move: 100 * win for move, win in duel.chances(turn).items()}


def graded_poor(choices):
    """For each move that loses over five points, and each best move, whether it is graded poor."""
    losing, best = [], []
    for turn, exact in choices:
        for rated in advise(turn).moves:
            loss = max(exact.values()) - exact[rated.move]
            if loss > 5:
                losing.append(rated.grade.is_poor)
            elif loss == 0:
                best.append(rated.grade.is_poor)
    return losing, best


def duel_accuracy(player, choices):
    rng, losses, errors = Random(0), [], []
    for turn, exact in choices:
        losses.append(max(exact.values()) - exact[STRATEGIES[player].move(turn, rng)])
        if player == "coach":
            errors += (abs(100 * win - exact[move]) for move, win in win_chances(turn).items())
    return Accuracy(
        fmean(losses), fmean(loss > 5 for loss in losses), fmean(errors) if errors else None
    )


def report(players, choices):
    for name in players:
        print(f"{name:<8}{duel_accuracy(name, choices)}")
    for name, poor in zip(("lose over 5 points", "are best"), graded_poor(choices), strict=True):
        print(f"Weak or blunder: {sum(poor)} of the {len(poor)} moves that {name}")


if __name__ == "__main__":
    for board in map(Board.named, sys.argv[1:]):
        print(board.name)
        report(["coach", "race"], list(solved_duels(board)))
    if not sys.argv[1:]:
        report(STRATEGIES, list(duels()))
        print("4x12")
        report(["coach", "race"], list(duels("board-duel.jsonl")))
