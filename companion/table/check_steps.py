"""What a check of the board shows, asks and finds, as values for the lights and the words."""

from collections.abc import Mapping
from dataclasses import field
from enum import Enum, auto
from typing import TypeAlias

from companion.rules.board import Hole
from companion.table.intents import Button
from companion.values import value


class Check(Enum):
    COLOUR_ORDER = auto()
    LIGHTS = auto()
    BUTTONS = auto()
    BUZZER = auto()
    VOICE = auto()
    SENSORS = auto()


class Reply(Enum):
    YES = auto()
    NO = auto()
    AGAIN = auto()
    DARK = auto()
    RED = auto()
    GREEN = auto()
    BLUE = auto()
    WHITE = auto()
    MIXED = auto()
    NO_RESPONSE = auto()
    READY = auto()
    IT_IS_EMPTY = auto()
    STOP = auto()
    DONE = auto()


class Picture(Enum):
    """What the check of the lights shows, in turn."""

    RED = auto()
    GREEN = auto()
    BLUE = auto()
    MARBLES = auto()
    DIM_MARBLES = auto()
    WALK = auto()


class Fault(Enum):
    NO_LIGHT = auto()
    NO_SUCH_ORDER = auto()
    NO_ROOM_FOR_WHITE = auto()
    WRONG_PRIMARY = auto()
    COLOURS_ALIKE = auto()
    WRONG_CHAIN = auto()
    NO_TONES = auto()
    TONES_ARE_OFF = auto()
    NO_SPEECH = auto()
    SPEECH_IS_OFF = auto()
    NO_SENSORS = auto()
    NO_MARBLE_FELT = auto()
    NOT_KEPT = auto()


class Fitness(Enum):
    """How well a hole's sensor tells a marble from none."""

    GOOD = auto()
    THIN = auto()
    UNTRIED = auto()
    LOOKS_FULL = auto()
    BLIND = auto()


class SurveyPart(Enum):
    CLEAR = auto()
    MEASURE = auto()
    CLEAR_AGAIN = auto()
    FILL = auto()


@value
class Surveying:
    part: SurveyPart
    wanted: tuple[Hole, ...] = ()
    """The holes to empty, or to fill."""
    grades: Mapping[Hole, Fitness] = field(default_factory=dict)


@value
class Doubtful:
    grade: Fitness
    holes: tuple[Hole, ...]


@value
class Sample:
    """One channel of every LED, sent in an order that is being tried."""

    order: str
    channel: str
    number: int
    is_proof: bool = False


@value
class Listening:
    check: Check


@value
class WiredButton:
    button: Button
    seat: int | None
    pin: int


@value
class Unheard:
    wanted: WiredButton
    is_stuck: bool


@value
class Crossed:
    wanted: WiredButton
    heard: WiredButton


Finding: TypeAlias = Fault | Unheard | Crossed | Doubtful


@value
class Verdict:
    check: Check
    findings: tuple[Finding, ...]
    """Empty if all is well."""
    order: str
    """The colour order that is now in force."""


Step: TypeAlias = Sample | Picture | Listening | WiredButton | Surveying | Verdict
CheckLabel: TypeAlias = Check | Reply | Finding
