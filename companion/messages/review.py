"""What a review finds, as plain values. docs/reference/coach.md defines the measures."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from companion.messages.advice import Grade, RatedMove
from companion.rules import Move, Player, Position, Rules, Turn
from companion.rules.events import Lineup
from companion.rules.teams import Team

Chances: TypeAlias = tuple[float, ...]
"""By seat: its side's chance to take the place that is being played for."""


class Aid(StrEnum):
    """What stood behind a choice."""

    NONE = "none"
    ACCEPTED = "accepted"
    """The board had selected it, and the player did not show that they were choosing."""
    WARNED = "warned"
    """It was changed after "are you sure?"."""
    HINTED = "hinted"
    GUIDED = "guided"
    COMPUTER = "computer"


class Step(NamedTuple):
    """A roll with its move. With no roll, it is a declaration or a change made at the table."""

    seat: int
    mover: int
    """Whose marble moved: a helper moves a partner's."""
    roll: int | None
    move: Move | None
    position: Position
    """Afterwards, as the chances are."""
    chances: Chances
    luck: float = 0.0
    lost: float = 0.0
    grade: Grade | None = None
    """None unless there were moves to choose from."""
    aid: Aid = Aid.NONE
    placed: int = 0
    """How many sides had placed before it. While none has, the chances are those of winning."""
    is_roll_off: bool = False


class Choices(NamedTuple):
    """Rolls that allowed more than one move."""

    made: int = 0
    best: int = 0
    good: int = 0
    """Graded good or best."""
    traps: int = 0
    """Those in which some move was weak or a blunder."""
    avoided: int = 0
    """The traps in which a good move was made."""
    lost: float = 0.0
    kept: float = 0.0
    """The sum of each move's standing, from 0 for its roll's worst to 1 for the best."""
    at_stake: float = 0.0
    """What moves taken at random would have lost, on average."""

    @property
    def skill(self) -> float | None:
        """From 0 to 1. Unlike `lost`, it does not flatter a player with no chance left to lose."""
        return self.kept / self.made if self.made else None

    def plus(self, other: "Choices") -> "Choices":
        return Choices._make(mine + theirs for mine, theirs in zip(self, other, strict=True))


class SeatStats(NamedTuple):
    """One seat's game."""

    seat: int
    player: Player
    """The last person to play the seat, or the computer if none did."""
    help: int = 1
    """The level at which they last played."""
    place: int | None = None
    """1 for a winner."""
    luck: float = 0.0
    lost: float = 0.0
    unaided: Choices = Choices()
    aided: Choices = Choices()
    accepted: Choices = Choices()
    computer: Choices = Choices()
    graded: Choices = Choices()
    """The part of `unaided` that was chosen at help level 3, with the grades showing."""
    counts: int = 0
    """Moves that a child set out to count alone."""
    miscounts: int = 0
    """Those of them that ended in counting together."""
    rolls: int = 0
    """This and the rest leave out the roll-off."""
    sixes: int = 0
    longest_wait: int = 0
    """The most rolls in a row that allowed no move."""
    lowest_chance: float = 0.0
    highest_chance: float = 0.0
    """Both are of winning, while that was open."""

    @property
    def choices(self) -> Choices:
        return self.unaided.plus(self.aided).plus(self.accepted).plus(self.computer)


class Summary(NamedTuple):
    number: int
    """0 for a game that has not been saved."""
    began: datetime
    board: str
    rules: Rules
    teams: int
    winners: Team
    is_finished: bool
    knows_aid: bool
    """False for format 1, in which a hinted move passes for unaided and no counting is known."""
    players: tuple[SeatStats, ...]
    """One for each occupied seat."""


class Mistake(NamedTuple):
    step: int
    """Its index in `Review.steps`."""
    seat: int
    player: Player
    turn: Turn
    """After the roll, and before the move."""
    aid: Aid
    played: RatedMove
    better: RatedMove

    @property
    def lost(self) -> float:
        return self.better.win - self.played.win


class DieVerdict(StrEnum):
    TOO_FEW = "too_few"
    FAIR = "fair"
    UNUSUAL = "unusual"
    """A fair die is this uneven in one game of a thousand."""


class Fairness(NamedTuple):
    by_hand: bool
    """Whether these are the real dice, taken together, or the board's."""
    counts: tuple[int, ...]
    """Of each face, from 1."""
    p_value: float
    """How often a fair die would be at least this uneven."""
    verdict: DieVerdict


class Ledger(NamedTuple):
    """By seat, what took each side from its first chance to its last. The four add up to that."""

    dice: Chances
    """Everyone's rolls."""
    choices: Chances
    """Everyone's choices."""
    changes: Chances
    """Corrections, sitting out, a last round, and beginning to play for the next place."""
    residual: Chances
    """The evaluator's disagreement with itself, on looking one roll further."""


class Review(NamedTuple):
    summary: Summary
    opening: Position
    first_chances: Chances
    steps: tuple[Step, ...]
    """The line of play that stands, without what was undone."""
    mistakes: tuple[Mistake, ...]
    """Every weak move and blunder."""
    turning_points: tuple[Mistake, ...]
    """The three choices that gave away most of a chance to win, in the order played."""
    dice: tuple[Fairness, ...]
    ledger: Ledger

    @property
    def last_chances(self) -> Chances:
        return self.steps[-1].chances if self.steps else self.first_chances


class PastMistake(NamedTuple):
    """A person's unaided weak move or blunder, with everyone playing and nobody placed."""

    number: int
    seat: int
    player: Player
    turn: Turn
    played: Move
    better: Move
    lost: float


class GameListing(NamedTuple):
    number: int
    began: datetime
    board: str
    players: Lineup
    """As they last were."""
    is_finished: bool
    summary: Summary | None
    """None until it has been worked out."""
    is_pending: bool
    """Whether a summary is still to come. One that has failed is not."""


class History(NamedTuple):
    summaries: tuple[Summary, ...]
    """The oldest first."""
    missing: int
    """How many more are being worked out."""


class ReviewProgress(NamedTuple):
    fraction: float
    review: Review | None = None
    position: Position | None = None
    """Until there is a review, where the game ended or has got to."""


class Skill(NamedTuple):
    lost: float
    """The mean chance given away by an unaided choice."""
    choices: int
    at_stake: float
    """What a random move would have given away in the same choices."""


class Bookmark(NamedTuple):
    game: int
    step: int
    """How many of the review's steps have been played."""
    is_turning_point: bool = False
    """Whether to show that last step's better move, in place of what came of it."""


class ReviewError(Exception):
    """The message names the cause and the fix."""


class NoSuchGameError(ReviewError):
    pass
