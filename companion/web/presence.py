"""Which seats are played from a phone, and whether that phone is still there."""

from typing import Literal

GONE_SECONDS = 2.0
"""Longer than a reload takes."""
FORGOTTEN_SECONDS = 3600.0


class Presence:
    def __init__(self) -> None:
        self._seen_at: dict[int, float] = {}

    def note(self, seat: int, now: float) -> None:
        self._seen_at[seat] = now

    def forget(self) -> None:
        self._seen_at.clear()

    def of(self, seat: int, now: float) -> Literal["here", "gone"] | None:
        if seat not in self._seen_at or now > self._seen_at[seat] + FORGOTTEN_SECONDS:
            return None
        return "gone" if now > self._seen_at[seat] + GONE_SECONDS else "here"
