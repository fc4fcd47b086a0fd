"""Making the shipped stock from seeded games: `make puzzles`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from typing import TypeAlias

from companion.coach.evaluator import evaluate
from companion.coach.puzzles.confirming import candidate, deepen
from companion.coach.puzzles.stock_files import STOCKED_PRESETS, stock_file
from companion.coach.race import race_move
from companion.messages.puzzle import LEVELS, MARGIN, Puzzle, Theme, gain, level_of, level_of_choice
from companion.messages.stock_puzzle import StockPuzzle
from companion.rules import BASE, CENTRE, PRESETS, Board, Move, Position, Turn
from companion.rules.board import FACES, USUAL_BOARDS
from companion.rules.conditions import USUAL
from companion.rules.threats import threats
from tests.support.jobs import finish

EACH = 20
"""Puzzles of each theme at each level."""
_LAST_EASY_LEVEL = 2
_MOST_GAMES = 10_000
_LINE_UPS = {
    1: [(2, 2)],
    2: [(2, 2), (2, 3), (3, 2), (2, 4)],
    3: [(2, 2), (2, 3), (3, 2), (2, 4)],
    4: [(2, 3), (2, 4), (3, 3), (3, 4)],
    5: [(2, 4), (3, 4), (4, 4)],
}
"""The games in which to look for each level: how many colours, and marbles each."""

_Kind: TypeAlias = tuple[int, Theme]


def make_stock(board: Board, preset: str) -> list[StockPuzzle]:
    """Seat 0 solves them all. A game gives at most one of a kind, so that no two are alike."""
    rng, rules = Random(f"{board.name} {preset}"), PRESETS[preset]
    found: dict[_Kind, dict[str, StockPuzzle]] = {kind: {} for kind in product(LEVELS, Theme)}
    for _ in range(_MOST_GAMES):
        if not (wanted := [kind for kind in found if len(found[kind]) < EACH]):
            break
        level, _theme = rng.choice(wanted)
        colours, marbles = rng.choice(_LINE_UPS[level])
        seats = rng.sample(range(board.seats), colours)
        opening = Turn.begin(Position.opening(board, seats, replace(rules, marbles=marbles)), rules)
        for puzzle in _puzzles_among(_choices(opening, rng), set(wanted)):
            stocked = StockPuzzle.of(puzzle.turned_to(0))
            found[stocked.level, stocked.theme][stocked.question] = stocked
    return [stocked for alike in found.values() for stocked in alike.values()]


def _choices(turn: Turn, rng: Random) -> list[Turn]:
    """What each turn of a middling game would have offered with any roll, in no order."""
    choices: list[Turn] = []
    while not turn.places:
        rolls = [turn.rolled(face) for face in FACES]
        choices += (rolled for rolled in rolls if len(rolled.legal_moves) > 1)
        turn = rng.choice(rolls)
        if moves := turn.legal_moves:
            turn = turn.moved(race_move(turn) if rng.random() < 0.5 else rng.choice(moves))
    rng.shuffle(choices)
    return choices


def _puzzles_among(choices: Sequence[Turn], wanted: set[_Kind]) -> Iterator[Puzzle]:
    """Each test is dearer than the one before, and spares the next most of its work."""
    hopeful = [turn for turn in choices if any(_may_do(turn, m, wanted) for m in turn.legal_moves)]
    for turn, best in _clear_at_a_glance(hopeful):
        puzzle = candidate(turn) if _may_do(turn, best, wanted) else None
        if puzzle is None or (puzzle.level, puzzle.theme) not in wanted:
            continue
        is_fair = puzzle.level > _LAST_EASY_LEVEL or _is_in_plain_sight(puzzle)
        if is_fair and (confirmed := finish(deepen(puzzle))) is not None:
            wanted.remove((puzzle.level, puzzle.theme))
            yield confirmed


def _may_do(turn: Turn, move: Move, wanted: set[_Kind]) -> bool:
    """Whether, going by the rules alone, this move could be the answer to a wanted puzzle."""
    assert turn.roll is not None
    if move.aggravates:
        themes = [Theme.AGGRAVATE]
    elif move.comes_home:
        themes = [Theme.HOME]
    elif move.target in (CENTRE, *turn.position.board.stars) or gain(turn, move) > turn.roll:
        themes = [Theme.SHORTCUT, Theme.ESCAPE]
    else:
        themes = [Theme.ESCAPE]
    if not any(theme in themes for _, theme in wanted):
        return False
    level = level_of(turn, move)
    themes = [theme for theme in themes if (level, theme) in wanted]
    # A crowd alone makes no level, but some rules hardly ever offer the top level's many moves.
    if not themes or level_of_choice(turn, move) < min(level, LEVELS[-2]):
        return False
    return themes != [Theme.ESCAPE] or bool(threats(turn.setup, turn.position, move.origin))


def _clear_at_a_glance(choices: Sequence[Turn]) -> Iterator[tuple[Turn, Move]]:
    for seat in sorted({turn.player for turn in choices}):
        own = [turn for turn in choices if turn.player == seat]
        outcomes = [turn.moved(move) for turn in own for move in turn.legal_moves]
        chances = iter(evaluate(own[0], outcomes, USUAL, depth=0))
        for turn in own:
            wins = {move: next(chances) for move in turn.legal_moves}
            best, second, *_ = sorted(wins, key=wins.__getitem__, reverse=True)
            if wins[best] - wins[second] >= MARGIN:
                yield turn, best


def _is_in_plain_sight(puzzle: Puzzle) -> bool:
    """Whether one marble could land on the other with no shortcut on the way."""
    if puzzle.theme not in (Theme.AGGRAVATE, Theme.ESCAPE):
        return True
    turn, best = puzzle.turn, puzzle.best
    if puzzle.theme is Theme.AGGRAVATE:
        return best.origin == BASE or (best.target != CENTRE and gain(turn, best) == turn.roll)
    rival, own = puzzle.advice.of(best).reason.cause.holes
    if "C" in (rival, own):
        return False
    return "B" in rival or (int(own) - int(rival)) % turn.position.board.track in FACES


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
