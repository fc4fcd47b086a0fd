"""Which games the first networks were trained on. It needs no numpy, so the forecast may ask."""

from companion.rules import Board, Rules
from companion.rules.board import USUAL_BOARDS


def is_usual(board: Board, rules: Rules) -> bool:
    """Such games have networks to themselves. The others' are also told of the shape."""
    return board in USUAL_BOARDS.values() and rules.pass_own == "never"
