"""What the table asks of the world.

A mode awaits a question, as in `advice = await Advise(turn, conditions)`. It gets None if the
store or the coach fails, or has not answered by the deadline.
"""

from collections.abc import Generator, Mapping
from datetime import datetime
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct, field

from companion.messages.advice import Advice
from companion.messages.check_steps import SensorQuality
from companion.messages.review import Skill
from companion.messages.stock_puzzle import StockPuzzle
from companion.messages.tasks import AnyTask
from companion.players.people import People
from companion.rules import Board, Event, Game, Move, Started, Turn
from companion.rules.board import Hole
from companion.rules.conditions import Conditions

_Result = TypeVar("_Result")

STORE_SECONDS = 5.0
ERASING_SECONDS = 60.0
SENSORS_SECONDS = 6.0
COACH_SECONDS = 2.0


class Question(Struct, Generic[_Result], frozen=True):
    deadline: ClassVar[float]

    def __await__(self) -> Generator[Any, _Result | None, _Result | None]:
        return (yield self)


class EarlierGame(NamedTuple):
    number: int
    began: datetime
    start: Started
    game: Game


class Save(Question[bool], frozen=True):
    """Commit these together. The answer is whether all is now on the disk."""

    deadline = STORE_SECONDS
    events: tuple[Event, ...] = ()
    preferences: Mapping[str, object] = field(default_factory=dict)
    """Fields of `Preferences`, by name."""
    take_up: int | None = None
    """The number of an earlier game that is to be the current one, after the events."""
    is_finished: bool | None = None
    """Whether the current game then stands won. None leaves that as it was."""


class RecallUnfinished(Question[list[EarlierGame]], frozen=True):
    deadline = STORE_SECONDS
    most: int
    with_current: bool


class RecallDisplaced(Question[EarlierGame], frozen=True):
    """The game that was on the board when the current one began."""

    deadline = STORE_SECONDS


class RecallSkills(Question[Mapping[int, Skill]], frozen=True):
    """By each person's number, from the games that have been reviewed so far."""

    deadline = STORE_SECONDS
    people: People


class Erase(Question[bool], frozen=True):
    """Take the forgotten out of the board's files. The answer is whether that is done."""

    deadline = ERASING_SECONDS


class Advise(Question[Advice], frozen=True):
    deadline = COACH_SECONDS
    turn: Turn
    conditions: Conditions


class ChooseMove(Question[Move], frozen=True):
    deadline = COACH_SECONDS
    turn: Turn
    conditions: Conditions
    strength: int


class ChoosePartner(Question[int], frozen=True):
    deadline = COACH_SECONDS
    turn: Turn
    conditions: Conditions
    strength: int


class MeasureEmpty(Question[Mapping[Hole, SensorQuality]], frozen=True):
    """Begin a new calibration, with a look at the empty board."""

    deadline = SENSORS_SECONDS


class MeasureMarbles(Question[Mapping[Hole, SensorQuality]], frozen=True):
    """How the new calibration stands."""

    deadline = SENSORS_SECONDS


class KeepCalibration(Question[bool], frozen=True):
    """Put the new calibration to use. The answer is whether it is on the disk too."""

    deadline = STORE_SECONDS
    undetected: tuple[Hole, ...]
    """These should have detected a marble, and are not trusted until they show some light."""


class FetchPuzzles(Question[list[StockPuzzle]], frozen=True):
    deadline = STORE_SECONDS
    board: Board
    preset: str


class Prepare(Struct, frozen=True):
    """A game is about to be played, so the coach may get ready. There is no answer."""

    turn: Turn


class PowerOff(Struct, frozen=True):
    """There is no answer."""


class ResumeSaving(Struct, frozen=True):
    """The table has taken a restored backup up, so what it asks from here on is about that."""


SensorQuestion: TypeAlias = MeasureEmpty | MeasureMarbles | KeepCalibration
Asked: TypeAlias = (
    SensorQuestion
    | Save
    | RecallUnfinished
    | RecallDisplaced
    | RecallSkills
    | Erase
    | Advise
    | ChooseMove
    | ChoosePartner
    | FetchPuzzles
)
Request: TypeAlias = Asked | AnyTask | Prepare | PowerOff | ResumeSaving


class Answer(NamedTuple):
    question: Asked | AnyTask
    result: object
