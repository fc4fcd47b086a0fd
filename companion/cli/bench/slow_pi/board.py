"""The slowed daemon from outside: its buttons, what it shows, its page, and its health."""

import http.client
import json
import mmap
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

import msgspec

from companion.cli.bench.figures import CannotMeasureError
from companion.cli.bench.rig import page_open
from companion.cli.bench.slow_pi.cgroups import Cgroup, slow_cgroup
from companion.cli.bench.slow_pi.reports import Complained, Report, Reviewed, Shown
from companion.store.secret import make_secret
from companion.web.listening import LOOPBACK, listen

_CONFIG = """build = "simple"
sound.speech = false
phone = {{enabled = {enabled}, address = "{address}", port = {port}}}
"""
_PATIENCE_SECONDS = 300
_LOOK_SECONDS = 0.02

_Report = TypeVar("_Report", Shown, Reviewed)


@dataclass
class Samples:
    """Times are in seconds."""

    starts: list[float] = field(default_factory=list)
    presses: list[float] = field(default_factory=list)
    presses_cpu: list[float] = field(default_factory=list)
    presses_watched: list[float] = field(default_factory=list)
    """With a phone that is sent every frame. The two lists above are without one."""
    hints: list[float] = field(default_factory=list)
    last_round_hints: list[float] = field(default_factory=list)
    recaps: list[float] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    longest_unfed: float = 0
    most_bytes: int = 0


class SlowBoard:
    def __init__(self, process: subprocess.Popen[bytes], samples: Samples, port: int, key: str):
        self._process, self._samples, self._port, self._key = process, samples, port, key
        self._shown: SimpleQueue[Shown] = SimpleQueue()
        self._reviewed: SimpleQueue[Reviewed] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        self.latest = self._next(self._shown)
        self.pressed_at = 0.0
        self._is_watched = False

    @contextmanager
    def phone_watching(self) -> Iterator[None]:
        with page_open(f"http://{LOOPBACK}:{self._port}/live?key={self._key}"):
            self._is_watched = True
            yield
            self._is_watched = False

    def _listen(self) -> None:
        assert self._process.stdout is not None
        for line in self._process.stdout:
            match report := msgspec.json.decode(line, type=Report):
                case Shown():
                    self._shown.put(report)
                case Reviewed():
                    self._reviewed.put(report)
                case Complained():
                    self._samples.problems.append(report.problem)

    def _next(self, reports: SimpleQueue[_Report]) -> _Report:
        for _ in range(_PATIENCE_SECONDS):
            with suppress(Empty):
                return reports.get(timeout=1)
            if self._process.poll() is not None:
                break
        raise CannotMeasureError("the daemon stopped answering; see what it printed above")

    def wait_for(self, is_wanted: Callable[[Shown], bool]) -> Shown:
        while not is_wanted(self.latest):
            self.latest = self._next(self._shown)
        return self.latest

    def wait_for_review(self) -> Reviewed:
        return self._next(self._reviewed)

    def press(self, button: str) -> None:
        """It is held down until the lights have shown it."""
        self.pressed_at = time.monotonic()
        self._order(f"{button} down")
        shown = self.wait_for(lambda shown: shown.pressed_at >= self.pressed_at)
        self._order(f"{button} up")
        if self._is_watched:
            self._samples.presses_watched.append(shown.at - self.pressed_at)
        else:
            self._samples.presses.append(shown.at - self.pressed_at)
            self._samples.presses_cpu.append(shown.cpu_since_edge)

    def _order(self, line: str) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()

    def request(self, route: str, body: object = None) -> tuple[int, Any]:
        """The status and the answer. It is a POST if there is a body."""
        method, sent = ("GET", None) if body is None else ("POST", json.dumps(body))
        with closing(http.client.HTTPConnection(LOOPBACK, self._port)) as api:
            api.request(method, f"/api/{route}", sent, {"Authorization": f"Bearer {self._key}"})
            response = api.getresponse()
            return response.status, json.load(response)


@contextmanager
def slow_board(folder: Path, samples: Samples, has_page: bool) -> Iterator[SlowBoard]:
    """It has started on the games in this folder, and shown its first frame."""
    with listen(0) as spare:
        port = spare.getsockname()[1]
    config, key = folder / "config.toml", make_secret(folder)
    config.write_text(_CONFIG.format(enabled=str(has_page).lower(), address=LOOPBACK, port=port))
    flags = f"--config={config}", f"--state-dir={folder}"
    command = [sys.executable, "-m", f"{__package__}.daemon", *flags]
    with ExitStack() as stack:
        daemons = stack.enter_context(slow_cgroup("daemon"))
        coaches = stack.enter_context(slow_cgroup("coach"))
        stack.callback(daemons.wait_until_empty)
        stack.callback(coaches.wait_until_empty)
        systemd = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        systemd.bind(str(folder / "notify"))
        stack.callback((folder / "notify").unlink)
        began = time.monotonic()
        process = stack.enter_context(
            subprocess.Popen(
                daemons.command(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # The temporary folder is root's, so the daemon must not become whoever typed sudo.
                env=os.environ | {"NOTIFY_SOCKET": systemd.getsockname(), "SUDO_UID": "0"},
                process_group=0,  # Ctrl-C is the benchmark's.
            )
        )
        stack.callback(process.wait)
        stack.callback(process.terminate)
        stack.enter_context(_repeating(lambda: _look(process.pid, daemons, coaches, samples)))
        stack.enter_context(_repeating(_FeedTimer(systemd, samples).check))
        board = SlowBoard(process, samples, port, key)
        resumed = board.wait_for(lambda shown: shown.moment == "SettingMarbles")
        samples.starts.append(resumed.at - began)
        yield board


@contextmanager
def _repeating(work: Callable[[], None]) -> Iterator[None]:
    is_over = threading.Event()

    def repeat() -> None:
        while not is_over.wait(_LOOK_SECONDS):
            work()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def _look(daemon: int, daemons: Cgroup, coaches: Cgroup, samples: Samples) -> None:
    """The coach is born in the daemon's group. On a Pi it has a core of its own."""
    for pid in daemons.pids():
        if pid != daemon:
            coaches.add(pid)
    with suppress(OSError):
        sizes = (Path(f"/proc/{pid}/statm").read_text() for pid in (daemon, *coaches.pids()))
        pages = sum(int(size.split()[1]) for size in sizes)
        samples.most_bytes = max(samples.most_bytes, pages * mmap.PAGESIZE)


class _FeedTimer:
    """As systemd does, it times the watchdog from the daemon's first message."""

    def __init__(self, systemd: socket.socket, samples: Samples) -> None:
        self._systemd, self._samples = systemd, samples
        self._fed_at: float | None = None

    def check(self) -> None:
        now = time.monotonic()
        if self._fed_at is not None:
            self._samples.longest_unfed = max(self._samples.longest_unfed, now - self._fed_at)
        with suppress(BlockingIOError):
            self._systemd.recv(64, socket.MSG_DONTWAIT)
            self._fed_at = now
