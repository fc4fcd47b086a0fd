"""A move and its notation."""

import re
from typing import NamedTuple

from companion.rules.board import H1, Board, Spot, spot_name
from companion.rules.errors import NotationError, quoted

_WRITTEN = re.compile(r"([^-x]+)([-x])([^-x]+)")


class Move(NamedTuple):
    """One marble going from `origin` to `target`, written `3-8`, or `3x8` when it aggravates."""

    origin: Spot
    target: Spot
    aggravates: bool = False

    @staticmethod
    def parse(text: str, board: Board) -> "Move":
        written = _WRITTEN.fullmatch(text.lower())
        if written is None:
            raise NotationError(f"{quoted(text)} is not a move; write one like B-0, 3x8 or 82-H1")
        origin, sign, target = written.groups()
        return Move(board.parse_spot(origin), board.parse_spot(target), sign == "x")

    @property
    def comes_home(self) -> bool:
        return self.origin < H1 <= self.target

    def __str__(self) -> str:
        return f"{spot_name(self.origin)}{'x' if self.aggravates else '-'}{spot_name(self.target)}"
