"""A backup that is sent to the running board, until the store takes it. There is one at most.

Checking it needs room for it twice. One rename then decides the restore. Cancelling, another
upload, forgetting a player, a stop and a start all discard it.
"""

import logging
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from companion.messages.restoring import Overview, RestoreError, RestorePreview, RestoreProblem
from companion.store import choices, files
from companion.store.backup import examine_backup, keep_wiring
from companion.store.errors import DamagedError, NewerFormatError, StoreError
from companion.store.salvage import salvaging

log = logging.getLogger(__name__)


def receive(directory: Path, chunks: Iterable[bytes]) -> RestorePreview:
    """Leave a database for `Store.restore`, or else raise `RestoreError` and leave nothing."""
    try:
        return _receive(directory, chunks)
    except BaseException:
        discard(directory)
        raise


def discard(directory: Path) -> None:
    with suppress(OSError):  # The next start tries again.
        files.discard_uploads(directory)


def _receive(directory: Path, chunks: Iterable[bytes]) -> RestorePreview:
    upload, checked = directory / files.UPLOAD, directory / files.CHECKED_UPLOAD
    try:
        files.discard_uploads(directory)
        upload.touch(files.PRIVATE, exist_ok=False)
        with upload.open("r+b") as file:
            file.writelines(chunks)
        if not upload.exists():  # Forgetting someone has discarded it.
            raise RestoreError(RestoreProblem.UPLOAD_IS_GONE)
        if not examine_backup(upload, copy_to=checked).is_whole:
            raise RestoreError(RestoreProblem.NOT_WHOLE)
        upload.unlink()
        with closing(sqlite3.connect(checked)) as db:
            keep_wiring(directory, db)
        return RestorePreview(
            _overview([checked]),
            _overview(files.holders(directory)),
            files.next_aside(directory, files.REPLACED).name,
        )
    except NewerFormatError:
        raise RestoreError(RestoreProblem.NEWER_FORMAT) from None
    except DamagedError:
        raise RestoreError(RestoreProblem.NO_BACKUP) from None
    except (OSError, sqlite3.Error, StoreError) as error:
        log.warning("A backup could not be taken in (%s). Check the disk's free space.", error)
        raise RestoreError(RestoreProblem.DISK) from None


def _overview(paths: list[Path]) -> Overview:
    with salvaging(paths) as saved:
        listings = saved.listings()
        first = next(filter(None, map(saved.game, sorted(saved.numbers))), None)
        last = next(filter(None, map(saved.game, reversed(saved.numbers))), None)
    current = {listed.board: listed for listed in listings}
    return Overview(
        len(listings),
        [person.name for person in choices.people_in(choices.values_of(saved.choices)).everyone],
        None if first is None or last is None else (first.began, last.rows[-1].time),
        [board for board, listed in current.items() if not listed.finished],
    )
