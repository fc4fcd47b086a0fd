"""The store after years of play, beside a new one. Its writes are read from /proc.

An evening is one four-player game and the start of another, saved event by event.
"""

import re
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from companion.cli.bench.figures import Figure, random_game
from companion.rules import Board, Event, Position, Started
from companion.store import journal
from companion.store.files import DATABASE, GOOD_COPY
from companion.store.store import Finished, Store

_BOARD = Board.named("cross4")
_FEW_GAMES, _MANY_GAMES = 10, 10_000
_EVENINGS = 7


class _Evening(NamedTuple):
    start_ms: float
    written_mb: float
    stop_ms: float


def store_many_times(folder: Path, board: Board, events: Sequence[Event], times: int) -> None:
    """Repeating a game's rows in one transaction is far quicker than saving it again."""
    with closing(Store(folder, board)) as store:
        store.save([*events, Finished()], {})
        game = store.current()
    assert game is not None
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        journal.commit(db, [game._replace(number=0)] * (times - 1), {})
    (folder / GOOD_COPY).unlink()
    Store(folder, board).close()  # It makes the copy again.


def measure(folder: Path, scale: float) -> Iterator[Figure]:
    """The two boards take turns, so that a change in the machine's pace falls on both."""
    opening = Started(Position.opening(_BOARD, range(4)))
    events = [event for event, _ in random_game(opening, Random(0))]
    count = round(_MANY_GAMES * scale)
    new, old = folder / "new", folder / "old"
    store_many_times(new, _BOARD, events, _FEW_GAMES)
    store_many_times(old, _BOARD, events, count)
    # The second game is left unfinished, which gives a stop work to do.
    played = [*events[: round(len(events) * scale)], *events[:30]]
    evenings: dict[Path, list[_Evening]] = {new: [], old: []}
    for _ in range(max(1, round(_EVENINGS * scale))):
        for directory, found in evenings.items():
            found.append(_evening(directory, played))
    for field, name, unit in (
        ("written_mb", "an evening's writes", "MB"),
        ("stop_ms", "closing the store", "CPU-ms"),
        ("start_ms", "opening the store", "CPU-ms"),
    ):
        few, many = (median(getattr(each, field) for each in evenings[it]) for it in (new, old))
        yield Figure(f"{name} with {_FEW_GAMES} old games", few, unit)
        yield Figure(f"{name} with {count:,} old games", many, unit, "about the same")
    yield Figure("each of the two files", (old / GOOD_COPY).stat().st_size / 1e6, "MB")
    (old / DATABASE).unlink()
    began = time.process_time()
    Store(old, _BOARD).close()
    yield Figure("mending them, once the database is lost", time.process_time() - began, "CPU-s")


def _evening(directory: Path, events: Sequence[Event]) -> _Evening:
    written, began = _bytes_written(), time.process_time()
    store = Store(directory, _BOARD)
    start_seconds = time.process_time() - began
    for event in events:
        store.save([event], {})
    began = time.process_time()
    store.close()
    stop_seconds = time.process_time() - began
    return _Evening(1000 * start_seconds, (_bytes_written() - written) / 1e6, 1000 * stop_seconds)


def _bytes_written() -> int:
    return int(re.findall(r"wchar: ([0-9]+)", Path("/proc/self/io").read_text())[0])
