"""Erasing the names of the forgotten. Only the row of people ever holds a name.

Each step can be done again, so a kill or a power cut only puts the rest off until the next start.
"""

import sqlite3
from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import msgspec

from companion.players.names import key_of
from companion.players.people import People
from companion.store import choices, files, journal
from companion.store.codec import to_json
from companion.store.database import open_to_write, spotting_damage
from companion.store.errors import DamagedError, StoreError
from companion.store.salvage import salvaging


def unerased(rows: Mapping[str, str]) -> list[str]:
    return msgspec.json.decode(rows.get(choices.UNERASED, "[]"), type=list[str])


def noting_the_forgotten(rows: Mapping[str, str], people: People) -> dict[str, str]:
    """The row that keeps their names for erasing, if these people lack anyone in the rows."""
    before = choices.people_in(choices.values_of(rows)).everyone if people.is_erasing else ()
    gone = [name for each in before if people.get(each.number) is None for name in each.names]
    return {choices.UNERASED: to_json([*unerased(rows), *gone])} if gone else {}


def erase_old_values(db: sqlite3.Connection) -> None:
    """What a choice once was can linger in the table's pages, and in the log."""
    with spotting_damage():
        with db:
            rows = journal.read_choices(db).values()
            db.execute("DELETE FROM choices")  # This zeroes whole pages.
            journal.put_choices(db, rows)
        is_blocked, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_blocked:
        raise StoreError("another program is reading the saved games")


def finish(directory: Path) -> None:
    """A damaged file cannot be edited, and all that it could give is in the database already."""
    files.discard_drafts(directory)
    files.discard_uploads(directory)
    files.discard(directory, files.DAMAGED)
    files.discard(directory, files.UPGRADED)
    for path in (*directory.glob("*.sqlite3-wal"), directory):  # SQLite syncs no emptied log.
        files.sync(path)


def erase_from_replaced(directory: Path, names: Collection[str]) -> None:
    """These may hold games that are nowhere else, so only the names go."""
    for number in files.set_aside(directory, files.REPLACED):
        database = directory / f"{files.REPLACED}-{number}.sqlite3"
        copy = files.copy_of(database)
        try:
            for path in (database, copy) if copy.exists() else (database,):
                _erase_from(path, names)
        except DamagedError:
            with files.drafting(database) as draft, salvaging([database, copy]) as salvage:
                salvage.write(draft)
            files.delete(copy)
            _erase_from(database, names)


def _erase_from(path: Path, names: Collection[str]) -> None:
    if not path.exists():
        raise DamagedError(f"{path.name} is missing")
    with closing(open_to_write(path)) as db, spotting_damage():
        rows = {name: row.value for name, row in journal.read_choices(db).items()}
        people, keys = choices.people_in(choices.values_of(rows)), set(map(key_of, names))
        others = tuple(each for each in people.everyone if keys.isdisjoint(map(key_of, each.names)))
        people = replace(people, everyone=others)
        journal.commit(db, (), {choices.PEOPLE: to_json(people), choices.UNERASED: "[]"})
        erase_old_values(db)
