"""The shipped stock: a file for each usual board and each preset's shortcuts."""

import json
from operator import attrgetter
from pathlib import Path

from companion.messages.puzzle import Theme
from companion.messages.stock_puzzle import StockPuzzle
from companion.rules import PRESETS, Board, Rules
from companion.rules.board import USUAL_BOARDS

STOCK = Path(__file__).with_name("stock")
STOCKED_PRESETS = ("standard", "kids", "wahoo")


def stocked_preset(board: Board, rules: Rules) -> str | None:
    """The one whose marbles move as under these rules, since a child sees any difference."""
    if board not in USUAL_BOARDS.values():
        return None
    ways = attrgetter("stars", "centre", "pass_own")
    return next((name for name in STOCKED_PRESETS if ways(PRESETS[name]) == ways(rules)), None)


def stock_file(board: Board, preset: str) -> Path:
    return STOCK / f"{board.name}-{preset}.jsonl"


def read_stock(board: Board, preset: str) -> list[StockPuzzle]:
    rows = map(json.loads, stock_file(board, preset).read_text("utf-8").splitlines())
    return [StockPuzzle(level, Theme(theme), *rest) for level, theme, *rest in rows]
