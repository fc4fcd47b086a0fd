"""All the games and choices as one file, to keep elsewhere and to bring back."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion.store import files, good_copy
from companion.store.database import (
    DamagedError,
    StoreError,
    check_every_page,
    open_to_read,
    spotting_damage,
)
from companion.store.history import reading
from companion.store.lock import InUseError, Lock
from companion.store.salvage import salvaging


class Restored(NamedTuple):
    games: int
    has_lost: bool
    """The backup was damaged, and not all of it could be read."""
    replaced: Path | None
    """Where the games that were there before are kept."""


def write_backup(directory: Path, to: Path) -> None:
    """Safe while the daemon is running. From damaged files it takes what can be salvaged."""
    with reading(directory):
        if files.is_new(directory):
            raise StoreError(f"there are no games in {directory} yet")
    try:
        with suppress(DamagedError):
            _copy_whole(directory, to)
            return
        with salvaging(files.holders(directory)) as salvage, files.drafting(to) as draft:
            salvage.write(draft)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            f"cannot back {directory} up to {to} ({_cause(error)}); "
            "check that the folder exists and has room, or try again with sudo"
        ) from None


def _copy_whole(directory: Path, to: Path) -> None:
    good_copy.compare(directory)
    with (
        spotting_damage(),
        closing(open_to_read(directory / files.DATABASE)) as db,
        files.drafting(to) as draft,
    ):
        db.backup(draft)
        check_every_page(draft)
        draft.execute("PRAGMA journal_mode = DELETE")  # So that reading it needs no side files.


def restore_backup(directory: Path, backup: Path) -> Restored:
    """Only rows are taken from the backup, so nothing else in that file can reach the board."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
        with Lock(directory):
            try:
                return _replace(directory, backup)
            finally:
                files.hand_to_owner(directory)
    except InUseError:
        raise StoreError(
            f"the board is using {directory}; stop it first, "
            "as with `sudo systemctl stop aggravation`"
        ) from None
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            f"cannot restore {backup} to {directory} ({_cause(error)}); "
            "check the disk's free space, or try again with sudo"
        ) from None


def _replace(directory: Path, backup: Path) -> Restored:
    files.finish_replacing(directory)
    was_new = files.is_new(directory)
    with (
        salvaging([backup]) as salvage,
        files.drafting(files.replacement(directory, files.REPLACED)) as draft,
    ):
        games = salvage.write(draft)
        if not (games or salvage.choices):
            raise StoreError(
                f"{backup} holds no saved games that can be read, so nothing was changed; "
                "give a file from `aggravation backup`, or from Set up on the page"
            )
    aside = files.finish_replacing(directory)
    return Restored(games, salvage.has_lost, None if was_new else aside)


def _cause(error: OSError | sqlite3.Error) -> str:
    return getattr(error, "strerror", None) or str(error)
