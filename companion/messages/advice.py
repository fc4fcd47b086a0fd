"""What the coach finds. These are plain values, which the table may hold."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from companion.rules import Move
from companion.rules.board import Hole


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    WEAK = "weak"
    BLUNDER = "blunder"

    @property
    def is_poor(self) -> bool:
        return self in (Grade.WEAK, Grade.BLUNDER)


def grade(win: float, best: float) -> Grade:
    """With many players every chance is small, so a loss counts by its share too."""
    loss = best - win
    if loss >= 0.05 or loss >= max(0.025, best / 5):
        return Grade.BLUNDER
    if loss >= 0.02 or loss >= max(0.01, best / 12):
        return Grade.WEAK
    return Grade.GOOD if loss > 0 else Grade.BEST


class ReasonKind(Enum):
    """Each kind of reason, the most telling first. `companion.words.reasons` has the sentences."""

    ONLY = auto()
    WIN = auto()
    HIT = auto()
    COSTS_PARTNER = auto()
    HOME = auto()
    ESCAPE = auto()
    LEAVE_START = auto()
    BEST_SHORTCUT = auto()
    CENTRE = auto()
    WAIT_IN_CENTRE = auto()
    STAR = auto()
    START = auto()
    SHORTCUT = auto()
    SHORTCUT_TO_STAR = auto()
    SHORTCUT_NEAR_HOME = auto()
    POINTS = auto()
    SHELTER = auto()
    CLEAR_START = auto()
    MAKE_ROOM = auto()
    MOVE_UP = auto()
    OUT_OF_REACH = auto()
    NEAR_HOME = auto()
    CHASE = auto()
    KEEP_SHORTCUT = auto()
    KEEP_NEAR_SHORTCUT = auto()
    NEAR_SHORTCUT = auto()
    KEEP_AIM = auto()
    SAFER = auto()
    LESS_AT_STAKE = auto()
    LIE_IN_WAIT = auto()
    FRONT = auto()
    GENERIC = auto()

    MISSES_WIN = auto()
    HIT_PARTNER = auto()
    MISSES_HIT = auto()
    LONG_WAY = auto()
    DANGER = auto()
    LEAVES_IN_DANGER = auto()
    MISSES_HOME = auto()
    WASTED_STAR = auto()
    MISSES_SHORTCUT = auto()
    SMALL_SHORTCUT = auto()
    MISSES_CENTRE = auto()
    MISSES_STAR = auto()
    PASSES_SHORTCUT = auto()
    MISSES_START = auto()
    MISSES_POINTS = auto()
    BLOCKS_START = auto()
    ALREADY_HOME = auto()
    MISSES_CHASE = auto()
    MORE_AT_STAKE = auto()
    RISKY = auto()
    RISKY_FOR_OTHERS = auto()
    SLOWER = auto()
    WEAKER = auto()


WARNINGS = frozenset(kind for kind in ReasonKind if kind.value > ReasonKind.GENERIC.value)
"""What a move costs or misses."""


@dataclass(frozen=True)
class Reason:
    kind: ReasonKind
    holes: tuple[Hole, ...]
    """The holes to light. Where another marble matters, its hole is the first."""
    who: int | None = None
    """The other colour in it."""
    why: "Reason | None" = None
    """What makes the move good, where that is not the thing that it can be seen to do."""
    is_close: bool = False
    """Whether this is one of several moves that are about as good as the best."""
    earns_a_turn: bool = False
    """Under `extra_turn_for`: this move does, or for a warning, the one that it misses."""

    @property
    def cause(self) -> "Reason":
        return self.why or self

    @property
    def all_holes(self) -> tuple[Hole, ...]:
        return tuple(dict.fromkeys((*self.holes, *self.cause.holes)))


@dataclass(frozen=True)
class RatedMove:
    move: Move
    win: float
    """The chance of the mover's team."""
    grade: Grade
    reason: Reason


@dataclass(frozen=True)
class Advice:
    moves: tuple[RatedMove, ...]
    """The best first."""

    def of(self, move: Move) -> RatedMove:
        return next(rated for rated in self.moves if rated.move == move)

    def is_blunder(self, move: Move) -> bool:
        return self.of(move).grade is Grade.BLUNDER
