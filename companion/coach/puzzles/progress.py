"""How far one solver has come, and which puzzle that calls for next."""

import zlib
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from random import Random
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, ValidationError, convert

from companion.messages.puzzle import LEVELS, Theme
from companion.messages.stock_puzzle import StockPuzzle

_STEPS_A_LEVEL = 3
_TOP_STEP = _STEPS_A_LEVEL * len(LEVELS) - 1
_OWN_EVERY = 3
_REST_AFTER_A_MISS = 30
_REST_AFTER_SOLVING = 1000
_MOST_RESTING = 100
_MOST_CLUED = 10

_Count = Annotated[int, Meta(ge=0)]


class PuzzleResult(Enum):
    SOLVED = auto()
    """At the first try, unaided."""
    CLUED = auto()
    """At the first try, after a clue."""
    MISSED = auto()


_STEPS = {PuzzleResult.SOLVED: 1, PuzzleResult.CLUED: 0, PuzzleResult.MISSED: -2}
"""So the level settles where two puzzles in three are solved."""


class PuzzleProgress(NamedTuple):
    step: _Count = 0
    tried: _Count = 0
    solved: _Count = 0
    last_theme: Theme | None = None
    owed: tuple[Theme, ...] = ()
    """The themes that were missed and have not been solved since, the longest waiting first."""
    taken: Mapping[str, _Count] = {}
    """How many of each kind have been taken from the stock."""
    resting: Mapping[str, _Count] = {}
    """For puzzles from the solver's own games: what `tried` must reach before each comes again."""
    clued: tuple[str, ...] = ()
    """The puzzles whose clue has been given, and which have not been answered since."""

    @staticmethod
    def read(stored: Any) -> "PuzzleProgress":
        """What makes no sense is a fresh start."""
        try:
            fields = {"clued": (), **stored}  # Older saves lack it.
            progress = convert([fields[name] for name in PuzzleProgress._fields], PuzzleProgress)
        except (KeyError, TypeError, ValidationError):
            return PuzzleProgress()
        return progress._replace(step=min(progress.step, _TOP_STEP))

    def stored(self) -> dict[str, Any]:
        return self._asdict() | {"owed": list(self.owed), "clued": list(self.clued)}

    @property
    def level(self) -> int:
        return LEVELS[self.step // _STEPS_A_LEVEL]

    def is_resting(self, question: str) -> bool:
        return self.resting.get(_mark(question), 0) > self.tried

    def has_had_clue(self, question: str) -> bool:
        return _mark(question) in self.clued

    def after_a_clue(self, question: str) -> "PuzzleProgress":
        return self._replace(clued=(*self.clued, _mark(question))[-_MOST_CLUED:])

    @property
    def next_theme(self) -> Theme:
        """None comes twice running, and otherwise a missed one comes first."""
        themes = [theme for theme in Theme if theme is not self.last_theme]
        return self._owed_now[0] if self._owed_now else Random(self.tried).choice(themes)

    @property
    def _owed_now(self) -> list[Theme]:
        return [theme for theme in self.owed if theme is not self.last_theme]

    def next_own(self, own: Sequence[StockPuzzle]) -> StockPuzzle | None:
        """One of these from the solver's own games, if it is time for one."""
        if self.tried % _OWN_EVERY != _OWN_EVERY - 1:
            return None
        return min(
            (each for each in own if not self.is_resting(each.question)),
            key=lambda each: (each.theme not in self._owed_now, abs(each.level - self.level)),
            default=None,
        )

    def next_from(self, stock: Sequence[StockPuzzle]) -> StockPuzzle:
        wanted = self.level, self.next_theme
        alike = [each for each in stock if (each.level, each.theme) == wanted]
        return alike[self.taken.get(_kind(alike[0]), 0) % len(alike)]

    def after(self, puzzle: StockPuzzle, result: PuzzleResult, is_own: bool) -> "PuzzleProgress":
        is_solved, tried = result is PuzzleResult.SOLVED, self.tried + 1
        owed = tuple(theme for theme in self.owed if theme is not puzzle.theme)
        # One's own game may be far above one's level, and then a miss says nothing about it.
        steps = 0 if puzzle.level > self.level and not is_solved else _STEPS[result]
        progress = self._replace(
            step=max(0, min(_TOP_STEP, self.step + steps)),
            tried=tried,
            solved=self.solved + 1 if is_solved else self.solved,
            last_theme=puzzle.theme,
            owed=owed if is_solved else (*owed, puzzle.theme),
            clued=tuple(mark for mark in self.clued if mark != _mark(puzzle.question)),
        )
        if not is_own:
            kind = _kind(puzzle)
            return progress._replace(taken={**self.taken, kind: self.taken.get(kind, 0) + 1})
        until = tried + (_REST_AFTER_SOLVING if is_solved else _REST_AFTER_A_MISS)
        resting = [(mark, end) for mark, end in self.resting.items() if end > tried]
        resting.append((_mark(puzzle.question), until))
        return progress._replace(resting=dict(resting[-_MOST_RESTING:]))


def _kind(puzzle: StockPuzzle) -> str:
    return f"{puzzle.theme} {puzzle.level}"


def _mark(question: str) -> str:
    return f"{zlib.crc32(question.encode()):08x}"
