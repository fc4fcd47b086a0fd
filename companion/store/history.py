"""Reading past games, which is safe while the daemon is running."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion.rules import Event
from companion.store import files, good_copy
from companion.store.database import (
    DamagedError,
    StoreError,
    open_to_read,
    read_choices,
    read_game,
    spotting_damage,
)
from companion.store.playback import GameRows, Playback
from companion.store.salvage import salvaging


class PastGame(NamedTuple):
    number: int
    began: datetime
    events: list[Event]
    stamp: str
    is_cut_short: bool = False
    """Damage has taken its later events."""

    @staticmethod
    def of(number: int, playback: Playback, is_cut_short: bool = False) -> "PastGame":
        stamp = GameRows(number, tuple(playback.rows)).stamp
        return PastGame(number, playback.began, playback.events, stamp, is_cut_short)


def past_games(directory: Path, most: int, number: int | None = None) -> Iterator[PastGame]:
    """The latest games first, or just the one with this number. Damage hides only what it hit."""
    with reading(directory):
        if files.is_new(directory):
            return
        try:
            found = list(_sound_games(directory, most, number))
        except DamagedError:
            found = _salvaged_games(directory, most, number)
    yield from found


def stored_preferences(directory: Path, *, may_salvage: bool = False) -> dict[str, object]:
    with reading(directory):
        if files.is_new(directory):
            return {}
        try:
            with spotting_damage(), closing(open_to_read(directory / files.DATABASE)) as db:
                choices = read_choices(db)
        except DamagedError:
            if not may_salvage:
                raise
            with salvaging(files.holders(directory)) as salvage:
                choices = salvage.choices
    return {name: json.loads(choice.text) for name, choice in choices.items()}


@contextmanager
def reading(directory: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        path = directory / files.DATABASE
        raise StoreError(f"cannot read {path} ({error}); try again with sudo") from None


def _sound_games(directory: Path, most: int, only: int | None) -> Iterator[PastGame]:
    good_copy.compare(directory)
    query = "SELECT id FROM games WHERE id = coalesce(?, id) ORDER BY id DESC LIMIT ?"
    with spotting_damage(), closing(open_to_read(directory / files.DATABASE)) as db:
        for [number] in db.execute(query, (only, most)).fetchall():
            yield PastGame.of(number, read_game(db, number))


def _salvaged_games(directory: Path, most: int, only: int | None) -> list[PastGame]:
    with salvaging(files.holders(directory)) as salvage:
        if not (salvage.numbers or salvage.choices):
            raise StoreError(
                f"{directory / files.DATABASE} is damaged, and no game in it can be read; "
                "`aggravation restore` brings a backup back"
            )
        numbers = (each for each in sorted(salvage.numbers, reverse=True) if only in (None, each))
        games = ((number, salvage.game(number)) for number in numbers)
        found = (
            PastGame.of(number, playback, number in salvage.cut_short)
            for number, playback in games
            if playback.events
        )
        return list(islice(found, most))
