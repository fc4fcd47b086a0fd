"""Replaying a game's rows for as long as they make sense."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from companion.rules import Event, Game, apply
from companion.store import codec

NONSENSE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
"""What reading a row that holds anything at all may raise."""


class Row(NamedTuple):
    id: int
    at: int
    kind: str
    data: str


class GameRows(NamedTuple):
    number: int
    """0 for a game that has not reached the disk."""
    rows: tuple[Row, ...]
    is_finished: bool = False
    """Where that is known."""
    is_saved: bool = True

    @property
    def began(self) -> datetime:
        return date_of(self.rows[0])

    @property
    def stamp(self) -> str:
        return stamp(self.rows[0], self.rows[-1])


def stamp(first: Row, last: Row) -> str:
    """It changes when a saved game grows or another takes its number, but not with a name.

    Mending moves a game's ids together, unless other games were played in the middle of it.
    """
    return f"{first.at} {last.at} {last.id - first.id}"


def date_of(row: Row) -> datetime:
    """A ruined date is no reason to lose a game."""
    try:
        return datetime.fromtimestamp(row.at)
    except (*NONSENSE, OSError):
        return datetime.fromtimestamp(0)


class Playback:
    """It holds the rows up to the first that does not replay."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows: list[Row] = []
        self.events: list[Event] = []
        self.game: Game | None = None
        for row in rows:
            if not self.add(row):
                break

    def add(self, row: Row) -> bool:
        """Whether the row could come next."""
        if (row.kind == "start") != (self.game is None):
            return False
        try:
            if self.game is None:
                event: Event = codec.decode_start(row.data)
            else:
                event = codec.decode(row.kind, row.data, self.game.turn.position.board)
            self.game = apply(self.game, event)
        except NONSENSE:
            return False
        self.rows.append(row)
        self.events.append(event)
        return True

    @property
    def board_name(self) -> str | None:
        return None if self.game is None else self.game.turn.position.board.name

    @property
    def began(self) -> datetime:
        return date_of(self.rows[0]) if self.rows else datetime.fromtimestamp(0)
