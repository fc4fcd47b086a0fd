"""Jobs for the real coach's process."""

import sys
import time


def endless():
    while True:
        time.sleep(0.01)
        yield 0.5


def echo(value):
    yield 1.0
    return value


def read_standard_input():
    yield 0.0
    return sys.stdin.read()


def fail():
    yield 0.0
    raise ValueError("a fault in a job")
