"""What announcements leave showing on the board, and how long they take to sink in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.messages.announcements import (
    ActUndone,
    Aggravated,
    Announcement,
    CameHome,
    DieRolled,
    MarbleMoved,
    NoMove,
    Placed,
    ThreeInARow,
    Won,
)
from companion.messages.view import NO_MOVE_SECONDS, Highlights, SentBack, Show, ShowKind, Throw
from companion.rules import Game

_TO_FETCH_A_MARBLE = 2.0
_SECONDS: dict[type[Announcement], float] = {
    DieRolled: NO_MOVE_SECONDS,
    NoMove: NO_MOVE_SECONDS,
    Aggravated: _TO_FETCH_A_MARBLE,
    ThreeInARow: 3 * _TO_FETCH_A_MARBLE,
    ActUndone: 2 * _TO_FETCH_A_MARBLE,
}


def left_by(announced: Sequence[Announcement], game: Game, now: float) -> Highlights:
    highlights = Highlights(scores=dict(zip(game.turn.contenders, game.turn.scores, strict=False)))
    for announcement in announced:
        match announcement:
            case DieRolled(seat, face, scores):
                highlights = Highlights(Throw(seat, face, now), scores)
            case NoMove(seat, face, blockers, needs, partner):
                highlights = Highlights(Throw(seat, face, now, blockers, needs, partner))
            case MarbleMoved(target=target):
                highlights = Highlights(just_moved=(target,))
            case Aggravated(base=base):
                highlights = replace(highlights, just_moved=(*highlights.just_moved, base))
            case ThreeInARow(sent_back=SentBack() as marble):
                highlights = replace(highlights, just_moved=(marble.base,), sent_back=marble)
            case ActUndone(put_back=put_back):
                highlights = replace(highlights, put_back=put_back)
        if (show := _show(announcement, announced, now)) is not None:
            highlights = replace(highlights, show=show)
    return highlights


def _show(announcement: Announcement, announced: Sequence[Announcement], now: float) -> Show | None:
    """A move's announcements come in rising order of importance, so the last show is the one."""
    if isinstance(announcement, Placed | Won):
        return Show(ShowKind.WIN, announcement.team, now)
    move = next((each for each in announced if isinstance(each, MarbleMoved)), None)
    if move is None:
        return None
    seats, path = (move.mover,), (move.origin, *move.path)
    match announcement:
        case MarbleMoved(is_shortcut=True):
            return Show(ShowKind.SHORTCUT, seats, now, path)
        case Aggravated(victim=victim):
            return Show(ShowKind.AGGRAVATION, seats, now, path, victim)
        case CameHome():
            return Show(ShowKind.HOME, seats, now, path)
    return None


def seconds_for(announced: Iterable[Announcement]) -> float:
    """How long a computer lets these be seen before it rolls."""
    return max((_SECONDS.get(type(announcement), 0) for announcement in announced), default=0)
