"""Every game's summary: from the cache, or else worked out when the coach has nothing to do."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from companion.coach.review import cache_entries
from companion.daemon.coach_client import REVIEW_JOBS, Done, Watcher
from companion.messages.jobs import Job, Urgency
from companion.messages.review import GameListing, History, PastMistake, Summary
from companion.store import codec
from companion.store.cache import Cache
from companion.store.errors import StoreError
from companion.store.history import open_saved, stored_game
from companion.store.playback import NONSENSE, GameRows, Row
from companion.store.salvage import GameHeader

_MOST_EVALUATIONS = 10
"""They are a hundred times the size of a summary."""

StartJob: TypeAlias = Callable[[Job, Done, Watcher], None]

_decode_start = lru_cache(maxsize=16)(codec.decode_start)  # A family's games mostly begin alike.


def kinds_and_data(rows: Iterable[Row]) -> list[tuple[str, str]]:
    return [(row.kind, row.data) for row in rows]


class Summaries:
    def __init__(
        self, directory: Path, start_job: StartJob, game: Callable[[], GameRows | None]
    ) -> None:
        self._directory, self._start_job, self._game = directory, start_job, game
        self.cache = Cache(directory, {cache_entries.EVALUATIONS: _MOST_EVALUATIONS})
        self._cut_short: dict[int, cache_entries.Parts] = {}
        """Not cached, since a game's header does not show damage in the middle of it."""
        self._to_fill: set[int] = set()
        self._listed: set[int] = set()
        """Somebody is looking at these, so they are filled in first."""
        self._filling: GameRows | None = None
        self._failed: set[int] = set()
        """These are not tried again until the next start."""

    def has(self, game: GameRows) -> bool:
        return self._get(game.number, cache_entries.SUMMARY, game.stamp) is not None

    def evaluations(self, game: GameRows) -> bytes | None:
        return self._get(game.number, cache_entries.EVALUATIONS, game.stamp)

    def _get(self, number: int, part: str, stamp: str) -> bytes | None:
        kept = self.cache.get(number, part, cache_entries.sealed(stamp))
        return kept or self._cut_short.get(number, {}).get(part)

    def keep(self, game: GameRows, parts: cache_entries.Parts) -> None:
        """What is there already is not written again."""
        if game.is_cut_short:
            self._cut_short[game.number] = parts
            return
        new = {
            name: data
            for name, data in parts.items()
            if self._get(game.number, name, game.stamp) is None
        }
        if new and game.is_saved:
            self.cache.put(game.number, new, cache_entries.sealed(game.stamp))

    def forget(self) -> None:
        """All that is known only by a game's number."""
        self._cut_short.clear()
        self._filling = None
        self._failed.clear()

    def listings(self, most: int, before: int | None) -> list[GameListing]:
        listings = [listing for _, listing in self._read(most, before)]
        self._listed = {each.number for each in listings}
        return listings

    def history(self, most: int | None) -> History:
        listings = [listing for _, listing in self._read(most)]
        known = tuple(each.summary for each in reversed(listings) if each.summary is not None)
        return History(known, missing=sum(each.is_pending for each in listings))

    def mistakes(self, games: int) -> list[PastMistake]:
        found: list[PastMistake] = []
        for header, listing in self._read(games):
            kept = self._get(header.number, cache_entries.MISTAKES, header.stamp)
            if kept is not None and listing.summary is not None:
                found += cache_entries.load_mistakes(kept, listing.summary)
        return found

    def _read(
        self, most: int | None, before: int | None = None
    ) -> Iterator[tuple[GameHeader, GameListing]]:
        """The latest first."""
        with open_saved(self._directory) as saved:
            numbers = sorted(saved.numbers, reverse=True)
            headers = saved.headers(each for each in numbers if before is None or each < before)
            for header in islice(headers, most):
                with suppress(*NONSENSE):
                    yield header, self._listing(header)
        self._fill()

    def _listing(self, header: GameHeader) -> GameListing:
        number, start, began = header.number, _decode_start(header.start.data), header.start.time
        summary: Summary | None = None
        if (kept := self._get(number, cache_entries.SUMMARY, header.stamp)) is not None:
            summary = cache_entries.load_summary(kept, number, began, start)
        elif self._is_due(number):
            self._to_fill.add(number)
        players = list(start.lineup)
        for change in (codec.decode_seat(row.data) for row in header.seat_changes):
            players[change.seat] = change.player
        board, is_pending = start.position.board.name, summary is None and self._is_due(number)
        return GameListing(
            number, began, board, tuple(players), header.is_finished, summary, is_pending
        )

    def _is_due(self, number: int) -> bool:
        """The game on the board would soon outgrow its summary."""
        game = self._game()
        is_in_play = game is not None and game.number == number and not game.is_finished
        return not is_in_play and number not in self._failed

    def _fill(self) -> None:
        while self._to_fill and self._filling is None:
            number = max(self._to_fill & self._listed or self._to_fill)
            self._to_fill.remove(number)
            try:
                game = stored_game(self._directory, number)
            except StoreError:
                game = None
            if game is None:
                self._failed.add(number)
            elif not self.has(game):
                self._filling = game
                arguments = number, game.began, kinds_and_data(game.rows)
                job = Job(f"{REVIEW_JOBS}:summarise", arguments, Urgency.SOMETIME)
                self._start_job(job, partial(self._filled, game), lambda _fraction: True)

    def _filled(self, game: GameRows, parts: cache_entries.Parts | None) -> None:
        if game is not self._filling:
            return  # A backup has been restored meanwhile.
        self._filling = None
        self.keep(game, parts or {})
        if not self.has(game):
            self._failed.add(game.number)
        self._fill()

    def close(self) -> None:
        self.cache.close()
