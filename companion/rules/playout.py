"""Playing a game out at speed, for matches between computers."""

from collections.abc import Callable, Mapping
from math import floor
from random import Random
from typing import Protocol

from companion.rules.board import H1
from companion.rules.move import Move
from companion.rules.turn import Phase, Turn

_ROLL, _CHOOSE = Phase.ROLL, Phase.CHOOSE
_build = tuple.__new__  # As in `Turn`.


class Decider(Protocol):
    """One seat's choices. It is not asked about a forced move."""

    @property
    def move(self) -> Callable[[Turn, Random], Move]: ...

    @property
    def partner(self) -> Callable[[Turn, Random], int]: ...


def play_out(
    turn: Turn, players: Mapping[int, Decider], dice: Random, rng: Random
) -> tuple[Turn, int]:
    """The turn in which the first team places, and the number of rolls.

    The dice have a stream of their own, so that no choice changes the rolls.
    """
    rolls = 0
    while not turn.places:
        if turn.phase is Phase.DECLARE:
            turn = turn.declared(players[turn.player].partner(turn, rng))
        if _is_plain(turn):
            turn, plain_rolls = _play_plain_rolls(turn, players, dice, rng)
            rolls += plain_rolls
            continue
        turn, rolls = turn.rolled(floor(dice.random() * 6) + 1), rolls + 1
        if moves := turn.legal_moves:
            turn = turn.moved(players[turn.player].move(turn, rng) if len(moves) > 1 else moves[0])
    return turn, rolls


def _is_plain(turn: Turn) -> bool:
    """Whether everyone moves their own marbles, and the face alone says who rolls next."""
    rules, position = turn.setup.rules, turn.position
    return (
        turn.phase is _ROLL
        and turn.setup.has_plain_turns
        and rules.tries_in_base == 1
        and not rules.extra_turn_needs_move
        and not any(map(position.is_finished, position.seats))
    )


def _play_plain_rolls(
    turn: Turn, players: Mapping[int, Decider], dice: Random, rng: Random
) -> tuple[Turn, int]:
    """Until a marble comes Home. For speed, it makes a `Turn` only for a choice."""
    setup, position, player, rolls = turn.setup, turn.position, turn.player, 0
    moves_for, extra_turn_rolls = setup.generator.moves, setup.rules.extra_turn_rolls
    left_of, random = setup.left_of, dice.random
    while True:
        face, rolls = floor(random() * 6) + 1, rolls + 1
        following = player if face in extra_turn_rolls else left_of[player]
        moves = moves_for(position, face)
        if not moves:
            position, player = position.with_mover(following), following
            continue
        move = moves[0]
        if len(moves) > 1 or move.target >= H1:
            fields = setup, position, _CHOOSE, player, (), 0, face, moves, (), (), 0
            turn = _build(Turn, fields)
            if len(moves) > 1:
                move = players[player].move(turn, rng)
            if move.origin < H1 <= move.target:
                return turn.moved(move), rolls
        position, player = position.after(move, following), following
