"""LEDs under the holes of a simulated board, which need not be wired as the config says."""

from collections.abc import Sequence
from random import Random

from companion.board import PIPS, SPARE, reference_chain
from companion.pi.bringup.screen import Lights
from companion.rules.board import Board, Hole
from companion.sim.devices import CapturedWire, decode

_RUNS = 6


def lights_on(wire: CapturedWire, chain: Sequence[Hole], order: str) -> Lights:
    """What LEDs that are really wired this way make of the bytes on the wire."""
    frame = decode(wire.sent, order, len(chain))
    return {hole: rgb for hole, rgb in zip(chain, frame, strict=True) if hole != SPARE}


def scrambled(board: Board, configured: Sequence[Hole], rng: Random) -> tuple[Hole, ...]:
    """A string of the same length for the board to map. It has spares only if there is room."""
    chain, _ = miswired(board, rng, has_die=PIPS[0] in configured)
    if len(chain) > len(configured):
        chain = [hole for hole in chain if hole != SPARE]
    return (*chain, *[SPARE] * (len(configured) - len(chain)))


def miswired(board: Board, rng: Random, has_die: bool = True) -> tuple[list[Hole], str]:
    """A chain and a colour order to discover: runs shuffled, some reversed, a spare between."""
    reference = reference_chain(board, has_die)
    cuts = [0, *sorted(rng.sample(range(1, len(reference)), _RUNS - 1)), len(reference)]
    runs = [reference[cuts[index] : cuts[index + 1]] for index in rng.sample(range(_RUNS), _RUNS)]
    chain = [hole for run in runs for hole in (*run[:: rng.choice((1, -1))], SPARE)]
    return chain[:-1], "".join(rng.sample("RGB", 3))
