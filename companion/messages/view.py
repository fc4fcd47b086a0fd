"""What is true now: everything that the lights and the page may know about the table.

Times are seconds on the daemon's clock, and say when something began to show.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from companion.messages.advice import Grade, Reason
from companion.messages.awards import Award
from companion.messages.check_steps import Check, Step
from companion.messages.labels import Entry, Label
from companion.messages.marble_advice import MarbleAdvice
from companion.messages.puzzle import Theme
from companion.messages.review import Bookmark
from companion.players.seats import Occupant
from companion.rules import Board, Phase, Rules
from companion.rules.board import Hole
from companion.rules.head_start import HeadStart
from companion.rules.teams import Team
from companion.rules.threats import Threat

NO_MOVE_SECONDS = 1.0
"""How long a roll stays up when nothing is left to do with it."""

LONGEST_MINUTES = 180
"""Beyond this, a game's length is not told as a number."""

COUNT_DELAY = 0.8
COUNT_STEP = 0.6
"""A child's counting pace, which lights and sound share."""


@dataclass(frozen=True)
class Option:
    """A legal move, in holes."""

    move: str
    origin: Hole
    path: tuple[Hole, ...]
    victim: int | None = None
    victim_is_partner: bool = False
    rank: int = 1
    """Its marble's place among the mover's, from the one that is furthest along."""
    shortcut_ends_by: int | None = None
    """For a hop or a way out of the middle, the seat whose first star it reaches last."""

    @property
    def is_shortcut(self) -> bool:
        return self.target == "C" or self.shortcut_ends_by is not None

    @property
    def target(self) -> Hole:
        return self.path[-1]


@dataclass(frozen=True)
class Throw:
    """The roll on the die."""

    seat: int
    face: int
    at: float
    blockers: tuple[Hole, ...] = ()
    """With no legal move, the marbles that were stuck or in the way."""
    needs: tuple[int, ...] | None = None
    """For a person with no legal move, the faces that would have given one."""
    partner: int | None = None
    """With no legal move, whose marbles a helper rolled for."""

    def is_fresh(self, now: float) -> bool:
        return now < self.at + NO_MOVE_SECONDS


@dataclass(frozen=True)
class SentBack:
    """A marble that three in a row has cost, and that somebody must carry to its Base."""

    seat: int
    origin: Hole
    base: Hole


class ShowKind(StrEnum):
    SHORTCUT = auto()
    HOME = auto()
    AGGRAVATION = auto()
    WIN = auto()


SHOW_SECONDS = {
    ShowKind.SHORTCUT: 1.2,
    ShowKind.HOME: 2.0,
    ShowKind.AGGRAVATION: 2.0,
    ShowKind.WIN: 3.0,
}


@dataclass(frozen=True)
class Show:
    """A light show, for one of the game's big moments."""

    kind: ShowKind
    seats: Team
    """Whose marble it was, or the winners."""
    at: float
    path: tuple[Hole, ...] = ()
    """The move's holes, from the one that it left. A win has none."""
    victim: int | None = None

    @property
    def seconds(self) -> float:
        return SHOW_SECONDS[self.kind]

    def is_playing(self, now: float) -> bool:
        return now < self.at + self.seconds


@dataclass(frozen=True)
class Highlights:
    """What the last thing that happened leaves showing on the board."""

    throw: Throw | None = None
    scores: Mapping[int, int] = field(default_factory=dict)
    """The opening rolls, by seat."""
    just_moved: tuple[Hole, ...] = ()
    put_back: tuple[Hole, ...] = ()
    sent_back: SentBack | None = None
    show: Show | None = None


@dataclass(frozen=True)
class Coaching:
    reason: Reason | None = None
    danger: Threat | None = None
    """The nearest marble that could land on the selected destination."""
    counts: bool = False
    asks: bool = False
    grades: Mapping[str, Grade] = field(default_factory=dict)
    """By move. Empty unless there is a choice, and this seat is to see them."""
    is_hinted: bool = False
    """Whether HINT has been pressed for this roll."""


@dataclass(frozen=True)
class GameElsewhere:
    """An unfinished game that only another of the simulator's boards can resume."""

    number: int
    board: str


@dataclass(frozen=True)
class InLobby:
    phase: ClassVar[str] = "lobby"
    seat: int | None
    """The one last touched, or under the cursor."""
    cursor: Hole | None
    """Only a board with shared buttons has one."""
    teams_wanted: int
    outgrown: int | None = None
    """The seat for which HINT now offers less help."""
    minutes: int | None = None
    """About how long the game would take, once it has two players."""
    elsewhere: tuple[GameElsewhere, ...] = ()


@dataclass(frozen=True)
class Rolling:
    phase: Phase
    """The roll-off, a helper's declaration, or a plain roll."""
    player: int
    partner: int | None
    """Whose marbles a helper rolls for."""
    entering: int | None
    """For a real die: the face picked so far, or 0 before any is."""
    highlights: Highlights
    is_stuck: bool = False
    """No roll would let anyone move."""


@dataclass(frozen=True)
class Counting:
    stepped: tuple[Hole, ...] | None
    """The holes counted so far, or None while the marble is being picked."""
    turnings: tuple[Hole, ...]
    """For a marble with more than one way to go, the stars on the selected one."""


@dataclass(frozen=True)
class Choosing:
    phase: ClassVar[str] = "choose"
    mover: int
    throw: Throw
    options: tuple[Option, ...]
    selected: Option
    selected_at: float
    coaching: Coaching
    highlights: Highlights
    lit: tuple[Option, ...]
    """All the options, or only those of a marble that has been lifted."""
    counting_since: float | None = None
    """When the board began to count the selected move aloud."""
    counting: Counting | None = None
    """For a child who is counting it alone."""
    awaits_hand: bool = False
    """The move was chosen on a phone, and someone at the table is to make it."""
    moves_by_itself: bool = False
    next_roller: int | None = None
    """At a brisk pace, whose GO would confirm this move and roll."""

    @property
    def player(self) -> int:
        return self.throw.seat

    @property
    def grades(self) -> dict[Hole, Grade]:
        """By lit destination. A shared one has the selected move's grade, or else the better."""
        given = self.coaching.grades
        found: dict[Hole, Grade] = {}
        for grade in reversed(Grade):
            found |= {
                option.target: grade for option in self.lit if given.get(option.move) is grade
            }
        if self.selected.target in found:
            found[self.selected.target] = given[self.selected.move]
        return found

    def counted(self, now: float) -> int:
        """How many steps of the selected move have been counted aloud."""
        if self.counting_since is None:
            return 0
        steps = (now - self.counting_since) // COUNT_STEP + 1
        return max(0, min(len(self.selected.path), int(steps)))


@dataclass(frozen=True)
class Over:
    phase: ClassVar[str] = "won"
    winners: Team
    points: tuple[tuple[Team, int], ...]
    """If the game was cut short: the scores of the sides still playing, the highest first."""
    highlights: Highlights
    has_recap: bool = True


@dataclass(frozen=True)
class MenuItem:
    label: Label
    number: int | None = None
    """For the die."""
    marked: tuple[Hole, ...] = ()
    seat: int | None = None
    """Whose colour the marked holes or the tally take; None for white."""
    tally: tuple[int, ...] = ()


@dataclass(frozen=True)
class InMenu:
    phase: ClassVar[str] = "menu"
    key: str
    """Tells this list from the others."""
    entry: Entry
    """The one that is open, or in the first list the one that is bright."""
    items: tuple[MenuItem, ...]
    index: int

    @property
    def item(self) -> MenuItem:
        return self.items[self.index]

    @property
    def entries(self) -> tuple[Entry, ...]:
        """What the first list offers. Empty once an entry is open."""
        return tuple(item.label for item in self.items if isinstance(item.label, Entry))


@dataclass(frozen=True)
class Checking(InMenu):
    """A step in a check of the board. The items are the replies to it."""

    check: Check
    step: Step


@dataclass(frozen=True)
class SeatForecast:
    seat: int
    head_start: HeadStart
    chance_before: float
    chance: float
    """That the seat's side wins, with the proposed head starts."""
    has_record: bool
    gets_a_hand: bool


@dataclass(frozen=True)
class WhoGetsAHand(InMenu):
    """The first step of Make it fair. A seat's item ticks or unticks it."""

    helped: tuple[int, ...]


@dataclass(frozen=True)
class Proposing(InMenu):
    """Head starts that would make the next game fair. The items accept or decline them."""

    forecasts: tuple[SeatForecast, ...]


@dataclass(frozen=True)
class SettingMarbles:
    phase: ClassVar[str] = "set_marbles"
    seat: int | None
    """None when sensors say which marbles are wanted."""


class PuzzleStep(StrEnum):
    ASKED = auto()
    CLUED = auto()
    MISSED = auto()
    SHOWN = auto()
    """The answer is given, and waits to be played."""
    SOLVED = auto()
    """At the first try, unaided."""
    FOUND = auto()
    """After a clue or a miss."""
    FOLLOWED = auto()
    """After it was shown."""

    @property
    def is_over(self) -> bool:
        return self in (PuzzleStep.SOLVED, PuzzleStep.FOUND, PuzzleStep.FOLLOWED)


@dataclass(frozen=True)
class InPuzzle:
    """It holds nothing that tells the answer until the child has earned or asked for that."""

    phase: ClassVar[str] = "puzzle"
    throw: Throw
    step: PuzzleStep
    options: tuple[Option, ...]
    choosing: Choosing | None
    """None until a move is selected."""
    theme: Theme | None
    is_own: bool
    """From one of the solver's own games."""
    number: int
    """In this session, from 1."""
    stars: int
    """Solved in this session."""
    level: int
    is_promoted: bool


@dataclass(frozen=True)
class AwaitingPuzzle:
    """The coach is looking for one."""

    phase: ClassVar[str] = "puzzle"
    seat: int
    stars: int
    level: int


class ReplayFrame(NamedTuple):
    marbles: Mapping[Hole, int]
    trails: Mapping[Hole, int]
    """The holes passed over since the picture before."""


@dataclass(frozen=True)
class Replaying:
    phase: ClassVar[str] = "won"
    pictures: tuple[ReplayFrame, ...]
    seconds_each: float


@dataclass(frozen=True)
class Awarding:
    phase: ClassVar[str] = "won"
    award: Award


@dataclass(frozen=True)
class Revisiting:
    phase: ClassVar[str] = "replay"
    bookmark: Bookmark
    seat: int | None
    face: int | None
    choice: Choosing | None
    """The move that was made, if any. At a turning point the better one is selected beside it."""


RecapMoment: TypeAlias = Replaying | Awarding | Revisiting


@dataclass(frozen=True)
class Asleep:
    phase: ClassVar[str] = "asleep"


Moment: TypeAlias = (
    InLobby
    | Rolling
    | Choosing
    | Over
    | InMenu
    | SettingMarbles
    | Asleep
    | RecapMoment
    | InPuzzle
    | AwaitingPuzzle
)


@dataclass(frozen=True)
class Cue:
    """A brief sign about one seat, or the whole table, timed from the latest press."""

    seat: int | None
    latest: float


@dataclass(frozen=True)
class Misplaced:
    """Where the sensors and the game disagree."""

    missing: Mapping[Hole, int]
    """Empty holes, and the seat whose marble belongs in each."""
    extra: tuple[Hole, ...]
    is_shown: bool
    """Not while a marble is simply on its way."""
    advice: MarbleAdvice | None = None
    shows_a_move: bool = False
    """The marbles lie as a legal move leaves them."""


@dataclass(frozen=True)
class OutputSettings:
    brightness: float | None = None
    """None leaves it to the config."""
    sound: Literal["on", "tones", "off"] = "on"
    motion: Literal["lively", "calm"] = "lively"
    colours: Literal["usual", "distinct"] = "usual"
    volume: float | None = None
    """None leaves it to the config."""
    unmuted: Literal["on", "tones"] = "on"
    """What `sound` was before it was last turned off."""


@dataclass(frozen=True)
class View:
    """The moment, and the lobby or game that it is a moment of."""

    moment: Moment
    since: float
    board: Board
    players: tuple[Occupant | None, ...]
    names: tuple[str, ...]
    """Empty for a seat that goes by its colour."""
    colours: tuple[str, ...]
    language: str
    output: OutputSettings
    rules: Rules
    rules_name: str
    teams: tuple[Team, ...]
    """Empty when everyone plays for themselves."""
    marbles: Mapping[Hole, int]
    position: str | None = None
    places: tuple[Team, ...] = ()
    is_last_round: bool = False
    misplaced: Misplaced | None = None
    """None while there are no sensors to read."""
    is_another_game: bool = False
    """A lesson, a puzzle or an earlier game is shown in place of the table's own."""

    is_on_a_screen: bool = False
    """There are no buttons to name, and no marbles for hands to move."""
    undoer: int | None = None
    """The seat whose own link may press UNDO now."""
    pressed: Cue | None = None
    refused: Cue | None = None
    saving: bool = True
    damaged: bool = False
    """The saved games were found damaged, and play has not gone on since."""

    @property
    def player(self) -> int | None:
        """The seat whose buttons count, or None if everyone's do."""
        return self.moment.player if isinstance(self.moment, Rolling | Choosing) else None

    @property
    def seated(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player is not None]

    def is_computer(self, seat: int) -> bool:
        player = self.players[seat]
        return player is not None and player.computer

    def is_away(self, seat: int) -> bool:
        player = self.players[seat]
        return player is not None and player.away
