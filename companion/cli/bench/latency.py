"""From a pin's edge, and from a finished commit, to the frame on the wire, under load.

It includes the millisecond for which a pin must stay down to count as a press, and leaves out the
time that real LEDs take to clock a frame in.
"""

import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from random import Random

from companion.cli.bench.figures import SIX_PLAYERS, Figure, delays, percentile
from companion.cli.bench.rig import running_under_load
from companion.config import Config
from companion.daemon.assembly import Options
from companion.messages.view import View
from companion.sim.simulator import Simulator, open_simulator
from companion.store.store import Entry, Store

_COMMIT_SECONDS = 0.2
_HELD_SECONDS = 0.02
"""In real time, so that the wait to tell a press from a spark is in the figure."""


class _Stopwatch:
    """A sample ends at the first changed frame that was drawn from a view with the news in it."""

    def __init__(self) -> None:
        self.edge_at: float | None = None
        self.saved_at: float | None = None
        self.edges: list[float] = []
        self.commits: list[float] = []
        self._sent = b""

    def drawn(self, view: View, sent: bytes) -> None:
        now, has_changed, self._sent = time.monotonic(), sent != self._sent, sent
        if has_changed and self.edge_at and view.pressed and view.pressed.latest >= self.edge_at:
            self.edges.append(now - self.edge_at)
            self.edge_at = None
        if has_changed and self.saved_at and view.since >= self.saved_at:
            self.commits.append(now - self.saved_at)
            self.saved_at = None


def measure(folder: Path, scale: float) -> Iterator[Figure]:
    watch = _Stopwatch()

    class SlowStore(Store):
        def save(self, entries: Iterable[Entry], preferences: Mapping[str, object]) -> bool:
            time.sleep(_COMMIT_SECONDS)
            saved = super().save(entries, preferences)
            watch.saved_at = time.monotonic()
            return saved

    options = Options(folder, position=SIX_PLAYERS)
    with open_simulator(Config(), options, open_store=SlowStore) as sim:
        watch.saved_at = None
        sim.daemon.after_frame.insert(0, lambda view: watch.drawn(view, sim.wire.sent))
        with running_under_load(sim):
            _play(sim, watch, presses=round(1200 * scale))
    yield from delays("pin edge to frame", watch.edges, "3")
    yield from delays("commit to frame", watch.commits, "3")
    yield Figure("this machine waking a bare thread, p99", _wake_up(scale), "ms")


def _wake_up(scale: float) -> float:
    """The floor under both figures, with none of the daemon's code in it."""
    sent: SimpleQueue[float] = SimpleQueue()
    with ThreadPoolExecutor(1) as pool:
        count = round(600 * scale)
        waits = pool.submit(lambda: [-sent.get() + time.monotonic() for _ in range(count)])
        for _ in range(count):
            time.sleep(0.03)
            sent.put(time.monotonic())
    return 1000 * percentile(waits.result(), 0.99)


def _play(sim: Simulator, watch: _Stopwatch, presses: int) -> None:
    """GO for whoever is up, with other buttons between, since a repeat only extends a glow."""
    rng, seat = Random(0), 0
    while len(watch.edges) < presses or not watch.commits:
        time.sleep(rng.uniform(0.04, 0.09))
        if watch.edge_at is None:
            up = sim.view.player or 0
            seat = up if seat != up else (up + rng.randint(1, 5)) % 6
            pin = sim.presser.pin(("go" if seat == up else "next", seat))
            watch.edge_at = time.monotonic()
            pin.drive_low()
            time.sleep(_HELD_SECONDS)
            pin.drive_high()
