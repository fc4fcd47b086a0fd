"""Reviews as jobs. This module is loaded by the coach's process, and never by the daemon's."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

from companion.coach.review import cache_entries
from companion.coach.review.analysis import Analysis
from companion.coach.review.cache_entries import Parts
from companion.coach.review.evaluation_cache import EvaluationCache
from companion.coach.review.line import LineOfPlay
from companion.coach.review.seat_results import seat_results
from companion.messages.jobs import Work
from companion.messages.results import EVENING_BREAK_SECONDS, GameResult
from companion.messages.review import Review
from companion.store import codec
from companion.store.history import open_saved
from companion.store.playback import NONSENSE, GameRows

Rows: TypeAlias = Sequence[tuple[str, str]]
"""Each event's kind and data."""

_followed: Analysis | None = None


def summarise(number: int, began: datetime, rows: Rows) -> Work[Parts]:
    analysis = yield from _begin(rows)
    yield from analysis.catch_up(explains=False)
    return _summary_parts(analysis, number, began)


def review(
    number: int, began: datetime, rows: Rows, evaluations: bytes | None
) -> Work[tuple[Review, Parts]]:
    analysis = yield from _begin(rows, evaluations)
    yield from analysis.catch_up()
    return _conclude(analysis, number, began)


def follow(known: int, rows: Rows, evaluations: bytes | None) -> Work[bool]:
    """Take in the current game's rows after the first `known`, if those are known here."""
    global _followed
    analysis, _followed = _followed, None  # A failure leaves nothing half done.
    if not known:
        analysis = yield from _begin(rows, evaluations)
    elif analysis is not None and analysis.line.length == known:
        yield from _extend(analysis.line, rows)
    else:
        return False
    yield from analysis.catch_up()
    _followed = analysis
    return True


def follow_and_review(
    number: int, began: datetime, known: int, rows: Rows, evaluations: bytes | None
) -> Work[tuple[Review, Parts] | bool]:
    global _followed
    if not (yield from follow(known, rows, evaluations)):
        return False
    assert _followed is not None
    review, parts = _conclude(_followed, number, began)
    if review.summary.is_finished:  # It is megabytes, and a win is seldom undone.
        _followed = None
    return review, parts


def count_results(directory: Path, numbers: Sequence[int]) -> Work[list[GameResult]]:
    """It reads the games itself, which spares the daemon's process."""
    results = []
    with open_saved(directory) as saved:
        lengths = {listed.id: listed.length for listed in saved.listings()}
        for game in filter(None, map(saved.game, numbers)):
            with suppress(*NONSENSE):
                results.append((yield from _result(game, lengths[game.number])))
    return results


def _result(game: GameRows, listed_length: int) -> Work[GameResult]:
    start, *rest = game.rows
    line = LineOfPlay(codec.decode_start(start.data))
    yield from _extend(line, [(row.kind, row.data) for row in rest])
    sat_down_at = start.at
    for earlier, later in pairwise(game.rows):
        if abs(later.at - earlier.at) >= EVENING_BREAK_SECONDS:
            sat_down_at = later.at
    last_played_at, seats = game.rows[-1].at, seat_results(line)
    return GameResult(game.number, listed_length, game.stamp, sat_down_at, last_played_at, seats)


def _begin(rows: Rows, evaluations: bytes | None = None) -> Work[Analysis]:
    (_, start), *rest = rows
    line = LineOfPlay(codec.decode_start(start))
    yield from _extend(line, rest)
    return Analysis(line, None if evaluations is None else EvaluationCache.load(evaluations))


def _extend(line: LineOfPlay, rows: Rows) -> Work[None]:
    """A damaged game is reviewed as far as it makes sense."""
    with suppress(*NONSENSE):
        for kind, data in rows:
            line.add(codec.decode(kind, data, line.start.position.board))
            yield 0.0


def _summary_parts(analysis: Analysis, number: int, began: datetime) -> Parts:
    summary = analysis.summary(number, began)
    return {
        cache_entries.SUMMARY: cache_entries.dump_summary(summary),
        cache_entries.MISTAKES: cache_entries.dump_mistakes(analysis.clearest_mistakes(number)),
    }


def _conclude(analysis: Analysis, number: int, began: datetime) -> tuple[Review, Parts]:
    found = analysis.review(number, began)
    parts = _summary_parts(analysis, number, began)
    return found, {**parts, cache_entries.EVALUATIONS: analysis.evaluations.dump()}
