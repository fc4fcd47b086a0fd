"""The Set up form: what it shows, and reading what comes back as an `Edit`."""

from dataclasses import asdict
from typing import Annotated, Any, Literal

import msgspec

from companion.config.house_rules import WrittenRules, plain_rules
from companion.messages.intents import Edit, SeatEdit
from companion.messages.languages import LANGUAGE_NAMES, LANGUAGES
from companion.messages.preferences import Preferences
from companion.parsers import preset_name
from companion.players.names import LONGEST_NAME, is_control, tidy
from companion.players.people import Help, Person
from companion.players.seats import Role, Strength, role_of
from companion.rules import PRESETS, Board, Game, Player, Rules
from companion.rules.board import FACES
from companion.rules.errors import unknown
from companion.rules.head_start import HEAD_STARTS, HeadStart
from companion.rules.house import option_ranges
from companion.words import catalogue
from companion.words.catalogue import Words
from companion.words.form import ALWAYS_AGAIN, LONG_NAME, NO_START_ROLL, ODD_NAME, FormError
from companion.words.labels import rules_title

_LENGTHS = {"short": PRESETS["quick"], "full": PRESETS["standard"]}
"""Only their marbles and head start are taken, so a family's other rules stay."""


class _HeadStartBody(msgspec.Struct, forbid_unknown_fields=True):
    home: Annotated[int, msgspec.Meta(ge=0, le=max(HEAD_STARTS).home)] | None = None
    on_start: bool | None = None


class _SeatBody(msgspec.Struct, forbid_unknown_fields=True):
    player: Role | None = None
    name: str | None = None
    help: Help | None = None
    strength: Strength | None = None
    real_die: bool | None = None
    counts_alone: bool | None = None
    is_child: bool | None = None
    head_start: _HeadStartBody | None = None
    shown_name: str | None = None
    in_game: bool | None = None
    """Ignored, so that a seat can be sent back as `describe` gave it."""


class _FormBody(msgspec.Struct, forbid_unknown_fields=True):
    seats: list[_SeatBody | None] | None = None
    teams: Literal[0, 2, 3] | None = None
    language: str | None = None
    pace: Literal["steady", "brisk"] | None = None
    rules: WrittenRules = {}
    shown_rules: dict[str, list[int | str]] = {}


def describe(preferences: Preferences, game: Game | None) -> dict[str, Any]:
    """The seats as they are being played, and the rules and teams for the next game."""
    board, words = preferences.board, Words(preferences.language)
    seats, marbles = range(board.seats), preferences.rules.marbles_on(board)
    lengths = {
        length: {"marbles": rules.marbles_on(board), "head_start": rules.head_start}
        for length, rules in _LENGTHS.items()
    }
    return {
        "seats": [
            _seat_json(preferences, seat, game.players[seat] if game else None) for seat in seats
        ],
        "people": [_person_json(person) for person in preferences.humans],
        "in_game": game is not None,
        "teams": preferences.teams,
        "team_counts": preferences.team_counts,
        "pace": "brisk" if preferences.is_brisk else "steady",
        "preset": preferences.rules_name,
        "rules": rules_json(preferences.rules, board),
        "presets": [
            [name, rules_json(rules, board)] for name, rules in preferences.rule_sets.items()
        ],
        "titles": {name: rules_title(words, name) for name in preferences.rule_sets},
        "length": next((name for name in lengths if lengths[name]["marbles"] == marbles), None),
        "lengths": lengths,
        "ranges": _ranges(preferences),
        "language": preferences.language,
        "languages": LANGUAGE_NAMES,
        "longest_name": LONGEST_NAME,
    }


def _ranges(preferences: Preferences) -> dict[str, tuple[object, ...]]:
    ranges = option_ranges(preferences.board)
    return ranges if preferences.has_shortcuts else ranges | {"stars": ("off",), "centre": ("off",)}


def rules_json(rules: Rules, board: Board) -> dict[str, Any]:
    return {**asdict(rules), "marbles": rules.marbles_on(board)}


def _person_json(person: Person) -> dict[str, Any]:
    return {
        "name": person.name,
        "help": person.help,
        "counts_alone": person.counts_alone,
        "is_child": person.is_child,
    }


def _seat_json(preferences: Preferences, number: int, playing: Player | None) -> dict[str, Any]:
    seat, person = preferences.seats[number], preferences.person_at(number, playing)
    return {
        **_person_json(person),
        "player": role_of(playing or seat.player),
        "strength": playing.level if playing and playing.computer else seat.strength,
        "real_die": (playing or seat).real_die,
        "head_start": seat.head_start._asdict(),
        "in_game": playing is not None,
    }


def parse(body: object, preferences: Preferences) -> Edit:
    """Whatever is left out, at any depth, stays as it is. A bad body raises ValueError."""
    try:
        form = msgspec.convert(body, _FormBody)
    except msgspec.ValidationError as error:
        raise ValueError(f"{error}; send what is to change, as GET /api/setup gives it") from None
    if form.language not in (None, *LANGUAGES):
        raise ValueError(unknown("language", form.language, LANGUAGES))
    if form.seats is not None and len(form.seats) != preferences.board.seats:
        raise ValueError(f"seats must be a list of {preferences.board.seats}")
    seats = {
        number: _seat_edit(number, seat, preferences.seats[number].head_start)
        for number, seat in enumerate(form.seats or ())
        if seat is not None and seat != _SeatBody()
    }
    preset, house_rules = _rules(form.rules, preferences)
    if form.language is not None:
        catalogue.load(form.language)  # Here, so that the loop need not read its file.
    is_brisk = None if form.pace is None else form.pace == "brisk"
    return Edit(seats, form.teams, preset, house_rules, form.language, form.shown_rules, is_brisk)


def _rules(given: WrittenRules, preferences: Preferences) -> tuple[str | None, dict[str, Any]]:
    house_rules = plain_rules(given if isinstance(given, dict) else {"preset": given})
    written = house_rules.pop("preset", None)
    preset = None if written is None else preset_name(written, list(preferences.rule_sets))
    if house_rules.get("start_rolls") == []:
        raise FormError(NO_START_ROLL, "rules.start_rolls")
    if house_rules.get("extra_turn_rolls") == list(FACES):
        raise FormError(ALWAYS_AGAIN, "rules.extra_turn_rolls")
    Rules.from_options(house_rules).marbles_on(preferences.board)
    for rule in ("stars", "centre"):
        if not preferences.has_shortcuts and house_rules.get(rule, "off") != "off":
            raise ValueError(f"this board has no shortcut holes, so {rule} must be off")
    return preset, house_rules


def _seat_edit(number: int, seat: _SeatBody, chosen: HeadStart) -> SeatEdit:
    head_start = None
    if (given := seat.head_start) is not None:
        head_start = HeadStart(
            chosen.home if given.home is None else given.home,
            chosen.on_start if given.on_start is None else given.on_start,
        )
    return SeatEdit(
        seat.player,
        None if seat.name is None else read_name(seat.name, f"seats.{number}.name"),
        seat.help,
        seat.strength,
        seat.real_die,
        seat.counts_alone,
        head_start,
        # A seat that is sent back whole says both, and its help is the more exact.
        is_child=seat.is_child if seat.help is None else None,
        shown_name=seat.shown_name,
    )


def read_name(given: str, field: str = "name") -> str:
    name = tidy(given)
    if len(name) > LONGEST_NAME:
        raise FormError(LONG_NAME, field)
    if any(map(is_control, name)):
        raise FormError(ODD_NAME, field)
    return name
