"""A game's summary and clearest mistakes as the cache holds them."""

import json
import zlib
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TypeAlias

import msgspec

from companion import coach
from companion.messages.review import PastMistake, SeatStats, Summary
from companion.rules import Move, Position, Started, Turn
from companion.rules.teams import Team

SUMMARY, MISTAKES, EVALUATIONS = "summary", "mistakes", "evaluations"
"""The parts of a game in the cache."""
Parts: TypeAlias = dict[str, bytes]

_SUMMARY = msgspec.json.Decoder(tuple[Team, bool, tuple[SeatStats, ...]])
_METHOD = 11
"""Raise it with any change to what a review finds or how that is kept, `ReasonKind` included."""


def sealed(stamp: str) -> str:
    """A game's stamp, with that of the way in which it is judged."""
    return f"{stamp} {_METHOD} {_weights()}"


@cache
def _weights() -> int:
    files = sorted(Path(coach.__file__).parent.glob("weights*.npz"))
    return zlib.crc32(b"".join(path.read_bytes() for path in files))


def dump_summary(summary: Summary) -> bytes:
    return msgspec.json.encode((summary.winners, summary.is_finished, summary.players))


def load_summary(kept: bytes, number: int, began: datetime, start: Started) -> Summary:
    winners, is_finished, players = _SUMMARY.decode(kept)
    return Summary(
        number,
        began,
        start.position.board.name,
        start.rules,
        start.teams,
        winners,
        is_finished,
        start.has_notes,
        players,
    )


def dump_mistakes(mistakes: Iterable[PastMistake]) -> bytes:
    kept = [
        [
            each.seat,
            str(each.turn.position),
            each.turn.roll,
            str(each.played),
            str(each.better),
            each.lost,
        ]
        for each in mistakes
    ]
    return json.dumps(kept, separators=(",", ":")).encode()


def load_mistakes(kept: bytes, summary: Summary) -> list[PastMistake]:
    players = {figures.seat: figures.player for figures in summary.players}
    loaded = []
    for seat, text, roll, played, better, lost in json.loads(kept):
        position = Position.parse(text, summary.rules)
        turn = Turn.begin(position, summary.rules, summary.teams).rolled(roll)
        moves = Move.parse(played, position.board), Move.parse(better, position.board)
        loaded.append(PastMistake(summary.number, seat, players[seat], turn, *moves, lost))
    return loaded
