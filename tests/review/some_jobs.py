"""Jobs for the real coach's process."""

import time
from pathlib import Path


def spin_until(path):
    """In one step, so that only an interruption can let a question through."""
    Path(f"{path}.begun").touch()
    while not Path(path).exists():
        pass
    yield 1.0
    return "spun"


def endless():
    while True:
        time.sleep(0.01)
        yield 0.5


def echo(value):
    yield 1.0
    return value


def fail():
    yield 0.0
    raise ValueError("a fault in a job")
