"""The second copy of the games, which takes each save after the database has.

It is flushed after each move, so a power cut that destroys the database costs at most what came
after the last move. A start compares only a few games, and so costs the same however many there
are.
"""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from companion.store import files, journal
from companion.store.database import (
    open_to_read,
    open_to_write,
    require_todays_format,
    spotting_damage,
)
from companion.store.errors import DamagedError
from companion.store.playback import Row

_LATEST_COMPARED = 2
_OLDER_COMPARED = 3


def open_copy(db: sqlite3.Connection, directory: Path) -> sqlite3.Connection:
    """It is made if there is none. Its commits do not wait for the disk: see `flush`."""
    path = directory / files.GOOD_COPY
    if not path.exists():
        with files.drafting(path) as draft:
            db.backup(draft)
    return open_to_write(path, synchronous="NORMAL")


def flush(directory: Path) -> None:
    files.sync(directory / f"{files.GOOD_COPY}-wal")


def catch_up(db: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """Only the game that was played last can grow, so no earlier one is looked at."""
    with copy:
        for listed in journal.find_games(db, "WHERE taken_up >= ?", journal.last_taken_up(copy)):
            copied = journal.find_game(copy, listed.id)
            if copied != listed:
                new_rows = journal.read_rows(db, listed, copied.length if copied else 0)
                journal.put_game(copy, listed, new_rows)
        known = journal.read_choices(copy).values()
        journal.put_choices(
            copy, [row for row in journal.read_choices(db).values() if row not in known]
        )


def compare(directory: Path, board: str) -> None:
    """Raise `DamagedError` unless both are sound, and the database holds all that its copy does.

    It writes nothing, since a writer would fold the log into a damaged file. To take the same time
    however many games there are, it looks at the latest and a few others.
    """
    with spotting_damage(), ExitStack() as stack:

        def opened(name: str) -> sqlite3.Connection:
            file = stack.enter_context(closing(open_to_read(directory / name)))
            require_todays_format(file, directory / name)
            return file

        db = opened(files.DATABASE)
        copy = opened(files.GOOD_COPY) if (directory / files.GOOD_COPY).exists() else db
        _compare_choices(db, copy)
        if _taken_up(db, board) < _taken_up(copy, board):
            raise DamagedError("the current game differs from the copy's")
        for number in _sample(db, board) | _sample(copy, board):
            _compare_game(db, copy, number)


def _compare_choices(db: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    choices = journal.read_choices(db)
    for name, copied in journal.read_choices(copy).items():
        choice = choices.get(name)
        if choice is None or (choice != copied and choice.version <= copied.version):
            raise DamagedError(f"the choice {name!r} differs from its copy")


def _taken_up(db: sqlite3.Connection, board: str) -> int:
    current = journal.latest_game(db, board)
    return 0 if current is None else current.taken_up


def _sample(db: sqlite3.Connection, board: str) -> set[int]:
    """The older games are other ones after each evening's play."""
    latest = journal.find_games(db, "ORDER BY taken_up DESC LIMIT ?", _LATEST_COMPARED)
    current, last = journal.latest_game(db, board), journal.last_number(db)
    older = range(1, last - 1)
    picked = Random(str(latest)).sample(older, min(len(older), _OLDER_COMPARED))
    return {*picked, last - 1, last, *(each.id for each in (*latest, current) if each)}


def _compare_game(db: sqlite3.Connection, copy: sqlite3.Connection, number: int) -> None:
    listed, copied = journal.find_game(db, number), journal.find_game(copy, number)
    rows, copied_rows = _rows(db, number, listed), _rows(copy, number, copied)
    is_behind = copied is not None and (listed is None or listed.taken_up < copied.taken_up)
    is_due = listed is not None and listed.taken_up < journal.last_taken_up(copy)
    if is_behind or rows[: len(copied_rows)] != copied_rows or (is_due and listed != copied):
        raise DamagedError(f"game {number} differs from its copy")


def _rows(db: sqlite3.Connection, number: int, listed: journal.GamesRow | None) -> list[Row]:
    """A game that is not listed must have no events."""
    return journal.read_rows(db, listed or journal.GamesRow(number, "", 0, 0, length=0))
