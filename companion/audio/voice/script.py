"""All that is to be rendered, worked out from the catalogue.

A join can be heard, so a sentence is rendered whole with each name and face that it can take. It
is cut only at a slot that can hold more than that, and what goes there is rendered by itself.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from companion.audio.voice.phrasing import key_of, sentences
from companion.board.simple_string import USUAL_PIXELS
from companion.messages.intents import Button
from companion.rules import PRESETS
from companion.words import labels
from companion.words.catalogue import Words
from companion.words.extraction import extract

_NEVER_SPOKEN = {
    "card.py",
    "fair_page.py",
    "form.py",
    "game_report.py",
    "games_page.py",
    "growth.py",
    "hints.py",
    "moves.py",
    "page.py",
    "prompts.py",
    "puzzle_page.py",
    "restore_page.py",
    "rulebook.py",
}
_NAME_SLOTS = {"name", "names", "who", "partner", "colour"}
_FACE_SLOTS = {"face", "n"}
_FACES = range(1, 7)
_NUMBERS = range(USUAL_PIXELS + 1)
_SLOT = re.compile(r"\{(\w+)\}")


def script(language: str, names: Sequence[str]) -> dict[str, str]:
    """The text of each clip, by its key. `names` has the seats' colours as well as the family."""
    words = Words(language)
    texts = [text for template in _templates(words) for text in _texts(template, names)]
    found: dict[str, str] = {}
    for text in (*_fillings(words, names), *texts):
        for sentence in sentences(text):
            found.setdefault(key_of(sentence), sentence)
    return found


def colour_names(language: str, colours: Iterable[str]) -> list[str]:
    words = Words(language, list(colours))
    return [words.colour(seat) for seat in range(len(words.colours))]


def _templates(words: Words) -> Iterator[str]:
    for message in extract():
        if all(file in _NEVER_SPOKEN for file, _line in message.locations):
            continue
        if isinstance(message.id, str):
            yield words.template(message.id)
        else:
            one, many = message.id
            yield words.counted_template(one, many, 1).replace("{n}", "1")
            plural = words.counted_template(one, many, 2)
            yield plural
            yield plural.replace("{n}", "{larger}")


def _texts(template: str, names: Sequence[str]) -> Iterator[str]:
    for sentence in sentences(template):
        for run in _runs(sentence):
            slots = list(dict.fromkeys(_SLOT.findall(run)))
            choices = [names if slot in _NAME_SLOTS else list(map(str, _FACES)) for slot in slots]
            for chosen in itertools.product(*choices):
                yield run.format(**dict(zip(slots, chosen, strict=True)))


def _runs(sentence: str) -> Iterator[str]:
    """Stretches of words with at most one name, and no slot but for names and faces."""
    run: list[str] = []
    for word in sentence.split():
        slots = set(_SLOT.findall(word))
        is_open = not slots <= _NAME_SLOTS | _FACE_SLOTS
        if is_open or (_has_name(word) and any(map(_has_name, run))):
            yield " ".join(run)
            run = []
        if not is_open:
            run.append(word)
    yield " ".join(run)


def _has_name(word: str) -> bool:
    return not _NAME_SLOTS.isdisjoint(_SLOT.findall(word))


def _fillings(words: Words, names: Sequence[str]) -> Iterator[str]:
    """What fills the other slots, where it is not a sentence of the catalogue's itself."""
    for each in (*_NUMBERS, *names, *(button.upper() for button in Button)):
        yield f"{each}."
    for name in names:  # The word for "and" can depend on the name that follows it.
        yield words.all_of(["", name]).removesuffix(name)
    for count in _FACES:
        for faces in itertools.combinations(_FACES, count):
            yield f"{words.any_face(faces)}."
    for preset in PRESETS:
        yield labels.rules_title(words, preset)
