"""People, who own their names, help and progress. Seats and games hold only their numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

from companion.players.names import key_of

GAMES_RECALLED = 60
"""The board's latest. Older ones are not reviewed for the sake of a record or a suggestion."""

UNNAMED = 0
"""In place of a number, for whoever plays a seat with no name."""


class Help(IntEnum):
    """Each level includes those below it."""

    LIGHTS = 1
    COUNT_ALONG = 2
    CAREFUL = 3
    GUIDE = 4


@dataclass(frozen=True)
class Person:
    number: int = UNNAMED
    """From 1, and never used again."""
    name: str = ""
    help: Help = Help.LIGHTS
    counts_alone: bool = False
    games: int = 0
    """How many they have taken a seat in."""
    was_named_as_computer: bool = False
    merged: tuple[int, ...] = ()
    """The numbers of those who turned out to be this person."""
    asked_at_level: int = 0
    """Their help level when less was last suggested."""
    asked_after: int = 0
    """The number of their latest game then."""
    has_answered: bool = False
    puzzles: Any = None
    """Plain JSON, which only the puzzles understand."""
    former_names: tuple[str, ...] = ()
    """Older files may still have these, so forgetting the person erases them as well."""
    was_marked_as_child: bool = False
    """So that a child who has outgrown all help is not given it again."""

    @property
    def is_child(self) -> bool:
        return self.was_marked_as_child or self.help > Help.LIGHTS or self.counts_alone

    def marked(self, is_child: bool) -> "Person":
        """Someone who is a child already keeps their own help."""
        if not is_child:
            return replace(self, was_marked_as_child=False, help=Help.LIGHTS, counts_alone=False)
        level = self.help if self.is_child else Help.CAREFUL
        return replace(self, was_marked_as_child=True, help=level)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.former_names)

    def giving_up(self, name: str) -> "Person":
        """A former name that is in use again is no longer theirs to erase."""
        others = tuple(each for each in self.former_names if key_of(each) != key_of(name))
        return replace(self, former_names=others)

    def asked(self, after_game: int, has_answered: bool = False) -> "Person":
        """Whether they would like less help than they have."""
        return replace(
            self, asked_at_level=self.help, asked_after=after_game, has_answered=has_answered
        )


@dataclass(frozen=True)
class People:
    everyone: tuple[Person, ...] = ()
    """Those with a name, in its order. They may sit anywhere, on any board."""
    last_number: int = 0
    unnamed: Mapping[int, Person] = field(default_factory=dict)
    """By seat of this board: whoever plays there with no name."""
    is_erasing: bool = False
    """Someone has been forgotten, and may still be in the board's files."""

    def get(self, number: int) -> Person | None:
        """None for the unnamed and the forgotten."""
        for person in self.everyone:
            if number == person.number or number in person.merged:
                return person
        return None

    def at(self, seat: int, number: int) -> Person:
        """The person with this number, or else this seat's unnamed one."""
        return self.get(number) or self.unnamed.get(seat, Person())

    def named(self, name: str) -> Person | None:
        key = key_of(name)
        return next((person for person in self.everyone if key_of(person.name) == key), None)

    def name_of(self, number: int) -> str:
        person = self.get(number)
        return "" if person is None else person.name

    def with_person(self, person: Person) -> "People":
        """With someone who is new, or has changed."""
        before = self.get(person.number) or person
        person = replace(person, former_names=tuple(dict.fromkeys(before.names + person.names)))
        changed = (each.giving_up(person.name) for each in (*self._others(person), person))
        everyone = sorted(changed, key=lambda each: key_of(each.name))
        last_number = max(self.last_number, person.number)
        return replace(self, everyone=tuple(everyone), last_number=last_number)

    def with_person_at(self, seat: int, person: Person) -> "People":
        """The same, for someone who may have no name."""
        if person.number != UNNAMED:
            return self.with_person(person)
        if person == self.at(seat, UNNAMED):
            return self
        return replace(self, unnamed={**self.unnamed, seat: person})

    def with_another_game(self, number: int) -> "People":
        person = self.get(number)
        return self if person is None else self.with_person(replace(person, games=person.games + 1))

    def merging(self, leaving: Person, kept: Person) -> "People":
        """The one who is kept keeps their name and their help, and gains the other's games."""
        both = replace(
            kept,
            games=kept.games + leaving.games,
            merged=(*kept.merged, leaving.number, *leaving.merged),
            puzzles=leaving.puzzles if kept.puzzles is None else kept.puzzles,
            former_names=(*kept.former_names, *leaving.names),
        )
        return replace(self, everyone=self._others(leaving)).with_person(both)

    def forgetting(self, person: Person) -> "People":
        return replace(self, everyone=self._others(person), is_erasing=True)

    def _others(self, person: Person) -> tuple[Person, ...]:
        return tuple(each for each in self.everyone if each.number != person.number)
