"""Old choices as today's. Names and help were kept in seats and games as well as with people."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec

from companion.board.colours import COLOUR_NAMES, SEAT_COLOURS
from companion.players.names import key_of
from companion.players.people import UNNAMED, Help, People, Person
from companion.players.seats import STRENGTHS, Role, Seat
from companion.rules import Board, Player
from companion.rules.board import USUAL_HOMES
from companion.store import choices, codec
from companion.store.journal import GamesRow
from companion.store.old_formats.old_events import OldPlayer
from companion.store.playback import NONSENSE

_BOARDS = ("cross4", "classic6")
_UNCHANGED_CHOICES = ("rules_name", "custom_rules", "teams", "language", "found_order")


class Seating(NamedTuple):
    """A player whom a game's row put in a seat."""

    game: int
    seat: int
    player: OldPlayer


class OldPeople:
    def __init__(
        self, stored: Mapping[str, Any], seatings: Sequence[Seating], current: Sequence[GamesRow]
    ) -> None:
        """Both are in order of play. `current` has each board's latest game."""
        self._stored = stored
        self._in_play = {game.board: game.id for game in current if not game.finished}
        self._people = choices.people_in(stored)
        self._last_listed = self._people.last_number
        self._old_names: dict[str, int] = {}
        """Whom a name meant in rows from before there were numbers."""
        self._unerased: list[str] | None = None
        self._read_old_names()
        self._colours = dict(enumerate(SEAT_COLOURS))
        for _game, seat, player in seatings:
            self._colours[seat] = _colour_of(player) or self._colours.get(seat, "")
        self._seatings = seatings
        played = [game.board for game in reversed(current) if game.board in _BOARDS]
        self._seats = {board: self._read_seats(Board.named(board)) for board in (*played, *_BOARDS)}
        """The board that was played last comes first, and so has the say on anyone's help."""
        self._gather()

    def _read_old_names(self) -> None:
        with suppress(*NONSENSE):
            self._unerased = msgspec.convert(self._stored["people"]["unerased"], list[str])
        with suppress(*NONSENSE):
            for each in self._stored["people"]["everyone"]:
                with suppress(*NONSENSE):
                    self._old_names |= dict.fromkeys(each["old_names"], int(each["number"]))

    def _read_seats(self, board: Board) -> list[tuple[Seat, OldPlayer]]:
        """Each seat with no person yet, and what it said of them. Format 1 had two rows for it."""
        with suppress(*NONSENSE):
            return [_read_seat(each) for each in self._of_each_seat(board, "seats")]
        seats = [(Seat(), OldPlayer())] * board.seats
        with suppress(*NONSENSE):
            seats = [_read_lineup(each) for each in self._of_each_seat(board, "lineup")]
        with suppress(*NONSENSE):
            names = msgspec.convert(self._of_each_seat(board, "names"), list[str])
            seats = [
                (seat, msgspec.structs.replace(player, name=name))
                for (seat, player), name in zip(seats, names, strict=True)
            ]
        return seats

    def _of_each_seat(self, board: Board, name: str) -> list[Any]:
        stored = list(self._stored[f"{board.name}.{name}"])
        if len(stored) != board.seats:
            raise ValueError("the row is for another board")
        return stored

    def _gather(self) -> None:
        """Everyone who is named anywhere becomes a person, with the help that they last had."""
        latest_first = [seating.player for seating in reversed(self._seatings)]
        played = sorted(latest_first, key=lambda player: player.computer)
        for player in played:
            if player.person:
                self._meet(player.name, player)
        for board, seats in self._seats.items():
            playing = self._people_playing(board)
            for seat, (_, expected) in enumerate(seats):
                in_game = playing.get(seat)
                level = in_game.level if in_game and not in_game.colour else expected.level
                self._meet(expected.name, msgspec.structs.replace(expected, level=level))
        for player in played:
            self._meet(_given_name(player), player)

    def _people_playing(self, board: str) -> dict[int, OldPlayer]:
        """By seat, whoever last played there in the game on that board, computers aside."""
        game = self._in_play.get(board)
        seatings = (each for each in self._seatings if each.game == game)
        return {seat: player for _game, seat, player in seatings if not player.computer}

    def _meet(self, name: str, player: OldPlayer) -> None:
        people, number = self._people, player.person
        if not key_of(name) or self._is_forgotten(number, name) or people.get(number):
            return
        namesake = people.named(name)
        if number and namesake:
            self._people = people.merging(Person(number), namesake)
            self._people = replace(self._people, last_number=max(number, people.last_number))
        elif number or self._number_of(0, name) == UNNAMED:
            level = Help.LIGHTS if player.computer else Help(player.level)
            person = Person(number or people.last_number + 1, name, level, player.counts_alone)
            self._people = people.with_person(person)

    def _is_forgotten(self, number: int, name: str) -> bool:
        if number:
            return number <= self._last_listed and self._people.get(number) is None
        return key_of(name) in (self._unerased or ())

    def _number_of(self, number: int, name: str) -> int:
        if self._is_forgotten(number, name):
            return UNNAMED
        people = self._people
        person = people.get(number or self._old_names.get(key_of(name), 0)) or people.named(name)
        return UNNAMED if person is None else person.number

    def todays_player(self, game: int, seat: int, old: OldPlayer) -> Player:
        number = self._number_of(old.person, _given_name(old))
        for board, seats in self._seats.items():
            if not old.colour and self._in_play.get(board) == game and seat < len(seats):
                # With no colour, the game on the board went by the seat's name.
                _, expected = seats[seat]
                number = self._number_of(expected.person, expected.name) or number
        colour = _colour_of(old) or (self._colours.get(seat, "") if old.name else "")
        level = min(old.level, STRENGTHS) if old.computer else 1
        return Player(old.computer, level, old.away, old.real_die, person=number, colour=colour)

    def todays_choices(self) -> dict[str, str]:
        stored = self._stored
        plain = {name: stored[name] for name in _UNCHANGED_CHOICES if name in stored}
        with suppress(*NONSENSE):
            # Four was every marble, and must not hold back a board that has more Home holes.
            if plain["custom_rules"]["marbles"] == USUAL_HOMES:
                plain["custom_rules"] = {**plain["custom_rules"], "marbles": None}
        if "comfort" in stored:
            plain["output"] = stored["comfort"]
        if self._unerased:
            plain[choices.UNERASED] = self._unerased
        rows, people = {}, self._with_their_games()
        for name, value in plain.items():
            with suppress(*NONSENSE):
                rows[name] = codec.to_json(value)
        for board, old_seats in self._seats.items():
            seats = tuple(
                replace(seat, person=self._number_of(player.person, player.name))
                for seat, player in old_seats
            )
            here = replace(people, unnamed=dict(self._unnamed(board, seats)))
            changes: dict[str, object] = {"seats": seats} if set(seats) != {Seat()} else {}
            if here != People():
                changes[choices.PEOPLE] = here
            rows |= choices.rows(Board.named(board), changes)
        return rows

    def _with_their_games(self) -> People:
        sat, as_computer = set(), set()
        for game, seat, old in self._seatings:
            number = self.todays_player(game, seat, old).person
            if old.computer:
                as_computer.add(number)
            else:
                sat.add((number, game))
        games = Counter(number for number, _game in sat)
        everyone = tuple(
            replace(
                person,
                games=games[person.number],
                was_named_as_computer=person.number in as_computer and not games[person.number],
            )
            for person in self._people.everyone
        )
        return replace(self._people, everyone=everyone, is_erasing=self._unerased is not None)

    def _unnamed(self, board: str, seats: Sequence[Seat]) -> Iterator[tuple[int, Person]]:
        """Their help was the seat's, or the game's during one. Their puzzles went by colour."""
        players = {
            number: player
            for number, (_seat, player) in enumerate(self._seats[board])
            if seats[number].person == UNNAMED
        }
        for seat, old in self._people_playing(board).items():
            if self.todays_player(self._in_play[board], seat, old).person == UNNAMED:
                players[seat] = old
        puzzles = self._stored.get("puzzles")
        for seat in range(len(seats)):
            old = players.get(seat, OldPlayer())
            progress = puzzles.get(self._colours[seat]) if isinstance(puzzles, dict) else None
            person = Person(help=Help(old.level), counts_alone=old.counts_alone, puzzles=progress)
            if person != Person():
                yield seat, person


def _colour_of(player: OldPlayer) -> str:
    is_named_by_colour = not player.colour and player.name in map(str.capitalize, COLOUR_NAMES)
    return player.name.lower() if is_named_by_colour else player.colour


def _given_name(player: OldPlayer) -> str:
    return player.name if player.colour or not _colour_of(player) else ""


def _read_seat(stored: Any) -> tuple[Seat, OldPlayer]:
    personal = {key: stored[key] for key in ("name", "counts_alone", "person") if key in stored}
    player = msgspec.convert({**personal, "level": stored.get("help", 1)}, OldPlayer)
    return choices.read_seat(stored), player


def _read_lineup(stored: Any) -> tuple[Seat, OldPlayer]:
    if stored is None:
        return Seat(), OldPlayer()
    old = msgspec.convert(stored, OldPlayer)
    if old.computer:
        return Seat(Role.COMPUTER, UNNAMED, min(old.level, STRENGTHS), old.real_die), OldPlayer()
    return Seat(Role.PERSON, real_die=old.real_die), OldPlayer(level=old.level)
