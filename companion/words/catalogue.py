"""Sentences in one language, with the table's names in them.

Babel finds the English in calls of `say`, `count` and `later`, and `make words` lists it for
translation. Slots are filled after translation, so a name is never read as a template.
"""

import gettext
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path

from companion.board.colours import SEAT_COLOURS
from companion.messages.view import View
from companion.rules.board import FACES
from companion.words.marking import later as later
from companion.words.on_a_screen import INSTEAD

LOCALE = Path(__file__).with_name("locale")
ENGLISH = "en"
# Spanish turns "y" into "e" before it: Inés, Hilda and Yvonne, but neither Hierro nor Yolanda.
_SOUND_OF_I = re.compile("[ií]|h[ií](?![aeo])|y[^aeiouáéíóú]", re.IGNORECASE)


_COLOURS = {
    "red": later("Red"),
    "green": later("Green"),
    "yellow": later("Yellow"),
    "blue": later("Blue"),
    "orange": later("Orange"),
    "purple": later("Purple"),
    "pink": later("Pink"),
    "cyan": later("Cyan"),
    "lime": later("Lime"),
    "magenta": later("Magenta"),
    "teal": later("Teal"),
}


@cache
def load(language: str) -> gettext.NullTranslations:
    """The first call reads a file, so the daemon makes it outside its loop."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    # Babel is imported where it is used, since a board that speaks English hardly needs it.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (LOCALE / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@dataclass(frozen=True)
class Words:
    language: str
    colours: Sequence[str] = SEAT_COLOURS
    names: Sequence[str] = ("",) * 6
    is_before_a_game: bool = False
    is_on_a_screen: bool = False

    @staticmethod
    def of(view: View) -> "Words":
        is_before_a_game = view.position is None
        return Words(view.language, view.colours, view.names, is_before_a_game, view.is_on_a_screen)

    def say(self, english: str, /, **slots: object) -> str:
        return self.template(english).format(**slots)

    def template(self, english: str) -> str:
        if self.is_on_a_screen:
            english = INSTEAD.get(english, english)
        return load(self.language).gettext(english) if english else ""

    def count(self, one: str, many: str, number: int, /, **slots: object) -> str:
        """The form that suits this number, which fills the slot `n`."""
        return self.counted_template(one, many, number).format(n=number, **slots)

    def counted_template(self, one: str, many: str, number: int) -> str:
        if self.is_on_a_screen and one in INSTEAD:
            return self.template(one)
        return load(self.language).ngettext(one, many, number)

    def colour(self, seat: int) -> str:
        return self.say(_COLOURS[self.colours[seat]])

    def name(self, seat: int) -> str:
        return self.names[seat] or self.colour(seat)

    def team(self, seats: Iterable[int]) -> str:
        return self.all_of(map(self.name, seats))

    def all_of(self, names: Iterable[str]) -> str:
        *others, last = names
        if not others:
            return last
        if self.language == "es" and _SOUND_OF_I.match(last):
            return f"{', '.join(others)} e {last}"
        return self.say("{others} and {last}", others=", ".join(others), last=last)

    def any_face(self, faces: Iterable[int]) -> str:
        """As people say it: "a 1 or a 6", "a 1, 2 or 3", "anything but a 6"."""
        first, *rest = faces
        missing = set(FACES) - {first, *rest}
        if not missing:
            return self.say("any number")
        if len(missing) == 1:
            return self.say("anything but a {face}", face=missing.pop())
        said = [self.say("a {face}", face=first), *map(str, rest)]
        if len(said) == 1:
            return said[0]
        last = self.say("a {face}", face=said[-1]) if len(said) == 2 else said[-1]
        return self.say("{others} or {last}", others=", ".join(said[:-1]), last=last)

    def percent(self, share: float) -> str:
        from babel.numbers import format_percent

        return format_percent(share, self.say("#0.0%"), locale=self.language)

    def date_and_time(self, when: datetime) -> str:
        from babel.dates import format_date, format_time

        date = format_date(when, "long", locale=self.language)
        return f"{date}, {format_time(when.time(), 'short', locale=self.language)}"


def stopped(phrase: str) -> str:
    """A label, made a sentence."""
    return phrase if phrase.endswith((".", "!", "?")) else f"{phrase}."


def joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))
