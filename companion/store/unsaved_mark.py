"""Letting a command see that the running board holds moves which its files lack.

A disk that is full or read-only takes no file to say so. The mark is therefore a lock on the
directory itself, which needs no write and goes when the process does. Windows has no such lock.
"""

import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl


def mark(directory: Path, stack: ExitStack) -> None:
    """It lasts until the stack is closed."""
    if sys.platform != "win32":
        with suppress(OSError):
            fcntl.flock(_opened(directory, stack), fcntl.LOCK_EX | fcntl.LOCK_NB)


def is_marked(directory: Path) -> bool:
    if sys.platform != "win32":
        with suppress(OSError), ExitStack() as stack:
            try:
                fcntl.flock(_opened(directory, stack), fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
    return False


def _opened(directory: Path, stack: ExitStack) -> int:
    handle = os.open(directory, os.O_RDONLY)
    stack.callback(os.close, handle)
    return handle
