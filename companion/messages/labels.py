"""What a menu item offers or a change did, as values that `companion.words` can put in words."""

from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from msgspec import Struct

from companion.messages.check_steps import CheckLabel
from companion.players.seats import Occupant, Role
from companion.rules.head_start import HeadStart


class Entry(StrEnum):
    """The menu's entries, in the order that NEXT visits them."""

    NEW_GAME = auto()
    RULES = auto()
    TEAMS = auto()
    SET_MARBLES = auto()
    CORRECT = auto()
    SEATS = auto()
    REAL_DIE = auto()
    TALLY = auto()
    LAST_ROUND = auto()
    OLD_GAME = auto()
    BRIGHTNESS = auto()
    SOUND = auto()
    MOTION = auto()
    COLOURS = auto()
    POWER_OFF = auto()
    RECAP = auto()
    PUZZLES = auto()
    CHECKS = auto()  # Last, so that MENU, UNDO, GO finds it on a board that cannot be read.


class FixedLabel(Enum):
    """Labels with nothing to fill in."""

    GOES_HERE = auto()
    PUT_RIGHT = auto()
    MOVE_BY_HAND = auto()
    HELP_LEVEL = auto()
    STRENGTH = auto()
    PLAY_TO_THE_END = auto()
    END_AFTER_THIS_ROUND = auto()
    NO_EARLIER_GAME = auto()
    EARLIER_GAME_IS_BACK = auto()
    KEEP_PLAYING = auto()
    GO_DARK = auto()
    SWITCH_OFF = auto()
    LANGUAGE = auto()
    WHO_SITS_HERE = auto()
    NO_NAME = auto()
    NOT_YET = auto()
    RENAMED = auto()
    MERGED = auto()
    FORGOTTEN = auto()
    RESTORED = auto()
    LESS_HELP_TAKEN = auto()
    SAME_HELP_KEPT = auto()
    BRISK = auto()
    STEADY = auto()
    LEARN = auto()
    MAKE_IT_FAIR = auto()
    WHO_GETS_A_HAND = auto()
    WORK_IT_OUT = auto()
    AGREE = auto()
    LEAVE_AS_IT_IS = auto()
    NO_HEAD_STARTS = auto()
    SET_HEAD_STARTS = auto()


class NextRules(Struct, frozen=True):
    name: str


class NextTeams(Struct, frozen=True):
    count: int


class NextSeating(Struct, frozen=True):
    """A seat outside the game in play."""

    seat: int
    is_taken: bool


class Setting(Struct, frozen=True):
    """A value for one field of `OutputSettings`."""

    entry: Entry
    value: str | float | None


class Who(Struct, frozen=True):
    seat: int


class SeatRole(Struct, frozen=True):
    seat: int
    role: Role


class Seating(Struct, frozen=True):
    """All about a seat: who plays it, and at what level."""

    seat: int
    player: Occupant | None


class SitsHere(Struct, frozen=True):
    name: str


class TryHelp(Struct, frozen=True):
    level: int


class DieUsed(Struct, frozen=True):
    seat: int | None
    """None for everyone."""
    is_real: bool


class Counts(Struct, frozen=True):
    seat: int
    is_alone: bool


class StartsWith(Struct, frozen=True):
    seat: int
    head_start: HeadStart


class GetsAHand(Struct, frozen=True):
    seat: int
    is_ticked: bool


class MarbleOf(Struct, frozen=True):
    seat: int


class SwapWith(Struct, frozen=True):
    seat: int


class FaceCount(Struct, frozen=True):
    face: int
    count: int
    rolls: int


class SixCount(Struct, frozen=True):
    seat: int
    count: int
    rolls: int


class OldGame(Struct, frozen=True):
    names: tuple[tuple[int, str], ...]
    """Each player's seat and given name."""
    began: datetime
    rules_name: str
    number: int
    """As `aggravation games` lists it. Two games may share all the rest."""


class Solver(Struct, frozen=True):
    """Someone who may do puzzles, and the seat that they do them from."""

    seat: int
    person: int = 0
    """0 for a child with no name."""
    name: str = ""


Label: TypeAlias = (
    Entry
    | FixedLabel
    | NextRules
    | NextTeams
    | NextSeating
    | Setting
    | Who
    | SeatRole
    | Seating
    | SitsHere
    | TryHelp
    | DieUsed
    | Counts
    | StartsWith
    | GetsAHand
    | MarbleOf
    | SwapWith
    | FaceCount
    | SixCount
    | OldGame
    | Solver
    | CheckLabel
)
