"""Every game's result: from the cache, or else counted in the coach's process, the latest first."""

import time
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec

from companion.daemon.coach_client import REVIEW_JOBS
from companion.daemon.reviews.summaries import StartJob
from companion.devices.host.machine import Machine
from companion.messages.jobs import Job, Urgency
from companion.messages.results import EVENING_BREAK_SECONDS, GameResult, Results
from companion.store.cache import Cache
from companion.store.history import open_saved
from companion.store.salvage import Salvage

_EVERY_GAME, _PART, _METHOD = 0, "results", "1"
"""They are one entry of the cache. Raise the method with any change to how a game is counted."""
_FIRST_BATCH, _BATCH = 4, 40
"""The first is small, so that this evening shows soon."""


class ResultKeeper:
    def __init__(self, directory: Path, start_job: StartJob, cache: Cache) -> None:
        self._directory, self._start_job, self._cache = directory, start_job, cache
        self._known: dict[int, GameResult] | None = None
        self._to_count: list[int] = []
        self._batch: Sequence[int] = ()
        """The games that are being counted now."""
        self._failed: set[int] = set()
        """These are not tried again until the next start."""
        self._played: set[int] = set()
        """Since the daemon started."""

    def note_play(self, number: int) -> None:
        self._played.add(number)

    def forget(self) -> None:
        self._known, self._to_count, self._batch = None, [], ()
        self._failed.clear()
        self._played.clear()

    def results(self) -> Results:
        with open_saved(self._directory) as saved:
            known, latest_first = self._load(saved), saved.listings()[::-1]
        self._to_count = [
            game.id
            for game in latest_first
            if game.id not in self._failed
            and (game.id not in known or known[game.id].length != game.length)
        ]
        counted = tuple(known[game.id] for game in latest_first if game.id in known)
        candidates = known if Machine.this_one().knows_the_time else self._played
        evening = tuple(this_evening(counted, time.time(), candidates))
        found = Results(evening, counted, missing=len(self._to_count))
        self._count(_FIRST_BATCH)
        return found

    def game_ended(self, number: int) -> None:
        """Counting each game as it ends leaves nothing for the scoreboard to wait for."""
        if self._known is None:
            with open_saved(self._directory) as saved:
                self._load(saved)
        self._to_count.insert(0, number)
        self._count(_FIRST_BATCH)

    def _load(self, saved: Salvage) -> dict[int, GameResult]:
        """The cache may be from before a restore.

        Rows are only ever added, so whatever was played before a game that matches does too.
        """
        if self._known is None:
            kept = self._cache.get(_EVERY_GAME, _PART, _METHOD) or b"[]"
            known = {each.number: each for each in msgspec.json.decode(kept, type=list[GameResult])}
            for header in saved.headers(each for each in reversed(saved.numbers) if each in known):
                if header.stamp == known[header.number].stamp:
                    break
                del known[header.number]
            self._known = {number: known[number] for number in saved.numbers if number in known}
            self.save()
        return self._known

    def _count(self, most: int) -> None:
        if self._to_count and not self._batch:
            self._batch = batch = self._to_count[:most]
            job = Job(f"{REVIEW_JOBS}:count_results", (self._directory, batch), Urgency.AHEAD)
            self._start_job(job, partial(self._counted, batch), lambda _fraction: True)

    def _counted(self, batch: Sequence[int], results: list[GameResult] | None) -> None:
        if batch is not self._batch or self._known is None:
            return  # A backup has been restored meanwhile.
        counted = {each.number: each for each in results or ()}
        self._known |= counted
        self._failed |= set(batch) - set(counted)
        self._to_count = [number for number in self._to_count if number not in batch]
        self._batch = ()
        if self._to_count:
            self._count(_BATCH)
        else:
            self.save()

    def save(self) -> None:
        if self._known is not None:
            kept = msgspec.json.encode(list(self._known.values()))
            self._cache.put(_EVERY_GAME, {_PART: kept}, _METHOD)


def this_evening(
    latest_first: Iterable[GameResult], now: float, candidates: Container[int]
) -> Iterator[GameResult]:
    """Back to the last long break. A clock that was put back as far makes one too."""
    for result in latest_first:
        is_after_a_break = abs(now - result.last_played_at) >= EVENING_BREAK_SECONDS
        if is_after_a_break or result.number not in candidates:
            return
        yield result
        now = result.sat_down_at
