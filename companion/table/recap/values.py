"""The intents, moments and announcements of looking back."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeAlias

from companion.coach.advice import Reason
from companion.review.awards import Award
from companion.rules.board import Hole
from companion.values import value

if TYPE_CHECKING:
    from companion.review.findings import Review
    from companion.table.view import Choosing


class Bookmark(NamedTuple):
    game: int
    step: int
    """How many of the review's steps have been played."""
    is_turning_point: bool = False
    """Whether to show that last step's better move, in place of what came of it."""


@value
class Revisit:
    """Show a moment of a game on the board."""

    review: "Review"
    bookmark: Bookmark


@value
class EndRevisit:
    bookmark: Bookmark
    """What the page last asked for. If another page has asked since, that one's stays."""


class Picture(NamedTuple):
    marbles: Mapping[Hole, int]
    trails: Mapping[Hole, int]
    """The holes passed over since the picture before."""


@value
class Replaying:
    phase: ClassVar[str] = "won"
    pictures: tuple[Picture, ...]
    seconds_each: float


@value
class Awarding:
    phase: ClassVar[str] = "won"
    award: Award


@value
class Revisiting:
    phase: ClassVar[str] = "replay"
    bookmark: Bookmark
    seat: int | None
    face: int | None
    choice: "Choosing | None"
    """The move that was made, if any. At a turning point the better one is selected beside it."""


@value
class ReplayBegan:
    kind: ClassVar[str] = "recap"
    seat: ClassVar[None] = None


@value
class Awarded:
    kind: ClassVar[str] = "award"
    seat: int
    award: Award


@value
class Revisited:
    kind: ClassVar[str] = "replay"
    seat: ClassVar[None] = None
    reason: Reason | None
    """Why a turning point's better move is better. None when a page first takes the board."""


@value
class CameBack:
    kind: ClassVar[str] = "replay_over"
    seat: ClassVar[None] = None


RecapMoment: TypeAlias = Replaying | Awarding | Revisiting
RecapCall: TypeAlias = ReplayBegan | Awarded | Revisited | CameBack
