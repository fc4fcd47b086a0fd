"""The list of a card's software. It is written last, so a card that was pulled early shows."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from companion.pi.card import CardError

FILE = "manifest.json"
WHEELS = "wheels"
DEBS = "debs"
HEADERS = "python-headers.deb"
CARD_EXTRA = "card"
"""The project's extra for what an install from a clone takes from Debian."""
PREPARE_AGAIN = "run `aggravation card` on it again, and eject it before you take it out"


@dataclass(frozen=True)
class Manifest:
    version: str
    python: str
    wheel: str
    """The project's own, among the files."""
    packages: list[str]
    """Those of Debian's that apt can install from the card."""
    files: dict[str, str]
    """The SHA-256 of each, by its path within the software's folder."""

    @staticmethod
    def read(software: Path) -> "Manifest":
        try:
            return Manifest(**json.loads((software / FILE).read_bytes()))
        except (OSError, ValueError, TypeError):
            raise CardError(f"The card was not fully written: {PREPARE_AGAIN}.") from None

    def __bytes__(self) -> bytes:
        return json.dumps(asdict(self), indent=1, sort_keys=True).encode()

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(bytes(self)).hexdigest()

    def require_whole(self, software: Path) -> None:
        for name, expected in self.files.items():
            if digest(software / name) != expected:
                raise CardError(f"The card's {name} is missing or damaged: {PREPARE_AGAIN}.")


def digest(path: Path) -> str | None:
    """None if the file cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
