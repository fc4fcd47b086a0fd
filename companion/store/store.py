"""The state directory: one daemon at a time, and play goes on whatever the disk does."""

import errno
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

from filelock import Timeout

from companion.messages.requests import EarlierGame
from companion.messages.restoring import RestoreError, RestoreProblem
from companion.rules import Board, Event, Game, Started
from companion.store import (
    choices,
    codec,
    erasing,
    files,
    good_copy,
    journal,
    recovery,
    unsaved_mark,
    uploads,
)
from companion.store.backup import Unsaved
from companion.store.database import open_to_write, spotting_damage
from companion.store.errors import DamagedError, StoreError
from companion.store.history import open_saved, stored_game
from companion.store.journal import GamesRow
from companion.store.lock import lock_of
from companion.store.playback import GameRows, Playback, Row
from companion.store.recovery import Damage

_PASSING_TROUBLE = (errno.EROFS, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_TROUBLE = (OSError, sqlite3.Error, StoreError)

# A toddler can start many games, and they must not push a real one off the list.
_UNFINISHED = """
WHERE board = ? AND NOT finished AND id != ?
ORDER BY EXISTS (SELECT 1 FROM events WHERE game = id AND kind = 'move') DESC, taken_up DESC LIMIT ?
"""

_Result = TypeVar("_Result")

log = logging.getLogger(__name__)


class Resume(NamedTuple):
    """The entries after this one belong to an earlier game."""

    number: int


class Finished(NamedTuple):
    """Whether the game now stands won. The store does not work that out."""

    is_finished: bool = True


Entry: TypeAlias = Event | Resume | Finished


class Store:
    """What fails to save is kept, and goes out with the next commit that works.

    Only one thread at a time may use it.
    """

    def __init__(self, directory: Path, board: Board) -> None:
        self.directory, self._board = directory, board
        self._lock = lock_of(directory)
        self._db: sqlite3.Connection | None = None
        self._copy: sqlite3.Connection | None = None
        self._is_copy_in_step = False
        self._entries: deque[Entry] = deque()
        """These are not yet among the rows of `_games`."""
        self._games: list[GameRows] = []
        """The current game, after any others that are still to be saved."""
        self._choices: dict[str, str] = {}
        self._unsaved_choices: dict[str, str] = {}
        self._damage: Damage | None = None
        self.is_saving = True
        self._while_not_saving = ExitStack()
        try:
            self._start()
        except BaseException:
            self._let_go()
            raise

    def _start(self) -> None:
        try:
            self._mending(self._load)
            with suppress(OSError, sqlite3.Error):
                self._mending(self._update_copy)
        except Timeout:
            raise StoreError(
                f"another aggravation is using {self.directory}; "
                "stop it, or use another --state-dir"
            ) from None
        except (OSError, sqlite3.Error, DamagedError) as error:
            if isinstance(error, OSError) and error.errno not in _PASSING_TROUBLE:
                raise StoreError(
                    f"cannot keep games in {self.directory} ({error.strerror}); "
                    "give --state-dir a writable folder"
                ) from None
            self._note_failure(error)
            self._load_without_writing()

    def _load(self, db: sqlite3.Connection) -> None:
        listed = journal.latest_game(db, self._board.name)
        games = [] if listed is None else [journal.read_game(db, listed)]
        self._choices = {name: row.value for name, row in journal.read_choices(db).items()}
        self._games = games

    def _load_without_writing(self) -> None:
        with suppress(StoreError), open_saved(self.directory) as saved:
            game = saved.current_game(self._board)
            self._games, self._choices = [] if game is None else [game], saved.choices

    def _open(self) -> sqlite3.Connection:
        if self._db is None:
            files.make_private(self.directory)
            if not self._lock.is_locked:
                self._lock.acquire()
                uploads.discard(self.directory)
            self._damage = recovery.settle(self.directory) or self._damage
            good_copy.compare(self.directory, self._board.name)
            self._db = open_to_write(self.directory / files.DATABASE)
        return self._db

    def _mending(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Work that meets damage, or an older format, is done again on a new database."""
        try:
            with spotting_damage():
                return work(self._open())
        except DamagedError as error:
            self._close_files()
            on_disk = [game for game in self._games if game.number]
            found = recovery.rebuild(self.directory, error, on_disk, self._choices)
            self._damage = found or self._damage
        with suppress(OSError, sqlite3.Error), spotting_damage():
            self._update_copy(self._open())
        with spotting_damage():
            return work(self._open())

    def take_damage(self) -> Damage | None:
        """What has been mended since the last call."""
        damage, self._damage = self._damage, None
        return damage

    @property
    def preferences(self) -> dict[str, object]:
        return choices.values_of(self._choices)

    def current(self) -> GameRows | None:
        """The game on the board, with what is not yet saved, if all of it is at hand."""
        return self._games[-1] if self._games and not self._entries else None

    def replay_current(self) -> Game | None:
        """For the table to take over at a start."""
        if (current := self.current()) is None:
            return None
        playback = Playback(current.rows)
        if len(playback.events) == len(current.rows):
            return playback.game
        self._games = []  # Its rows are sound but break the rules, so mending cuts it short.
        self._read(lambda db: self._earlier(db, journal.latest_game(db, self._board.name)))
        self._read(self._load)
        return Playback(self._games[-1].rows).game if self._games else None

    def unsaved(self) -> Unsaved | None:
        """None while the disk has everything."""
        if self._catch_up():
            return None
        self._take_in_entries()
        return Unsaved(tuple(self._games), dict(self._choices))

    def hold(self, entries: Iterable[Entry], preferences: Mapping[str, Any]) -> None:
        """Keep these for the next save."""
        self._entries.extend(entries)
        rows = choices.rows(self._board, preferences)
        if choices.PEOPLE in preferences:
            rows |= erasing.noting_the_forgotten(self._choices, preferences[choices.PEOPLE])
        self._hold_choices(rows)

    def _hold_choices(self, rows: Mapping[str, str]) -> None:
        self._choices.update(rows)
        self._unsaved_choices.update(rows)

    def _take_in_entries(self) -> None:
        while self._entries:
            entry = self._entries[0]
            if isinstance(entry, Resume):
                self._games.append(self._game_numbered(entry.number)._replace(is_saved=False))
            elif isinstance(entry, Finished):
                self._games[-1] = self._games[-1]._replace(is_finished=entry.is_finished)
            else:
                row = Row(int(time.time()), *codec.encode(entry))
                if isinstance(entry, Started):
                    self._games.append(GameRows(0, self._board.name, ()))
                game = self._games[-1]
                self._games[-1] = game._replace(rows=(*game.rows, row), is_saved=False)
            self._entries.popleft()

    def _game_numbered(self, number: int) -> GameRows:
        in_memory = (game for game in reversed(self._games) if game.number == number)
        game = next(in_memory, None) or stored_game(self.directory, number)
        if game is None:
            raise StoreError(f"game {number} cannot be read")
        return game

    def save(self, entries: Iterable[Entry], preferences: Mapping[str, Any]) -> bool:
        """Whether everything so far is on the disk."""
        self.hold(entries, preferences)
        try:
            self._take_in_entries()
            saved = self._mending(lambda db: journal.commit(db, self._games, self._unsaved_choices))
        except _TROUBLE as error:
            self._note_failure(error)
            return False
        changes, self._games, self._unsaved_choices = self._unsaved_choices, saved[-1:], {}
        if not self.is_saving:
            log.warning("Saving again; nothing was lost.")
            self._while_not_saving.close()
        self.is_saving = True
        self._copy_save(saved, changes)
        return True

    def _copy_save(self, games: list[GameRows], changes: Mapping[str, str]) -> None:
        """On a full disk the copy stands as it was, and catches up at a later save."""
        was_in_step, self._is_copy_in_step = self._is_copy_in_step, False
        if self._copy is not None and was_in_step:
            with suppress(*_TROUBLE), spotting_damage():
                journal.commit(self._copy, games, changes)
                self._is_copy_in_step = True
        if not self._is_copy_in_step:
            with suppress(*_TROUBLE):
                self._mending(self._update_copy)

    def _update_copy(self, db: sqlite3.Connection) -> sqlite3.Connection:
        self._copy = self._copy or good_copy.open_copy(db, self.directory)
        good_copy.catch_up(db, self._copy)
        self._is_copy_in_step = True
        return self._copy

    def flush_copy(self) -> None:
        """A save does not wait for this, since the database is on the disk already."""
        with suppress(OSError):
            good_copy.flush(self.directory)

    def _note_failure(self, error: Exception) -> None:
        if self.is_saving:
            log.warning("Not saving (%s). Play goes on; check the disk, and its free space.", error)
            unsaved_mark.mark(self.directory, self._while_not_saving)
        self.is_saving = False

    def unfinished(self, most: int, with_current: bool) -> list[EarlierGame] | None:
        """The games that could be taken up again, the latest first."""

        def read(db: sqlite3.Connection) -> list[EarlierGame]:
            left_out = 0 if with_current else self._current_number
            found = journal.find_games(db, _UNFINISHED, self._board.name, left_out, most)
            return [game for listed in found if (game := self._earlier(db, listed))]

        return self._read(read)

    def displaced(self) -> EarlierGame | None:
        """The game that was on the board when the current one began."""
        board = self._board.name
        return self._read(
            lambda db: self._earlier(db, journal.latest_game(db, board, self._current_number))
        )

    @property
    def _current_number(self) -> int:
        return self._games[-1].number if self._games else 0

    @staticmethod
    def _earlier(db: sqlite3.Connection, listed: GamesRow | None) -> EarlierGame | None:
        if listed is None:
            return None
        game = journal.read_game(db, listed)
        playback = Playback(game.rows)
        if playback.game is None or len(playback.events) < len(game.rows):
            raise DamagedError(f"game {game.number} breaks the rules")
        start = codec.decode_start(game.rows[0].data)
        return EarlierGame(game.number, game.began, start, playback.game)

    def erase(self, erase_elsewhere: Callable[[list[str]], None] = lambda _names: None) -> bool:
        """Take the names of the forgotten out of every file. Whether that is done."""

        def erase_old_values(db: sqlite3.Connection) -> None:
            for file in (db, self._update_copy(db)):
                erasing.erase_old_values(file)

        try:
            if not self._catch_up():
                return False
            names = erasing.unerased(self._choices)
            erasing.erase_from_replaced(self.directory, names)
            erase_elsewhere(names)
            self._hold_choices({choices.UNERASED: "[]"})
            if not self._catch_up():
                return False
            self._mending(erase_old_values)
            erasing.finish(self.directory)
        except _TROUBLE as error:
            log.warning("A name could not be erased (%s). The next start tries again.", error)
            return False
        return True

    def restore(self, erase_elsewhere: Callable[[list[str]], None] = lambda _names: None) -> None:
        """Put the checked upload in the place of everything, or raise `RestoreError`.

        One rename decides it, and whatever then opens the files finishes it.
        """
        upload = self.directory / files.CHECKED_UPLOAD
        if erasing.unerased(self._choices):  # Once this is set aside, no start would erase them.
            self.erase(erase_elsewhere)
        if not self._catch_up():  # What is set aside would lack the latest moves.
            raise RestoreError(RestoreProblem.DISK)
        try:
            upload.rename(files.replacement(self.directory, files.REPLACED))
        except FileNotFoundError:
            raise RestoreError(RestoreProblem.UPLOAD_IS_GONE) from None
        except OSError as error:
            log.warning("A backup could not be restored (%s). Check the disk.", error)
            raise RestoreError(RestoreProblem.DISK) from None
        self._games, self._choices = [], {}
        try:
            self._close_files()
            files.sync(self.directory)
            self._start()
        except _TROUBLE as error:
            self._note_failure(error)
            self._load_without_writing()

    def _read(self, read: Callable[[sqlite3.Connection], _Result]) -> _Result | None:
        """Nothing is read while the disk is behind, since it would be out of date."""
        with suppress(*_TROUBLE):
            if self._catch_up():
                return self._mending(read)
        return None

    def _catch_up(self) -> bool:
        has_unsaved_rows = not all(game.is_saved for game in self._games)
        is_behind = self._entries or has_unsaved_rows or self._unsaved_choices
        return self.save((), {}) if is_behind or not self.is_saving else True

    def close(self) -> None:
        try:
            self._catch_up()
        finally:
            self._let_go()

    def _close_files(self) -> None:
        for db in filter(None, (self._db, self._copy)):
            db.close()
        self._db = self._copy = None
        self._is_copy_in_step = False

    def _let_go(self) -> None:
        self._close_files()
        if self._lock.is_locked:
            uploads.discard(self.directory)
        self._while_not_saving.close()
        self._lock.release()
