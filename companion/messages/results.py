"""Who won each game and who aggravated whom. None of it needs a review."""

from typing import NamedTuple

EVENING_BREAK_SECONDS = 6 * 60 * 60
"""So long without play ends an evening, whatever the date does."""


class SeatResult(NamedTuple):
    person: int
    has_won: bool
    given: int
    taken: int
    """Both are aggravations."""


class GameResult(NamedTuple):
    number: int
    length: int
    stamp: str
    """Both are of the rows that were counted."""
    sat_down_at: int
    """When it began, or was last taken up after a break, in Unix time."""
    last_played_at: int
    seats: tuple[SeatResult, ...]
    """Those that people played. There are none until somebody has won."""


class Results(NamedTuple):
    this_evening: tuple[GameResult, ...]
    all_time: tuple[GameResult, ...]
    missing: int
    """How many more games are being counted."""
