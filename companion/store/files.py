"""The state directory's files, and replacing them so that a power cut leaves the old or the new."""

import itertools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.store.lock import LOCK

DATABASE = "games.sqlite3"
GOOD_COPY = "last-good.sqlite3"
DAMAGED, REPLACED, ERASED = "damaged", "replaced", "erased"
"""How the names of what is set aside begin."""

_DRAFT = ".half-written"
_SIDE_FILES = ("-wal", "-shm", "-journal")


def holders(directory: Path) -> list[Path]:
    """The files that hold the games, the fullest first. They need not exist."""
    return _ready(directory) or [directory / DATABASE, directory / GOOD_COPY]


def is_new(directory: Path) -> bool:
    paths = (*holders(directory), directory / f"{DATABASE}-wal")
    return not any(path.exists() for path in paths)


@contextmanager
def drafting(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database, which appears at `path` only once it is whole and on the disk."""
    draft = path.with_name(f"{path.name}{_DRAFT}")
    try:
        _remove(draft, "", *_SIDE_FILES)
        with closing(sqlite3.connect(draft)) as db:
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            yield db
            db.commit()
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        _remove(path, *_SIDE_FILES)  # SQLite would apply another file's log to this one.
        draft.replace(path)
        _sync(path.parent)
    finally:
        with suppress(OSError):
            _remove(draft, "", *_SIDE_FILES)


def replacement(directory: Path, why: str) -> Path:
    """Where to draft a database that `finish_replacing` is to put in the place of both files."""
    for number in itertools.count(1):
        taken = directory.glob(f"{why}-{number}[.-]*")
        if all(_DRAFT in path.name for path in taken):
            break
    return directory / f"{why}-{number}.ready"


def finish_replacing(directory: Path) -> Path | None:
    """Returns the old database's new name. After a power cut it can simply be done again."""
    for ready in _ready(directory):
        aside = ready.with_suffix(".sqlite3")
        _move(directory / DATABASE, aside)
        _move(directory / GOOD_COPY, aside.with_stem(f"{aside.stem}-copy"))
        _sync(directory)
        ready.replace(directory / DATABASE)
        _sync(directory)
        return aside
    return None


def discard_erased(directory: Path) -> None:
    """Delete the files that an erasure has replaced, and any draft that it left half written."""
    stale = [path for path in directory.glob(f"{ERASED}-*") if path.suffix != ".ready"]
    for path in stale:
        path.unlink()
    if stale:
        _sync(directory)


def hand_to_owner(directory: Path) -> None:
    """What is made with sudo must still be open to the service that owns the directory."""
    owner = directory.stat()
    for path in (*holders(directory), directory / LOCK):
        with suppress(AttributeError, PermissionError, FileNotFoundError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _ready(directory: Path) -> list[Path]:
    return [
        path for why in (DAMAGED, REPLACED, ERASED) for path in directory.glob(f"{why}-*.ready")
    ]


def _move(path: Path, to: Path) -> None:
    for suffix in (*_SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{to}{suffix}")


def _remove(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _sync(directory: Path) -> None:
    with suppress(PermissionError):  # Windows cannot open a directory.
        handle = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
