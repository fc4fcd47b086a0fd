"""The reviews of the game on the board and of earlier ones. All of it runs on one thread."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.coach.review.cache_entries import Parts
from companion.daemon.coach_client import REVIEW_JOBS
from companion.daemon.reviews.summaries import StartJob, Summaries, kinds_and_data
from companion.messages.jobs import Job, Urgency
from companion.messages.review import NoSuchGameError, Review, ReviewError, ReviewProgress
from companion.store.history import stored_game
from companion.store.playback import GameRows, Playback, Row

_PATIENCE_SECONDS = 30
"""A review that nobody has asked after for this long is given up."""
_NO_COACH = "the coach is not answering, so there is no review; try again"


class CurrentReview:
    """The coach holds its analysis so far, and is sent only what is new, one job at a time."""

    def __init__(
        self, start_job: StartJob, game: Callable[[], GameRows | None], summaries: Summaries
    ) -> None:
        self._start_job, self._game, self._summaries = start_job, game, summaries
        self._sent: tuple[Row, ...] = ()
        self._reviewed: tuple[GameRows, Review] | None = None
        self._waiting: list[Callable[[Review | None], None]] = []
        self._is_thinking = False
        self.fraction = 0.0

    def when_reviewed(self, done: Callable[[Review | None], None]) -> None:
        self._waiting.append(done)
        self.keep_up()

    def when_kept(self, done: Callable[[], None]) -> None:
        """Once the cache has the game, if it has been won."""
        game = self._game()
        if game is not None and game.is_finished and not self._summaries.has(game):
            self.when_reviewed(lambda _review: done())
        else:
            done()

    def keep_up(self) -> None:
        game = self._game()
        if game is None:
            self._tell(None)
        elif self._reviewed is not None and self._reviewed[0] == game:
            self._tell(self._reviewed[1])
        elif not self._is_thinking:
            self._send(game)

    def _send(self, game: GameRows) -> None:
        known = len(self._sent) if game.rows[: len(self._sent)] == self._sent else 0
        evaluations = None if known or not game.is_finished else self._summaries.evaluations(game)
        news = known, kinds_and_data(game.rows[known:]), evaluations
        urgency = Urgency.NOW if self._waiting else Urgency.KEEPING_UP
        if self._waiting or game.is_finished:
            job = Job(f"{REVIEW_JOBS}:follow_and_review", (game.number, game.began, *news), urgency)
        else:
            job = Job(f"{REVIEW_JOBS}:follow", news, urgency)
        waiting, self._waiting = self._waiting, []
        self._is_thinking, self._reviewed, self.fraction = True, None, 0.0
        self._start_job(job, partial(self._hear, game, waiting), self._watch)

    def _watch(self, fraction: float) -> bool:
        self.fraction = fraction
        return True

    def _hear(
        self,
        game: GameRows,
        waiting: list[Callable[[Review | None], None]],
        result: tuple[Review, Parts] | bool | None,
    ) -> None:
        """False is from a new process, which must be told the game from its start."""
        self._is_thinking, self._sent = False, game.rows if result else ()
        if result is False:
            self._waiting += waiting
            self.keep_up()
            return
        review, parts = result if isinstance(result, tuple) else (None, {})
        if review is not None:
            self._reviewed = game, review
        for done in waiting:
            done(review)
        if review is not None and game.is_finished:
            self._summaries.keep(game, parts)
        latest = self._game()
        if self._waiting or (latest is not None and latest.is_finished and latest != game):
            self.keep_up()

    def _tell(self, review: Review | None) -> None:
        waiting, self._waiting = self._waiting, []
        for done in waiting:
            done(review)


class _Request:
    """A review that a page keeps asking after."""

    def __init__(self, game: GameRows) -> None:
        self.length = len(game.rows)
        played = Playback(game.rows).game
        self.position = None if played is None else played.turn.position
        self.asked_at = time.monotonic()
        self.fraction = 0.0
        self.is_done = False
        self.review: Review | None = None

    @property
    def is_forgotten(self) -> bool:
        return time.monotonic() > self.asked_at + _PATIENCE_SECONDS

    def watch(self, fraction: float) -> bool:
        self.fraction = fraction
        return not self.is_forgotten

    def finish(self, review: Review | None) -> None:
        self.is_done, self.review = True, review


class RequestedReviews:
    def __init__(
        self, directory: Path, start_job: StartJob, summaries: Summaries, current: CurrentReview
    ) -> None:
        self._directory, self._start_job = directory, start_job
        self._summaries, self._current = summaries, current
        self._wanted: dict[int, _Request] = {}

    def progress(self, number: int | None, game: GameRows | None) -> ReviewProgress:
        """`game` is the one on the board, which is meant if there is no number."""
        if number is None and game is None:
            raise NoSuchGameError("no game has been played yet")
        if game is None or number not in (None, game.number):
            assert number is not None
            return self._of_earlier(number)
        wanted = self._still_wanted(game.number)
        if wanted is None or (wanted.is_done and wanted.length != len(game.rows)):
            wanted = self._wanted[game.number] = _Request(game)
            self._current.when_reviewed(wanted.finish)
        return self._report(game.number, self._current.fraction)

    def forget(self) -> None:
        self._wanted.clear()

    def _of_earlier(self, number: int) -> ReviewProgress:
        wanted = self._still_wanted(number)
        if wanted is None:
            game = stored_game(self._directory, number)
            if game is None:
                raise NoSuchGameError(f"there is no game {number}")
            wanted = self._wanted[number] = _Request(game)
            arguments = (
                number,
                game.began,
                kinds_and_data(game.rows),
                self._summaries.evaluations(game),
            )
            job = Job(f"{REVIEW_JOBS}:review", arguments)
            self._start_job(job, partial(self._hear, game, wanted), wanted.watch)
        return self._report(number, wanted.fraction)

    def _still_wanted(self, number: int) -> _Request | None:
        self._wanted = {key: each for key, each in self._wanted.items() if not each.is_forgotten}
        return self._wanted.get(number)

    def _report(self, number: int, fraction: float) -> ReviewProgress:
        """A review is held only until it is fetched. The cache makes it again at once."""
        wanted = self._wanted[number]
        wanted.asked_at = time.monotonic()
        if not wanted.is_done:
            return ReviewProgress(fraction, position=wanted.position)
        del self._wanted[number]
        if wanted.review is None:
            raise ReviewError(_NO_COACH)
        return ReviewProgress(1.0, wanted.review)

    def _hear(self, game: GameRows, wanted: _Request, result: tuple[Review, Parts] | None) -> None:
        review, parts = result or (None, {})
        wanted.finish(review)
        self._summaries.keep(game, parts)
