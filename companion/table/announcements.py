"""What has just happened. Each is sent once, and `kind` is its name in the API."""

from collections.abc import Mapping
from dataclasses import field
from enum import Enum, auto
from typing import ClassVar, NamedTuple, TypeAlias

from companion.coach.advice import Reason
from companion.rules.board import Hole
from companion.rules.head_start import HeadStart
from companion.rules.house import Feat
from companion.rules.teams import Team
from companion.table.intents import Intent
from companion.table.labels import Label
from companion.table.recap.values import RecapCall
from companion.table.view import (
    Checking,
    Coaching,
    InLobby,
    Option,
    Prospect,
    Puzzling,
    SentBack,
    View,
)
from companion.values import value


class Refusal(Enum):
    NOT_YOUR_TURN = auto()
    COMPUTERS_TURN = auto()
    ROLL_FIRST = auto()
    COUNT_FIRST = auto()
    ENTER_THE_FACE = auto()
    NOT_A_MOVE = auto()
    NO_MOVE_NOW = auto()
    NOTHING_TO_UNDO = auto()
    GAME_IS_OVER = auto()
    TOO_FEW_PLAYERS = auto()
    JOIN_FIRST = auto()
    NOT_IN_LOBBY = auto()
    NO_HINT_HERE = auto()
    MENU_HAS_MOVED_ON = auto()
    NOBODY_THROWS = auto()
    SOMEONE_MUST_STAY = auto()
    NAME_IS_TAKEN = auto()
    PLAYERS_HAVE_CHANGED = auto()
    PICK_FIRST = auto()
    TRY_ANOTHER = auto()
    NO_PUZZLES = auto()


class Problem(Enum):
    NOT_SAVING = auto()
    SAVING_AGAIN = auto()
    GAMES_MENDED = auto()
    GAMES_LOST = auto()
    CANNOT_RECALL = auto()
    NO_COACH = auto()
    NO_RECAP = auto()
    STUCK = auto()
    SENSOR_BLIND = auto()
    SENSORS_GONE = auto()


@value
class Rolled:
    kind: ClassVar[str] = "rolled"
    seat: int
    face: int
    scores: Mapping[int, int] = field(default_factory=dict)
    """In the roll-off, this round's rolls so far."""
    can_move: bool = False


@value
class Tied:
    kind: ClassVar[str] = "tied"
    seat: ClassVar[None] = None


@value
class GoesFirst:
    kind: ClassVar[str] = "goes_first"
    seat: int


@value
class NoMove:
    kind: ClassVar[str] = "no_move"
    seat: int
    face: int
    blockers: tuple[Hole, ...]
    needs: tuple[int, ...] | None
    """For a person, the faces that would have given a move."""


@value
class Moved:
    kind: ClassVar[str] = "moved"
    seat: int
    origin: Hole
    target: Hole


@value
class Aggravated:
    kind: ClassVar[str] = "aggravated"
    seat: int
    victim: int
    base: Hole
    is_partner: bool = False


@value
class CameHome:
    kind: ClassVar[str] = "home"
    seat: int


@value
class Again:
    kind: ClassVar[str] = "again"
    seat: int
    tries_left: int | None = None
    """With every marble in Base. None for an extra turn."""


@value
class Rewarded:
    """The move, and not the roll, has earned another turn."""

    kind: ClassVar[str] = "rewarded"
    seat: int
    feat: Feat


@value
class TwoInARow:
    """One more of these faces would lose the turn."""

    kind: ClassVar[str] = "two_in_a_row"
    seat: int
    faces: tuple[int, ...]
    risks_a_marble: bool


@value
class ThreeInARow:
    kind: ClassVar[str] = "three_in_a_row"
    seat: int
    faces: tuple[int, ...]
    sent_back: SentBack | None


@value
class Placed:
    kind: ClassVar[str] = "placed"
    seat: int
    team: Team
    place: int


@value
class Scored:
    kind: ClassVar[str] = "scored"
    seat: ClassVar[None] = None
    points: tuple[tuple[Team, int], ...]
    is_centre_taken: bool


@value
class Won:
    kind: ClassVar[str] = "won"
    seat: int
    team: Team


@value
class Praised:
    """A child found a good move unaided."""

    kind: ClassVar[str] = "praised"
    seat: int
    times_before: int


@value
class CountedRight:
    kind: ClassVar[str] = "counted"
    seat: int


@value
class Miscounted:
    kind: ClassVar[str] = "miscounted"
    seat: int


class TakenBack(Enum):
    MOVE = auto()
    CORRECTION = auto()
    THROW = auto()
    LAST_ROUND = auto()
    NEW_GAME = auto()


@value
class Undone:
    kind: ClassVar[str] = "undone"
    seat: int
    what: TakenBack
    put_back: tuple[Hole, ...] = ()
    is_reseated: bool = False
    is_by_hand: bool = False


@value
class Changed:
    kind: ClassVar[str] = "changed"
    label: Label
    seat: int | None = None


@value
class Refused:
    kind: ClassVar[str] = "refused"
    why: Refusal
    seat: int | None
    """Whose turn it is."""
    intent: Intent


@value
class Trouble:
    kind: ClassVar[str] = "trouble"
    seat: ClassVar[None] = None
    problem: Problem


@value
class PuzzlesLeft:
    kind: ClassVar[str] = "puzzles_left"
    seat: ClassVar[None] = None
    stars: int


# The rest say that the table has begun to wait for something else.


@value
class Invited:
    """The lobby has opened, or its cursor has moved."""

    kind: ClassVar[str] = "lobby"
    seat: int | None
    lobby: InLobby


@value
class Suggested:
    """This seat's child may have outgrown their help."""

    kind: ClassVar[str] = "suggested"
    seat: int


@value
class TeamsDoNotFit:
    kind: ClassVar[str] = "lobby"
    seat: ClassVar[None] = None
    count: int


@value
class Lasting:
    kind: ClassVar[str] = "length"
    seat: ClassVar[None] = None
    minutes: int


@value
class Proposed:
    kind: ClassVar[str] = "fair"
    seat: ClassVar[None] = None
    prospects: tuple[Prospect, ...]


@value
class HeadStartsGiven:
    """A game has begun with these."""

    kind: ClassVar[str] = "head_starts"
    seat: ClassVar[None] = None
    by_seat: Mapping[int, HeadStart]


@value
class TurnBegan:
    kind: ClassVar[str] = "turn"
    seat: int
    is_last: bool


@value
class Helping:
    kind: ClassVar[str] = "helping"
    seat: int
    partner: int


@value
class Entering:
    kind: ClassVar[str] = "entering"
    seat: int
    face: int
    """0 until NEXT has been pressed."""


@value
class RollStands:
    """Play has come back to a roll that was made earlier."""

    kind: ClassVar[str] = "turn"
    seat: int
    face: int


@value
class Selected:
    kind: ClassVar[str] = "selected"
    seat: int
    option: Option
    coaching: Coaching


@value
class NeedsAHand:
    """The computer cannot lift its own marble."""

    kind: ClassVar[str] = "computer"
    seat: int
    mover: int
    is_asked: bool = False
    """Someone has pressed HINT, or has forgotten it."""


@value
class Reminded:
    kind: ClassVar[str] = "reminder"
    seat: int
    face: int | None
    """None before the roll."""


@value
class AskedToCount:
    kind: ClassVar[str] = "count"
    seat: int
    origin: Hole
    is_picking: bool
    reason: Reason | None


@value
class Stepped:
    kind: ClassVar[str] = "stepped"
    seat: int
    steps: int


class Lesson(Enum):
    WELCOME = auto()
    ROLLING = auto()
    COMING_OUT = auto()
    COUNTING = auto()
    STAR = auto()
    HOPPING = auto()
    AGGRAVATING = auto()
    SIX = auto()
    MIDDLE = auto()
    LEAVING_THE_MIDDLE = auto()
    NEARLY_HOME = auto()
    HOME = auto()
    DONE = auto()


@value
class Taught:
    kind: ClassVar[str] = "lesson"
    seat: int
    lesson: Lesson


@value
class Puzzled:
    kind: ClassVar[str] = "puzzle"
    seat: int
    moment: Puzzling


@value
class WrongHole:
    kind: ClassVar[str] = "wrong_hole"
    seat: int
    too_far: int | None
    """Holes past the nearest right one, or short of it if negative. None if it is nowhere near."""


@value
class WhichMove:
    """More than one move leaves these holes full."""

    kind: ClassVar[str] = "which_move"
    seat: int


@value
class OutOfPlace:
    kind: ClassVar[str] = "misplaced"
    seat: ClassVar[None] = None


@value
class GameOver:
    kind: ClassVar[str] = "over"
    seat: ClassVar[None] = None


@value
class Offered:
    kind: ClassVar[str] = "menu"
    seat: ClassVar[None] = None
    label: Label


@value
class CheckReached:
    kind: ClassVar[str] = "check"
    seat: ClassVar[None] = None
    moment: Checking


@value
class MarblesToSet:
    kind: ClassVar[str] = "set_marbles"
    seat: int


@value
class Slept:
    kind: ClassVar[str] = "asleep"
    seat: ClassVar[None] = None


Outcome: TypeAlias = (
    Rolled
    | Tied
    | GoesFirst
    | NoMove
    | Moved
    | Aggravated
    | CameHome
    | Again
    | Rewarded
    | TwoInARow
    | ThreeInARow
    | Praised
    | CountedRight
    | Miscounted
    | Placed
    | Scored
    | Won
    | Undone
    | Changed
    | PuzzlesLeft
    | Refused
    | Trouble
)
Call: TypeAlias = (
    Invited
    | Suggested
    | TeamsDoNotFit
    | Lasting
    | Proposed
    | HeadStartsGiven
    | TurnBegan
    | Helping
    | Entering
    | RollStands
    | Selected
    | NeedsAHand
    | Reminded
    | AskedToCount
    | Stepped
    | Taught
    | Puzzled
    | WrongHole
    | WhichMove
    | OutOfPlace
    | GameOver
    | Offered
    | CheckReached
    | MarblesToSet
    | Slept
    | RecapCall
)
Announcement: TypeAlias = Outcome | Call


class Bulletin(NamedTuple):
    """All that came of one intent, and the view that it left."""

    view: View
    announcements: tuple[Announcement, ...]
