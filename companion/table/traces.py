"""What announcements leave showing on the board, and how long they take to sink in."""

from collections.abc import Iterable
from dataclasses import replace

from companion.rules import Game
from companion.table.announcements import (
    Aggravated,
    Announcement,
    Moved,
    NoMove,
    Rolled,
    ThreeInARow,
    Undone,
)
from companion.table.view import NO_MOVE_SECONDS, SentBack, Throw, Traces

_TO_FETCH_A_MARBLE = 2.0
_SECONDS: dict[type[Announcement], float] = {
    Rolled: NO_MOVE_SECONDS,
    NoMove: NO_MOVE_SECONDS,
    Aggravated: _TO_FETCH_A_MARBLE,
    ThreeInARow: 3 * _TO_FETCH_A_MARBLE,
    Undone: 2 * _TO_FETCH_A_MARBLE,
}


def left_by(told: Iterable[Announcement], game: Game, now: float) -> Traces:
    traces = Traces(scores=dict(zip(game.turn.contenders, game.turn.scores, strict=False)))
    for announcement in told:
        match announcement:
            case Rolled(seat, face, scores):
                traces = Traces(Throw(seat, face, now), scores)
            case NoMove(seat, face, blockers, needs):
                traces = Traces(Throw(seat, face, now, blockers, needs))
            case Moved(target=target):
                traces = Traces(just_moved=(target,))
            case Aggravated(base=base):
                traces = replace(traces, just_moved=(*traces.just_moved, base))
            case ThreeInARow(sent_back=SentBack() as marble):
                traces = replace(traces, just_moved=(marble.base,), sent_back=marble)
            case Undone(put_back=put_back):
                traces = replace(traces, put_back=put_back)
    return traces


def seconds_for(told: Iterable[Announcement]) -> float:
    """How long a computer lets these be seen before it rolls."""
    return max((_SECONDS.get(type(announcement), 0) for announcement in told), default=0)
