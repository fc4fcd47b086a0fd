"""The mistakes that a player can make on the page, which are told in the board's language."""

from companion.players.names import LONGEST_NAME
from companion.words.catalogue import Words, later

NO_START_ROLL = later("Tick at least one roll that brings a marble out.")
ALWAYS_AGAIN = later("Leave at least one roll that ends a turn, or nobody else plays.")
LONG_NAME = later("A name has at most {most} letters.")
ODD_NAME = later("A name has an invisible character in it. Type it again.")
NO_NAME = later("Type a name.")
IMPOSSIBLE_COUNT = {
    "seats": later("A board can have from {least} to {most} colours."),
    "arm": later(
        "There can be from {least} to {most} holes from one Start to the next. "
        "Count them as in the picture."
    ),
    "homes": later("A Home can have from {least} to {most} holes."),
    "gate_steps": later("Start can be from {least} to {most} holes after the turn into Home."),
    "star_steps": later("On this board, the star can be from {least} to {most} holes after Start."),
}
"""By the part of a board's shape."""


class FormError(ValueError):
    """Its message is one of the sentences above."""

    def __init__(self, english: str, field: str | None = None, **slots: int) -> None:
        super().__init__(english)
        self._slots = {"most": LONGEST_NAME} | slots
        self.field = field
        """Where in the body the mistake is, such as `seats.2.name`."""

    def sentence(self, words: Words) -> str:
        return words.say(str(self), **self._slots)
