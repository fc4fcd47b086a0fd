"""Each announcement as it is spoken.

Lines are short, because turns are. But a bare number is easily misheard, so it has a word or two
before it. Some words also run together: "rolled a" as "roll to", and "Red's turn" as "redstone".
"""

from collections.abc import Callable
from dataclasses import replace

from companion.messages.announcements import (
    Again,
    Aggravated,
    Announcement,
    AskedToCount,
    CameHome,
    CountedRight,
    DieRolled,
    Entering,
    Helping,
    MarbleMoved,
    NeedsAHand,
    NoMove,
    Noticed,
    RollStands,
    Selected,
    Slept,
    Taught,
    ThreeInARow,
    TurnBegan,
    TwoInARow,
)
from companion.messages.marble_advice import VictimToBase
from companion.messages.view import View
from companion.words import encouragement, reasons
from companion.words.announcements import sentence, tries_left, whose_marble
from companion.words.catalogue import Words, joined
from companion.words.wordings import Routine, Wordings

_ABOUT_MARBLES = (
    Again,
    Aggravated,
    AskedToCount,
    CameHome,
    DieRolled,
    Helping,
    NeedsAHand,
    NoMove,
    Noticed,
    RollStands,
    Selected,
    Taught,
    ThreeInARow,
    VictimToBase,
)


def with_colours_for(
    view: View, announcement: Announcement, lacks_clips: Callable[[str], bool]
) -> View:
    """A name with no clips would hand its whole sentence to espeak-ng, so in play it is a colour.

    What is about the person, such as whose turn it is or who won, keeps the name.
    """
    if not isinstance(announcement, _ABOUT_MARBLES):
        return view
    return replace(view, names=tuple("" if lacks_clips(name) else name for name in view.names))


def spoken(view: View, announcement: Announcement, is_brief: bool, wordings: Wordings) -> str:
    """A brief line leaves out what its listeners know by now."""
    words = Words.of(view)
    match announcement:
        case DieRolled(face=face) if is_brief:
            return wordings.say(words, Routine.OWN_ROLL, face=face)
        case DieRolled(seat, face):
            return wordings.say(words, Routine.NAMED_ROLL, name=words.name(seat), face=face)
        case RollStands(seat, face):
            return words.say("{name} gets a {face}.", name=words.name(seat), face=face)
        case NoMove(seat, needs=needs, partner=partner) if needs is not None and not is_brief:
            return reasons.needs(words, seat, needs, partner)
        case NoMove():
            return wordings.say(words, Routine.NO_MOVE)
        case TurnBegan(seat) | Again(seat) | Helping(seat) if view.is_computer(seat):
            return ""  # Its roll follows at once, with its name.
        case TurnBegan(seat, is_last=False):
            return wordings.say(words, Routine.TURN, name=words.name(seat))
        case Again(seat, tries):
            again = wordings.say(words, Routine.AGAIN, name=words.name(seat))
            return joined([again, tries_left(words, tries)])
        case Aggravated(victim=victim, is_partner=False):
            return wordings.say(words, Routine.AGGRAVATION, name=words.name(victim))
        case CameHome(seat):
            return wordings.say(words, Routine.HOME, name=words.name(seat))
        case CountedRight():
            return wordings.say(words, Routine.COUNTED)
        case TwoInARow(seat) if view.is_computer(seat):
            return ""
        case Selected(coaching=coaching):
            return "" if is_brief else reasons.coaching(words, coaching)
        case AskedToCount(is_picking=is_picking, reason=reason):
            how = encouragement.how_to_count(words, is_picking, view.misplaced is not None)
            why = "" if reason is None else reasons.reason(words, reason)
            return why if is_brief else joined([why, how])
        case NeedsAHand(is_asked=False) if is_brief:
            return whose_marble(words, announcement)
        case Entering(face=0) if is_brief:
            return ""
        case MarbleMoved() | Slept():
            return ""
        case _:
            return sentence(view, announcement)
