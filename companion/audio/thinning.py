"""How much of each routine line is still worth saying, as a game goes on."""

from collections import Counter
from enum import Enum, auto
from itertools import dropwhile

from companion.messages.announcements import (
    Again,
    Announcement,
    AskedToCount,
    DieRolled,
    Entering,
    MarbleMoved,
    NeedsAHand,
    NoMove,
    Selected,
    TableUpdate,
    TurnBegan,
)
from companion.messages.view import Choosing, View
from companion.players.people import Help

_TIMES_TO_LEARN = 3
_FORCED_MOVES_COUNTED = 4
_ROLLS_TO_SETTLE = 8
"""A seat knows the rhythm of the game after this many of its own rolls."""


class Detail(Enum):
    FULL = auto()
    BRIEF = auto()
    LATE = auto()
    """Only if nothing happens for a while."""
    NONE = auto()


class Thinning:
    """What one game's players have heard. Each learns for themselves."""

    def __init__(self) -> None:
        self._heard: Counter[object] = Counter()
        self._rolls: Counter[int] = Counter()
        self._forced_moves: Counter[int] = Counter()
        self._counting_alone: set[int] = set()

    def detail(self, update: TableUpdate, announcement: Announcement) -> Detail:
        """Ask once for each announcement, since it is then counted as heard."""
        match announcement:
            case DieRolled(seat, scores=scores):
                self._rolls[seat] += 1
                is_called = not (
                    scores or update.view.is_computer(seat) or _has(update, MarbleMoved)
                )
                return Detail.BRIEF if is_called else Detail.FULL
            case TurnBegan(is_last=False) | Again() if _is_already_rolled(update, announcement):
                return Detail.NONE
            case TurnBegan(seat, is_last=False) if _has(update, MarbleMoved, NoMove):
                return Detail.LATE if self._needs_no_prompting(update.view, seat) else Detail.FULL
            case NoMove():
                return self._no_move(update.view, announcement)
            case Selected(seat, coaching=coaching) if coaching.reason and _is_forced(update):
                return self._brief_once_learned((seat, coaching.reason.kind))
            case NeedsAHand():
                return self._brief_once_learned(NeedsAHand)  # All learn to help the computer.
            case AskedToCount(seat, is_picking=is_picking):
                self._counting_alone.add(seat)
                return self._brief_once_learned((seat, AskedToCount, is_picking))
            case Entering(face=0):
                return self._brief_once_learned(announcement)
        return Detail.FULL

    def counts_aloud(self, update: TableUpdate) -> bool:
        """A choice is always counted, and so is any move that a child asks about or miscounts."""
        moment = update.view.moment
        if isinstance(moment, Choosing) and _is_forced(update) and len(moment.selected.path) > 1:
            self._forced_moves[moment.player] += 1
            return self._forced_moves[moment.player] <= _FORCED_MOVES_COUNTED
        return True

    def _no_move(self, view: View, no_move: NoMove) -> Detail:
        """Its tune says as much, so in the end only a child is told."""
        seat, is_settled = no_move.seat, self._is_settled(no_move.seat)
        if self._needs_no_prompting(view, seat):
            return Detail.NONE
        advice = seat, no_move.needs, no_move.partner
        return self._brief_once_learned(advice, 1 if is_settled else _TIMES_TO_LEARN)

    def _brief_once_learned(self, instruction: object, times: int = _TIMES_TO_LEARN) -> Detail:
        self._heard[instruction] += 1
        return Detail.BRIEF if self._heard[instruction] > times else Detail.FULL

    def _is_settled(self, seat: int) -> bool:
        return self._rolls[seat] > _ROLLS_TO_SETTLE

    def _needs_no_prompting(self, view: View, seat: int) -> bool:
        player = view.players[seat]
        if player is None or not self._is_settled(seat):
            return False
        return player.computer or (player.level == Help.LIGHTS and seat not in self._counting_alone)


def _has(update: TableUpdate, *kinds: type[Announcement]) -> bool:
    return any(isinstance(announcement, kinds) for announcement in update.announcements)


def _is_already_rolled(update: TableUpdate, call: Announcement) -> bool:
    """One brisk press may pass the die on and throw it. The roll is then said with the name."""
    following = dropwhile(lambda each: each is not call, update.announcements)
    return any(isinstance(each, DieRolled) for each in following)


def _is_forced(update: TableUpdate) -> bool:
    """Whether a roll has just been made that allows only one move."""
    moment = update.view.moment
    return isinstance(moment, Choosing) and len(moment.options) == 1 and _has(update, DieRolled)
