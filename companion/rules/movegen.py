"""Legal moves: precomputed routes, filtered by occupancy masks."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from companion.rules.board import BIT, FACES, H1, Board, Spot
from companion.rules.errors import IllegalActionError, quoted
from companion.rules.house import STANDARD, Rules
from companion.rules.move import Move
from companion.rules.position import Position
from companion.rules.routes import Path, barred_by_own, paths

_Route: TypeAlias = tuple[int, int, tuple[Move], tuple[Move]]
"""A mask of where its own colour bars a path, its target's bit, and its quiet and hitting moves.

Python unpacks a plain tuple twice as fast as a named one.
"""


class MoveGenerator:
    """Moves on one board under one set of rules. Get one from `move_generator`."""

    def __init__(self, board: Board, rules: Rules) -> None:
        seats = range(board.seats)
        self._board, self._rules = board, rules
        # By seat, roll and spot. Each is filled when first needed, since a game needs few of them.
        self._known: list[list[list[list[_Route] | None]]] = [
            [[None] * len(BIT) for _ in range(len(FACES) + 1)] for _ in seats
        ]
        self._safe_stars = sum(BIT[star] for star in board.stars) if rules.safe_stars else 0
        self._safe_starts = tuple(map(board.start, seats)) if rules.safe_start else ()

    def _paths(self, seat: int, origin: Spot, roll: int) -> Iterator[Path]:
        return paths(self._board, self._rules, seat, origin, roll)

    def _learn(self, seat: int, origin: Spot, roll: int) -> list[_Route]:
        routes = []
        for path in self._paths(seat, origin, roll):
            mask, target = sum(BIT[spot] for spot in barred_by_own(self._rules, path)), path[-1]
            quiet, aggravating = Move(origin, target), Move(origin, target, aggravates=True)
            routes.append((mask, BIT[target], (quiet,), (aggravating,)))
        self._known[seat][roll][origin] = routes
        return routes

    def moves(self, position: Position, roll: int) -> tuple[Move, ...]:
        _, marbles, mover, taken = position[:]
        own = marbles[mover]
        if own[0] >= H1:
            return ()
        own_mask = 0
        for spot in own:
            own_mask |= BIT[spot]
        known = self._known[mover][roll]
        moves: tuple[Move, ...] = ()
        previous = None
        for spot in own:
            if spot != previous:  # Marbles in Base are alike.
                previous = spot
                if (routes := known[spot]) is None:
                    routes = self._learn(mover, spot, roll)
                for path_mask, target_bit, quiet, aggravating in routes:
                    if path_mask & own_mask:
                        continue
                    if not target_bit & taken:
                        moves += quiet
                    elif not target_bit & self.safe_mask(position):
                        moves += aggravating
        return moves

    def safe_mask(self, position: Position) -> int:
        """The marbles on the track that nobody may land on."""
        mask = self._safe_stars & position.taken
        for start, own in zip(self._safe_starts, position.marbles, strict=False):
            if start in own:
                mask |= BIT[start]
        return mask

    def path(self, seat: int, roll: int, move: Move) -> Path:
        """The spot after each step of a legal move."""
        ways = self._paths(seat, move.origin, roll)
        return next(path for path in ways if path[-1] == move.target)

    def blockers(self, position: Position, roll: int) -> set[Spot]:
        """The marbles, the mover's own or safe ones, that bar a route with this roll."""
        own = position.marbles[position.mover]
        safe = self.safe_mask(position)
        found = set()
        for origin in own:
            for path in self._paths(position.mover, origin, roll):
                in_the_way = [spot for spot in barred_by_own(self._rules, path) if spot in own]
                if in_the_way:
                    found.add(in_the_way[0])
                elif BIT[path[-1]] & safe:
                    found.add(path[-1])
        return found


move_generator = lru_cache(maxsize=32)(MoveGenerator)


def check_roll(roll: object) -> None:
    if type(roll) is not int or roll not in FACES:
        raise IllegalActionError(f"a roll is a whole number from 1 to 6, not {quoted(roll)}")


def legal_moves(position: Position, roll: int, rules: Rules = STANDARD) -> list[Move]:
    """Every move that the position's mover may make with this roll."""
    check_roll(roll)
    return list(move_generator(position.board, rules).moves(position, roll))


def usable_faces(position: Position, rules: Rules) -> list[int]:
    return [face for face in FACES if legal_moves(position, face, rules)]


def by_progress(position: Position, moves: tuple[Move, ...] | list[Move]) -> list[Move]:
    """The moves that gain most ground first; among equals, the leading marble's first."""
    board, seat = position.board, position.mover

    def gain(move: Move) -> tuple[int, int]:
        reached = board.progress(seat, move.target)
        return reached - board.progress(seat, move.origin), reached

    return sorted(moves, key=gain, reverse=True)
