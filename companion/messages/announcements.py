"""What has just happened. Each is sent once, and `kind` is its name in the API."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import ClassVar, NamedTuple, TypeAlias

from msgspec import Struct, field

from companion.messages.advice import Reason
from companion.messages.awards import Award
from companion.messages.intents import Intent
from companion.messages.labels import Label
from companion.messages.marble_advice import MarbleAdvice
from companion.messages.view import (
    Checking,
    Coaching,
    InLobby,
    InPuzzle,
    Option,
    SeatForecast,
    SentBack,
    View,
)
from companion.rules.board import Hole
from companion.rules.head_start import HeadStart
from companion.rules.house import Feat
from companion.rules.teams import Team


class Refusal(Enum):
    NOT_YOUR_TURN = auto()
    COMPUTERS_TURN = auto()
    ROLL_FIRST = auto()
    COUNT_FIRST = auto()
    WHICH_MARBLE = auto()
    CANNOT_MOVE = auto()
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
    NO_FACE_NOW = auto()
    SOMEONE_MUST_STAY = auto()
    NAME_IS_TAKEN = auto()
    PLAYERS_HAVE_CHANGED = auto()
    SET_UP_HAS_CHANGED = auto()
    PICK_FIRST = auto()
    TRY_ANOTHER = auto()
    NO_PUZZLES = auto()
    CANNOT_TELL_CHANCES = auto()
    ONLY_THE_TABLE = auto()
    TABLE_IS_BUSY = auto()
    NOT_YOUR_MOVE = auto()
    BEING_MOVED = auto()
    ALREADY_SEATED = auto()
    MOVE_IS_CHOSEN = auto()


class Problem(Enum):
    NOT_SAVING = auto()
    SAVING_AGAIN = auto()
    GAMES_MENDED = auto()
    GAMES_LOST = auto()
    CANNOT_RECALL = auto()
    NO_COACH = auto()
    NO_RECAP = auto()
    SLOW_RECAP = auto()
    NO_PUZZLE_FOUND = auto()
    STUCK = auto()
    SENSOR_FAULTY = auto()
    SENSORS_GONE = auto()


class DieRolled(Struct, frozen=True):
    kind: ClassVar[str] = "rolled"
    seat: int
    face: int
    scores: Mapping[int, int] = field(default_factory=dict)
    """In the roll-off, this round's rolls so far."""


class Tied(Struct, frozen=True):
    kind: ClassVar[str] = "tied"
    seat: ClassVar[None] = None


class GoesFirst(Struct, frozen=True):
    kind: ClassVar[str] = "goes_first"
    seat: int


class NoMove(Struct, frozen=True):
    kind: ClassVar[str] = "no_move"
    seat: int
    face: int
    blockers: tuple[Hole, ...]
    needs: tuple[int, ...] | None
    """For a person, the faces that would have given a move."""
    partner: int | None = None
    """Whose marbles a helper rolled for."""


class MarbleMoved(Struct, frozen=True):
    kind: ClassVar[str] = "moved"
    seat: int
    origin: Hole
    path: tuple[Hole, ...]
    mover: int
    """Whose marble it is, which for a helper is the partner."""
    is_shortcut: bool
    """Whether it has come further than its steps would take it along the track."""

    @property
    def target(self) -> Hole:
        return self.path[-1]


class Aggravated(Struct, frozen=True):
    kind: ClassVar[str] = "aggravated"
    seat: int
    victim: int
    origin: Hole
    base: Hole
    is_partner: bool = False


class CameHome(Struct, frozen=True):
    kind: ClassVar[str] = "home"
    seat: int


class Twist(Enum):
    REVENGE = auto()
    NARROW_ESCAPE = auto()
    OUT_AT_LAST = auto()
    NEW_LEADER = auto()
    ONE_TO_GO = auto()


class Noticed(Struct, frozen=True):
    """A move has been a twist in the game's story."""

    kind: ClassVar[str] = "story"
    seat: int
    twist: Twist
    team: Team
    """Who it is about: a whole side, or the one seat."""


class Again(Struct, frozen=True):
    kind: ClassVar[str] = "again"
    seat: int
    tries_left: int | None = None
    """With every marble in Base. None for an extra turn."""


class Rewarded(Struct, frozen=True):
    """The move, and not the roll, has earned another turn."""

    kind: ClassVar[str] = "rewarded"
    seat: int
    feat: Feat


class TwoInARow(Struct, frozen=True):
    """One more of these faces would lose the turn."""

    kind: ClassVar[str] = "two_in_a_row"
    seat: int
    faces: tuple[int, ...]
    risks_a_marble: bool


class ThreeInARow(Struct, frozen=True):
    kind: ClassVar[str] = "three_in_a_row"
    seat: int
    faces: tuple[int, ...]
    sent_back: SentBack | None


class Placed(Struct, frozen=True):
    kind: ClassVar[str] = "placed"
    seat: int
    team: Team
    place: int


class Scored(Struct, frozen=True):
    kind: ClassVar[str] = "scored"
    seat: ClassVar[None] = None
    points: tuple[tuple[Team, int], ...]
    is_centre_taken: bool


class Won(Struct, frozen=True):
    kind: ClassVar[str] = "won"
    seat: int
    team: Team


class Praised(Struct, frozen=True):
    """A child found a good move unaided."""

    kind: ClassVar[str] = "praised"
    seat: int
    times_before: int


class CountedRight(Struct, frozen=True):
    kind: ClassVar[str] = "counted"
    seat: int


class Miscounted(Struct, frozen=True):
    kind: ClassVar[str] = "miscounted"
    seat: int


class TakenBack(Enum):
    MOVE = auto()
    CORRECTION = auto()
    THROW = auto()
    LAST_ROUND = auto()
    NEW_GAME = auto()


class ActUndone(Struct, frozen=True):
    kind: ClassVar[str] = "undone"
    seat: int
    what: TakenBack
    put_back: tuple[Hole, ...] = ()
    is_reseated: bool = False
    is_by_hand: bool = False


class Changed(Struct, frozen=True):
    kind: ClassVar[str] = "changed"
    label: Label
    seat: int | None = None


class Refused(Struct, frozen=True):
    kind: ClassVar[str] = "refused"
    why: Refusal
    seat: int | None
    """Whose turn it is."""
    intent: Intent


class Trouble(Struct, frozen=True):
    kind: ClassVar[str] = "trouble"
    seat: ClassVar[None] = None
    problem: Problem


class PuzzlesLeft(Struct, frozen=True):
    kind: ClassVar[str] = "puzzles_left"
    seat: ClassVar[None] = None
    stars: int


# The rest say that the table has begun to wait for something else.


class Invited(Struct, frozen=True):
    """The lobby has opened, or its cursor has moved."""

    kind: ClassVar[str] = "lobby"
    seat: int | None
    lobby: InLobby


class Suggested(Struct, frozen=True):
    """This seat's child may have outgrown their help."""

    kind: ClassVar[str] = "suggested"
    seat: int


class TeamsDoNotFit(Struct, frozen=True):
    kind: ClassVar[str] = "lobby"
    seat: ClassVar[None] = None
    count: int


class GameLength(Struct, frozen=True):
    kind: ClassVar[str] = "length"
    seat: ClassVar[None] = None
    minutes: int


class AskedWhoGetsAHand(Struct, frozen=True):
    kind: ClassVar[str] = "who_gets_a_hand"
    seat: ClassVar[None] = None
    ticked: tuple[int, ...]


class Proposed(Struct, frozen=True):
    kind: ClassVar[str] = "fair"
    seat: ClassVar[None] = None
    forecasts: tuple[SeatForecast, ...]


class HeadStartsGiven(Struct, frozen=True):
    """A game has begun with these."""

    kind: ClassVar[str] = "head_starts"
    seat: ClassVar[None] = None
    by_seat: Mapping[int, HeadStart]


class TurnBegan(Struct, frozen=True):
    kind: ClassVar[str] = "turn"
    seat: int
    is_last: bool


class Helping(Struct, frozen=True):
    kind: ClassVar[str] = "helping"
    seat: int
    partner: int


class Entering(Struct, frozen=True):
    kind: ClassVar[str] = "entering"
    seat: int
    face: int
    """0 until NEXT has been pressed."""


class RollStands(Struct, frozen=True):
    """Play has come back to a roll that was made earlier."""

    kind: ClassVar[str] = "turn"
    seat: int
    face: int


class Selected(Struct, frozen=True):
    kind: ClassVar[str] = "selected"
    seat: int
    option: Option
    coaching: Coaching


class NeedsAHand(Struct, frozen=True):
    """Neither the computer nor a phone can lift a marble."""

    kind: ClassVar[str] = "computer"
    seat: int
    mover: int
    is_asked: bool = False
    """Someone has pressed HINT or has forgotten it, or it is a phone's marble."""


class Reminded(Struct, frozen=True):
    kind: ClassVar[str] = "reminder"
    seat: int
    face: int | None
    """None before the roll."""


class AskedToCount(Struct, frozen=True):
    kind: ClassVar[str] = "count"
    seat: int
    option: Option
    is_picking: bool
    reason: Reason | None


class Stepped(Struct, frozen=True):
    kind: ClassVar[str] = "stepped"
    seat: int
    steps: int


class Lesson(Enum):
    WELCOME = auto()
    ROLLING = auto()
    COMING_OUT = auto()
    COUNTING = auto()
    COUNTING_WITH_NO_DIE = auto()
    STAR = auto()
    HOPPING = auto()
    AGGRAVATING = auto()
    SIX = auto()
    MIDDLE = auto()
    LEAVING_THE_MIDDLE = auto()
    ONWARD = auto()
    NEARLY_HOME = auto()
    HOME = auto()
    DONE = auto()


class Taught(Struct, frozen=True):
    kind: ClassVar[str] = "lesson"
    seat: int
    lesson: Lesson


class PuzzleChanged(Struct, frozen=True):
    kind: ClassVar[str] = "puzzle"
    seat: int
    moment: InPuzzle


class PuzzleAwaited(Struct, frozen=True):
    kind: ClassVar[str] = "puzzle_awaited"
    seat: int


class GameOver(Struct, frozen=True):
    kind: ClassVar[str] = "over"
    seat: ClassVar[None] = None


class Offered(Struct, frozen=True):
    kind: ClassVar[str] = "menu"
    seat: ClassVar[None] = None
    label: Label


class CheckReached(Struct, frozen=True):
    kind: ClassVar[str] = "check"
    seat: ClassVar[None] = None
    moment: Checking


class MarblesToSet(Struct, frozen=True):
    kind: ClassVar[str] = "set_marbles"
    seat: int


class ReplayBegan(Struct, frozen=True):
    kind: ClassVar[str] = "recap"
    seat: ClassVar[None] = None


class Awarded(Struct, frozen=True):
    kind: ClassVar[str] = "award"
    seat: int
    award: Award


class Revisited(Struct, frozen=True):
    kind: ClassVar[str] = "replay"
    seat: ClassVar[None] = None
    reason: Reason | None
    """Why a turning point's better move is better. None when a page first takes the board."""


class CameBack(Struct, frozen=True):
    kind: ClassVar[str] = "replay_over"
    seat: ClassVar[None] = None


RecapPrompt: TypeAlias = ReplayBegan | Awarded | Revisited | CameBack


class Slept(Struct, frozen=True):
    kind: ClassVar[str] = "asleep"
    seat: ClassVar[None] = None


Outcome: TypeAlias = (
    DieRolled
    | Tied
    | GoesFirst
    | NoMove
    | MarbleMoved
    | Aggravated
    | CameHome
    | Noticed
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
    | ActUndone
    | Changed
    | PuzzlesLeft
    | Refused
    | Trouble
)
"""Something has come of an intent, or has gone wrong."""
Prompt: TypeAlias = (
    Invited
    | Suggested
    | TeamsDoNotFit
    | GameLength
    | AskedWhoGetsAHand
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
    | PuzzleChanged
    | PuzzleAwaited
    | MarbleAdvice
    | GameOver
    | Offered
    | CheckReached
    | MarblesToSet
    | Slept
    | RecapPrompt
)
"""The table has begun to wait for something."""
Announcement: TypeAlias = Outcome | Prompt


class TableUpdate(NamedTuple):
    """All that came of one intent, and the view that it left."""

    view: View
    announcements: tuple[Announcement, ...]
