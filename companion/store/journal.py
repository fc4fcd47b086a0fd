"""The tables of one file. Every row ends with a checksum, and a read that meets a bad one raises.

docs/reference/storage.md describes the format.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from companion.store.database import FORMAT
from companion.store.errors import DamagedError
from companion.store.playback import GameRows, Row

_TABLES = f"""
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    board TEXT NOT NULL,
    finished INTEGER NOT NULL,
    taken_up INTEGER NOT NULL,
    length INTEGER NOT NULL,
    checksum INTEGER NOT NULL
);
CREATE INDEX games_by_taking_up ON games (taken_up);
CREATE INDEX games_by_board ON games (board, taken_up);
CREATE TABLE events (
    game INTEGER,
    number INTEGER,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE choices (
    name TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    value TEXT NOT NULL,
    checksum INTEGER NOT NULL
);
PRAGMA application_id = {int.from_bytes(b"AGGR")};
PRAGMA user_version = {FORMAT};
"""
_INSERT_EVENT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)"
EVENTS_FROM = "SELECT * FROM events WHERE game = ? AND number >= ? ORDER BY number"


class GamesRow(NamedTuple):
    id: int
    board: str
    finished: int
    taken_up: int
    """The highest is the game that was played last."""
    length: int


class ChoicesRow(NamedTuple):
    name: str
    version: int
    """It rises with each change."""
    value: str


def create_tables(db: sqlite3.Connection) -> None:
    db.executescript(_TABLES)


def with_checksum(values: Sequence[object]) -> tuple[object, ...]:
    return (*values, zlib.crc32(msgspec.json.encode(values)))


def is_sound(stored: Sequence[object]) -> bool:
    return stored[-1] == zlib.crc32(msgspec.json.encode(stored[:-1]))


def _select(db: sqlite3.Connection, query: str, *values: object) -> list[Any]:
    """The rows, less their checksums."""
    found = db.execute(query, values).fetchall()
    if not all(map(is_sound, found)):
        raise DamagedError("a row does not match its checksum")
    return [stored[:-1] for stored in found]


def find_games(db: sqlite3.Connection, clauses: str, *values: object) -> list[GamesRow]:
    return list(map(GamesRow._make, _select(db, f"SELECT * FROM games {clauses}", *values)))


def find_game(db: sqlite3.Connection, number: int) -> GamesRow | None:
    return next(iter(find_games(db, "WHERE id = ?", number)), None)


def latest_game(db: sqlite3.Connection, board: str, before: int = 2**62) -> GamesRow | None:
    clauses = "WHERE board = ? AND id < ? ORDER BY taken_up DESC LIMIT 1"
    return next(iter(find_games(db, clauses, board, before)), None)


def last_taken_up(db: sqlite3.Connection) -> int:
    latest = find_games(db, "ORDER BY taken_up DESC LIMIT 1")
    return latest[0].taken_up if latest else 0


def last_number(db: sqlite3.Connection) -> int:
    last = find_games(db, "ORDER BY id DESC LIMIT 1")
    return last[0].id if last else 0


def read_rows(db: sqlite3.Connection, listed: GamesRow, first: int = 0) -> list[Row]:
    found = _select(db, EVENTS_FROM, listed.id, first)
    if [number for _game, number, *_ in found] != list(range(first, listed.length)):
        raise DamagedError(f"game {listed.id} does not have the events that it should")
    return [Row(at, kind, data) for _game, _number, at, kind, data in found]


def read_game(db: sqlite3.Connection, listed: GamesRow) -> GameRows:
    return GameRows(listed.id, listed.board, tuple(read_rows(db, listed)), bool(listed.finished))


def read_choices(db: sqlite3.Connection) -> dict[str, ChoicesRow]:
    return {row.name: row for row in map(ChoicesRow._make, _select(db, "SELECT * FROM choices"))}


def put_game(db: sqlite3.Connection, listed: GamesRow, new_rows: Sequence[Row]) -> None:
    """The new rows are the game's last."""
    number, _board, finished, taken_up, length, checksum = stored = with_checksum(listed)
    # Each index that is left alone is one page fewer for the card to write.
    update = "UPDATE games SET finished = ?, length = ?, checksum = ? WHERE id = ? AND taken_up = ?"
    if not db.execute(update, (finished, length, checksum, number, taken_up)).rowcount:
        db.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", stored)
    numbered = enumerate(new_rows, listed.length - len(new_rows))
    db.executemany(
        _INSERT_EVENT,
        (with_checksum((number, index, *row)) for index, row in numbered),
    )


def put_choices(db: sqlite3.Connection, choices: Iterable[ChoicesRow]) -> None:
    insert = "INSERT OR REPLACE INTO choices VALUES (?, ?, ?, ?)"
    db.executemany(insert, map(with_checksum, choices))


def write_game(db: sqlite3.Connection, game: GameRows) -> GameRows:
    """Add what the file lacks of it, and make it the game that was played last."""
    number, latest = game.number or last_number(db) + 1, last_taken_up(db)
    listed = find_game(db, number) or GamesRow(number, game.board, 0, -1, 0)
    taken_up = latest if listed.taken_up == latest else latest + 1
    wanted = GamesRow(number, game.board, int(game.is_finished), taken_up, len(game.rows))
    if wanted != listed and wanted.length >= listed.length:
        put_game(db, wanted, game.rows[listed.length :])
    return game._replace(number=number, is_saved=True)


def copy_game(db: sqlite3.Connection, listed: GamesRow, events: Iterable[Sequence[object]]) -> None:
    """Add a game from another file as the one played last. Its events keep their checksums."""
    put_game(db, listed._replace(taken_up=last_taken_up(db) + 1), new_rows=())
    db.executemany(_INSERT_EVENT, events)


def commit(
    db: sqlite3.Connection, games: Iterable[GameRows], choices: Mapping[str, str]
) -> list[GameRows]:
    """Write all that the file lacks of these, or none of it. Returns the games as now saved."""
    with db:
        saved = [write_game(db, game) for game in games]
        known = read_choices(db) if choices else {}
        for name, value in choices.items():
            before = known.get(name, ChoicesRow(name, 0, ""))
            if value != before.value:
                put_choices(db, [ChoicesRow(name, before.version + 1, value)])
    return saved
