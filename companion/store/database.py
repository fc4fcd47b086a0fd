"""Opening one SQLite file, and telling damage from a bad moment."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from companion.store.errors import DamagedError, NewerFormatError

FORMAT = 3
_FORMATS_TO_COME = range(FORMAT + 1, 2**16)
"""A number beyond these is damage."""

# A missing table gives the generic code, and a ruined header can make a file read-only.
_DAMAGE_CODES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_READONLY)

_LAST_ID = 2**62
_WIDEST_GAP = 2**24
MORE_THAN_A_PAGE = 400
"""In rows. Past this many unreadable ids, a scan takes longer strides."""


@contextmanager
def spotting_damage() -> Iterator[None]:
    """Tell bad contents from a bad moment, such as a locked file or a full disk."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", None)
        is_bad_text = str(error).startswith("Could not decode")
        if isinstance(error, sqlite3.OperationalError) and not (
            is_bad_text or code in _DAMAGE_CODES
        ):
            raise
        raise DamagedError(str(error)) from error
    except (UnicodeDecodeError, MemoryError) as error:  # From a ruined name, or a ruined length.
        raise DamagedError("a record is unreadable") from error


def connect(path: Path, options: str) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


def open_to_read(path: Path) -> sqlite3.Connection:
    """This changes neither the file nor its log, so that damage can be kept as it was found."""
    if not path.exists() or path.stat().st_size == 0:  # SQLite would delete an empty file's log.
        raise DamagedError(f"{path.name} is {'empty' if path.exists() else 'missing'}")
    log = Path(f"{path}-wal")
    if not log.exists() or log.stat().st_size == 0:
        return connect(path, "immutable=1")
    db = connect(path, "mode=ro")
    try:
        with spotting_damage():
            db.execute("PRAGMA user_version")
    except DamagedError:
        pass  # Part of it may still be read.
    except sqlite3.OperationalError:
        # The disk cannot take the log's index. Unshared, SQLite keeps that in memory.
        db.close()
        db = connect(path, "mode=ro&vfs=unix-none")
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def open_to_write(path: Path, synchronous: str = "FULL") -> sqlite3.Connection:
    db = connect(path, "mode=rw")
    try:
        with spotting_damage():
            require_todays_format(db, path)
            db.executescript(f"""
                PRAGMA synchronous = {synchronous};
                PRAGMA journal_mode = WAL;
                PRAGMA secure_delete = ON;  -- Or a forgotten name would stay in free pages.
                PRAGMA cache_size = -128;  -- KiB. Old games are rarely read again.
            """)
    except BaseException:
        db.close()
        raise
    return db


def format_of(db: sqlite3.Connection, path: Path) -> int:
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found in _FORMATS_TO_COME:
        raise NewerFormatError(
            f"{path} was saved by a newer version (format {found}; this one reads up to "
            f"{FORMAT}) and was left untouched; upgrade, or use another --state-dir"
        )
    return found


def require_todays_format(db: sqlite3.Connection, path: Path) -> None:
    if format_of(db, path) != FORMAT:
        raise DamagedError(f"{path.name} is not in format {FORMAT}")


class Scanner:
    """Reads a table in a file however damaged, stepping over ruined pages. It uses no index."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.damaged_tables: set[str] = set()

    def rows(self, table: str, columns: str, first: int = 1) -> Iterator[Any]:
        """Each readable row, with its rowid first."""
        select = f"SELECT rowid, {columns} FROM {table} NOT INDEXED"
        wanted = reached = previous = max(1, first)
        while wanted < min(_LAST_ID, reached + _WIDEST_GAP):
            # A cursor reads ahead, and so drops the last row before a ruined page. Hence the "=".
            searches = (f"{select} WHERE rowid = {wanted}", f"{select} WHERE rowid > {wanted}")
            try:
                with spotting_damage():
                    for query in (select,) if wanted == 1 else searches:
                        for row in self._db.execute(query):
                            yield row
                            if row[0] == previous + 1:  # An id out of sequence may be ruined.
                                reached = row[0]
                            previous = row[0]
                return
            except DamagedError as error:
                self.damaged_tables.add(table)
                if str(error).startswith("no such"):
                    return
                wanted = max(wanted, reached)
                wanted += 1 + (wanted - reached) // MORE_THAN_A_PAGE
