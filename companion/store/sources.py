"""Whatever is sound in one file, however damaged the rest of it is."""

import sqlite3
from collections.abc import Iterable
from typing import Any, Protocol

from companion.store import journal
from companion.store.database import Scanner, spotting_damage
from companion.store.errors import DamagedError
from companion.store.journal import ChoicesRow, GamesRow
from companion.store.playback import Row

_GAMES = "board, finished, taken_up, length, checksum"
_CHOICES = "name, version, value, checksum"
_LAST_EVENTS = "SELECT * FROM events ORDER BY game DESC LIMIT 10"


class Source(Protocol):
    listings: dict[int, GamesRow]
    choices: dict[str, ChoicesRow]
    choices_seen: int
    """How many there were, sound or not."""
    has_seen_every_choice: bool
    last_number: int
    is_intact: bool
    """No damage has been met so far."""

    def rows(self, number: int, first: int) -> list[Row]:
        """A game's events from this one on, up to any that is unsound or missing."""

    def goes_on(self, number: int, length: int) -> bool:
        """Whether anything shows that the game had more events than this."""

    def outline(self, listed: GamesRow) -> list[Row] | None:
        """The start, the changes of seat and the last event, if they are quick to find."""

    def stored_events(self, listed: GamesRow) -> list[Any] | None:
        """The rows of `events` as they stand, if all are there, sound, and in today's format."""


class SoundRows:
    """The `Source` for a file in today's format."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, scanner = db, Scanner(db)
        games = {row[0]: row for row in scanner.rows("games", _GAMES)}
        choices = {rowid: row for rowid, *row in scanner.rows("choices", _CHOICES)}
        self.listings = {row[0]: GamesRow(*row[:-1]) for row in _sound(games.values())}
        self.choices = {row[0]: ChoicesRow(*row[:-1]) for row in _sound(choices.values())}
        self.choices_seen = len(choices)
        self.has_seen_every_choice = "choices" not in scanner.damaged_tables
        is_all_sound = (len(self.listings), len(self.choices)) == (len(games), len(choices))
        self.is_intact = is_all_sound and not scanner.damaged_tables
        last_events = _sound(self._read(_LAST_EVENTS))
        self.last_number = max([0, *self.listings, *(game for game, *_ in last_events)])

    def rows(self, number: int, first: int) -> list[Row]:
        rows: list[Row] = []
        # A cursor reads ahead, and so drops the last row before a ruined page. Hence the LIMIT.
        for query in (journal.EVENTS_FROM, f"{journal.EVENTS_FROM} LIMIT 1"):
            for stored in self._read(query, number, first + len(rows)):
                game, index, at, kind, data, _checksum = stored
                if (game, index) != (number, first + len(rows)) or not journal.is_sound(stored):
                    self.is_intact = False
                    break
                rows.append(Row(at, kind, data))
        return rows

    def goes_on(self, number: int, length: int) -> bool:
        if number in self.listings:
            return self.listings[number].length > length
        return bool(_sound(self._read(journal.EVENTS_FROM, number, length)))

    def outline(self, listed: GamesRow) -> list[Row] | None:
        query = "SELECT * FROM events WHERE game = ? AND (kind = 'seat' OR number IN (0, ?))"
        found = self._read(query, listed.id, listed.length - 1)
        numbers = {number for _game, number, *_ in found}
        if numbers >= {0, listed.length - 1} and all(map(journal.is_sound, found)):
            return [Row(at, kind, data) for _game, _number, at, kind, data, _checksum in found]
        return None

    def stored_events(self, listed: GamesRow) -> list[Any] | None:
        found = self._read(journal.EVENTS_FROM, listed.id, 0)
        due = [(listed.id, number) for number in range(listed.length)]
        is_all_there = [stored[:2] for stored in found] == due
        return found if is_all_there and all(map(journal.is_sound, found)) else None

    def _read(self, query: str, *values: int) -> list[Any]:
        """As far as it can be read."""
        found: list[Any] = []
        try:
            with spotting_damage():
                found.extend(self._db.execute(query, values))
        except DamagedError:
            self.is_intact = False
        return found


def _sound(rows: Iterable[Any]) -> list[Any]:
    return [row for row in rows if journal.is_sound(row)]
