"""The things that happen in a game. A list of them is the whole game."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from companion.rules.board import Spot
from companion.rules.house import STANDARD, Rules
from companion.rules.move import Move
from companion.rules.position import Position
from companion.rules.teams import NO_TEAMS


@dataclass(frozen=True, slots=True)
class Player:
    """Who sits in a seat."""

    computer: bool = False
    level: int = 1
    """A computer's strength."""
    away: bool = False
    """Sitting out: the seat's turns are skipped, and its marbles stay where they are."""
    real_die: bool = False
    person: int = field(default=0, kw_only=True)
    """The number of whoever plays, or whose name the computer goes by. 0 if they have no name."""
    colour: str = field(default="", compare=False, kw_only=True)
    """What the seat's colour was, for the list of past games."""


Lineup: TypeAlias = tuple[Player | None, ...]


@dataclass(frozen=True, slots=True)
class Started:
    position: Position
    rules: Rules = STANDARD
    teams: int = NO_TEAMS
    roll_off: bool = False
    players: Lineup = ()
    """One entry a seat. Left empty, it seats a person wherever there are marbles."""
    has_notes: bool = field(default=True, compare=False)
    """False if hints may have been given that were not `Noted`."""

    @property
    def lineup(self) -> Lineup:
        return self.players or tuple(Player() if own else None for own in self.position.marbles)


@dataclass(frozen=True, slots=True)
class Rolled:
    face: int
    by_hand: bool = False
    """Thrown with a real die. Entering it can be undone, and it never has to come again."""


@dataclass(frozen=True, slots=True)
class Declared:
    partner: int


@dataclass(frozen=True, slots=True)
class Moved:
    move: Move


@dataclass(frozen=True, slots=True)
class Undone:
    """Back to a person's last move, real roll or correction."""


@dataclass(frozen=True, slots=True)
class Corrected:
    """A marble is put on a spot, outside the rules of moving."""

    seat: int
    origin: Spot
    target: Spot
    swaps: bool = False
    """The target is not free: the marble on it goes to the origin, or from Base to its own."""


@dataclass(frozen=True, slots=True)
class SeatChanged:
    """`Game.benched` keeps whoever was replaced by or for a computer."""

    seat: int
    player: Player


@dataclass(frozen=True, slots=True)
class LastRound:
    """Once everyone has had as many turns, the leader wins.

    It can be called off, and then a game that it ended goes on.
    """

    is_called: bool = True


class Note(StrEnum):
    HINTED = "hinted"
    WARNED = "warned"
    """The board asked "are you sure?"."""
    COMPARED = "compared"
    """The player selected another move, and came back to the one that was selected first."""
    COUNTED = "counted"
    MISCOUNTED = "miscounted"


class Noted(NamedTuple):
    """How the player is getting on with this roll. It is for reviews, and changes no game."""

    note: Note
    move: Move
    """The one that was selected."""


class Helped(NamedTuple):
    """From here on, this seat gets this level of help. Like `Noted`, it is for reviews."""

    seat: int
    level: int


Event: TypeAlias = (
    Started
    | Rolled
    | Declared
    | Moved
    | Undone
    | Corrected
    | SeatChanged
    | LastRound
    | Noted
    | Helped
)
