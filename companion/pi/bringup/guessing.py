"""Where the next pixel of a chain probably is, and which hole lies in each direction."""

import math
from collections.abc import Collection, Sequence

from companion.board import SPARE, reference_chain
from companion.pi.bringup.screen import places
from companion.rules.board import Board, Hole

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def guesses(board: Board, chain: Sequence[Hole], expected: Sequence[Hole]) -> list[Hole]:
    """Every hole that has no pixel yet, likeliest first."""
    at = places(board)
    found = [hole for hole in chain if hole != SPARE]
    free = [hole for hole in expected if hole != SPARE and hole not in found]
    if not found:
        return free
    last, before = at[found[-1]], at[found[-2:][0]]
    straight_on = 2 * last.x - before.x, 2 * last.y - before.y
    free.sort(key=lambda hole: 2 * math.dist(at[hole], last) + math.dist(at[hole], straight_on))

    # Of the orders that people wire in, follow the one that has been right for longest.
    track = [str(spot) for spot in range(board.track)]
    reference = [hole for hole in reference_chain(board) if hole in expected]
    orders = [[hole for hole in expected if hole != SPARE], reference, track]
    runs = [_continue(way, found) for order in orders for way in (order, order[::-1])]
    length, hole = max(((n, hole) for n, hole in runs if hole in free), default=(0, ""))
    if length > 1 or (length == 1 and list(expected[: len(chain)]) == list(chain)):
        hole = next(hole for n, hole in runs if n == length and hole in free)
        free.insert(0, free.pop(free.index(hole)))
    return free


def _continue(order: Sequence[Hole], found: Sequence[Hole]) -> tuple[int, Hole]:
    """How many of the latest holes follow this order, and which it has next."""
    if found[-1] not in order:
        return 0, SPARE
    end, length = order.index(found[-1]), 1
    while length < len(found) and order[(end - length) % len(order)] == found[-1 - length]:
        length += 1
    return length, order[(end + 1) % len(order)]


def towards(board: Board, start: Hole, direction: str, among: Collection[Hole]) -> Hole:
    """The nearest of these holes in a direction, or the start if there is none."""
    at = places(board)
    across, down = DIRECTIONS[direction]
    costs = {}
    for hole in among:
        x, y = at[hole].x - at[start].x, at[hole].y - at[start].y
        ahead, aside = x * across + y * down, abs(x * down - y * across)
        if ahead > 0.2:
            costs[hole] = ahead + 2 * aside
    return min(costs, key=costs.__getitem__, default=start)
