"""The store's thread. Whatever becomes of it, play goes on and the daemon can stop."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from typing import TypeAlias

from companion.daemon.disk_thread import DiskThread
from companion.daemon.loop import Inbox
from companion.messages.announcements import Problem, Trouble
from companion.messages.preferences import Preferences
from companion.messages.requests import (
    STORE_SECONDS,
    Answer,
    Erase,
    RecallDisplaced,
    RecallUnfinished,
    Save,
)
from companion.messages.restoring import RestoredState, RestoreError, RestoreProblem
from companion.rules import Moved
from companion.store import choices
from companion.store.backup import Unsaved, write_backup
from companion.store.errors import StoreError
from companion.store.playback import GameRows
from companion.store.recovery import Damage
from companion.store.store import Entry, Finished, Resume, Store
from companion.words import catalogue

STOP_SECONDS = 5.0
"""Well inside the fifteen that systemd allows."""

_PROBLEMS = {Damage.MENDED: Problem.GAMES_MENDED, Damage.LOSS: Problem.GAMES_LOST}

StoreQuestion: TypeAlias = Save | RecallUnfinished | RecallDisplaced | Erase

log = logging.getLogger(__name__)


class StoreThread:
    """It takes the store over, and closes it."""

    def __init__(
        self, inbox: Inbox, store: Store, erase_elsewhere: Callable[[list[str]], None]
    ) -> None:
        """`erase_elsewhere` takes forgotten names out of files that are not the store's."""
        self._inbox, self._store, self._erase_elsewhere = inbox, store, erase_elsewhere
        self._follow: Callable[[GameRows | None], None] = lambda _game: None
        self._is_table_outdated = False
        """From a restore until the table has taken it up. Its questions are about the old games."""
        self._tell_of_damage()
        self._thread = DiskThread("store", "The saved games met a fault that should not happen.")

    def ask(self, question: StoreQuestion) -> None:
        self._thread.post(partial(self._answer, question))

    def report_game_to(self, follow: Callable[[GameRows | None], None]) -> None:
        """It is told of the game on the board, now and after each save. Call this first of all."""
        self._follow = follow
        self._tell_of_game()  # Not on the thread, or a question about past games could come first.

    def after_saving(self, job: Callable[[], None]) -> None:
        self._thread.post(job)

    def write_backup(self, to: Path) -> None:
        """On the caller's thread, so that play goes on. It includes what the disk has refused."""
        unsaved: Future[Unsaved | None] = Future()
        self._thread.post(lambda: unsaved.set_result(self._store.unsaved()))
        try:
            found = unsaved.result(STORE_SECONDS)
        except TimeoutError:
            raise StoreError(
                "the disk is not answering, so a backup would lack the latest moves; "
                "try again in a minute"
            ) from None
        write_backup(self._store.directory, to, found)

    def restore(self, configured: Preferences, forget_reviews: Callable[[], None]) -> None:
        """Put the checked upload to use, or raise `RestoreError`. The caller's thread waits."""
        done: Future[None] = Future()

        def task() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    self._restore(configured, forget_reviews)
                except Exception as error:
                    done.set_exception(error)
                else:
                    done.set_result(None)

        self._thread.post(task)
        if not wait([done], STORE_SECONDS).done and done.cancel():  # It never began.
            raise RestoreError(RestoreProblem.DISK)
        done.result()

    def _restore(self, configured: Preferences, forget_reviews: Callable[[], None]) -> None:
        self._store.restore(self._erase_elsewhere)
        self._is_table_outdated = True
        game = self._store.replay_current()
        preferences = choices.restored(configured, self._store.preferences)
        catalogue.load(preferences.language)
        self._tell_of_game()
        forget_reviews()
        self._inbox.put(RestoredState(preferences, game, self._store.is_saving))
        self._tell_of_damage()

    def resume_saving(self) -> None:
        def resume() -> None:
            self._is_table_outdated = False

        self._thread.post(resume)

    def _answer(self, question: StoreQuestion) -> None:
        if self._is_table_outdated:
            return
        result = None
        try:
            result = self._from_store(question)
        except Exception:
            if isinstance(question, RecallDisplaced):  # No answer would pass for no such game.
                self._inbox.put(Trouble(Problem.CANNOT_RECALL))
            raise
        finally:
            self._tell_of_damage()
            self._inbox.put(
                Answer(question, bool(result) if isinstance(question, Save) else result)
            )
        if isinstance(question, Save) and any(isinstance(e, Moved) for e in question.events):
            self._store.flush_copy()

    def _tell_of_game(self) -> None:
        self._follow(self._store.current())

    def _from_store(self, question: StoreQuestion) -> object:
        match question:
            case Save():
                # Once held they go out with a later save, wherever this one may fail.
                self._store.hold(_entries(question), question.preferences)
                is_saved = self._store.save((), {})
                self._tell_of_game()
                return is_saved
            case RecallUnfinished(most, with_current):
                return self._store.unfinished(most, with_current)
            case RecallDisplaced():
                return self._store.displaced()
            case Erase():
                return self._store.erase(self._erase_elsewhere)

    def _tell_of_damage(self) -> None:
        if (damage := self._store.take_damage()) is not None:
            self._inbox.put(Trouble(_PROBLEMS[damage]))

    def close(self) -> None:
        if not self._thread.stop(self._store.close, STOP_SECONDS):
            log.warning("The disk is not answering, so the latest moves may not have been saved.")


def _entries(save: Save) -> Iterator[Entry]:
    yield from save.events
    if save.take_up is not None:
        yield Resume(save.take_up)
    if save.is_finished is not None:
        yield Finished(save.is_finished)
