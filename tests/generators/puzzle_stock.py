"""Making the shipped stock from seeded games: `make puzzles`."""

import json
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random

from companion.coach.puzzles.finding import Kind, puzzles_in_a_game
from companion.coach.puzzles.stock_files import STOCKED_PRESETS, stock_file
from companion.messages.puzzle import LEVELS, Theme
from companion.messages.stock_puzzle import StockPuzzle
from companion.rules import PRESETS, Board
from companion.rules.board import USUAL_BOARDS
from tests.support.jobs import finish

EACH = 20
"""Puzzles of each theme at each level."""
_MOST_GAMES = 10_000


def make_stock(board: Board, preset: str) -> list[StockPuzzle]:
    """Seat 0 solves them all."""
    rng, rules = Random(f"{board.name} {preset}"), PRESETS[preset]
    found: dict[Kind, dict[str, StockPuzzle]] = {kind: {} for kind in product(LEVELS, Theme)}
    for _ in range(_MOST_GAMES):
        if not (wanted := [kind for kind in found if len(found[kind]) < EACH]):
            break
        for puzzle in finish(puzzles_in_a_game(board, rules, wanted, rng)):
            stocked = StockPuzzle.of(puzzle.turned_to(0))
            found[stocked.level, stocked.theme][stocked.question] = stocked
    return [stocked for alike in found.values() for stocked in alike.values()]


def write_stock(path: Path, stock: Sequence[StockPuzzle]) -> None:
    lines = (json.dumps(stocked, separators=(",", ":")) for stocked in stock)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def main() -> None:
    for board, preset in product(USUAL_BOARDS.values(), STOCKED_PRESETS):
        stock, path = make_stock(board, preset), stock_file(board, preset)
        write_stock(path, stock)
        print(f"{path.name}: {len(stock)} puzzles", flush=True)


if __name__ == "__main__":
    main()
