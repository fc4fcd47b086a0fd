"""Turning the rules' spots and moves into the holes that a `View` speaks of."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from companion.messages.view import Moment, Option, View
from companion.rules import CENTRE, Board, Game, Move, Position, Turn
from companion.rules.board import Spot
from companion.rules.teams import Team
from companion.rules.turn import Setup
from companion.table.context import Context


def game_view(context: Context, game: Game, moment: Moment, since: float) -> View:
    turn, preferences, colours = game.turn, context.record.preferences, context.equipment.colours
    return View(
        moment,
        since,
        preferences.board,
        preferences.occupants(game.players),
        preferences.names(game.players),
        colours,
        preferences.language,
        preferences.output,
        turn.setup.rules,
        preferences.name_of(turn.setup.rules),
        teams=_partnerships(turn.setup),
        marbles=turn.position.holes(),
        position=str(turn.position),
        places=turn.places,
        is_last_round=game.is_last_round,
    )


def of_another_game(context: Context, view: View, setup: Setup, position: Position) -> View:
    """With its rules and marbles in place of those on the board. The players are left."""
    return replace(
        view,
        rules=setup.rules,
        rules_name=context.record.preferences.name_of(setup.rules),
        teams=_partnerships(setup),
        marbles=position.holes(),
        position=str(position),
        places=(),
        is_last_round=False,
        misplaced=None,
        is_another_game=True,
    )


def _partnerships(setup: Setup) -> tuple[Team, ...]:
    return tuple(team for team in setup.teams if len(team) > 1)


def option(turn: Turn, roll: int, move: Move) -> Option:
    position, seat = turn.position, turn.position.mover
    path = turn.setup.generator.path(seat, roll, move)
    victim = position.owner(move.target)
    return Option(
        str(move),
        position.hole_of(seat, move.origin),
        tuple(position.board.hole(seat, spot) for spot in path),
        victim,
        victim in turn.setup.team_of[seat],
        _rank(position, move.origin),
        _shortcut_ends_by(position.board, (move.origin, *path)),
    )


def _rank(position: Position, origin: Spot) -> int:
    progress = partial(position.board.progress, position.mover)
    return 1 + sum(progress(spot) > progress(origin) for spot in position.marbles[position.mover])


def _shortcut_ends_by(board: Board, spots: Sequence[Spot]) -> int | None:
    reached = [
        board.stars.index(after)
        for before, after in pairwise(spots)
        if before in (*board.stars, CENTRE) and after in board.stars
    ]
    return reached[-1] if reached else None
