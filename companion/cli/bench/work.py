"""The cost of one piece of work: a frame, a hint, a move, an undo and a roll."""

import importlib
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, median

from companion.cli.bench.figures import SIX_PLAYERS, Figure, percentile, random_event, random_game
from companion.coach.coach import advise
from companion.coach.match import Match
from companion.config import Config, load_config
from companion.daemon.assembly import Options
from companion.daemon.loop import FRAME_SECONDS
from companion.devices.leds.spi import USUAL_ENCODING, SpiStrip
from companion.rules import (
    BASE,
    HOME,
    Board,
    Corrected,
    Event,
    Moved,
    Phase,
    Position,
    Rules,
    Started,
    Turn,
    apply,
)
from companion.rules.conditions import Conditions
from companion.sim.devices import CapturedBus
from companion.sim.simulator import Simulator, open_simulator
from companion.store.store import Store

_CROSS = Board.named("cross4")
_LARGEST = "6x20h6"
_USUAL_EVENTS = 800


def _milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - began)


def frame(folder: Path, scale: float) -> Iterator[Figure]:
    config = Config(build="simple")
    strip = SpiStrip(CapturedBus(), len(config.chain), config.leds.order, USUAL_ENCODING)
    with open_simulator(config, Options(folder, position=SIX_PLAYERS, dice=(3,))) as sim:
        sim.presser.tap(("go", None))
        view, painter = sim.daemon.settle(), sim.daemon.painter

        def draw(number: int) -> None:
            strip.show(painter.frame(view, view.since + number * FRAME_SECONDS))

        times = [_milliseconds(draw, number) for number in range(round(4000 * scale))]
    yield Figure("compose and encode a six-player frame, mean", fmean(times), "ms", "0.5")


def _choices(board: str, count: int) -> list[Turn]:
    start, rng = Started(Position.opening(Board.named(board), range(6))), Random(0)
    turns = (game.turn for _ in range(1000) for _, game in random_game(start, rng))
    return list(islice((turn for turn in turns if turn.legal_moves[1:]), count))


def hint(_folder: Path, scale: float) -> Iterator[Figure]:
    choices = _choices("classic6", round(3000 * scale))
    first, *times = (_milliseconds(advise, turn) for turn in choices)
    # Every other seat has still to roll, which is the most that there is to search.
    last = [_milliseconds(advise, turn, Conditions(ends_before=turn.player)) for turn in choices]
    yield Figure("six-player hint, p99", percentile(times, 0.99), "ms", "20")
    yield Figure("the same as a last round begins, p99", percentile(last, 0.99), "ms", "30")
    yield Figure("the coach getting ready for a game", first, "ms")
    _, *times = (_milliseconds(advise, turn) for turn in _choices(_LARGEST, len(choices)))
    yield Figure(
        f"a hint on the largest board, {_LARGEST}, p99", percentile(times, 0.99), "ms", "40"
    )


def long_game(folder: Path, scale: float) -> Iterator[Figure]:
    """Two boards take turns, so that a change in the machine's pace falls on both."""
    times: dict[tuple[int, str], list[float]] = {}
    with (
        _board_after(folder, _USUAL_EVENTS) as usual,
        _board_after(folder, 10 * _USUAL_EVENTS) as long,
    ):
        for _ in range(round(400 * scale)):
            for index, sim in enumerate((usual, long)):
                for name, button in (
                    ("a move", ("go", sim.view.player)),
                    ("an undo", ("undo", None)),
                ):
                    times.setdefault((index, name), []).append(_milliseconds(_press, sim, button))
    for name in ("a move", "an undo"):
        ratio = median(times[1, name]) / median(times[0, name])
        yield Figure(f"{name} in a game ten times as long", ratio, "times", "about 1")


def _press(sim: Simulator, button: tuple[str, int | None]) -> None:
    sim.presser.tap(button)
    sim.daemon.settle()


def _board_after(folder: Path, length: int) -> AbstractContextManager[Simulator]:
    """A game of this many events, with seat 0 about to choose."""
    rng, opening = Random(0), Position.opening(_CROSS, range(4))
    events: list[Event] = [Started(opening)]
    game = apply(None, events[0])
    while len(events) < length or game.turn.phase is not Phase.CHOOSE or game.turn.player:
        event, mover = random_event(game, rng), game.turn.position.mover
        events.append(event)
        if isinstance(event, Moved) and event.move.target in HOME:  # Nobody may finish.
            events.append(Corrected(mover, event.move.target, BASE))
            game = apply(game, event)
        game = apply(game, events[-1])
    with closing(Store(folder / str(length), _CROSS)) as store:
        store.save(events, {})
    return open_simulator(load_config(None, _CROSS), Options(folder / str(length), fast=True))


def rolls(_folder: Path, scale: float) -> Iterator[Figure]:
    """Beside OpenSpiel's nearest game, if it is installed, turn and turn about."""
    try:
        maedn = importlib.import_module("pyspiel").load_game("maedn", {"players": 4})
    except ImportError:
        maedn = None
    rng = Random(0)

    def ours() -> int:
        return Match(_CROSS, Rules(), 0, ("random",) * 4, rng.randrange(10**9)).play(20).rolls

    def theirs() -> int:
        state, count, random = maedn.new_initial_state(), 0, rng.random
        while not state.is_terminal():
            count += state.is_chance_node()
            actions = state.legal_actions()
            state.apply_action(actions[int(random() * len(actions))])
        return count

    totals = {ours: [0.0, 0.0], theirs: [0.0, 0.0]}
    ours()
    for _ in range(round(60 * scale)):
        for play in [ours, *[theirs] * 20] if maedn else [ours]:
            began = time.process_time()
            totals[play][0] += play()
            totals[play][1] += time.process_time() - began
    rate = totals[ours][0] / totals[ours][1]
    yield Figure("random four-player cross4 rolls", rate, "a CPU-second")
    if maedn:
        other = totals[theirs][0] / totals[theirs][1]
        yield Figure("OpenSpiel's maedn, from Python", other, "a CPU-second")
        yield Figure("our rolls beside maedn's", rate / other, "times", "0.4 or more")
