"""The mistakes that a player can make on the page, which are told in the board's language."""

from companion.players.names import LONGEST_NAME
from companion.words.catalogue import Words, later

NO_START_ROLL = later("Tick at least one roll that brings a marble out.")
ALWAYS_AGAIN = later("Leave at least one roll that ends a turn, or nobody else plays.")
LONG_NAME = later("A name has at most {most} letters.")
ODD_NAME = later("A name has an invisible character in it. Type it again.")
NO_NAME = later("Type a name.")


class FormError(ValueError):
    """Its message is one of the sentences above."""

    def __init__(self, english: str, field: str | None = None) -> None:
        super().__init__(english)
        self.field = field
        """Where in the body the mistake is, such as `seats.2.name`."""

    def sentence(self, words: Words) -> str:
        return words.say(str(self), most=LONGEST_NAME)
