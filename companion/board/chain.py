"""The order of the LEDs on the wire."""

from functools import cache

from companion.board.arms import arm_of
from companion.board.places import PIPS
from companion.rules.board import Board, Hole

SPARE: Hole = "-"
"""A pixel in the chain that is under no hole."""

_THROUGH_THE_DIE = ("D1", "D2", "D5", "D4", "D3", "D6", "D7")
TRIAL_HOLES: tuple[Hole, ...] = ("1", "2", "3")
"""Three holes in a row, which stand for those of a trial piece."""


def leds(board: Board, has_die: bool = True) -> tuple[Hole, ...]:
    """Everything that has an LED."""
    return board.holes + PIPS if has_die else board.holes


@cache
def reference_chain(board: Board, has_die: bool = True) -> tuple[Hole, ...]:
    """The wiring order named "reference". Boards are built to it, so it never changes.

    It runs from the centre through the die and then clockwise round the track. Each Home and
    Base is a detour, out on alternate holes and back on the others, which keeps every hop short.
    """
    side_steps = arm_of(board).side_steps
    detours: dict[int, tuple[Hole, ...]] = {}
    for seat in range(board.seats):
        detours[board.gate(seat)] = board.home_holes(seat)
        detours[board.start(seat) + max(0, side_steps - 2)] = board.base_holes(seat)
    chain = ["C", *_THROUGH_THE_DIE] if has_die else ["C"]
    for step in range(board.track):
        spot = (side_steps - board.arm + step) % board.track
        chain.append(str(spot))
        if spot in detours:
            chain += [*detours[spot][::2], *reversed(detours[spot][1::2])]
    return tuple(chain)


def trial_chain(length: int) -> tuple[Hole, ...]:
    return TRIAL_HOLES + (SPARE,) * (length - len(TRIAL_HOLES))


def wedge_holes(board: Board, seat: int) -> tuple[Hole, ...]:
    """The holes of a seat's circuit board, in the order of their LEDs and their sensors.

    The loop starts and ends in Home, beside the wedge's cable.
    """
    first = board.home_star(seat) + 1
    track = [str((first + step) % board.track) for step in range(board.arm)]
    after_start = track.index(str(board.start(seat))) + 1
    home, base = board.home_holes(seat), board.base_holes(seat)
    outwards, inwards = track[:after_start], track[after_start:]
    return (*home[2:], *outwards, *reversed(base), *reversed(inwards), *home[:2])


@cache
def circuit_chain(board: Board, has_die: bool = True) -> tuple[Hole, ...]:
    """The order named "circuit": the hub, then each seat's wedge. It is in copper for good.

    So the die's LEDs are on the wire even if they are not to be used.
    """
    wedges = (hole for seat in range(board.seats) for hole in wedge_holes(board, seat))
    die = _THROUGH_THE_DIE if has_die else (SPARE,) * len(PIPS)
    return ("C", *die, *wedges)
