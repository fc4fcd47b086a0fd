"""The saved games, pieced together from whichever files have each part sound.

Everything but the running store reads through this, so damage to one file hides nothing.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from companion.rules import Board, Phase
from companion.store import choices, codec, journal, old_formats
from companion.store.database import format_of, open_to_read, spotting_damage
from companion.store.errors import DamagedError
from companion.store.journal import GamesRow
from companion.store.playback import GameRows, Playback, Row, stamp
from companion.store.sources import SoundRows, Source

_LATEST_REPLAYED = 10
"""Of finished games. Replaying years of them would keep the family waiting for minutes."""


class GameHeader(NamedTuple):
    """What can be told of a game without reading all of it."""

    number: int
    is_finished: bool
    start: Row
    seat_changes: list[Row]
    stamp: str


class Salvage:
    def __init__(self, sources: Sequence[Source], is_upgrade: bool, has_every_file: bool) -> None:
        self._sources, self._has_every_file = sources, has_every_file
        self.is_upgrade = is_upgrade
        """Whether a file is in an older format."""
        self.numbers = self._in_order_of_play()
        """Every number that a game may have, with the one that was played last at the end."""
        rows = [row for source in reversed(sources) for row in source.choices.values()]
        self.choices = {row.name: row.value for row in sorted(rows, key=lambda row: row.version)}
        counts = [each.choices_seen for each in sources]
        is_count_known = any(each.has_seen_every_choice for each in sources)
        self.has_lost_choices = not is_count_known or max(counts) > len(self.choices)
        self.cut_short: set[int] = set()
        """Of the games read so far, those that have lost some of their events, or all."""

    @property
    def is_intact(self) -> bool:
        """Whether no damage has been met so far."""
        return self._has_every_file and all(source.is_intact for source in self._sources)

    @property
    def is_unreadable(self) -> bool:
        return not (self.numbers or self.choices or any(each.is_intact for each in self._sources))

    @property
    def has_lost(self) -> bool:
        """Whether something is known to be gone, once the games have been read."""
        return bool(self.cut_short) or self.has_lost_choices or self.is_unreadable

    def listings(self) -> list[GamesRow]:
        """One for each game that a file lists, in the order of `numbers`."""
        return [found[0] for found in map(self._listings, self.numbers) if found]

    def _listings(self, number: int) -> list[GamesRow]:
        return [source.listings[number] for source in self._sources if number in source.listings]

    def _in_order_of_play(self) -> list[int]:
        taken_up, highest = {}, 0
        for number in range(1, max((each.last_number for each in self._sources), default=0) + 1):
            listed = (listing.taken_up for listing in self._listings(number))
            taken_up[number] = max(listed, default=highest)
            highest = max(highest, taken_up[number])
        return sorted(taken_up, key=taken_up.__getitem__)

    def headers(self, numbers: Iterable[int]) -> Iterator[GameHeader]:
        for number in numbers:
            if header := self._quick_header(number):
                yield header
            elif game := self.game(number):
                changes = [row for row in game.rows if row.kind == "seat"]
                yield GameHeader(number, game.is_finished, game.rows[0], changes, game.stamp)

    def _quick_header(self, number: int) -> GameHeader | None:
        listed = self._sources[0].listings.get(number)
        if listed is None or any(each.length > listed.length for each in self._listings(number)):
            return None
        if (rows := self._sources[0].outline(listed)) is None:
            return None
        changes = [row for row in rows if row.kind == "seat"]
        its_stamp = stamp(rows[0], rows[-1], listed.length)
        return GameHeader(number, bool(listed.finished), rows[0], changes, its_stamp)

    def game(self, number: int) -> GameRows | None:
        """As much of it as is sound."""
        return next(self._games(number), None)

    def current_game(self, board: Board) -> GameRows | None:
        numbers = (
            number
            for number in reversed(self.numbers)
            if all(listed.board == board.name for listed in self._listings(number))
        )
        games = filter(None, map(self.game, numbers))
        return next((game for game in games if game.board == board.name), None)

    def _games(self, number: int) -> Iterator[GameRows]:
        """One, unless the files turn out to hold different games under this number."""
        rows: list[Row] = []
        strangers: list[list[Row]] = []
        sources = []
        for source in self._sources:
            ends_alike = rows and source.rows(number, len(rows) - 1) == rows[-1:]
            own = rows if ends_alike else source.rows(number, 0)
            if own[: len(rows)] == rows[: len(own)]:
                rows = max(rows, own, key=len)
                sources.append(source)
            else:
                strangers.append(own)
        while more := [found for each in sources if (found := each.rows(number, len(rows)))]:
            rows = rows + more[0]
        if any(source.goes_on(number, len(rows)) for source in sources):
            self.cut_short.add(number)
        listings = [source.listings[number] for source in sources if number in source.listings]
        listed = next((each for each in listings if rows and each.length == len(rows)), None)
        if listed is None:
            yield from self._replayed(number, rows)
        else:
            is_cut = number in self.cut_short
            yield GameRows(number, listed.board, tuple(rows), bool(listed.finished), True, is_cut)
        for own in strangers:
            yield from self._replayed(0, own)

    def _replayed(self, number: int, rows: Sequence[Row]) -> Iterator[GameRows]:
        """The game as far as the rules allow it, if they allow its start."""
        playback = Playback(rows)
        if len(playback.events) < len(rows):
            self.cut_short.add(number)
        if playback.game is not None:
            turn, kept = playback.game.turn, tuple(rows[: len(playback.events)])
            board, is_cut = turn.position.board.name, number in self.cut_short
            yield GameRows(number, board, kept, turn.phase is Phase.WON, True, is_cut)

    def write(self, db: sqlite3.Connection, advance: Callable[[int], None] | None = None) -> None:
        """Fill an empty file. `advance` is told as each of `numbers` is done."""
        journal.create_tables(db)
        last_number, latest = len(self.numbers), self.numbers[-_LATEST_REPLAYED:]
        for number in self.numbers:
            if number in latest or not self._copy_if_settled(db, number):
                for game in reversed(list(self._games(number))):
                    if not game.number:
                        last_number += 1
                        journal.write_game(db, game._replace(number=last_number))
                    elif game.is_finished and number not in latest:
                        journal.write_game(db, game)
                    else:
                        for replayed in self._replayed(number, game.rows):
                            journal.write_game(db, replayed)
            if advance is not None:
                advance(1)
        journal.commit(db, (), self.choices)
        reserve_numbers(db)

    def _copy_if_settled(self, db: sqlite3.Connection, number: int) -> bool:
        """Nearly every game is finished, sound and the same in each file, so needs no decoding."""
        first, *others = self._sources
        listed = first.listings.get(number)
        if listed is None or not listed.finished or not (events := first.stored_events(listed)):
            return False
        last = listed.length - 1
        ending = first.rows(number, last)
        for other in others:
            if other.listings.get(number) != listed or other.rows(number, last) != ending:
                return False
        journal.copy_game(db, listed, events)
        return True


def reserve_numbers(db: sqlite3.Connection) -> None:
    """If the people are lost or out of date, nobody new must be given their games or seats."""
    query = """
        SELECT max(node.value) FROM (
            SELECT data FROM events WHERE kind IN ('start', 'seat')
            UNION ALL SELECT value FROM choices WHERE name LIKE '%.seats'
        ), json_tree(data) AS node WHERE node.key = 'person' AND node.type = 'integer'
    """
    last_used = db.execute(query).fetchone()[0] or 0
    rows = {name: row.value for name, row in journal.read_choices(db).items()}
    people = choices.people_in(choices.values_of(rows))
    if people.last_number < last_used:
        reserved = replace(people, last_number=last_used)
        journal.commit(db, (), {choices.PEOPLE: codec.to_json(reserved)})


@contextmanager
def salvaging(paths: Sequence[Path]) -> Iterator[Salvage]:
    """Raises if a file is only out of reach for now, since what it holds would be left out."""
    with ExitStack() as stack:
        todays: list[Source] = []
        older: dict[Path, sqlite3.Connection] = {}
        has_every_file = True
        for path in paths:
            try:
                with spotting_damage():
                    db = stack.enter_context(closing(open_to_read(path)))
                    db.execute("PRAGMA writable_schema = ON")  # Reads on in a file cut short.
                    db.execute("PRAGMA cache_size = -64")  # KiB. Each page is read about once.
                    db.execute("BEGIN")
                    format_of(db, path)
                    if old_formats.is_old(db):
                        older[path] = db
                    else:
                        todays.append(SoundRows(db))
            except DamagedError:
                is_copy_to_come = path != paths[0] and not path.exists()
                has_every_file = has_every_file and is_copy_to_come
        converted = old_formats.sources(older)
        sources = [*converted, *todays] if paths[0] in older else [*todays, *converted]
        yield Salvage(sources, bool(older), has_every_file)
