"""What a player can be given an award for. coach/review/awarding.py says what earns each."""

from enum import Enum, auto
from typing import NamedTuple


class AwardKind(Enum):
    """The most prized first."""

    COMEBACK = auto()
    ALWAYS_BEST = auto()
    COUNTED = auto()
    OFTEN_BEST = auto()
    BEST_ALONE = auto()
    HELPED = auto()
    SO_CLOSE = auto()
    CAUGHT = auto()
    KEPT_GOING = auto()
    FIRST_HOME = auto()
    SHORTCUTS = auto()
    LEAP = auto()
    NEVER_CAUGHT = auto()
    HOME = auto()
    SIXES = auto()
    PATIENT = auto()
    FIRST_OUT = auto()
    WENT_FIRST = auto()
    MOVED = auto()
    ROLLED = auto()
    JOINED = auto()


class Award(NamedTuple):
    seat: int
    kind: AwardKind
    number: int = 0
    out_of: int = 0
