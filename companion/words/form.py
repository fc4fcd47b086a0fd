"""What is wrong with a Set up form, in plain words."""

from companion.table.form import Slip
from companion.table.names import LONGEST_NAME
from companion.words.catalogue import Words, later

_SLIPS = {
    Slip.NO_START_ROLL: later("Tick at least one roll that brings a marble out."),
    Slip.ALWAYS_AGAIN: later("Leave at least one roll that ends a turn, or nobody else plays."),
    Slip.LONG_NAME: later("A name has at most {most} letters."),
    Slip.ODD_NAME: later("A name has an invisible character in it. Type it again."),
    Slip.NO_NAME: later("Type a name."),
}


def slip(words: Words, made: Slip) -> str:
    return words.say(_SLIPS[made], most=LONGEST_NAME)
