"""A simulator with its loop running, and the load that a busy evening puts on it."""

import asyncio
import contextlib
import subprocess
import sys
import threading
from collections.abc import Iterator

import aiohttp

from companion.cli.bench.figures import SIX_PLAYERS
from companion.daemon.coach_client import CoachProcess, question
from companion.rules import Position, Turn
from companion.rules.conditions import USUAL
from companion.sim.simulator import Simulator
from companion.web.listening import listen
from companion.web.server import serving

HINT = question(Turn.begin(Position.parse(SIX_PLAYERS)).rolled(6), None, USUAL)
"""As a job, since a question that is repeated gets the answer that was kept."""


@contextlib.contextmanager
def running(sim: Simulator) -> Iterator[None]:
    loop = threading.Thread(target=sim.daemon.run)
    loop.start()
    try:
        yield
    finally:
        sim.daemon.stop()
        loop.join()


@contextlib.contextmanager
def running_under_load(sim: Simulator) -> Iterator[None]:
    """With a page open, and a coach that thinks without pause."""
    with (
        listen(0) as listener,
        serving(sim, listener) as url,
        page_open(f"{url}live"),
        contextlib.closing(CoachProcess()) as coach,
        running(sim),
    ):
        _keep_thinking(coach)
        yield


def _keep_thinking(coach: CoachProcess) -> None:
    coach.work(HINT, lambda _advice: _keep_thinking(coach), lambda _fraction: True)


@contextlib.contextmanager
def page_open(url: str) -> Iterator[None]:
    """Another process watches the live socket at this address."""
    with subprocess.Popen([sys.executable, "-m", __name__, url], stdout=subprocess.PIPE) as viewer:
        try:
            assert viewer.stdout is not None
            viewer.stdout.readline()
            yield
        finally:
            viewer.kill()


async def _view(url: str) -> None:
    async with aiohttp.ClientSession() as session, session.ws_connect(url) as socket:
        print("watching", flush=True)
        async for _ in socket:
            pass


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_view(sys.argv[1]))
