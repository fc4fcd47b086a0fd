"""Limits on guessing a key or a short code. Neither holds up anyone who has a link."""

import hmac
import secrets
from collections import Counter
from typing import NamedTuple

CODE_SECONDS = 300
CODE_DIGITS = 6
TRIES_EACH = 5
TRIES_IN_ALL = 25

FREE_GUESSES = 5
SECONDS_A_GUESS = 0.5
_LONGEST_WAIT = 5.0
_MOST_GUESSERS = 256


class _Guesser(NamedTuple):
    last_offered: int
    paid_until: float


class WrongKeys:
    """After a few, each address has its wrong keys answered slowly, and one at a time."""

    def __init__(self) -> None:
        self._guessers: dict[str | None, _Guesser] = {}

    def seconds_to_wait(
        self, address: str | None, offered: tuple[str, ...], now: float
    ) -> float | None:
        """None if too many are waiting. A phone that repeats an ended key is not guessing."""
        guesser = self._guessers.get(address, _Guesser(0, now))
        if not offered or hash(offered) == guesser.last_offered:
            return 0
        paid_until = max(now, guesser.paid_until) + SECONDS_A_GUESS
        wait = max(0, paid_until - now - FREE_GUESSES * SECONDS_A_GUESS)
        if wait > _LONGEST_WAIT:
            return None
        self._guessers[address] = _Guesser(hash(offered), paid_until)
        if len(self._guessers) > _MOST_GUESSERS:
            del self._guessers[next(iter(self._guessers))]
        return wait


class ShortCode:
    """For a screen that cannot scan. It works once, and only for a few minutes."""

    def __init__(self, now: float) -> None:
        self.digits = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._ends_at = now + CODE_SECONDS
        self._misses: Counter[str | None] = Counter()

    def is_open_to(self, address: str | None, now: float) -> bool:
        """One address that guesses uses up only its own tries."""
        has_tries = self._misses[address] < TRIES_EACH and self._misses.total() < TRIES_IN_ALL
        return has_tries and now < self._ends_at

    def redeem(self, typed: str, address: str | None, now: float) -> bool:
        if not self.is_open_to(address, now):
            return False
        digits = "".join(str(int(each)) for each in typed if each.isdecimal())
        if hmac.compare_digest(digits, self.digits):
            self._ends_at = now
            return True
        self._misses[address] += 1
        return False
