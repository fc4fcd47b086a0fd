"""The thread that looks after reviews."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TypeVar, assert_never

from companion.daemon.coach_client import CoachClient, Done, Watcher
from companion.daemon.disk_thread import DiskThread
from companion.daemon.reviews.results import ResultKeeper
from companion.daemon.reviews.reviews import CurrentReview, RequestedReviews
from companion.daemon.reviews.summaries import Summaries
from companion.messages.jobs import Job
from companion.messages.results import Results
from companion.messages.review import GameListing, History, ReviewError, ReviewProgress
from companion.messages.tasks import RecallMistakes, RecallSummaries, ReviewGame
from companion.players.people import GAMES_RECALLED
from companion.store.errors import StoreError
from companion.store.playback import GameRows

_FAULT = "A review met a fault that should not happen."
_ROWS_AT_A_TIME = 8
"""About four rolls, which even a small Pi reviews in well under a second."""
_GAMES_FOR_PUZZLES = 20
_STOP_SECONDS = 1.0

_Result = TypeVar("_Result")

log = logging.getLogger(__name__)


class ReviewService:
    """It is an `Archive`, and may be called from any thread."""

    def __init__(self, directory: Path, coach: CoachClient) -> None:
        self._coach = coach
        self._game: GameRows | None = None
        self._kept_up_with: GameRows | None = None
        self._summaries = Summaries(directory, self._start_job, lambda: self._game)
        self._current = CurrentReview(self._start_job, lambda: self._game, self._summaries)
        self._requested = RequestedReviews(
            directory, self._start_job, self._summaries, self._current
        )
        self._results = ResultKeeper(directory, self._start_job, self._summaries.cache)
        self.thread = DiskThread("reviews", _FAULT)

    def follow(self, game: GameRows | None) -> None:
        """The game on the board, after each save."""
        before, self._game = self._game, game
        if game and before and game.number == before.number and len(game.rows) > len(before.rows):
            self._results.note_play(game.number)

    def keep_up(self) -> None:
        """Review what has been played lately. A start alone sets nothing going."""
        game, before = self._game, self._kept_up_with
        if game is None or before is None or game.number != before.number:
            self._kept_up_with = game
            return
        behind = abs(len(game.rows) - len(before.rows))
        if behind >= _ROWS_AT_A_TIME or (behind and game.is_finished):
            self._kept_up_with = game
            self.thread.post(self._current.keep_up)
            if game.is_finished and game.is_saved:
                self.thread.post(partial(self._results.game_ended, game.number))

    def forget_games(self) -> None:
        """A backup has been restored, so their numbers mean other games."""
        self.thread.post(self._requested.forget)
        self.thread.post(self._summaries.forget)
        self.thread.post(self._results.forget)

    def review(self, number: int | None) -> Future[ReviewProgress]:
        return self._ask(lambda: self._requested.progress(number, self._game))

    def listings(self, most: int, before: int | None = None) -> Future[list[GameListing]]:
        return self._ask(lambda: self._summaries.listings(most, before))

    def history(self, most: int | None = None) -> Future[History]:
        return self._ask(lambda: self._summaries.history(most))

    def results(self) -> Future[Results]:
        return self._ask(self._results.results)

    def run(self, task: ReviewGame | RecallSummaries | RecallMistakes, done: Done) -> None:
        def answer(recall: Callable[[], object]) -> None:
            self._ask(recall).add_done_callback(
                lambda asked: done(None if asked.exception() else asked.result())
            )

        def begin() -> None:
            current, summaries = self._current, self._summaries
            match task:
                case ReviewGame():
                    current.when_reviewed(done)
                case RecallSummaries():
                    current.when_kept(partial(answer, partial(summaries.history, GAMES_RECALLED)))
                case RecallMistakes():
                    current.when_kept(
                        partial(answer, partial(summaries.mistakes, _GAMES_FOR_PUZZLES))
                    )
                case _:
                    assert_never(task)

        def end_if_failed(begun: Future[None]) -> None:
            if begun.exception():
                done(None)

        self._ask(begin).add_done_callback(end_if_failed)

    def _start_job(self, job: Job, done: Done, watch: Watcher) -> None:
        self._coach.work(job, lambda result: self.thread.post(partial(done, result)), watch)

    def _ask(self, work: Callable[[], _Result]) -> Future[_Result]:
        future: Future[_Result] = Future()
        future.set_running_or_notify_cancel()

        def task() -> None:
            try:
                result = work()
            except Exception as error:
                future.set_exception(_explained(error))
            else:
                future.set_result(result)

        self.thread.post(task)
        return future

    def close(self) -> None:
        self.thread.post(self._results.save)
        self.thread.stop(self._summaries.close, _STOP_SECONDS)


def _explained(error: Exception) -> ReviewError:
    if isinstance(error, ReviewError):
        return error
    if isinstance(error, StoreError):
        return ReviewError(str(error))
    log.error(_FAULT, exc_info=error)
    return ReviewError("the review met a fault; the board's log has the details")
