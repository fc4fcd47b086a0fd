"""Playing every shipped puzzle out, and dropping those whose answer is clearly wrong.

`python -m tests.generators.puzzle_check` goes on from wherever it was stopped.

It plays them with `race`, which shares no judgement with the coach. That confirmed 2,279 of the
shipped stock, left 88 too close to call, and dropped 33 others.
"""

import json
import math
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.coach.puzzles.stock_files import STOCKED_PRESETS, read_stock, stock_file
from companion.messages.stock_puzzle import question_of
from companion.rules import PRESETS, Board, Move, Turn
from companion.rules.board import USUAL_BOARDS
from tests.generators.puzzle_stock import write_stock
from tests.generators.rollouts import DICE, winners

PROGRESS = Path(__file__).parents[2] / "build" / "puzzle-rollouts.json"
STAGES = (125, 250, 500, 1000, 2000, 4000, 8000)
"""The games that each move has been played out by the end of each stage."""
_LEAST_TO_DROP = 2000
_GAMES_AT_ONCE = 30_000


class Verdict(StrEnum):
    """A puzzle has the first of these that any of its other moves gives it."""

    WRONG = "clearly wrong"
    OPEN = "too close to call"
    RIGHT = "clearly right"


class Tally(NamedTuple):
    """The answer against one other move, with the same dice."""

    games: int = 0
    ahead: int = 0
    """The games that only the answer won."""
    behind: int = 0

    @property
    def lead(self) -> float:
        return (self.ahead - self.behind) / self.games

    @property
    def error(self) -> float:
        """Half of the lead's 95% interval."""
        variance = (self.ahead + self.behind) / self.games - self.lead**2
        return 1.96 * math.sqrt(variance / self.games)

    @property
    def verdict(self) -> Verdict:
        if self.games and self.lead > self.error:
            return Verdict.RIGHT
        if self.games >= _LEAST_TO_DROP and self.lead < -self.error:
            return Verdict.WRONG
        return Verdict.OPEN


class Trial:
    """One puzzle, and how its answer has fared against each other move."""

    def __init__(self, preset: str, turn: Turn, answer: Move, saved: dict[str, list[int]]) -> None:
        self.preset, self.turn, self.answer = preset, turn, answer
        self._saved, self.name = saved, f"{preset} {question_of(turn)} {answer}"
        self.others = [move for move in turn.legal_moves if move != answer]

    def tally(self, move: Move) -> Tally:
        return Tally(*self._saved.get(f"{self.name} {move}", ()))

    def add(self, move: Move, more: Tally) -> None:
        totals = [old + new for old, new in zip(self.tally(move), more, strict=True)]
        self._saved[f"{self.name} {move}"] = totals

    @property
    def verdict(self) -> Verdict:
        verdicts = {self.tally(move).verdict for move in self.others}
        return next(verdict for verdict in Verdict if verdict in verdicts)

    def rivals(self, games: int) -> list[Move]:
        """The moves that are still in doubt, and have had fewer games than this."""
        if self.verdict is Verdict.WRONG:
            return []
        in_doubt = (move for move in self.others if self.tally(move).verdict is Verdict.OPEN)
        return [move for move in in_doubt if self.tally(move).games < games]


def check(trials: Sequence[Trial], stages: Sequence[int] = STAGES) -> Iterator[int]:
    """Yields the stage after each batch of games, which is a good time to save."""
    for before, games in zip((0, *stages), stages, strict=False):
        for batch in _batches(trials, games, games - before):
            _play(batch, games, games - before)
            yield games


def _batches(trials: Sequence[Trial], games: int, copies: int) -> Iterator[list[Trial]]:
    line_ups = defaultdict(list)
    for trial in trials:
        if trial.rivals(games):
            position = trial.turn.position
            marbles = len(position.marbles[position.mover])
            line_ups[trial.preset, position.board, len(position.seats), marbles].append(trial)
    size = max(1, _GAMES_AT_ONCE // (2 * copies))
    for alike in line_ups.values():
        yield from (alike[first : first + size] for first in range(0, len(alike), size))


def _play(batch: Sequence[Trial], games: int, copies: int) -> None:
    """A puzzle's dice depend only on it and the stage, so stopping changes no result."""
    turns, dice_places = [], []
    for trial in batch:
        rng = np.random.default_rng([zlib.crc32(trial.name.encode()), games])
        places = rng.integers(len(DICE), size=(copies, trial.turn.position.board.seats))
        for move in (trial.answer, *trial.rivals(games)):
            turns.append(trial.turn.moved(move))
            dice_places.append(places)
    results = iter(winners(turns, copies, np.concatenate(dice_places)))
    for trial in batch:
        answer_won = next(results) == trial.turn.player
        for move in trial.rivals(games):
            won = next(results) == trial.turn.player
            ahead, behind = int(np.sum(answer_won & ~won)), int(np.sum(won & ~answer_won))
            trial.add(move, Tally(copies, ahead, behind))


def trials_of(board: Board, preset: str, saved: dict[str, list[int]]) -> list[Trial]:
    puzzles = (stocked.puzzle(PRESETS[preset]) for stocked in read_stock(board, preset))
    return [Trial(preset, puzzle.turn, puzzle.best, saved) for puzzle in puzzles]


def drop_the_wrong(board: Board, preset: str, trials: Sequence[Trial]) -> None:
    wrong = {question_of(trial.turn) for trial in trials if trial.verdict is Verdict.WRONG}
    kept = [stocked for stocked in read_stock(board, preset) if stocked.question not in wrong]
    write_stock(stock_file(board, preset), kept)


def _save(saved: dict[str, list[int]]) -> None:
    PROGRESS.parent.mkdir(exist_ok=True)
    draft = PROGRESS.with_suffix(".new")
    draft.write_text(json.dumps(saved), "utf-8")
    draft.replace(PROGRESS)


def main() -> None:
    saved = json.loads(PROGRESS.read_text("utf-8")) if PROGRESS.exists() else {}
    files = {key: trials_of(*key, saved) for key in product(USUAL_BOARDS.values(), STOCKED_PRESETS)}
    trials = [trial for alike in files.values() for trial in alike]
    for games in check(trials):
        _save(saved)
        print(f"Up to {games} games a move, after {time.process_time():.0f} s", flush=True)
    for (board, preset), alike in files.items():
        drop_the_wrong(board, preset, alike)
    for trial in trials:
        for move in trial.others:
            if (tally := trial.tally(move)).verdict is Verdict.WRONG:
                print(f"{trial.name} loses {-tally.lead:.1%} ± {tally.error:.1%} to {move}")
    for verdict, count in Counter(trial.verdict for trial in trials).items():
        print(f"{verdict}: {count}")


if __name__ == "__main__":
    main()
