"""Game events as rows of the journal. docs/reference/storage.md describes the format."""

from typing import Any, assert_never

import msgspec

from companion.players.people import Help
from companion.players.seats import levels
from companion.rules import (
    Board,
    Corrected,
    Declared,
    Event,
    Helped,
    LastRound,
    Move,
    Moved,
    Note,
    Noted,
    Player,
    Position,
    Rolled,
    Rules,
    SeatChanged,
    Started,
    Undone,
)


class _Start(msgspec.Struct):
    position: str
    rules: dict[str, Any]
    teams: int
    roll_off: bool
    players: tuple[Player | None, ...]
    has_notes: bool


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def encode(event: Event) -> tuple[str, str]:
    """An event's kind and its data."""
    match event:
        case Started(position, rules, teams, roll_off, players, has_notes):
            options = msgspec.to_builtins(rules)
            start = _Start(str(position), options, teams, roll_off, players, has_notes)
            return "start", to_json(start)
        case Rolled(face, by_hand):
            return "throw" if by_hand else "roll", str(face)
        case Declared(partner):
            return "declare", str(partner)
        case Moved(move):
            return "move", str(move)
        case Undone():
            return "back", ""
        case Corrected(seat, origin, target, swaps):
            return "correction", f"{seat} {Move(origin, target, swaps)}"
        case SeatChanged():
            return "seat", to_json(event)
        case LastRound(is_called):
            return "last_round", to_json(is_called)
        case Noted(note, move):
            return "note", f"{note} {move}"
        case Helped(seat, level):
            return "help", f"{seat} {level:d}"
        case _:
            assert_never(event)


def decode(kind: str, data: str, board: Board) -> Event:
    match kind:
        case "start":
            return decode_start(data)
        case "roll" | "throw":
            return Rolled(int(data), by_hand=kind == "throw")
        case "declare":
            return Declared(int(data))
        case "move":
            return Moved(Move.parse(data, board))
        case "back":
            return Undone()
        case "help":
            seat, level = data.split()
            return Helped(int(seat), Help(int(level)))
        case "correction":
            seat, move = data.split()
            return Corrected(int(seat), *Move.parse(move, board))
        case "seat":
            return decode_seat(data)
        case "last_round":
            return LastRound(msgspec.json.decode(data, type=bool))
        case "note":
            note, move = data.split()
            return Noted(Note(note), Move.parse(move, board))
    raise ValueError(f"unknown kind of event {kind!r}")


def decode_start(data: str) -> Started:
    start = msgspec.json.decode(data, type=_Start)
    for player in filter(None, start.players):
        _check_level(player)
    rules = Rules.from_options(start.rules)
    position = Position.parse(start.position, rules)
    rules = rules.fitted_to(position.board)
    return Started(position, rules, start.teams, start.roll_off, start.players, start.has_notes)


def decode_seat(data: str) -> SeatChanged:
    change = msgspec.json.decode(data, type=SeatChanged)
    _check_level(change.player)
    return change


def _check_level(player: Player) -> None:
    """The rules would take any level, and the lights or the coach would then fail."""
    if player.level not in levels(player.computer):
        raise ValueError(f"there is no level {player.level}")
