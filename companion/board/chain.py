"""The order of the LEDs on the wire."""

from functools import cache

from companion.board.arms import arm_of
from companion.board.places import PIPS
from companion.rules.board import Board, Hole

SPARE: Hole = "-"
"""A pixel in the chain that is under no hole."""

SIMPLE_STRING_PIXELS = 200
_SIMPLE_LEAD_IN = 3
TRIAL_HOLES: tuple[Hole, ...] = ("1", "2", "3")
"""Three holes in a row, which stand for those of a trial piece."""


def leds(board: Board) -> tuple[Hole, ...]:
    """Everything that has an LED."""
    return board.holes + PIPS


@cache
def reference_chain(board: Board) -> tuple[Hole, ...]:
    """The wiring order named "reference". Boards are built to it, so it never changes.

    It runs from the centre through the die and then clockwise round the track. Each Home and
    Base is a detour, out on alternate holes and back on the others, which keeps every hop short.
    """
    side_steps = arm_of(board).side_steps
    detours: dict[int, tuple[Hole, ...]] = {}
    for seat in range(board.seats):
        detours[board.gate(seat)] = board.home_holes(seat)
        detours[board.start(seat) + max(0, side_steps - 2)] = board.base_holes(seat)
    chain = ["C", "D1", "D2", "D5", "D4", "D3", "D6", "D7"]
    for step in range(board.track):
        spot = (side_steps - board.arm + step) % board.track
        chain.append(str(spot))
        if spot in detours:
            chain += [*detours[spot][::2], *reversed(detours[spot][1::2])]
    return tuple(chain)


@cache
def simple_chain(board: Board) -> tuple[Hole, ...]:
    """The order named "simple", which lists every pixel of the simple board's uncut string.

    The first few carry the string from the Pi to the centre. Those left over at the far end are
    listed too, so that each frame blanks them and their idle current counts towards the limit.
    """
    used = (SPARE,) * _SIMPLE_LEAD_IN + reference_chain(board)
    return used + (SPARE,) * (SIMPLE_STRING_PIXELS - len(used))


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
def circuit_chain(board: Board) -> tuple[Hole, ...]:
    """The order named "circuit": the hub, then each seat's wedge. It is in copper for good."""
    wedges = (hole for seat in range(board.seats) for hole in wedge_holes(board, seat))
    return ("C", "D1", "D2", "D5", "D4", "D3", "D6", "D7", *wedges)
