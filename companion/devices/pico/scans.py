"""Asking a Pico for scans at a steady rate, and noticing when they stop.

A scan takes an estimated 30 ms. By the count in `tests/devices/test_scanning.py`, it waits 15.3 ms
and makes 1,162 calls, at an assumed 8 microseconds each. A frame waits at most 3.4 ms for it. So 15
scans and 40 frames just fit in a second, and if they do not, the scans slow down.
"""

from collections.abc import Callable
from dataclasses import dataclass

from companion.devices.pico import protocol
from companion.devices.pico.protocol import SCAN_SECONDS, Message

_RETRY_SECONDS = 0.3
_SILENCE_SECONDS = 1.0


@dataclass
class Scans:
    """Whoever wants them fills in the first four fields. They are used on the link's thread."""

    request: bytes = b""
    are_wanted: Callable[[], bool] = lambda: False
    hear: Callable[[bytes, float], None] = lambda _readings, _now: None
    lose: Callable[[], None] = lambda: None
    """Called, perhaps again and again, while wanted scans do not come."""

    _number: int = 0
    _asked_at: float = float("-inf")
    _unanswered_since: float | None = None

    def receive(self, message: Message, now: float) -> None:
        if message.number == self._number and self._unanswered_since is not None:
            self._unanswered_since = None
            self.hear(message.payload, now)

    def step(self, send: Callable[[Message], None] | None, now: float) -> float:
        """Return when more is due. `send` is None while there is no Pico."""
        if not self.are_wanted():
            self._unanswered_since = None
            return float("inf")
        if self._unanswered_since is not None and now >= self._unanswered_since + _SILENCE_SECONDS:
            self.lose()
        if now >= (due := self._due):
            if self._unanswered_since is None:
                self._unanswered_since = now
            if send is None:
                return now + _RETRY_SECONDS
            # Counted from when it was due, or each late wake-up would slow the rate.
            self._asked_at = due if now < due + SCAN_SECONDS else now
            self._number = (self._number + 1) % 256
            send(Message(protocol.SCAN, self._number, self.request))
        return self._due

    def drop(self) -> None:
        """The link has failed, so there is no need to wait for the silence."""
        if self.are_wanted():
            self.lose()

    @property
    def _due(self) -> float:
        is_answered = self._unanswered_since is None
        return self._asked_at + (SCAN_SECONDS if is_answered else _RETRY_SECONDS)
