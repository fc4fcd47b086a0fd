"""Counting the move tree, to compare one move generator with another."""

from collections.abc import Callable, Sequence

from companion.rules.board import FACES
from companion.rules.errors import RulesError, quoted
from companion.rules.house import STANDARD, Rules
from companion.rules.position import Position
from companion.rules.teams import NO_TEAMS
from companion.rules.turn import Phase, Turn


def perft(position: Position, depth: int, rules: Rules = STANDARD, teams: int = NO_TEAMS) -> int:
    """The number of leaves `depth` rolls ahead.

    A roll with no move is one branch, a won position is a leaf, and a helper with two partners
    to choose from branches for each.
    """
    if depth < 0:
        raise RulesError(f"depth is 0 or more, not {quoted(depth)}")
    return _leaves(Turn.begin(position, rules, teams), depth)


def _leaves(turn: Turn, depth: int) -> int:
    if depth == 0 or turn.phase is Phase.WON:
        return 1
    if turn.phase is Phase.DECLARE:
        return sum(_leaves(turn.declared(partner), depth) for partner in turn.partners_to_help)
    if depth == 1 and not turn.run:
        return sum(len(turn.setup.generator.moves(turn.position, face)) or 1 for face in FACES)
    return sum(_leaves(branch, depth - 1) for branch in _branches(turn))


def guess_leaves(turn: Turn, depth: int, choose: Callable[[Sequence[Turn]], Turn]) -> int:
    """Knuth's estimate, from one walk down the tree. Over random walks its mean is the count."""
    leaves = 1
    while depth > 0 and turn.phase is not Phase.WON:
        if turn.phase is Phase.DECLARE:
            branches = [turn.declared(partner) for partner in turn.partners_to_help]
        else:
            branches = _branches(turn)
            depth -= 1
        leaves *= len(branches)
        turn = choose(branches)
    return leaves


def _branches(turn: Turn) -> list[Turn]:
    branches = []
    for face in FACES:
        rolled = turn.rolled(face)
        branches += [rolled.moved(move) for move in rolled.legal_moves] or [rolled]
    return branches
