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
    DieRolled,
    Entering,
    Helping,
    MarbleMoved,
    NeedsAHand,
    NoMove,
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
from companion.words.announcements import sentence, whose_marble
from companion.words.catalogue import Words, joined

_ABOUT_MARBLES = (
    Again,
    Aggravated,
    AskedToCount,
    CameHome,
    DieRolled,
    Helping,
    NeedsAHand,
    NoMove,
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


def spoken(view: View, announcement: Announcement, is_learned: bool) -> str:
    """An instruction that has been heard often enough is learned, and is left out."""
    words = Words.of(view)
    match announcement:
        case DieRolled(seat, face, scores) if not (scores or view.is_computer(seat)):
            return words.say("It's a {face}.", face=face)  # A person knows whose roll it is.
        case DieRolled(seat, face) | RollStands(seat, face):
            return words.say("{name} gets a {face}.", name=words.name(seat), face=face)
        case NoMove(seat, needs=needs, partner=partner) if needs is not None and not is_learned:
            return reasons.needs(words, seat, needs, partner)
        case NoMove():
            return words.say("No move.")
        case TurnBegan(seat) | Again(seat) | CameHome(seat) | Helping(seat) if view.is_computer(
            seat
        ):
            return ""  # Its roll follows at once, with its name.
        case TurnBegan(seat, is_last=False):
            return words.say("{name}, it's your turn.", name=words.name(seat))
        case TwoInARow(seat) if view.is_computer(seat):
            return ""
        case Selected(coaching=coaching):
            return reasons.coaching(words, coaching)
        case AskedToCount(is_picking=is_picking, reason=reason):
            how = encouragement.how_to_count(words, is_picking, view.misplaced is not None)
            why = "" if reason is None else reasons.reason(words, reason)
            return why if is_learned else joined([why, how])
        case NeedsAHand(is_asked=False) if is_learned:
            return whose_marble(words, announcement)
        case Entering(face=0) if is_learned:
            return ""
        case MarbleMoved() | Slept():
            return ""
        case _:
            return sentence(view, announcement)
