"""One user of a state directory at a time. The system lets go of the lock if its process dies."""

import os
import sys
from pathlib import Path

LOCK = "lock"


class InUseError(OSError):
    """Another process holds the lock."""


class Lock:
    def __init__(self, directory: Path) -> None:
        self._path = directory / LOCK
        self._handle: int | None = None

    def acquire(self) -> None:
        """It never waits, and does nothing if the lock is already held."""
        if self._handle is not None:
            return
        # `restore` runs as root, in a directory where the service could have left a link.
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
        handle = os.open(self._path, flags, 0o644)
        try:
            _take(handle)
        except OSError as error:
            os.close(handle)
            if isinstance(error, BlockingIOError | PermissionError):  # The second is Windows'.
                raise InUseError(f"{self._path.parent} is in use") from None
            raise
        self._handle = handle

    def release(self) -> None:
        handle, self._handle = self._handle, None
        if handle is not None:
            os.close(handle)

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_error: object) -> None:
        self.release()


if sys.platform == "win32":
    import msvcrt

    def _take(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
