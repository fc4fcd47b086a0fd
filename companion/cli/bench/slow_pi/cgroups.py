"""Control groups that hold a process to a share of one core.

This is not quite a slow processor. The kernel looks at a running process only at each tick, so a
burst of a few milliseconds runs at full speed. All of a process's threads share its part, where a
Pi has four cores. Only version 1 of control groups has been run on a real kernel.
"""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion.cli.bench.figures import CannotMeasureError

ROOT = Path("/sys/fs/cgroup")
SLOWDOWN = 15
_QUOTA_MICROSECONDS = 1000
"""The least that Linux allows, and so the shortest period."""
_PERIOD_MICROSECONDS = SLOWDOWN * _QUOTA_MICROSECONDS

# Each has the greatest weight, so that it gets its share on a busy machine too.
_VERSION_1 = {
    "cpu.cfs_period_us": f"{_PERIOD_MICROSECONDS}",
    "cpu.cfs_quota_us": f"{_QUOTA_MICROSECONDS}",
    "cpu.shares": "262144",
}
_VERSION_2 = {"cpu.max": f"{_QUOTA_MICROSECONDS} {_PERIOD_MICROSECONDS}", "cpu.weight": "10000"}


class Cgroup(NamedTuple):
    folder: Path

    @property
    def _members(self) -> Path:
        return self.folder / "cgroup.procs"

    def pids(self) -> list[int]:
        return [int(pid) for pid in self._members.read_text().split()]

    def add(self, pid: int) -> None:
        with suppress(ProcessLookupError):
            self._members.write_text(str(pid))

    def command(self, command: Sequence[str]) -> list[str]:
        """The same command, which joins this group before its first instruction."""
        return ["/bin/sh", "-c", 'echo $$ > "$0" && exec "$@"', str(self._members), *command]

    def wait_until_empty(self) -> None:
        while self.pids():
            time.sleep(0.05)


@contextmanager
def slow_cgroup(name: str, root: Path = ROOT) -> Iterator[Cgroup]:
    parent, settings = _cpu_controller(root)
    folder = parent / f"aggravation-bench-{os.getpid()}-{name}"
    try:
        folder.mkdir()
    except OSError as error:
        raise CannotMeasureError(
            f"it cannot make a control group in {parent} ({error.strerror}); "
            "run it with sudo, outside any container"
        ) from None
    try:
        for file, value in settings.items():
            _set(folder / file, value)
        yield Cgroup(folder)
    finally:
        folder.rmdir()


def _cpu_controller(root: Path) -> tuple[Path, dict[str, str]]:
    if (root / "cpu" / "cpu.cfs_quota_us").exists():
        return root / "cpu", _VERSION_1
    delegated = root / "cgroup.subtree_control"
    if not delegated.exists():
        raise CannotMeasureError(
            f"it needs Linux's control groups, and {root} has none for the CPU"
        )
    if "cpu" not in delegated.read_text().split():
        raise CannotMeasureError(
            f"the CPU controller is off; run `echo +cpu | sudo tee {delegated}`"
        )
    return root, _VERSION_2


def _set(file: Path, value: str) -> None:
    try:
        file.write_text(value)
    except OSError as error:
        raise CannotMeasureError(
            f"this kernel will not set {file.name} ({error.strerror}); "
            "use one built with CONFIG_CFS_BANDWIDTH"
        ) from None
