"""What a check of the board shows, asks and finds, as values for the lights and the words."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct, field

from companion.board.string_map import Stop
from companion.messages.intents import Button
from companion.rules.board import Hole


class Check(Enum):
    COLOUR_ORDER = auto()
    LIGHTS = auto()
    BUTTONS = auto()
    BUZZER = auto()
    VOICE = auto()
    SENSORS = auto()
    TRIAL = auto()
    TAPING = auto()
    MAPPING = auto()


class CheckReply(Enum):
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
    TAPED = auto()
    SKIP_PIXEL = auto()
    USE_SPARE = auto()
    UNDO_MEND = auto()
    STILL_DARK = auto()
    BEGIN = auto()
    CARRY_ON = auto()
    FORGET_MAP = auto()
    LOOK_AGAIN = auto()
    LEAVE_DARK = auto()
    STOP = auto()
    DONE = auto()


class LightsPicture(Enum):
    """What the check of the lights shows, in turn."""

    RED = auto()
    GREEN = auto()
    BLUE = auto()
    MARBLES = auto()
    DIM_MARBLES = auto()
    WALK = auto()


class TrialPicture(Enum):
    """What the first three pixels of a loose string show, in turn."""

    INPUT_END = auto()
    MARBLES = auto()
    ONE_BRIGHT = auto()


class CheckFault(Enum):
    NO_LIGHT = auto()
    NO_SUCH_ORDER = auto()
    NO_ROOM_FOR_WHITE = auto()
    WRONG_PRIMARY = auto()
    COLOURS_ALIKE = auto()
    WRONG_CHAIN = auto()
    WRONG_END = auto()
    LIGHT_SPREADS = auto()
    BROKEN_STRING = auto()
    WRONG_MAP = auto()
    NO_TONES = auto()
    TONES_ARE_OFF = auto()
    NO_SPEECH = auto()
    SPEECH_IS_OFF = auto()
    NO_SENSORS = auto()
    NO_MARBLE_DETECTED = auto()
    NOT_KEPT = auto()


class SensorQuality(Enum):
    """How well a hole's sensor tells a marble from none."""

    GOOD = auto()
    THIN = auto()
    UNTRIED = auto()
    LOOKS_FULL = auto()
    FAULTY = auto()


class CalibrationPart(Enum):
    CLEAR = auto()
    MEASURE = auto()
    CLEAR_AGAIN = auto()
    FILL = auto()


class CalibratingSensors(Struct, frozen=True):
    part: CalibrationPart
    wanted: tuple[Hole, ...] = ()
    """The holes to empty, or to fill."""
    grades: Mapping[Hole, SensorQuality] = field(default_factory=dict)


class Doubtful(Struct, frozen=True):
    grade: SensorQuality
    holes: tuple[Hole, ...]


class Sample(Struct, frozen=True):
    """One channel of every LED, sent in an order that is being tried."""

    order: str
    channel: str
    number: int
    is_proof: bool = False


class Taping(Struct, frozen=True):
    """A hole that is waiting for its pixel."""

    chain: tuple[Hole, ...]
    hole: Hole
    number_on_map: int
    taped: tuple[Hole, ...]
    is_trying: bool
    """Whether the chain has a change that is not yet kept."""

    @property
    def pixel(self) -> int:
        return self.chain.index(self.hole) + 1


class MappingStage(Enum):
    OPENING = auto()
    UNFINISHED = auto()
    LOST = auto()
    """No pixel was found for a hole."""
    REVIEW = auto()


class MappingNotice(Struct, frozen=True):
    """A step of mapping the string that is not about one hole's light."""

    stage: MappingStage
    chain: tuple[Hole, ...]
    """As far as it is known."""


class MappingQuestion(Struct, frozen=True):
    """Whether a hole is among the lit ones, or whether they make a run that begins there."""

    chain: tuple[Hole, ...]
    stop: Stop
    done: tuple[Hole, ...]
    lit: tuple[Hole, ...]
    is_run: bool
    is_same_hole: bool
    """As in the question before."""
    number: int
    """Of the questions since the check was opened."""
    holes: int
    """How many there are to find in all."""


class Listening(Struct, frozen=True):
    check: Check


class WiredButton(Struct, frozen=True):
    button: Button
    seat: int | None
    pin: int


class Unheard(Struct, frozen=True):
    wanted: WiredButton
    is_stuck: bool


class Crossed(Struct, frozen=True):
    wanted: WiredButton
    heard: WiredButton


Finding: TypeAlias = CheckFault | Unheard | Crossed | Doubtful


class CheckVerdict(Struct, frozen=True):
    check: Check
    findings: tuple[Finding, ...]
    """Empty if all is well."""
    order: str
    """The colour order that is now in force."""


Step: TypeAlias = (
    Sample
    | LightsPicture
    | TrialPicture
    | Taping
    | MappingNotice
    | MappingQuestion
    | Listening
    | WiredButton
    | CalibratingSensors
    | CheckVerdict
)
CheckLabel: TypeAlias = Check | CheckReply | Finding
