"""The coach's own process: pickled orders on standard input, and replies on standard output.

It takes one step of its most urgent job at a time. A question is a job of the highest urgency, so
it waits for at most one step of any other. The modules named as arguments are imported at once, so
that no question waits for that in the middle of a game.
"""

import contextlib
import importlib
import os
import pickle
import sys
import threading
import time
import traceback
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO, NamedTuple

from companion.messages.jobs import BeginJob, DropJob, JobEnded, JobProgress, Urgency, Work

_PROGRESS_SECONDS = 0.1


class _OpenJob(NamedTuple):
    urgency: Urgency
    work: Work[object]


class _JobQueue:
    def __init__(self) -> None:
        self._orders: SimpleQueue[BeginJob | DropJob | None] = SimpleQueue()
        self._jobs: dict[int, _OpenJob] = {}
        self._reported_at = time.monotonic()

    def run(self) -> None:
        threading.Thread(target=self._listen, args=[_take_standard_input()], daemon=True).start()
        while True:
            if self._jobs and self._orders.empty():
                self._step(min(self._jobs, key=lambda n: (self._jobs[n].urgency, -n)))
                continue
            match self._orders.get():
                case None:
                    return
                case BeginJob(number, job):
                    self._jobs[number] = _OpenJob(job.urgency, job.work())
                case DropJob(number) if number in self._jobs:
                    self._end(number, None)

    def _listen(self, pipe: BinaryIO) -> None:
        try:
            with contextlib.suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self._orders.put(pickle.load(pipe))
        finally:
            self._orders.put(None)

    def _step(self, number: int) -> None:
        try:
            fraction = next(self._jobs[number].work)
        except StopIteration as end:
            self._end(number, end.value)
        except Exception:
            traceback.print_exc()
            self._end(number, None)
        else:
            if time.monotonic() >= self._reported_at + _PROGRESS_SECONDS:
                self._reported_at = time.monotonic()
                _send(JobProgress(number, fraction))

    def _end(self, number: int, result: object) -> None:
        self._jobs.pop(number).work.close()
        _send(JobEnded(number, result))


def _take_standard_input() -> BinaryIO:
    """While a thread waits on `sys.stdin`, Python cannot exit, and Windows cannot load numpy."""
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


def _send(reply: JobProgress | JobEnded) -> None:
    # Not `sys.stdout`, which would complain at exit if the daemon had gone.
    with os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as pipe:
        pipe.write(pickle.dumps(reply))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)  # The lights come first.
    for module in sys.argv[1:]:
        importlib.import_module(module)
    with contextlib.suppress(BrokenPipeError):
        _JobQueue().run()
