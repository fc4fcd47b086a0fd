"""What makes a move part of the game's story.

It is all read from the game's own history, so UNDO and a restart need nothing more.
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from companion.messages.announcements import Noticed, Twist
from companion.rules import BASE, Game, Move, Position, Turn
from companion.rules.board import H1, WAIT
from companion.rules.game import Played
from companion.rules.teams import Team
from companion.rules.threats import threats
from companion.rules.turn import points

_LONG_WAIT_ROLLS = 6
_REVENGE_ROLLS_EACH = 3
"""For each seat. An older aggravation has been forgotten at the table."""
_CLEAR_LEAD = 3 * WAIT
"""In points. A smaller lead changes hands with every shortcut."""


def notice(met: Game, move: Move, left: Game) -> Noticed | None:
    """At most one thing, and nothing when a side has just finished, which is news enough."""
    turn, after = met.turn, left.turn
    seat = turn.position.mover
    team = turn.setup.team_of[seat]
    if after.places != turn.places:
        return None
    if move.comes_home and _marbles_to_go(after.position, team) == 1:
        return Noticed(seat, Twist.ONE_TO_GO, team)
    if (leader := _new_leader(met, after)) is not None:
        return Noticed(leader[0], Twist.NEW_LEADER, leader)
    if _is_revenge(met, move):
        return Noticed(seat, Twist.REVENGE, (seat,))
    if _is_narrow_escape(met, move):
        return Noticed(seat, Twist.NARROW_ESCAPE, (seat,))
    if move.origin == BASE and _rolls_waited(met) >= _LONG_WAIT_ROLLS:
        return Noticed(seat, Twist.OUT_AT_LAST, (seat,))
    return None


def _history(game: Game) -> Iterator[Played]:
    """The latest first."""
    played = game.history
    while played is not None:
        yield played
        played = played.previous


def _marbles_to_go(position: Position, team: Team) -> int:
    return sum(spot < H1 for seat in team for spot in position.marbles[seat])


def _new_leader(met: Game, after: Turn) -> Team | None:
    """A side with a marble Home that takes a clear lead from the last side to have had one."""
    leader = _clear_leader(after)
    if leader is None or after.places:
        return None
    earlier = (_clear_leader(played.turn) for played in _history(met))
    is_new = next(filter(None, earlier), leader) != leader
    has_one_home = any(spot >= H1 for seat in leader for spot in after.position.marbles[seat])
    return leader if is_new and has_one_home else None


def _clear_leader(turn: Turn) -> Team | None:
    *_, (second, _), (first, team) = sorted(
        (points(turn.position, team), team) for team in turn.setup.teams
    )
    return team if first - second >= _CLEAR_LEAD else None


def _is_revenge(met: Game, move: Move) -> bool:
    """Whether the last aggravation between these two rivals was recent, and went the other way."""
    position = met.turn.position
    seat, victim = position.mover, position.owner(move.target)
    if victim is None or victim in met.turn.setup.team_of[seat]:
        return False
    rolls_left = _REVENGE_ROLLS_EACH * len(position.seats)
    for played in _history(met):
        before = played.turn.position
        if played.move is None:
            rolls_left -= 1
        elif {before.mover, before.owner(played.move.target)} == {seat, victim}:
            return before.mover == victim
        if rolls_left < 0:
            break
    return False


def _is_narrow_escape(met: Game, move: Move) -> bool:
    """Whether a marble gets Home from a hole that a rival could have landed on with one roll."""
    turn = met.turn
    if not move.comes_home:
        return False
    return bool(threats(turn.setup, turn.position, move.origin, met.conditions.idle(turn)))


def _rolls_waited(met: Game) -> int:
    """The rolls that the mover has spent with no marble out, before this one."""
    seat = met.turn.position.mover

    def is_waiting(played: Played) -> bool:
        return not any(BASE < spot < H1 for spot in played.turn.position.marbles[seat])

    waiting = takewhile(is_waiting, _history(met))
    own = (played for played in waiting if played.turn.position.mover == seat)
    return sum(played.move is None for played in islice(own, 1, None))
