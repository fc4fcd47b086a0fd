"""The secret that a phone must hold."""

import os
import re
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from companion.store.errors import StoreError

_FILE = "phone-secret"


def read_secret(directory: Path) -> str:
    """Empty until `make_secret` has run, and then nobody is let in."""
    try:
        return (directory / _FILE).read_text(errors="replace").strip()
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
    draft = directory / f"{_FILE}.new"
    try:
        directory.mkdir(0o700, parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(secret)
            # Made with sudo, it must still be readable by the service that owns the directory.
            if sys.platform != "win32":
                with suppress(PermissionError):
                    os.fchown(file.fileno(), directory.stat().st_uid, directory.stat().st_gid)
        draft.replace(directory / _FILE)
    except OSError as error:
        raise StoreError(
            f"cannot keep a secret in {directory} ({error.strerror}); try again with sudo"
        ) from None
