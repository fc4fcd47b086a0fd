"""Restoring a backup while the board runs."""

from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from companion.messages.preferences import Preferences
from companion.rules import Game

MOST_BACKUP_MEGABYTES = 250
"""About 6,000 games."""
MOST_BACKUP_BYTES = MOST_BACKUP_MEGABYTES * 10**6


class RestoreProblem(Enum):
    NO_BACKUP = auto()
    NOT_WHOLE = auto()
    NEWER_FORMAT = auto()
    TOO_LARGE = auto()
    INTERRUPTED = auto()
    UPLOAD_IS_GONE = auto()
    DISK = auto()


class RestoreError(Exception):
    """Nothing has been changed."""

    def __init__(self, problem: RestoreProblem) -> None:
        self.problem = problem


class Overview(NamedTuple):
    """Of a backup, or of the board's own games."""

    games: int
    names: list[str]
    played: tuple[datetime, datetime] | None
    """From when until when."""
    unfinished: list[str]
    """The boards that would resume a game."""


class RestorePreview(NamedTuple):
    backup: Overview
    board: Overview
    kept_as: str
    """The name of the file that will hold what is on the board now."""


class RestoredState(NamedTuple):
    """The store holds a backup now, and the table is to begin again from this."""

    preferences: Preferences
    game: Game | None
    is_saving: bool
