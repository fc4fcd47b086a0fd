"""Long thinking, which the coach's process does between its answers."""

import importlib
from collections.abc import Generator
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias, TypeVar

_Result = TypeVar("_Result")

Work: TypeAlias = Generator[float, None, _Result]
"""It yields how much of it is done. Only there can it be dropped, or wait for more urgent work."""


class Urgency(IntEnum):
    NOW = 0
    """Somebody is waiting for it."""
    AHEAD = 1
    """It will be wanted soon."""
    SOMETIME = 2


class Job(NamedTuple):
    function: str
    """As `module:name`, so that the daemon need not import it. It returns `Work`."""
    arguments: tuple[object, ...] = ()
    urgency: Urgency = Urgency.NOW

    def work(self) -> Work[Any]:
        module, name = self.function.split(":")
        return (yield from getattr(importlib.import_module(module), name)(*self.arguments))


def finish(work: Work[_Result]) -> _Result:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result


def run(job: Job) -> Any:
    """Here and now."""
    return finish(job.work())
