"""One language's clips, in one SQLite file. No file is named after anything that is said."""

import hashlib
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from companion.audio.voice import VoiceError
from companion.audio.voice.phrasing import key_of

FORMAT = 1
NAMES_TO_ERASE = "voice-names-to-erase"
"""A file in a Pi's state directory, with the digest of each name that its clips should lose."""
_SECONDS_FOR_A_READER = 30
"""Checking a whole pack keeps writers out, and is slow on a busy computer."""
# The index lets the daemon learn every length at its start without reading any sound.
_TABLES = f"""
    PRAGMA user_version = {FORMAT};
    CREATE TABLE IF NOT EXISTS about (json TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS clips (key TEXT PRIMARY KEY, length INTEGER, samples BLOB);
    CREATE INDEX IF NOT EXISTS lengths ON clips (key, length);
"""


@dataclass(frozen=True)
class PackInfo:
    voice: str
    """Its name, or its file."""
    checksum: str
    credit: str
    rate: int
    """Samples a second."""
    names: list[str]


def digest_of(name: str) -> str:
    return hashlib.sha256(key_of(name).encode()).hexdigest()


def path_of(folder: Path, language: str) -> Path:
    return folder / f"{language}.clips"


def paths_in(folder: Path) -> dict[str, Path]:
    """By language. A folder that cannot be read holds none."""
    try:
        return {path.stem: path for path in sorted(folder.glob("[a-z][a-z].clips"))}
    except OSError:
        return {}


def require_packs(folder: Path) -> list[Path]:
    """For copying to a Pi, where a fault would be much harder to see."""
    paths = list(paths_in(folder).values())
    if not paths:
        raise VoiceError(f"{folder} holds no clips: name the folder that `aggravation voice` gave.")
    for path in paths:
        Pack(path).require_whole()
    return paths


class Pack:
    """It holds no file open, so any thread may read it, and it may be replaced at any time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reading() as db:
            if db.execute("PRAGMA user_version").fetchone() != (FORMAT,):
                raise ValueError("it is not in this version's format")
            (about,) = db.execute("SELECT json FROM about").fetchone()
            self.about = PackInfo(**json.loads(about))
            self.lengths: dict[str, int] = dict(db.execute("SELECT key, length FROM clips"))
            numbers = (self.about.rate, *self.lengths.values())
            if not all(type(number) is int for number in numbers) or self.about.rate <= 0:
                raise ValueError("its lengths are damaged")

    def samples(self, keys: Iterable[str]) -> list[bytes]:
        query = "SELECT samples FROM clips WHERE key = ?"
        with self._reading() as db:
            rows = (db.execute(query, (key,)).fetchone() for key in keys)
            return [bytes(samples) for (samples,) in rows]

    def without(self, names: Iterable[str]) -> "Pack":
        """Take these names, and every clip that says one, out of the file."""
        gone = set(map(key_of, names)) & set(map(key_of, self.about.names))
        if not gone:
            return self
        kept = [name for name in self.about.names if key_of(name) not in gone]
        any_name = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, gone))})(?!\w)")
        with closing(PackWriter(self.path, self.about)) as writer:
            writer.remove(filter(any_name.search, self.lengths))
        # Last, so that after a kill the name is still there to be found.
        PackWriter(self.path, replace(self.about, names=kept)).close()
        return Pack(self.path)

    def require_whole(self) -> None:
        with self._reading() as db:
            if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise ValueError("it is damaged")

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(
                sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=ro", uri=True)
            ) as db:
                yield db
        except (sqlite3.Error, TypeError, ValueError) as error:
            raise VoiceError(
                f"{self.path} cannot be read ({error}): run `aggravation voice` again."
            ) from None


class PackWriter:
    """A pack that is being written. Each clip is kept at once, so a stopped run loses nothing."""

    def __init__(self, path: Path, about: PackInfo) -> None:
        path.touch(0o600)  # It holds the family's names.
        self._db = sqlite3.connect(path, timeout=_SECONDS_FOR_A_READER)
        self._db.executescript(f"PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; {_TABLES}")
        with self._db:
            self._db.execute("DELETE FROM about")
            self._db.execute("INSERT INTO about VALUES (?)", (json.dumps(asdict(about)),))

    def add(self, key: str, samples: bytes) -> None:
        with self._db:
            self._db.execute("INSERT INTO clips VALUES (?, ?, ?)", (key, len(samples), samples))

    def remove(self, keys: Iterable[str]) -> None:
        with self._db:
            removed = self._db.executemany("DELETE FROM clips WHERE key = ?", zip(keys))
        if removed.rowcount > 0:
            self._db.execute("VACUUM")

    def close(self) -> None:
        self._db.close()
