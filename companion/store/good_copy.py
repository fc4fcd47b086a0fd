"""The second copy of the games. It is only ever added to, so it never comes to hold less."""

import sqlite3
from bisect import bisect_right
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from companion.store.database import (
    DamagedError,
    check_every_page,
    format_of,
    open_to_read,
    open_to_write,
    plain_rows,
    read_choices,
    read_listing,
    spotting_damage,
    uri,
)
from companion.store.files import DATABASE, GOOD_COPY, drafting
from companion.store.playback import Playback, Row

_LATEST_COMPARED = 4
_OLDER_COMPARED = 4
_LOG_MAGIC = bytes.fromhex("377f06")

_CATCH_UP = """
BEGIN;
INSERT INTO copy.games SELECT * FROM main.games WHERE id IN (
    SELECT game FROM main.events WHERE id > (SELECT coalesce(max(id), 0) FROM copy.events)
    UNION SELECT id FROM main.games
    WHERE taken_up > (SELECT coalesce(max(taken_up), 0) FROM copy.games)
) ON CONFLICT (id) DO UPDATE SET finished = excluded.finished, taken_up = excluded.taken_up;
INSERT INTO copy.events SELECT * FROM main.events
    WHERE id > (SELECT coalesce(max(id), 0) FROM copy.events);
INSERT OR REPLACE INTO copy.choices (rowid, name, value)
    SELECT rowid, name, value FROM main.choices WHERE json_valid(value)
    EXCEPT SELECT rowid, name, value FROM copy.choices;
COMMIT;
"""


def prepare(db: sqlite3.Connection, directory: Path) -> None:
    """Make the copy if there is none, which is the only time that every game is read."""
    path = directory / GOOD_COPY
    with spotting_damage():
        if not path.exists():
            with drafting(path) as draft:
                db.backup(draft)
                check_every_page(draft)
        # With no log of its own, the copy is whole whenever it is not being written.
        open_to_write(path, "DELETE").close()


def catch_up(db: sqlite3.Connection, directory: Path) -> None:
    """Add what the copy lacks, in one transaction."""
    with spotting_damage():
        db.execute("ATTACH ? AS copy", (uri(directory / GOOD_COPY, "mode=rw"),))
        try:
            # Its commit is the deleting of its journal, which FULL does not sync.
            db.execute("PRAGMA copy.synchronous = EXTRA")
            db.executescript(_CATCH_UP)
        finally:
            db.rollback()
            db.execute("DETACH copy")


def compare(directory: Path) -> None:
    """Raise `DamagedError` unless the database holds all that its copy does. It writes nothing.

    To take the same time however many games there are, it looks at the latest and a few others.
    """
    with spotting_damage(), ExitStack() as stack:

        def opened(name: str) -> sqlite3.Connection:
            file = stack.enter_context(closing(open_to_read(directory / name)))
            format_of(file, directory / name)
            return file

        db = opened(DATABASE)
        copy = opened(GOOD_COPY) if (directory / GOOD_COPY).exists() else db
        _check_log(directory / f"{DATABASE}-wal")
        _compare_choices(db, copy)
        for number in _sample(db) | _sample(copy):
            _compare_game(db, copy, number)


def _check_log(path: Path) -> None:
    """SQLite takes a log with a ruined header for an empty one, and says nothing."""
    if path.exists():
        with path.open("rb") as log:
            if not _LOG_MAGIC.startswith(log.read(len(_LOG_MAGIC))):
                raise DamagedError(f"{path.name} is unreadable")


def _compare_choices(db: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    choices = read_choices(db)
    for name, copied in read_choices(copy).items():
        choice = choices.get(name)
        if choice is None or (choice.text != copied.text and choice.age <= copied.age):
            raise DamagedError(f"the choice {name!r} differs from its copy")


def _last_id(db: sqlite3.Connection, table: str) -> int:
    return int(db.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()[0])


def _sample(db: sqlite3.Connection) -> set[int]:
    """The older games are other ones after each evening's play."""
    last_event, numbers = _last_id(db, "events"), range(1, _last_id(db, "games") + 1)
    latest = db.execute("SELECT id FROM games ORDER BY taken_up DESC LIMIT ?", (_LATEST_COMPARED,))
    last_played = db.execute("SELECT game FROM events WHERE id = ?", (last_event,))
    older = Random(last_event).sample(numbers, min(len(numbers), _OLDER_COMPARED))
    return {*older, *numbers[-1:], *(number for [number] in (*latest, *last_played))}


def _compare_game(db: sqlite3.Connection, copy: sqlite3.Connection, number: int) -> None:
    listing, rows = read_listing(db, number), plain_rows(db, number)
    copied_listing, copied_rows = read_listing(copy, number), plain_rows(copy, number)
    if not (listing or rows or copied_listing or copied_rows):
        return
    if (
        listing is None
        or listing.board != Playback(map(Row._make, rows[:1])).board_name
        or not isinstance(listing.taken_up, int)
    ):
        raise DamagedError(f"game {number} is wrongly listed")
    last_copied = _last_id(copy, "events")
    if copied_listing is None:
        is_listed_alike = not copied_rows
    else:
        is_listed_alike = (
            copied_listing.board == listing.board
            and isinstance(copied_listing.taken_up, int)
            and copied_listing.taken_up <= listing.taken_up
            and (copied_listing.finished == listing.finished or copied_rows != rows)
        )
    due = bisect_right(rows, last_copied, key=lambda row: Row._make(row).id)
    if not is_listed_alike or copied_rows != rows[:due]:
        raise DamagedError(f"game {number} differs from its copy")
