"""Where a session's puzzles come from: the shipped stock, or else the coach's search."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from companion.coach.puzzles.progress import PuzzleProgress
from companion.coach.puzzles.stock_files import stocked_preset
from companion.messages.announcements import Refusal
from companion.messages.jobs import Job
from companion.messages.puzzle import Puzzle
from companion.messages.requests import FetchPuzzles
from companion.messages.stock_puzzle import StockPuzzle
from companion.messages.tasks import RunJob
from companion.rules import PRESETS, Rules
from companion.table.context import Context
from companion.table.mode import RefusedError


class PuzzleSupply(ABC):
    @abstractmethod
    def order(self, progress: PuzzleProgress) -> None:
        """Ask for the puzzle that this progress calls for, in place of any other."""

    @property
    @abstractmethod
    def is_ready(self) -> bool: ...

    @abstractmethod
    def puzzle(self) -> Puzzle | None:
        """The one that was ordered, once it is ready. None if there is none to be had."""

    @abstractmethod
    def close(self) -> None: ...


async def open_supply(context: Context) -> PuzzleSupply:
    preferences = context.record.preferences
    preset = stocked_preset(preferences.board, preferences.rules)
    if preset is None:
        return _SearchSupply(context)
    stock = await FetchPuzzles(preferences.board, preset)
    if stock is None:
        raise RefusedError(Refusal.NO_PUZZLES)
    return _StockSupply(stock, PRESETS[preset])


class _StockSupply(PuzzleSupply):
    is_ready = True

    def __init__(self, stock: Sequence[StockPuzzle], rules: Rules) -> None:
        self._stock, self._rules = stock, rules
        self._progress = PuzzleProgress()

    def order(self, progress: PuzzleProgress) -> None:
        self._progress = progress

    def puzzle(self) -> Puzzle:
        return self._progress.next_from(self._stock).puzzle(self._rules)

    def close(self) -> None:
        pass


class _SearchSupply(PuzzleSupply):
    """The same progress finds the same puzzle, so nothing else needs saving."""

    def __init__(self, context: Context) -> None:
        preferences = context.record.preferences
        self._outbox, self._board, self._rules = (
            context.outbox,
            preferences.board,
            preferences.rules,
        )
        self._task: RunJob | None = None

    def order(self, progress: PuzzleProgress) -> None:
        kind = progress.level, progress.next_theme
        arguments = self._board, self._rules, kind, progress.tried
        job = Job("companion.coach.puzzles.finding:find_puzzle", arguments)
        if self._task is None or self._task.job != job:
            self.close()
            self._task = RunJob(job)
            self._outbox.send(self._task)

    @property
    def is_ready(self) -> bool:
        return self._task is not None and self._task.is_done

    def puzzle(self) -> Puzzle | None:
        return None if self._task is None else self._task.result

    def close(self) -> None:
        if self._task is not None:
            self._task.cancel()
