"""Keeping the coach in a process of its own, since a busy thread would hold up the lights."""

import contextlib
import itertools
import logging
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, NamedTuple, Protocol, Self, TypeAlias

import companion
from companion.messages.jobs import BeginJob, DropJob, Job, JobEnded, JobProgress, Urgency
from companion.messages.requests import COACH_SECONDS
from companion.rules import Turn
from companion.rules.conditions import Conditions

_ANSWERS = "companion.coach.worker.answers"
REVIEW_JOBS = "companion.daemon.reviews.jobs"

_STUCK_SECONDS = 30.0
"""Far longer than a small Pi takes to start the coach, or over any one step of a job."""

Done: TypeAlias = Callable[[Any], None]
Watcher: TypeAlias = Callable[[float], bool]
"""Hears how much of a job is done, and says whether it is still wanted. It must not wait."""

log = logging.getLogger(__name__)


class CoachClient(Protocol):
    def ask(self, turn: Turn, strength: int | None, conditions: Conditions, done: Done) -> None:
        """Call `done` with what `companion.coach.worker.answers.answer` says, or with None."""

    def work(self, job: Job, done: Done, watch: Watcher) -> None:
        """Call `done` with the job's result, or with None."""

    def close(self) -> None: ...


def question(turn: Turn, strength: int | None, conditions: Conditions) -> Job:
    arguments = turn, strength, conditions
    return Job(f"{_ANSWERS}:answer", arguments, Urgency.QUESTION)


class _Worker:
    """One process. Its jobs end with None if it dies, and it is killed if it falls silent."""

    def __init__(self, stuck_seconds: float) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "companion.coach.worker.process", _ANSWERS, REVIEW_JOBS],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(companion.__file__).parent.parent,
            process_group=0,  # Ctrl-C is the daemon's; the worker ends with its pipe.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Windows' way.
        )
        self.ended = threading.Event()
        self._numbers = itertools.count()
        self._jobs: dict[int, tuple[Done, Watcher]] = {}
        self._silent_since = time.monotonic()
        # Orders have a thread of their own, since one can fill the pipe of a process that is stuck.
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="orders")
        threading.Thread(target=self._listen, args=(self.process.stdout,), daemon=True).start()
        threading.Thread(target=self._kill_if_stuck, args=(stuck_seconds,), daemon=True).start()

    def begin(self, job: Job, done: Done, watch: Watcher) -> None:
        if not self._jobs:
            self._silent_since = time.monotonic()
        number = next(self._numbers)
        self._jobs[number] = done, watch
        self._writer.submit(self._write, BeginJob(number, job))
        if self.ended.is_set():
            self._fail_jobs()

    def _write(self, order: BeginJob | DropJob) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(pickle.dumps(order))
        self.process.stdin.flush()

    def _listen(self, pipe: IO[bytes]) -> None:
        try:
            with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError), pipe:
                while True:
                    self._hear(pickle.load(pipe))
        finally:
            self.ended.set()
            self._fail_jobs()

    def _hear(self, reply: JobProgress | JobEnded) -> None:
        self._silent_since = time.monotonic()
        done, watch = self._jobs[reply.number]
        if isinstance(reply, JobEnded):
            del self._jobs[reply.number]
            done(reply.result)
        elif not watch(reply.fraction):
            self._writer.submit(self._write, DropJob(reply.number))

    def _fail_jobs(self) -> None:
        with contextlib.suppress(KeyError):
            while True:
                _, (done, _) = self._jobs.popitem()
                done(None)

    def _kill_if_stuck(self, seconds: float) -> None:
        while not self.ended.wait(seconds / 10):
            if self._jobs and time.monotonic() > self._silent_since + seconds:
                self.process.kill()

    def close(self) -> None:
        with contextlib.suppress(OSError), self.process:
            self.process.kill()
            self.ended.wait()
            self._writer.shutdown()


class _Asked(NamedTuple):
    job: Job
    asked_at: float
    answer: Future[object]

    @property
    def has_failed(self) -> bool:
        return self.answer.done() and self.answer.result() is None

    @property
    def is_overdue(self) -> bool:
        return not self.answer.done() and time.monotonic() >= self.asked_at + COACH_SECONDS


class CoachProcess:
    """Started when it is first needed, and again whenever it has died or stuck."""

    def __init__(self, stuck_seconds: float = _STUCK_SECONDS) -> None:
        self._stuck_seconds = stuck_seconds
        self._starter = ThreadPoolExecutor(1, thread_name_prefix="coach")
        self._worker: _Worker | None = None
        self._latest: _Asked | None = None

    @classmethod
    def started(cls) -> Self:
        """For a small Pi, where starting takes longer than play will wait for an answer."""
        coach = cls()
        with contextlib.suppress(OSError):  # It is tried again when it is needed.
            coach._worker = _Worker(coach._stuck_seconds)
        return coach

    @property
    def process(self) -> subprocess.Popen[bytes] | None:
        worker = self._worker
        return None if worker is None else worker.process

    def ask(self, turn: Turn, strength: int | None, conditions: Conditions, done: Done) -> None:
        """An answer that comes too late for the table is kept, in case it asks again."""
        job, latest = question(turn, strength, conditions), self._latest
        if latest is None or latest.job != job or latest.has_failed:
            latest = self._latest = _Asked(job, time.monotonic(), Future())
            self._try(latest, tries=2)
        elif latest.is_overdue:
            done(None)  # Play has waited for this one already.
            return
        latest.answer.add_done_callback(lambda answer: done(answer.result()))

    def _try(self, asked: _Asked, tries: int) -> None:
        """More than once, since the process may have died a moment before it was asked."""

        def hear(answer: object) -> None:
            if answer is None and tries > 1:
                self._try(asked, tries - 1)
                return
            if answer is None:
                log.warning("The coach is not answering, so this move goes without it.")
            asked.answer.set_result(answer)

        self.work(asked.job, hear, lambda _fraction: True)

    def work(self, job: Job, done: Done, watch: Watcher) -> None:
        with contextlib.suppress(RuntimeError):  # It has been closed.
            self._starter.submit(self._begin, job, done, watch)

    def _begin(self, job: Job, done: Done, watch: Watcher) -> None:
        if self._worker is not None and self._worker.ended.is_set():
            self._stop()
        try:
            self._worker = self._worker or _Worker(self._stuck_seconds)
        except OSError:
            done(None)
        else:
            self._worker.begin(job, done, watch)

    def _stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            worker.close()

    def close(self) -> None:
        self._starter.shutdown(cancel_futures=True)
        self._stop()
