"""The game's story. It speaks of whoever has done well, and never of who has lost by it."""

from companion.messages.announcements import Noticed, Twist
from companion.words.catalogue import Words, later

_TWISTS = {
    Twist.REVENGE: later("That's revenge for {names}!"),
    Twist.NARROW_ESCAPE: later("That was a narrow escape!"),
    Twist.OUT_AT_LAST: later("{names} is out of Base at last!"),
    Twist.ONE_TO_GO: later("{names}, only one marble to go!"),
}


def sentence(words: Words, noticed: Noticed) -> str:
    names = words.team(noticed.team)
    if noticed.twist is Twist.NEW_LEADER:
        return words.count(
            "{names} takes the lead!", "{names} take the lead!", len(noticed.team), names=names
        )
    if noticed.twist is Twist.ONE_TO_GO and len(noticed.team) == 1:
        return words.say("Only one marble to go!")  # They have just been named for coming Home.
    return words.say(_TWISTS[noticed.twist], names=names)
