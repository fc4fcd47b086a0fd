"""The state directory's files, and replacing them so that a power cut leaves the old or the new."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

DATABASE = "games.sqlite3"
GOOD_COPY = "last-good.sqlite3"
CACHE = "reviews.cache"
LOCK = "lock"
UPLOAD = "restoring.upload"
CHECKED_UPLOAD = f"{UPLOAD}-checked"
DAMAGED, REPLACED, UPGRADED = "damaged", "replaced", "upgraded"
"""How the names of what is set aside begin."""

PRIVATE = 0o600
"""The files hold children's names. SQLite gives a file's logs the same mode."""

_DRAFT = ".half-written"
_SIDE_FILES = ("-wal", "-shm", "-journal")


def make_private(directory: Path) -> None:
    """One that is already there may be the user's own folder, so only our files are changed."""
    directory.mkdir(0o700, parents=True, exist_ok=True)
    ours = (DATABASE, GOOD_COPY, CACHE, f"{DAMAGED}-[0-9]", f"{REPLACED}-[0-9]")
    for path in (path for name in ours for path in directory.glob(f"{name}*")):
        with suppress(OSError):
            if not path.is_symlink() and path.stat().st_mode & 0o077:
                path.chmod(PRIVATE)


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
        draft.touch(PRIVATE, exist_ok=False)
        with closing(sqlite3.connect(draft)) as db:
            db.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON"
            )
            yield db
            db.commit()
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        _remove(path, *_SIDE_FILES)  # SQLite would apply another file's log to this one.
        draft.replace(path)
        sync(path.parent)
    finally:
        with suppress(OSError):
            _remove(draft, "", *_SIDE_FILES)


def set_aside(directory: Path, why: str) -> dict[int, list[Path]]:
    """By their number: the files that were once in use, with their logs and any stray draft."""
    found: dict[int, list[Path]] = {}
    for path in directory.glob(f"{why}-*"):
        number = path.name.partition(".")[0].removeprefix(f"{why}-").removesuffix("-copy")
        if number.isdecimal() and (".sqlite3" in path.name or _DRAFT in path.name):
            found.setdefault(int(number), []).append(path)
    return found


def next_aside(directory: Path, why: str) -> Path:
    return directory / f"{why}-{max(set_aside(directory, why), default=0) + 1}.sqlite3"


def replacement(directory: Path, why: str) -> Path:
    """Where to draft a database that `finish_replacing` is to put in the place of both files."""
    discard_drafts(directory)
    return next_aside(directory, why).with_suffix(".ready")


def copy_of(aside: Path) -> Path:
    return aside.with_stem(f"{aside.stem}-copy")


def finish_replacing(directory: Path) -> Path | None:
    """Returns the old database's new name. After a power cut it can simply be done again."""
    for ready in _ready(directory):
        aside = ready.with_suffix(".sqlite3")
        _move(directory / DATABASE, aside)
        _move(directory / GOOD_COPY, copy_of(aside))
        sync(directory)
        ready.replace(directory / DATABASE)
        sync(directory)
        return aside
    return None


def discard(directory: Path, why: str, but: tuple[int, ...] = ()) -> None:
    """Delete what was set aside, but for these numbers."""
    for number, paths in set_aside(directory, why).items():
        if number not in but:
            for path in paths:
                path.unlink()


def discard_drafts(directory: Path) -> None:
    """Those that a kill left. Only the holder of the lock can know that nobody is writing them."""
    for name in (DATABASE, GOOD_COPY, "*-[0-9]*.ready", f"{REPLACED}-*.sqlite3"):
        for path in directory.glob(f"{name}{_DRAFT}*"):
            path.unlink()


def discard_uploads(directory: Path) -> None:
    for path in directory.glob(f"{UPLOAD}*"):
        path.unlink(missing_ok=True)


def delete(path: Path) -> None:
    _remove(path, *_SIDE_FILES, "")


def hand_to_owner(directory: Path) -> None:
    """What is made with sudo must still be open to the service that owns the directory."""
    if sys.platform == "win32":
        return
    owner = directory.stat()
    for path in (*holders(directory), directory / LOCK):
        with suppress(PermissionError, FileNotFoundError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def sync(path: Path) -> None:
    with suppress(PermissionError):  # Windows cannot open a directory.
        handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _ready(directory: Path) -> list[Path]:
    return list(directory.glob("*-[0-9]*.ready"))


def _move(path: Path, to: Path) -> None:
    for suffix in (*_SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{to}{suffix}")


def _remove(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
