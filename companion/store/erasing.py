"""Erasing names from the saved games.

The database is written anew, since a changed row leaves its old text in free pages and in the log.
"""

import json
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from companion.store import files
from companion.store.database import DamagedError, create_tables, spotting_damage
from companion.store.playback import NONSENSE

_LACKED = """
SELECT 1 FROM copy.events AS copied LEFT JOIN old.events AS event USING (id)
WHERE (copied.game, copied.at, copied.kind, copied.data)
    IS NOT (event.game, event.at, event.kind, event.data)
UNION ALL SELECT 1 FROM copy.games AS copied LEFT JOIN old.games AS game USING (id)
WHERE copied.board IS NOT game.board
LIMIT 1
"""
_REWRITE = """
INSERT INTO games SELECT * FROM old.games;
INSERT INTO events SELECT id, game, at, kind,
    CASE WHEN kind IN ('start', 'seat') THEN erased_event(kind, data) ELSE data END
    FROM old.events ORDER BY id;
INSERT INTO choices (rowid, name, value)
    SELECT rowid, name, erased_choice(name, value) FROM old.choices;
"""


class Eraser(NamedTuple):
    """Each takes plain JSON, and gives it back without the names that are to go."""

    player: Callable[[int, dict[str, Any]], dict[str, Any]]
    """Takes the seat as well."""
    choice: Callable[[str, Any], Any]
    """Takes the choice's name as well."""


def rewrite(directory: Path, eraser: Eraser) -> None:
    """Leave a whole new database for `files.finish_replacing`. Nobody may be writing the old."""

    def erased_event(kind: str, data: str) -> str:
        try:
            stored = json.loads(data)
            if kind == "seat":
                return json.dumps(eraser.player(stored["seat"], stored))
            seated = enumerate(stored["players"])
            players = [player and eraser.player(seat, player) for seat, player in seated]
            return json.dumps({**stored, "players": players})
        except NONSENSE:
            return data  # It is ruined in both files, and is left for mending to find.

    def erased_choice(name: str, text: str) -> str:
        return json.dumps(eraser.choice(name, json.loads(text)))

    with spotting_damage(), files.drafting(files.replacement(directory, files.ERASED)) as draft:
        create_tables(draft)
        draft.execute("ATTACH ? AS old", (str(directory / files.DATABASE),))
        _check_against_copy(draft, directory / files.GOOD_COPY)
        draft.create_function("erased_event", 2, erased_event)
        draft.create_function("erased_choice", 2, erased_choice)
        draft.executescript(f"BEGIN; {_REWRITE} COMMIT;")


def _check_against_copy(draft: sqlite3.Connection, copy: Path) -> None:
    """The copy is about to go, and it may hold the only good version of some old game."""
    if copy.exists():
        draft.execute("ATTACH ? AS copy", (str(copy),))
        if draft.execute(_LACKED).fetchall():
            raise DamagedError("a game differs from its copy")
