"""Making the state directory fit to use: after a power cut, damage or an upgrade.

A mend takes each event from whichever file has it sound, and the latest sound value of each choice.
If the files hold different games under one number, it keeps both. The old files are set aside only
once the new one is whole and on the disk, so a mend or an upgrade waits until there is room for one
more file.
"""

import logging
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path

from companion.store import erasing, files, journal, old_formats
from companion.store.database import spotting_damage
from companion.store.errors import DamagedError
from companion.store.playback import GameRows
from companion.store.salvage import salvaging

_MANY_GAMES = 50

log = logging.getLogger(__name__)


class Damage(Enum):
    MENDED = auto()
    """Nothing is known to be gone."""
    LOSS = auto()


def settle(directory: Path) -> Damage | None:
    """Finish whatever a kill or a power cut interrupted, and give a new board its database."""
    aside = files.finish_replacing(directory)
    if files.is_new(directory):
        with files.drafting(directory / files.DATABASE) as db:
            journal.create_tables(db)
    for path in files.holders(directory):
        if Path(f"{path}-journal").exists() and path.exists():
            # Only a writer can roll an unfinished transaction back.
            with suppress(DamagedError), spotting_damage(), closing(sqlite3.connect(path)) as db:
                db.execute("PRAGMA user_version")
    return Damage.LOSS if aside and aside.name.startswith(files.DAMAGED) else None


def rebuild(
    directory: Path, cause: DamagedError, games: Sequence[GameRows], choices: Mapping[str, str]
) -> Damage | None:
    """Write a new database from both files, and from the saved games and choices in memory.

    The old files are set aside only once it is whole and on the disk. None if they were just old.
    """
    with salvaging(files.holders(directory)) as salvage:
        ready = files.replacement(
            directory, files.UPGRADED if salvage.is_upgrade else files.DAMAGED
        )
        if len(salvage.numbers) > _MANY_GAMES:
            log.warning("Writing %d saved games anew, which takes a while.", len(salvage.numbers))
        with files.drafting(ready) as draft:
            salvage.write(draft)
            journal.commit(draft, games, choices)
    aside = files.finish_replacing(directory)
    assert aside is not None
    has_lost = salvage.has_lost
    if games or choices:  # Memory has made good these games, and every choice.
        has_lost = (
            bool(salvage.cut_short - {game.number for game in games}) or salvage.is_unreadable
        )
    kept = f"The old files are kept as {aside.with_suffix('')}*."
    if salvage.is_upgrade:
        old_formats.tidy_up(directory)
        erasing.erase_from_replaced(directory, names=())  # Now, so that forgetting is quick later.
        if salvage.is_intact and not has_lost:
            log.info("The saved games have been brought up to date. %s", kept)
            return None
    else:
        _limit_damaged_files(directory)
    outcome = "not all could be mended" if has_lost else "have been mended"
    reason = "" if salvage.is_upgrade else f" ({cause})"
    log.warning("The saved games were damaged%s, and %s. %s", reason, outcome, kept)
    return Damage.LOSS if has_lost else Damage.MENDED


def _limit_damaged_files(directory: Path) -> None:
    """A dying card must not fill with them. The first set is the likeliest to hold what is lost."""
    numbers = sorted(files.set_aside(directory, files.DAMAGED))
    files.discard(directory, files.DAMAGED, but=(*numbers[:1], *numbers[-2:]))
