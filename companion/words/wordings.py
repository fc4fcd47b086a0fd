"""The lines that are spoken most often, each in several wordings.

Keep each one whole and clear, as `speech.py` explains. The plainest comes first.
"""

from collections import Counter
from enum import Enum

from companion.words.catalogue import Words, later


class Routine(Enum):
    TURN = (
        later("{name}, it's your turn."),
        later("Your turn, {name}."),
        later("{name}, you can roll now."),
        later("Over to you, {name}."),
        later("It's your turn to roll, {name}."),
        later("Now it's your turn, {name}."),
    )
    OWN_ROLL = (
        later("It's a {face}."),
        later("That's a {face}."),
        later("You have a {face}."),
        later("Here's a {face}."),
        later("You get a {face}."),
        later("The die shows a {face}."),
    )
    NAMED_ROLL = (
        later("{name} gets a {face}."),
        later("{name} has a {face}."),
        later("{name} throws a {face}."),
        later("Now {name} gets a {face}."),
        later("For {name}, it's a {face}."),
        later("{name} has thrown a {face}."),
    )
    NO_MOVE = (
        later("No move."),
        later("Nothing can move."),
        later("No move this time."),
        later("No marble can move."),
        later("There is no move."),
        later("The marbles must wait."),
    )
    AGAIN = (
        later("{name}, roll again!"),
        later("Another roll for {name}!"),
        later("{name}, you go again!"),
        later("Roll again, {name}!"),
        later("{name}, have another roll!"),
        later("Roll once more, {name}!"),
    )
    AGGRAVATION = (
        later("{name} goes back to Base."),
        later("Aggravation! {name} returns to Base."),
        later("It's back to Base for {name}."),
        later("Bump! {name}'s marble goes to Base."),
        later("{name} is sent back to Base."),
        later("That sends {name} back to Base."),
    )
    HOME = (
        later("Hooray! {name}'s marble is Home!"),
        later("{name} brings a marble Home!"),
        later("Welcome Home, {name}!"),
        later("{name}'s marble is safe at Home!"),
        later("Yes! {name} gets a marble Home!"),
        later("That's a marble Home for {name}!"),
    )
    COUNTED = (
        later("Well counted!"),
        later("That's the right hole!"),
        later("Good counting!"),
        later("You counted it right!"),
        later("Yes, that's the place!"),
        later("Exactly right!"),
    )


class Wordings:
    """Deals out each line's wordings, so that none comes twice running."""

    def __init__(self) -> None:
        self._said: Counter[Routine] = Counter()

    def say(self, words: Words, routine: Routine, **slots: object) -> str:
        wordings = routine.value
        laps, place = divmod(self._said[routine], len(wordings))
        self._said[routine] += 1
        # Each lap begins one later, or each of six players would always hear the same one.
        return words.say(wordings[(laps + place) % len(wordings)], **slots)
