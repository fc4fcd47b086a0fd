"""Checking the state directory, and rebuilding it from all that can be salvaged."""

import json
import logging
import sqlite3
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path

from companion.rules import Board, Game
from companion.store import files, good_copy
from companion.store.database import DamagedError, create_tables, spotting_damage
from companion.store.journal import Journal
from companion.store.salvage import salvaging

_SUSPECT = "check-at-start"

log = logging.getLogger(__name__)


class Damage(Enum):
    MENDED = auto()
    """Nothing is known to be gone, though what had not yet been copied may be."""
    LOSS = auto()


def settle(directory: Path) -> Damage | None:
    """Finish whatever a kill or a power cut interrupted, and give a new board its database."""
    aside = files.finish_replacing(directory)
    if files.is_new(directory):
        with files.drafting(directory / files.DATABASE) as db:
            create_tables(db)
    for path in files.holders(directory):
        if Path(f"{path}-journal").exists() and path.exists():
            # Only a writer can roll an unfinished transaction back.
            with suppress(DamagedError), spotting_damage(), closing(sqlite3.connect(path)) as db:
                db.execute("PRAGMA user_version")
    return Damage.LOSS if aside and aside.name.startswith(files.DAMAGED) else None


def open_checked(directory: Path, board: Board) -> Journal:
    """The checks only read, since a writer would fold the log into a damaged file."""
    if (directory / _SUSPECT).exists():
        raise DamagedError("as was found before the last stop")
    journal = _check(directory, board)
    journal.begin_writing()
    return journal


def _check(directory: Path, board: Board) -> Journal:
    good_copy.compare(directory)
    return Journal(directory / files.DATABASE, board)


def suspect(directory: Path) -> None:
    """Leave damage for the next start to mend, though its own checks might miss it."""
    with suppress(OSError):
        (directory / _SUSPECT).touch()


def mend(directory: Path, cause: DamagedError, remembered: sqlite3.Connection | None) -> Damage:
    """Both files are set aside, and only once their replacement is whole and on the disk."""
    with (
        salvaging(files.holders(directory), remembered) as salvage,
        files.drafting(files.replacement(directory, files.DAMAGED)) as draft,
    ):
        count = salvage.write(draft)
    (directory / _SUSPECT).unlink(missing_ok=True)
    aside = files.finish_replacing(directory)
    assert aside is not None
    log.warning(
        "The saved games were damaged (%s). Games salvaged: %d%s. The old files are kept as %s*.",
        cause,
        count,
        "; something could not be" if salvage.has_lost else "",
        aside.with_suffix(""),
    )
    return Damage.LOSS if salvage.has_lost else Damage.MENDED


def peek(directory: Path, board: Board) -> tuple[Game | None, dict[str, object]]:
    """The current game and the choices, from a disk that cannot be written."""
    with suppress(DamagedError), closing(_check(directory, board)) as journal:
        return journal.last_game, journal.preferences
    with salvaging(files.holders(directory)) as salvage:
        games = map(salvage.game, reversed(salvage.numbers))
        game = next((each.game for each in games if each.board_name == board.name), None)
        return game, {name: json.loads(choice.text) for name, choice in salvage.choices.items()}
