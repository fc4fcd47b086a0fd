"""Editing one seat. Each fact goes to its owner: the person, the line-up or the game."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, TypeVar

from companion.messages.announcements import Refusal
from companion.messages.intents import SeatEdit
from companion.messages.preferences import Preferences
from companion.players.names import is_slip_for, key_of
from companion.players.people import UNNAMED, People, Person
from companion.players.seats import Role, Seat
from companion.rules import Player
from companion.table.mode import RefusedError

_Owner = TypeVar("_Owner", Person, Seat, Player)


def check_unchanged(
    preferences: Preferences, seat: int, player: Player | None, edit: SeatEdit
) -> None:
    """An edit that was meant for one person must not fall on whoever has taken their place."""
    expected = {key_of(name) for name in (edit.shown_name, edit.name) if name is not None}
    sitting = preferences.person_at(seat, player)
    if edit.shown_name is not None and key_of(sitting.name) not in expected:
        raise RefusedError(Refusal.SET_UP_HAS_CHANGED)


def edited(
    preferences: Preferences,
    seat: int,
    player: Player | None,
    edit: SeatEdit,
    typed: Collection[str] = (),
) -> tuple[Preferences, Player | None]:
    """`player` is the seat's in the game in play. `typed` has the keys of the form's new names."""
    is_counted = _is_counted(preferences.seats[seat], player)
    lined_up = _lined_up(preferences.seats[seat], edit)
    player = player and _playing(player, edit, lined_up.strength)
    is_computer = player.computer if player else lined_up.role is Role.COMPUTER
    people, sitting = preferences.people, preferences.person_at(seat, player)

    person = sitting if edit.person is None else people.at(seat, edit.person)
    if edit.name is not None:
        is_moving = key_of(sitting.name) in typed
        is_new_here = not is_moving and _is_new_here(preferences, seat, sitting, is_counted)
        before = people.at(seat, UNNAMED) if edit.is_newcomer else sitting
        people, person = _named(people, seat, before, edit.name, is_new_here, is_computer)
    if edit.is_child is not None:
        if person.number > preferences.people.last_number:
            person = person.marked(is_child=False)  # A newcomer has only the seat's help so far.
        person = person.marked(edit.is_child)
    people = people.with_person_at(
        seat, _with(person, help=edit.help, counts_alone=edit.counts_alone)
    )

    is_someone_else = person.number != sitting.number
    if is_someone_else:
        is_stand_in = is_computer and lined_up.role is Role.PERSON
        if not is_stand_in:
            lined_up = replace(lined_up, person=person.number)
        if player is not None:
            player = replace(player, person=person.number)
    elif sitting.number != preferences.person_at(seat).number:
        # The next game has another person here, whom this edit did not mean.
        lined_up = replace(lined_up, role=preferences.seats[seat].role)
    if player is not None and not is_computer and (is_someone_else or not is_counted):
        people = people.with_another_game(person.number)
    return replace(preferences.with_seat(seat, lined_up), people=people), player


def _lined_up(seat: Seat, edit: SeatEdit) -> Seat:
    role = edit.role
    if role is Role.AWAY or edit.is_for_this_game:
        role = None
    elif role is None and edit.name and seat.role is Role.NOBODY:
        role = Role.PERSON  # Nobody types a name for a seat that is to stay empty.
    return _with(
        seat, role=role, strength=edit.strength, real_die=edit.real_die, head_start=edit.head_start
    )


def _playing(player: Player, edit: SeatEdit, usual_strength: int) -> Player:
    if edit.role in (Role.AWAY, Role.NOBODY):
        player = replace(player, away=True)
    elif edit.role is Role.PERSON:
        player = replace(player, away=False, computer=False, level=Player().level)
    elif edit.role is Role.COMPUTER:
        level = player.level if player.computer else usual_strength
        player = replace(player, away=False, computer=True, level=level)
    return _with(player, level=edit.strength if player.computer else None, real_die=edit.real_die)


def _is_counted(seat: Seat, player: Player | None) -> bool:
    """Whether the game in play is one of this person's. A computer may only go by their name."""
    return player is not None and (not player.computer or seat.role is Role.PERSON)


def _is_new_here(preferences: Preferences, seat: int, person: Person, is_counted: bool) -> bool:
    """Whether the person at this seat has played nowhere else, and at no other time."""
    others = (preferences.person_at(n) for n in range(len(preferences.seats)) if n != seat)
    games_here = 1 if is_counted else 0
    return person.games <= games_here and person.puzzles is None and person not in others


def _named(
    people: People, seat: int, sitting: Person, name: str, is_new_here: bool, is_computer: bool
) -> tuple[People, Person]:
    """Who is meant by a name that is typed over `sitting`'s."""
    if not name:
        return people, people.at(seat, UNNAMED)
    known = people.named(name)
    is_slip = is_new_here and is_slip_for(sitting.name, name)
    if known == sitting or (known is None and is_slip):
        return people, replace(sitting, name=name)
    if known is None:
        newcomer = Person(people.last_number + 1, name, sitting.help, sitting.counts_alone)
        return people, replace(newcomer, was_named_as_computer=is_computer)
    if is_slip:
        people = people.merging(sitting, known)
    return people, people.at(seat, known.number)


def _with(owner: _Owner, **fields: Any) -> _Owner:
    """None leaves a field as it is."""
    return replace(owner, **{name: value for name, value in fields.items() if value is not None})
