"""All the games and choices as one file, to keep elsewhere and to bring back."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, TypeAlias

from filelock import Timeout

from companion.store import choices, files, journal
from companion.store.database import open_to_read, spotting_damage
from companion.store.errors import DamagedError, StoreError
from companion.store.history import open_saved
from companion.store.lock import lock_of
from companion.store.playback import GameRows
from companion.store.salvage import Salvage, reserve_numbers, salvaging

ProgressBar: TypeAlias = Callable[[int], AbstractContextManager[Callable[[int], None] | None]]
"""It takes the number of steps, and gives what to tell as they are done."""

_COUNTS = "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM choices)"


class Unsaved(NamedTuple):
    """What the running board has that the disk may lack."""

    games: Sequence[GameRows]
    choices: Mapping[str, str]


class BackupContents(NamedTuple):
    """What can be read of a backup."""

    games: int
    events: int
    names: list[str]
    last_played: datetime | None
    is_whole: bool


class Restored(NamedTuple):
    contents: BackupContents
    replaced: Path | None
    """Where the games that were there before are kept."""


def _no_bar(_steps: int) -> AbstractContextManager[None]:
    return nullcontext()


def write_backup(
    directory: Path, to: Path, unsaved: Unsaved | None = None, bar: ProgressBar = _no_bar
) -> bool:
    """Whether it holds everything, as it does unless both files have lost the same part."""
    with open_saved(directory) as saved:
        if files.is_new(directory) and unsaved is None:
            raise StoreError(f"there are no games in {directory} yet")
        try:
            with files.drafting(to) as draft, bar(len(saved.numbers)) as advance:
                saved.write(draft, advance)
                if unsaved is not None:
                    journal.commit(draft, *unsaved)
                # Each row can show that it is sound, and this shows that none is missing.
                draft.execute("CREATE TABLE contents (games INTEGER, choices INTEGER)")
                draft.execute(f"INSERT INTO contents {_COUNTS}")
        except (OSError, sqlite3.Error) as error:
            raise StoreError(
                f"cannot back {directory} up to {to} ({_cause(error)}); "
                "check that the folder exists and has room, or try again with sudo"
            ) from None
        return not saved.has_lost


def examine_backup(backup: Path, copy_to: Path | None = None) -> BackupContents:
    """It reads every row, and may keep them as a database of today's format.

    `DamagedError` if the file is no backup at all.
    """
    try:
        copying = closing(sqlite3.connect("")) if copy_to is None else files.drafting(copy_to)
        with copying as copy, salvaging([backup]) as salvage:
            salvage.write(copy)
            return _contents(backup, salvage, copy)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"cannot read {backup} ({_cause(error)})") from None


def restore_backup(
    directory: Path, backup: Path, may_salvage: bool = False, bar: ProgressBar = _no_bar
) -> Restored:
    """Only rows are taken from the backup, so nothing else in that file can reach the board."""
    try:
        files.make_private(directory)
        with lock_of(directory):
            try:
                return _replace(directory, backup, may_salvage, bar)
            finally:
                files.hand_to_owner(directory)
    except Timeout:
        raise StoreError(
            f"the board is using {directory}; stop it first, "
            "as with `sudo systemctl stop aggravation`"
        ) from None
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            f"cannot restore {backup} to {directory} ({_cause(error)}); "
            "check the disk's free space, or try again with sudo"
        ) from None


def _replace(directory: Path, backup: Path, may_salvage: bool, bar: ProgressBar) -> Restored:
    files.finish_replacing(directory)
    was_new = files.is_new(directory)
    with (
        files.drafting(files.replacement(directory, files.REPLACED)) as draft,
        salvaging([backup]) as salvage,
    ):
        with bar(len(salvage.numbers)) as advance:
            salvage.write(draft, advance)
        contents = _contents(backup, salvage, draft)
        if not contents.is_whole:
            if not may_salvage:
                raise DamagedError(
                    f"{backup} is damaged or cut short, so nothing was changed; use another copy "
                    f"of it, or add --salvage to take what can be read (games: {contents.games})"
                )
            _keep_what_it_lacks(directory, backup, salvage, draft)
        keep_wiring(directory, draft)
    aside = files.finish_replacing(directory)
    return Restored(contents, None if was_new else aside)


def keep_wiring(directory: Path, draft: sqlite3.Connection) -> None:
    """A backup from before the lights were put right must not put them wrong again."""
    # Keeping or forgetting a map clears a choice, and a cleared one says no more than none.
    known = {name for name, row in journal.read_choices(draft).items() if row.value != "null"}
    lacking = set(choices.OF_THE_WIRING) - known
    with suppress(StoreError), salvaging(files.holders(directory)) as board:
        kept = {name: text for name, text in board.choices.items() if name in lacking}
        journal.commit(draft, (), kept)


def _keep_what_it_lacks(
    directory: Path, backup: Path, brought: Salvage, draft: sqlite3.Connection
) -> None:
    """A salvaged backup never takes the place of more than it brings."""
    games, events = _size(draft)
    with salvaging(files.holders(directory)) as board, _in_scratch(board) as there:
        games_there, events_there = _size(there)
        if games < games_there or events < events_there:
            raise DamagedError(
                f"what can be read of {backup} is less than {directory} holds, so nothing was "
                "changed; salvage it into an empty folder, given with --state-dir"
            )
        lacking = {
            name: text for name, text in board.choices.items() if name not in brought.choices
        }
        ours, theirs = board.game(1), brought.game(1)
        if ours is None or theirs is None or ours.rows[0] != theirs.rows[0]:
            lacking.pop(choices.PEOPLE, None)  # Their numbers mean other people in these games.
        journal.commit(draft, (), lacking)
        reserve_numbers(draft)


@contextmanager
def _in_scratch(salvage: Salvage) -> Iterator[sqlite3.Connection]:
    """All that it holds, in a temporary file that has no name."""
    with closing(sqlite3.connect("")) as db:
        salvage.write(db)
        yield db


def _size(db: sqlite3.Connection) -> tuple[int, int]:
    games, events = db.execute("SELECT count(*), coalesce(sum(length), 0) FROM games").fetchone()
    return games, events


def _contents(backup: Path, salvage: Salvage, written: sqlite3.Connection) -> BackupContents:
    games, events = _size(written)
    if not (games or salvage.choices or salvage.is_intact):
        raise DamagedError(
            f"{backup} is damaged or is no backup: it holds no saved games that can be read, so "
            "nothing was changed; give a file from `aggravation backup`, or from Set up on the page"
        )
    people = choices.people_in(choices.values_of(salvage.choices))
    last = salvage.game(salvage.numbers[-1]) if salvage.numbers else None
    is_whole = salvage.is_intact and not salvage.has_lost
    return BackupContents(
        games,
        events,
        [person.name for person in people.everyone],
        None if last is None else last.rows[-1].time,
        is_whole and _lacks_nothing(backup, (games, len(salvage.choices))),
    )


def _lacks_nothing(backup: Path, counts: tuple[int, int]) -> bool:
    """A file of an older format, or one that a restore set aside, has no table of contents."""
    with suppress(DamagedError), spotting_damage(), closing(open_to_read(backup)) as db:
        [page_size] = db.execute("PRAGMA page_size").fetchone()
        [verdict] = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok" or backup.stat().st_size % page_size:
            return False
        has_contents = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'contents'").fetchall()
        return not has_contents or db.execute("SELECT * FROM contents").fetchall() == [counts]
    return False


def _cause(error: OSError | sqlite3.Error) -> str:
    return getattr(error, "strerror", None) or str(error)
