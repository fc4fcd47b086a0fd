"""The whole program as a process: its start, its idle CPU and its memory. Read from /proc."""

import compileall
import http.client
import json
import mmap
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import companion
from companion.cli.bench.figures import SIX_PLAYERS, Figure, random_game
from companion.cli.bench.years import store_many_times
from companion.rules import Board, Position, Started
from companion.store.store import Store

_STORED_GAMES = 1000
_WARM_UP_GAMES = 10


class _Running:
    def __init__(self, pid: int, port: int) -> None:
        self._pid = pid
        self.api = http.client.HTTPConnection("127.0.0.1", port)

    def post(self, route: str, **body: object) -> Any:
        self.api.request("POST", f"/api/{route}", json.dumps(body))
        answer = json.load(self.api.getresponse())
        assert "error" not in answer, answer["error"]
        return answer

    def press(self, *buttons: str, seat: int = 0) -> Any:
        return [self.post("press", button=button, seat=seat) for button in buttons][-1]

    def _family(self) -> Iterator[Path]:
        """The daemon and the coach."""
        for status in Path("/proc").glob("[0-9]*/status"):
            try:
                if re.search(rf"^P?Pid:\s+{self._pid}$", status.read_text(), re.MULTILINE):
                    yield status.parent
            except OSError:
                continue

    def megabytes(self) -> float:
        pages = sum(int((each / "statm").read_text().split()[1]) for each in self._family())
        return pages * mmap.PAGESIZE / 1e6

    def cpu_percent(self, seconds: float) -> float:
        def ticks() -> int:
            stats = (
                (each / "stat").read_text().rsplit(")", 1)[1].split() for each in self._family()
            )
            return sum(int(fields[11]) + int(fields[12]) for fields in stats)

        time.sleep(2)  # The last press's glow and the coach's start are not idling.
        before = ticks()
        time.sleep(seconds)
        return 100 * (ticks() - before) / os.sysconf("SC_CLK_TCK") / seconds


def compile_as_installed() -> None:
    """An installed program has its bytecode. A checkout may not, and so be slow to start."""
    compileall.compile_dir(Path(companion.__file__).parent, quiet=2)


@contextmanager
def _running(folder: Path, *flags: str) -> Iterator[_Running]:
    command = ["sim", "--no-browser", "--port=0", f"--state-dir={folder}", *flags]
    with subprocess.Popen(
        [sys.executable, "-m", "companion", *command], stdout=subprocess.PIPE
    ) as sim:
        try:
            assert sim.stdout is not None
            ready = re.search(rb":([0-9]+)/", sim.stdout.readline())
            assert ready is not None
            running = _Running(sim.pid, int(ready[1]))
            with closing(running.api):
                yield running
        finally:
            sim.terminate()


def idle(folder: Path, scale: float) -> Iterator[Figure]:
    with _running(folder, f"--position={SIX_PLAYERS}", "--dice=3") as sim:
        yield Figure("CPU while waiting for a roll", sim.cpu_percent(20 * scale), "%", "1")
        sim.press("go", "hint")
        yield Figure("memory with six players, coach included", sim.megabytes(), "MB", "90")
        menu = sim.press("menu")["menu"]
        menu = sim.post("pick", menu=menu["key"], index=menu["entries"].index("power_off"))["menu"]
        state = sim.post("pick", menu=menu["key"], index=1)
        assert state["phase"] == "asleep"
        yield Figure("CPU while asleep", sim.cpu_percent(60 * scale), "%", "0.2")


def start(folder: Path, scale: float) -> Iterator[Figure]:
    board, rng = Board.named("classic6"), Random(0)
    opening = Started(Position.opening(board, range(6)))
    events = [event for event, _ in random_game(opening, rng)]
    store_many_times(folder, board, events, round(_STORED_GAMES * scale) - 1)
    with closing(Store(folder, board)) as store:
        store.save(islice(events, len(events) - 10), {})

    compile_as_installed()
    times = []
    for _ in range(max(1, round(7 * scale))):
        began = time.perf_counter()
        with _running(folder) as sim:
            times.append(time.perf_counter() - began)
            assert sim.press("next")["position"]
    yield Figure("process start to a resumed game, median", median(times), "s", "1")


def memory(folder: Path, scale: float) -> Iterator[Figure]:
    """A person with the guide plays the strongest computer, so the coach works on every roll."""
    with _running(folder, "--fast", "--board=cross4") as sim:
        seats = [{"player": "person", "help": 4}, {"player": "computer", "strength": 3}]
        sim.post("setup", seats=[each for seat in seats for each in (seat, {"player": "nobody"})])

        def play(games: float) -> float:
            for _ in range(max(1, round(games))):
                while not sim.press("go")["winners"]:
                    pass
            return sim.megabytes()

        before, after = play(_WARM_UP_GAMES * scale), play(200 * scale)
    yield Figure("memory after many games, coach included", after, "MB", "90")
    yield Figure("growth over those games", after - before, "MB", "2")
