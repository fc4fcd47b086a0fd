"""Giving up root, which every command that serves a page does first."""

import os
import subprocess
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path


class AccountError(Exception):
    """One sentence with the fix."""


class Account(NamedTuple):
    name: str
    user: int
    group: int
    home: Path


def leave_root(state_dir: Path | None = None, device_groups: Collection[str] = ()) -> None:
    """Go on as the owner of the games, or else as whoever typed sudo.

    Root's own login, as in a container, may have neither. A real board then has no phone page.
    """
    if sys.platform == "win32" or os.geteuid() != 0:
        return
    import grp

    account = _owner_of(state_dir) or _sudo_user()
    if account is None:
        return
    devices = [group.gr_gid for group in grp.getgrall() if group.gr_name in device_groups]
    # macOS takes no more than 16 groups here, and its `initgroups` has no such limit.
    os.initgroups(account.name, account.group)
    if devices:
        os.setgroups([*os.getgroups(), *devices])
    os.setgid(account.group)
    os.setuid(account.user)
    os.environ.update(HOME=str(account.home), USER=account.name, LOGNAME=account.name)
    _require_access(account, state_dir)
    # lgpio's import leaves the working folder and comes back, which a closed home would prevent.
    if not os.access(Path.cwd(), os.X_OK) and (state_dir is None or state_dir.is_absolute()):
        os.chdir("/")


def own_state_dir(name: str) -> Path:
    """Under sudo it is that of whoever typed it, since the board runs as them."""
    folder, account = user_state_path("aggravation") / name, _sudo_user()
    if account is None or not folder.is_relative_to(Path.home()):
        return folder
    folder = account.home / folder.relative_to(Path.home())
    # Made by root, it and the folders above it would be closed to their owner.
    make = ["/bin/mkdir", "-p", "-m", "700", str(folder)]
    subprocess.run(make, user=account.user, group=account.group, stderr=subprocess.DEVNULL)
    return folder


def _require_access(account: Account, state_dir: Path | None) -> None:
    reason = f"This runs as {account.name} and not as root, and {account.name} cannot"
    for path in (__file__, sys.executable):
        if not os.access(path, os.R_OK):
            raise AccountError(f"{reason} read {path}: run a copy that every user can read.")
    if state_dir and os.access(state_dir, os.F_OK) and not os.access(state_dir, os.W_OK):
        raise AccountError(
            f"{reason} write to {state_dir}: run `sudo chown -R {account.name} {state_dir}`."
        )


def _owner_of(folder: Path | None) -> Account | None:
    with suppress(OSError):
        return _account(folder.stat().st_uid) if folder else None
    return None


def _sudo_user() -> Account | None:
    if sys.platform == "win32" or os.geteuid() != 0:
        return None
    return _account(int(os.environ.get("SUDO_UID", 0)))


def _account(user: int) -> Account | None:
    """None for root, and for a number that is nobody's."""
    if sys.platform == "win32" or user == 0:
        return None
    import pwd

    try:
        entry = pwd.getpwuid(user)
    except KeyError:
        return None
    return Account(entry.pw_name, user, entry.pw_gid, Path(entry.pw_dir))
