"""How much of each routine line is still worth saying, as a game goes on."""

from collections import Counter
from enum import Enum, auto
from itertools import dropwhile

from companion.messages.advice import WARNINGS, Reason, ReasonKind
from companion.messages.announcements import (
    Again,
    Announcement,
    AskedToCount,
    DieRolled,
    Entering,
    MarbleMoved,
    Miscounted,
    NeedsAHand,
    NoMove,
    RollStands,
    Selected,
    TableUpdate,
    TurnBegan,
)
from companion.messages.view import Choosing, Coaching, View
from companion.players.people import Help

_TIMES_TO_LEARN = 3
_TIMES_TO_EXPLAIN = 2
_FIRST_COUNTS = 4
"""So many of a seat's forced moves are counted aloud, and so many of its choices."""
_CHOICES_TO_A_COUNT = 3
_ROLLS_TO_SETTLE = 8
"""A seat knows the rhythm of the game after this many of its own rolls."""
_CALLS_AFTER_A_LAPSE = 3
_ALWAYS_EXPLAINED = WARNINGS | {
    ReasonKind.WIN,
    ReasonKind.HIT,
    ReasonKind.COSTS_PARTNER,
    ReasonKind.ESCAPE,
    ReasonKind.LEAVE_START,
}


class Detail(Enum):
    FULL = auto()
    BRIEF = auto()
    LATE = auto()
    """For a call to roll: only if nothing happens for a while."""
    NONE = auto()


class Thinning:
    """What one game's players have heard. Each learns for themselves."""

    def __init__(self) -> None:
        self._heard: Counter[object] = Counter()
        self._rolls: Counter[int] = Counter()
        self._calls_owed: Counter[int] = Counter()
        self._counting_alone: set[int] = set()
        self._called: int | None = None
        """The seat that has been told aloud to roll, and has not yet."""
        self._is_roll_counted = True

    def detail(self, update: TableUpdate, announcement: Announcement) -> Detail:
        """Ask once for each announcement, since it is then counted as heard."""
        match announcement:
            case DieRolled(seat, scores=scores):
                self._rolls[seat] += 1
                called, self._called = self._called, None
                needs_a_name = called != seat or scores or update.view.is_computer(seat)
                return Detail.FULL if needs_a_name else Detail.BRIEF
            case TurnBegan() | Again():
                detail = self._call(update, announcement)
                self._called = announcement.seat if detail is Detail.FULL else None
                return detail
            case NoMove():
                return self._no_move(update.view, announcement)
            case Selected(seat, coaching=Coaching(reason=Reason() as reason)):
                if _has(update, DieRolled) and _is_routine(reason):
                    heard = seat, reason.kind, reason.cause.kind
                    return self._brief_once_learned(heard, _TIMES_TO_EXPLAIN)
            case NeedsAHand():
                return self._brief_once_learned(NeedsAHand)  # All learn to help the computer.
            case AskedToCount(seat, is_picking=is_picking):
                self._counting_alone.add(seat)
                return self._brief_once_learned((seat, AskedToCount, is_picking))
            case Entering(face=0):
                return self._brief_once_learned(announcement)
        return Detail.FULL

    def note_late_call(self, view: View, seat: int) -> None:
        """A child who has missed their turn is called at once for the next few."""
        self._called = seat
        if self._is_child(view, seat):
            self._calls_owed[seat] = _CALLS_AFTER_A_LAPSE

    def counts_aloud(self, update: TableUpdate) -> bool:
        """A shortcut always is, and so is any move that a child asks about or miscounts."""
        moment = update.view.moment
        if not isinstance(moment, Choosing):
            return True
        is_asked_again = len(moment.options) == 1 and _has(update, Selected)
        if _has(update, DieRolled):
            self._is_roll_counted = self._is_due_a_count(moment)
        elif is_asked_again or moment.coaching.is_hinted or _has(update, Miscounted, RollStands):
            self._is_roll_counted = True
        return self._is_roll_counted or moment.selected.is_shortcut

    def _is_due_a_count(self, moment: Choosing) -> bool:
        if all(len(option.path) == 1 for option in moment.options):
            return False
        is_choice = len(moment.options) > 1
        kind = moment.player, Choosing, is_choice
        self._heard[kind] += 1
        since_the_first = self._heard[kind] - _FIRST_COUNTS
        return since_the_first <= 0 or (is_choice and since_the_first % _CHOICES_TO_A_COUNT == 0)

    def _call(self, update: TableUpdate, call: TurnBegan | Again) -> Detail:
        """Only the usual passing of the die can go without saying."""
        seat = call.seat
        if isinstance(call, TurnBegan) and call.is_last:
            return Detail.FULL
        if _is_already_rolled(update, call):
            return Detail.NONE
        if isinstance(call, Again) or not self._is_settled(seat):
            return Detail.FULL
        if self._calls_owed[seat]:
            self._calls_owed[seat] -= 1
            return Detail.FULL
        if _has(update, NoMove):  # A child may not notice that this has passed the die on.
            return Detail.FULL if self._is_child(update.view, seat) else Detail.LATE
        return Detail.LATE if _has(update, MarbleMoved) else Detail.FULL

    def _no_move(self, view: View, no_move: NoMove) -> Detail:
        """Its tune says as much, so in the end only a child is told."""
        seat, is_settled = no_move.seat, self._is_settled(no_move.seat)
        if is_settled and not self._is_child(view, seat):
            return Detail.NONE
        advice = seat, no_move.needs, no_move.partner
        return self._brief_once_learned(advice, 1 if is_settled else _TIMES_TO_LEARN)

    def _brief_once_learned(self, instruction: object, times: int = _TIMES_TO_LEARN) -> Detail:
        self._heard[instruction] += 1
        return Detail.BRIEF if self._heard[instruction] > times else Detail.FULL

    def _is_settled(self, seat: int) -> bool:
        return self._rolls[seat] > _ROLLS_TO_SETTLE

    def _is_child(self, view: View, seat: int) -> bool:
        player = view.players[seat]
        if player is None or player.computer:
            return False
        return player.level > Help.LIGHTS or seat in self._counting_alone


def _has(update: TableUpdate, *kinds: type[Announcement]) -> bool:
    return any(isinstance(announcement, kinds) for announcement in update.announcements)


def _is_already_rolled(update: TableUpdate, call: Announcement) -> bool:
    """One brisk press may pass the die on and throw it. The roll is then said with the name."""
    following = dropwhile(lambda each: each is not call, update.announcements)
    return any(isinstance(each, DieRolled) for each in following)


def _is_routine(reason: Reason) -> bool:
    return _ALWAYS_EXPLAINED.isdisjoint((reason.kind, reason.cause.kind))
