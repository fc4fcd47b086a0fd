"""Where every marble is, and whose move next."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.rules.board import (
    BASE,
    BIT,
    CENTRE,
    H1,
    SHARED_SPOTS,
    Board,
    Hole,
    Spot,
    spot_name,
)
from companion.rules.errors import ImpossiblePositionError, NotationError, quoted
from companion.rules.house import STANDARD, Rules
from companion.rules.move import Move

_EXAMPLE = "cross4 B,B,B,3/-/B,B,C,H4/- 0"
_LONGEST_TEXT = 1000
_SHARED_BIT = tuple(bit & SHARED_SPOTS for bit in BIT)
_WITHOUT = tuple(SHARED_SPOTS ^ bit for bit in _SHARED_BIT)
_build = tuple.__new__  # Twice as quick as the constructor, and a search makes millions.
# For the same reason, hot code unpacks a slice of a named tuple, which is a plain one.


class Position(NamedTuple):
    """An immutable position. Make one with `parse`, `opening` or `of`, which check it."""

    board: Board
    marbles: tuple[tuple[Spot, ...], ...]
    """Each seat's spots in ascending order; an empty seat has none."""
    mover: int
    """The seat whose marbles move next."""
    taken: int
    """A bit for each track hole, and the centre, that holds a marble."""

    @staticmethod
    def of(
        board: Board, marbles: Iterable[Iterable[Spot]], mover: int, rules: Rules = STANDARD
    ) -> "Position":
        spots = tuple(tuple(sorted(own)) for own in marbles)
        _check_seats(board, spots, mover)
        _check_holes(board, spots, rules)
        taken = sum(BIT[spot] & SHARED_SPOTS for own in spots for spot in own)
        return Position(board, spots, mover, taken)

    @staticmethod
    def opening(board: Board, seats: Iterable[int], rules: Rules = STANDARD) -> "Position":
        """The position before the first roll, with the lowest seat to move."""
        seated = sorted(set(seats))
        marbles: list[list[Spot]] = [[] for _ in range(board.seats)]
        for seat in seated:
            _check_seat_number(board, seat)
            marbles[seat] = [BASE] * rules.marbles_on(board)
            if rules.head_start:
                marbles[seat][0] = board.start(seat)
        return Position.of(board, marbles, min(seated, default=0), rules)

    @staticmethod
    def parse(text: str, rules: Rules = STANDARD) -> "Position":
        if len(text) > _LONGEST_TEXT:
            raise NotationError(f"a position is at most {_LONGEST_TEXT} characters long")
        parts = re.sub(r"\s*([,/])\s*", r"\1", text).split()
        if len(parts) != 3:
            raise NotationError(
                f"a position is a board, the marbles and the seat to move, as in '{_EXAMPLE}'; "
                f"got {quoted(text)}"
            )
        name, seats, mover = parts
        board = Board.named(name)
        marbles = [
            [] if own == "-" else [board.parse_spot(spot) for spot in own.split(",")]
            for own in seats.split("/")
        ]
        if not (mover.isascii() and mover.isdigit()):
            raise NotationError(
                f"the seat to move is a number from 0 to {board.seats - 1}, not {quoted(mover)}"
            )
        return Position.of(board, marbles, int(mover), rules)

    def __str__(self) -> str:
        seats = "/".join(",".join(map(spot_name, own)) or "-" for own in self.marbles)
        return f"{self.board.name} {seats} {self.mover}"

    def __repr__(self) -> str:
        return f"Position.parse('{self}')"

    @property
    def seats(self) -> tuple[int, ...]:
        """The occupied seats, clockwise from the lowest."""
        return tuple(seat for seat, own in enumerate(self.marbles) if own)

    def is_finished(self, seat: int) -> bool:
        """Whether an occupied seat has every marble in Home."""
        return self.marbles[seat][0] >= H1

    def owner(self, spot: Spot) -> int | None:
        """The seat with a marble on this track hole or the centre."""
        if self.taken & BIT[spot]:
            for seat, own in enumerate(self.marbles):
                if spot in own:
                    return seat
        return None

    def hole_of(self, seat: int, spot: Spot) -> Hole:
        """The hole of one of a seat's marbles. A Base fills from B1 and empties from the top."""
        if spot == BASE:
            return self.board.base_holes(seat)[self.marbles[seat].count(BASE) - 1]
        return self.board.hole(seat, spot)

    def holes(self) -> dict[Hole, int]:
        """Each hole that holds a marble, and that marble's seat."""
        board = self.board
        return {
            board.base_holes(seat)[index] if spot == BASE else board.hole(seat, spot): seat
            for seat, own in enumerate(self.marbles)
            for index, spot in enumerate(own)
        }

    def with_mover(self, seat: int) -> "Position":
        return _build(Position, (self.board, self.marbles, seat, self.taken))

    def after(self, move: Move, next_mover: int | None = None) -> "Position":
        """The position after one of `legal_moves`. The mover stays, unless another is named."""
        board, before, mover, taken = self[:]
        origin, target, aggravates = move[:]
        marbles = [*before]
        if aggravates:
            victim = self.owner(target)
            assert victim is not None
            marbles[victim] = (BASE, *(spot for spot in before[victim] if spot != target))
        own = [*before[mover]]
        own[own.index(origin)] = target
        own.sort()
        marbles[mover] = tuple(own)
        taken = taken & _WITHOUT[origin] | _SHARED_BIT[target]
        return _build(
            Position, (board, tuple(marbles), mover if next_mover is None else next_mover, taken)
        )


def _check_seat_number(board: Board, seat: int) -> None:
    if not 0 <= seat < board.seats:
        raise ImpossiblePositionError(
            f"{board.name} has no seat {quoted(seat)}; they run from 0 to {board.seats - 1}"
        )


def _check_seats(board: Board, marbles: Sequence[Sequence[Spot]], mover: int) -> None:
    if len(marbles) != board.seats:
        raise ImpossiblePositionError(
            f"{board.name} has {board.seats} seats, not {len(marbles)}; "
            "separate them with / and write - for an empty one"
        )
    counts = [len(own) for own in marbles if own]
    if len(counts) < 2:
        raise ImpossiblePositionError("a game needs marbles in at least two seats")
    if len(set(counts)) > 1:
        raise ImpossiblePositionError(
            f"every occupied seat needs the same number of marbles, but they have {counts}"
        )
    if counts[0] > board.homes:
        raise ImpossiblePositionError(f"a seat has at most {board.homes} marbles, not {counts[0]}")
    _check_seat_number(board, mover)
    if not marbles[mover]:
        raise ImpossiblePositionError(f"seat {mover} is empty, so it cannot be the one to move")


def _check_holes(board: Board, marbles: Sequence[Sequence[Spot]], rules: Rules) -> None:
    filled: set[Hole] = set()
    for seat, own in enumerate(marbles):
        for spot in own:
            if spot == BASE:
                continue
            if not (0 <= spot < board.track or spot == CENTRE or spot in board.home):
                raise ImpossiblePositionError(f"{board.name} has no spot {spot}")
            hole = board.hole(seat, spot)
            if hole in filled:
                raise ImpossiblePositionError(f"two marbles are in hole {hole}; a hole holds one")
            gate = board.gate(seat)
            if gate < spot < gate + board.gate_steps:
                raise ImpossiblePositionError(
                    f"seat {seat} cannot have a marble on {hole}: it turns into Home at {gate}"
                )
            if spot == CENTRE and rules.centre == "off":
                raise ImpossiblePositionError("a marble is on C, but these rules have centre=off")
            filled.add(hole)
