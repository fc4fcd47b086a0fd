"""The secret that is the table's key, and the seats' keys that are made from it."""

import base64
import hmac
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.store.errors import StoreError

_FILE = "phone-secret"
_SEATS_FILE = "phone-seats"


def read_secret(directory: Path) -> str:
    """Empty until `make_secret` has run, and then nobody is let in."""
    return _read(directory / _FILE)


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def is_secret(text: str) -> bool:
    """Whether `new_secret` could have made this."""
    return re.fullmatch(r"[A-Za-z0-9_-]{22}", text) is not None


def make_secret(directory: Path) -> str:
    secret = new_secret()
    keep_secret(directory, secret)
    return secret


def keep_secret(directory: Path, secret: str) -> None:
    with keeping_secrets_in(directory):
        _write(directory / _FILE, secret)


@contextmanager
def keeping_secrets_in(directory: Path) -> Iterator[None]:
    """Turns a failure into advice for someone at a terminal."""
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"cannot keep a secret in {directory} ({error.strerror}); try again with sudo"
        ) from None


def _write(path: Path, secret: str) -> None:
    directory, draft = path.parent, path.with_suffix(".new")
    directory.mkdir(0o700, parents=True, exist_ok=True)
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(secret)
        file.flush()
        os.fsync(file.fileno())
        # Made with sudo, it must still be readable by the service that owns the directory.
        if sys.platform != "win32":
            with suppress(PermissionError):
                os.fchown(file.fileno(), directory.stat().st_uid, directory.stat().st_gid)
    draft.replace(path)


class KeysOnDisk:
    """A real board's keys, by seat, where None is the table.

    A seat's key is made from the table's and from a second secret. So a new table's key ends
    every link, and removing the second secret ends only the seats'.
    """

    def __init__(self, directory: Path) -> None:
        self._directory, self._seats_file = directory, directory / _SEATS_FILE

    def of(self, seat: int | None) -> str:
        secret = read_secret(self._directory)
        if seat is None:
            return secret
        if not secret or not (second := _read(self._seats_file)):
            return ""
        digest = hmac.digest(secret.encode(), f"{second} {seat}".encode(), "sha256")
        return base64.urlsafe_b64encode(digest[:18]).decode()

    def issue(self, seat: int | None) -> str:
        if seat is not None and not _read(self._seats_file):
            _write(self._seats_file, new_secret())
        return self.of(seat)

    def end_invitations(self) -> None:
        self._seats_file.unlink(missing_ok=True)
