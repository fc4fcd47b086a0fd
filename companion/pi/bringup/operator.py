"""Whoever is testing the board, with a keyboard and a screen."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Protocol

from companion.devices.buttons import ButtonId
from companion.pi.bringup import screen
from companion.pi.bringup.keys import Keys
from companion.rules.board import Board, Hole


class Operator(Protocol):
    def tell(self, words: str, cursor: Hole | None = None, done: Collection[Hole] = ()) -> None: ...

    def key(self, seconds: float | None = None) -> str | None:
        """Their next key, or None if none comes in time."""

    def clock(self) -> float: ...


@dataclass
class TerminalOperator:
    board: Board
    keys: Keys
    has_die: bool
    lights: Callable[[], screen.Lights] = dict
    """What simulated LEDs show. Real ones are there to be looked at."""

    def tell(self, words: str, cursor: Hole | None = None, done: Collection[Hole] = ()) -> None:
        screen.show(self.board, words, self.lights(), cursor, done, self.has_die)

    def key(self, seconds: float | None = None) -> str | None:
        return self.keys.next(seconds)

    def clock(self) -> float:
        return time.monotonic()


Tap = Callable[[ButtonId], None]
"""Presses a simulated button."""


def choose(operator: Operator, keys: Collection[str]) -> str:
    """Wait for one of these keys."""
    while (key := operator.key()) is None or key not in keys:
        pass
    return key
