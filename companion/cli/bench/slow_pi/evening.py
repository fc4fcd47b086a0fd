"""The evening's programme, and its figures."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

from companion.cli.bench.figures import Figure, delays, percentile, random_game
from companion.cli.bench.process import compile_as_installed
from companion.cli.bench.slow_pi.board import Samples, slow_board
from companion.cli.bench.slow_pi.cgroups import SLOWDOWN, slow_cgroup
from companion.cli.bench.slow_pi.family import Family
from companion.cli.bench.years import store_many_times
from companion.rules import Board, Event, Phase, Position, Started
from companion.store.store import Store

_BOARD = Board.named("classic6")
_OPENING = Started(Position.opening(_BOARD, range(6)))
_OLD_GAMES = 200
_EVENTS_BEFORE = 800
_ROLLS, _ROLLS_WATCHED = 100, 30
_LAST_ROUNDS = 8
_PUZZLE_PRESSES = 45
_RECAP_SECONDS = 20

_BUSY_LOOP = """
import time
began = last = run_began = time.monotonic()
cpu, longest = time.process_time(), 0
while (now := time.monotonic()) < began + 2:
    if now - last > 0.001:
        longest, run_began = max(longest, last - run_began), now
    last = now
print((now - began) / (time.process_time() - cpu), longest)
"""


def measure(folder: Path, scale: float) -> Iterator[Figure]:
    yield from _the_limit()
    compile_as_installed()
    rng, samples = Random(0), Samples()
    events = [event for event, _ in random_game(_OPENING, rng)]
    store_many_times(folder, _BOARD, events, _OLD_GAMES)

    _leave_unfinished(folder, _middle_of_a_game(rng, round(_EVENTS_BEFORE * scale))[0])
    with slow_board(folder, samples, has_page=True) as board:
        family = Family(board, samples, rng)
        with board.phone_watching():
            family.set_marbles()
            (long_game, *_), listing = family.list_games()
            family.play(_ROLLS_WATCHED * scale)
        family.play(_ROLLS * scale)
        family.call_last_round()
        family.finish()
        family.watch_recap(_RECAP_SECONDS * scale)
        puzzle = family.do_puzzles(max(3, round(_PUZZLE_PRESSES * scale)))
        report = family.open_game(long_game)

    failed_replays = 0
    for number in range(max(2, round(_LAST_ROUNDS * scale))):
        _, position = _middle_of_a_game(rng, _EVENTS_BEFORE)
        _leave_unfinished(folder, [Started(position.with_mover(0))])
        has_page = number % 2 == 1
        with (
            slow_board(folder, samples, has_page) as board,
            board.phone_watching() if has_page else nullcontext(),
        ):
            family = Family(board, samples, rng)
            family.set_marbles()
            family.call_last_round()
            family.finish()
            if has_page:  # After a restart the board holds no review, and must make it again.
                failed_replays += not family.replays(long_game)

    yield Figure("slowed: longest gap for the watchdog", samples.longest_unfed, "s", "15")
    yield Figure(
        "slowed: problems announced, such as no coach", len(samples.problems), "times", "0"
    )
    yield Figure("slowed: replays that gave up", failed_replays, "times", "0")
    yield from _speeds(samples)
    yield Figure("slowed: listing Games", listing, "s")
    yield Figure("slowed: opening the game just won", report, "s")
    yield Figure("slowed: opening the puzzles", puzzle, "s")
    yield Figure("slowed: most memory, coach included", samples.most_bytes / 1e6, "MB", "120")


def _the_limit() -> Iterator[Figure]:
    """What the kernel makes of it, since it looks at a running process only now and then."""
    with slow_cgroup("loop") as group:
        printed = subprocess.check_output(group.command([sys.executable, "-c", _BUSY_LOOP]))
    slowdown, burst = map(float, printed.split())
    yield Figure("slowed: a busy loop takes", slowdown, "times", f"about {SLOWDOWN}")
    yield Figure("slowed: its longest burst at full speed", 1000 * burst, "ms")


def _speeds(samples: Samples) -> Iterator[Figure]:
    presses, watched = samples.presses, samples.presses_watched
    hints, last = samples.hints, samples.last_round_hints
    yield from delays(f"slowed: {len(presses)} presses to frames", presses, "60")
    cpu = 1000 * SLOWDOWN * percentile(samples.presses_cpu, 0.99)
    yield Figure(f"slowed: their CPU time x {SLOWDOWN}, p99", cpu, "ms", "60")
    yield from delays(f"slowed: {len(watched)} with a phone watching", watched, "60")
    yield from delays(f"slowed: {len(hints + last)} hints", hints + last, "500")
    yield from delays(f"slowed: {len(last)} in a last round", last, "500")
    yield Figure("slowed: a win to its recap, worst", max(samples.recaps), "s", "2")
    yield Figure("slowed: start to a resumed game, median", median(samples.starts), "s", "8")
    yield Figure("slowed: start to a resumed game, worst", max(samples.starts), "s", "8")


def _middle_of_a_game(rng: Random, length: int) -> tuple[list[Event], Position]:
    """At most this many events of a random game, which leave somebody to roll, and where."""
    played = list(islice(random_game(_OPENING, rng), length))
    while played[-1][1].turn.phase is not Phase.ROLL:
        played.pop()
    return [event for event, _ in played], played[-1][1].turn.position


def _leave_unfinished(folder: Path, events: list[Event]) -> None:
    with closing(Store(folder, _BOARD)) as store:
        store.save(events, {})
