"""Sharing a two-core Linux computer between the lights and the coach.

There, a thread that another wakes finds no idle core, and may wait 4 ms behind the coach. Python's
threads take turns anyway, so they lose nothing by sharing one. With more cores, as on every Pi,
one is free and nothing is done.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_THIS_THREAD = 0

if sys.platform == "linux":
    _allowed, _allow = os.sched_getaffinity, os.sched_setaffinity
else:

    def _allowed(_pid: int) -> set[int]:
        return set()

    def _allow(_pid: int, _cores: frozenset[int]) -> None:
        pass


_CORES = frozenset(_allowed(_THIS_THREAD))


@contextmanager
def on_one_core() -> Iterator[None]:
    """Threads and processes that begin inside the block keep to the same core."""
    _keep_to(_THIS_THREAD, frozenset(sorted(_CORES)[:1]))
    try:
        yield
    finally:
        set_free()


def move_aside(pid: int) -> None:
    """To the other core, if this thread keeps to one."""
    if len(_CORES) == 2 and (other := _CORES - _allowed(_THIS_THREAD)):
        _keep_to(pid, other)


def set_free(pid: int = _THIS_THREAD) -> None:
    _keep_to(pid, _CORES)


def _keep_to(pid: int, cores: frozenset[int]) -> None:
    if len(_CORES) == 2:
        with suppress(OSError):  # The process has ended, or a sandbox forbids it.
            _allow(pid, cores)
