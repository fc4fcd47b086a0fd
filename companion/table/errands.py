"""What the table asks for without waiting, since it may take long.

A mode sends one to the outbox and goes on. The table is ticked once it `is_done`, so the mode's
`due` can depend on that.
"""

from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from companion.coach.jobs import Job

if TYPE_CHECKING:
    from companion.review.findings import History, PastMistake, Review  # noqa: F401

_Result = TypeVar("_Result")


class Errand(Generic[_Result]):
    is_done = False
    is_cancelled = False
    result: _Result | None = None
    """It stays None if the errand fails."""

    def finish(self, result: Any) -> None:
        self.is_done, self.result = True, result

    def cancel(self) -> None:
        self.is_cancelled = True


class ReviewGame(Errand["Review"]):
    """The game on the board, as it stands."""


class RecallSummaries(Errand["History"]):
    """Those of the latest games that are known now. The rest are then worked out."""

    def __init__(self, most: int | None = None) -> None:
        self.most = most


class RecallMistakes(Errand[list["PastMistake"]]):
    """Likewise, with the latest game's first."""

    def __init__(self, games: int = 20) -> None:
        self.games = games


class Think(Errand[Any]):
    def __init__(self, job: Job) -> None:
        self.job = job


AnyErrand: TypeAlias = ReviewGame | RecallSummaries | RecallMistakes | Think
