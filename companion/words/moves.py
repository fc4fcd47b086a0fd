"""A move in words, for someone who cannot see it. Holes carry no numbers, so none is named."""

from companion.messages.announcements import MarbleMoved
from companion.messages.view import Option
from companion.rules.board import is_base_hole
from companion.words.catalogue import Words, later

_MARBLES = {
    1: later("The front marble"),
    2: later("The second marble"),
    3: later("The third marble"),
    4: later("The fourth marble"),
    5: later("The fifth marble"),
    6: later("The sixth marble"),
}


def marble(words: Words, option: Option) -> str:
    if is_base_hole(option.origin):
        return words.say("A marble in Base")
    return words.say(_MARBLES[option.rank])


def offered(words: Words, option: Option) -> str:
    """Each of a roll's moves gets a different sentence."""
    if is_base_hole(option.origin):
        return words.say("A marble comes out of Base.")
    which = marble(words, option)
    if option.target == "C":
        return words.say("{marble} goes to the middle.", marble=which)
    if option.shortcut_ends_by is not None:
        return words.say(
            "{marble} takes the shortcut to the star by {colour}'s Base.",
            marble=which,
            colour=words.colour(option.shortcut_ends_by),
        )
    return words.count(
        "{marble} goes {n} step.", "{marble} goes {n} steps.", len(option.path), marble=which
    )


def made(words: Words, move: MarbleMoved) -> str:
    name = words.name(move.seat)
    if is_base_hole(move.origin):
        return words.say("{name} brought a marble out of Base.", name=name)
    if move.target == "C":
        return words.say("{name} moved a marble to the middle.", name=name)
    return words.say("{name} moved a marble.", name=name)
