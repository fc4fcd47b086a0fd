"""State directories to damage, and reading them with nothing but SQL."""

import shutil
import sqlite3
from contextlib import closing
from itertools import islice
from random import Random

from companion.cli.bench.figures import random_game
from companion.rules import Board, Phase, Position, Started, apply
from companion.store.history import past_games
from companion.store.store import Finished, Store

CROSS = Board.named("cross4")
DATABASE, COPY, LOG = "games.sqlite3", "last-good.sqlite3", "games.sqlite3-wal"
BOTH = (DATABASE, COPY)
CHOICES = {"teams": 2, "output": {"motion": "calm"}}
SAVED_AT = 1_790_000_000
"""The time of every save that is made in the tests' own process."""


def opened(folder, board=CROSS):
    return closing(Store(folder, board))


def events_of(seed, most=None, position="cross4 B,B,B,B/B,B,B,B/-/- 0"):
    game = random_game(Started(Position.parse(position)), Random(seed))
    return [event for event, _ in islice(game, most)]


def short_win(seed=0):
    return events_of(seed, position="cross4 30/44/-/- 0")


def as_told(events):
    """With what the table adds to a save: whether the game stands won."""
    game, entries = None, []
    for event in events:
        game = apply(game, event)
        entries += [event, Finished(game.turn.phase is Phase.WON)]
    return entries


def save_games(folder, *games):
    with opened(folder) as store:
        store.save([], CHOICES)
        for events in games:
            store.save(as_told(events), {})


def as_if_killed(running, folder):
    """A kill leaves the files just as they are while the board runs."""
    return shutil.copytree(running, folder, dirs_exist_ok=True)


def disk_full(*_):
    raise sqlite3.OperationalError("database or disk is full")


def sql(folder, names, statement, *values):
    for name in names:
        with closing(sqlite3.connect(folder / name)) as db, db:
            found = db.execute(statement, values).fetchall()
    return found


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def flip_a_bit(path, text):
    """In the first letter of this text, wherever the file has it."""
    data = path.read_bytes()
    assert text in data
    path.write_bytes(data.replace(text, bytes([text[0] ^ 2]) + text[1:]))


def files_with(folder, name):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.name for path in paths if name.encode().lower() in path.read_bytes().lower())


def listed(folder):
    """Each game's events, by its number."""
    return {past.number: past.events for past in past_games(folder, 10**6)}
