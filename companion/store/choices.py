"""The preferences as rows of `choices`. docs/reference/storage.md describes the format.

Every field of `Preferences` is stored under its own name, and checked against its type.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_type_hints

import msgspec

from companion.board.colour_order import FoundOrder
from companion.messages.languages import LANGUAGES
from companion.messages.preferences import OUTPUT_OPTIONS, TEAM_COUNTS, VOLUMES, Preferences
from companion.messages.view import OutputSettings
from companion.players.names import key_of
from companion.players.people import People, Person
from companion.players.seats import Role, Seat
from companion.rules import Board
from companion.rules.head_start import HEAD_STARTS, NO_HEAD_START
from companion.store.codec import to_json
from companion.store.playback import NONSENSE

PEOPLE = "people"
UNERASED = "unerased"
"""The names of the forgotten, until they are out of every file."""

OF_THE_WIRING = ("found_order", "mended_chain", "string_map", "string_map_draft")
"""What the checks have found out about the board's own lights."""

_FROM_THE_CONFIG = ("board", "offered")
_FOR_EACH_BOARD = ("seats", "unnamed", "has_shortcuts")


def row_name(board: Board, field: str) -> str:
    return f"{board.name}.{field}" if field in _FOR_EACH_BOARD else field


def rows(board: Board, changes: Mapping[str, Any]) -> dict[str, str]:
    """The rows for these fields of `Preferences`."""
    plain = msgspec.to_builtins(dict(changes), str_keys=True)
    if PEOPLE in plain:
        plain["unnamed"] = plain[PEOPLE].pop("unnamed")
    return {row_name(board, field): to_json(value) for field, value in plain.items()}


def values_of(rows: Mapping[str, str]) -> dict[str, object]:
    return {name: msgspec.json.decode(text) for name, text in rows.items()}


def restored(configured: Preferences, stored: Mapping[str, object]) -> Preferences:
    """What was stored beats the config. A value that makes no sense is passed over."""
    board = configured.board
    found: dict[str, Any] = {}
    for field, kind in get_type_hints(Preferences).items():
        if field not in _FROM_THE_CONFIG:
            with suppress(*NONSENSE):
                value = stored[row_name(board, field)]
                read = _READERS.get(field)
                found[field] = read(value) if read else msgspec.convert(value, kind)
    chosen = replace(configured, **found)
    with suppress(*NONSENSE):
        unnamed = stored[row_name(board, "unnamed")]
        by_seat = msgspec.convert(unnamed, dict[int, Person], str_keys=True)
        chosen = replace(chosen, people=replace(chosen.people, unnamed=by_seat))
    return replace(chosen, **{field: getattr(configured, field) for field in _unusable(chosen)})


def _unusable(chosen: Preferences) -> Iterator[str]:
    if len(chosen.seats) != chosen.board.seats or any(s.role is Role.AWAY for s in chosen.seats):
        yield "seats"
    if chosen.rules_name not in chosen.rule_sets:
        yield "rules_name"
    if chosen.teams not in TEAM_COUNTS:
        yield "teams"
    if chosen.language not in LANGUAGES:
        yield "language"


def people_in(stored: Mapping[str, object]) -> People:
    with suppress(*NONSENSE):
        return read_people(stored[PEOPLE])
    return People()


def read_people(stored: Any) -> People:
    """One person who makes no sense does not take the others along."""
    people = People(is_erasing=stored.get("is_erasing") is True)
    with suppress(*NONSENSE):
        people = replace(people, last_number=msgspec.convert(stored["last_number"], int))
    for each in stored["everyone"]:
        with suppress(*NONSENSE):
            person = msgspec.convert(each, Person)
            if min((person.number, *person.merged)) >= 1 and key_of(person.name):
                people = people.with_person(person)
    return people


def read_seat(stored: Any) -> Seat:
    """A head start that makes no sense is no reason to lose the seat."""
    seat = msgspec.convert({**stored, "head_start": NO_HEAD_START}, Seat)
    known = (each for each in HEAD_STARTS if [*each] == stored.get("head_start"))
    return replace(seat, head_start=next(known, NO_HEAD_START))


def _read_output(stored: Any) -> OutputSettings:
    options = {entry.value: values for entry, values in OUTPUT_OPTIONS.items()}
    options |= {"volume": VOLUMES, "unmuted": ("on", "tones")}
    usable = {key: value for key, value in stored.items() if value in options.get(key, ())}
    return OutputSettings(**usable)


_READERS: dict[str, Callable[[Any], object]] = {
    PEOPLE: read_people,
    "seats": lambda stored: tuple(map(read_seat, stored)),
    "output": _read_output,
    "found_order": FoundOrder.read,
}
"""For the fields whose type does not say all."""
