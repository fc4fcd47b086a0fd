"""The game that the lobby would start: its opening, its players' skill and its length."""

import math
from collections.abc import Mapping

from companion.coach.forecast import model
from companion.coach.forecast.planned_game import COMPUTERS, Entrant, PlannedGame
from companion.messages.announcements import GameLength
from companion.messages.preferences import Preferences
from companion.messages.view import LONGEST_MINUTES
from companion.players.people import Help
from companion.players.seats import Role
from companion.rules import Position
from companion.rules.board import Hole
from companion.rules.head_start import NO_HEAD_START, HeadStart, opening_with
from companion.rules.teams import NO_TEAMS, teams_fit
from companion.table.context import Context

_ADULTS_SKILL = 0.6
_CHILDS_SKILL = {Help.LIGHTS: 0.4, Help.COUNT_ALONG: 0.3, Help.CAREFUL: 0.4, Help.GUIDE: 0.9}
"""Guesses. More help means a younger child, but from Careful on it also improves their moves."""
_PLAYER_BY_STRENGTH = {1: "gentle", 2: "fair", 3: "coach"}
_PAUSE_SECONDS = 3.0


def head_starts(preferences: Preferences) -> dict[int, HeadStart]:
    """For each seat that is taken, what it gets under the chosen rules."""
    return {
        number: seat.head_start.under(preferences.board, preferences.rules)
        for number, seat in enumerate(preferences.seats)
        if seat.role is not Role.NOBODY
    }


def given(preferences: Preferences) -> dict[int, HeadStart]:
    return {seat: own for seat, own in head_starts(preferences).items() if own != NO_HEAD_START}


def teams(preferences: Preferences) -> int:
    """The chosen teams apply whenever the number of players allows."""
    wanted = preferences.teams
    return wanted if teams_fit(wanted, len(head_starts(preferences))) else NO_TEAMS


def opening(preferences: Preferences) -> Position:
    return opening_with(preferences.board, preferences.rules, head_starts(preferences))


def marbles(
    preferences: Preferences, tried: Mapping[int, HeadStart] | None = None
) -> dict[Hole, int]:
    """As the lobby shows them: in Base, but for these head starts or else the chosen ones."""
    board = preferences.board
    shown: dict[Hole, int] = {}
    for seat, head_start in {**head_starts(preferences), **(tried or {})}.items():
        ahead = head_start.holes(board, seat)
        in_base = board.base_holes(seat)[: preferences.rules.marbles_on(board) - len(ahead)]
        shown |= dict.fromkeys((*in_base, *ahead), seat)
    return shown


def planned(preferences: Preferences) -> PlannedGame:
    """With everyone's skill taken from their level."""
    entrants = tuple(
        _entrant(preferences, number)._replace(head_start=head_start)
        for number, head_start in head_starts(preferences).items()
    )
    return PlannedGame(preferences.board, preferences.rules, teams(preferences), entrants)


def _entrant(preferences: Preferences, number: int) -> Entrant:
    seat = preferences.seats[number]
    if seat.role is Role.COMPUTER:
        return COMPUTERS[_PLAYER_BY_STRENGTH[seat.strength]]._replace(seat=number)
    person = preferences.person_at(number)
    return Entrant(number, _CHILDS_SKILL[person.help] if person.is_child else _ADULTS_SKILL)


def minutes(preferences: Preferences) -> int | None:
    """Rounded to no more than is known. None until there are two players."""
    if len(head_starts(preferences)) < 2:
        return None
    exact = model.minutes(planned(preferences))
    step = 1 if exact < 20 else 5 if exact < 90 else 30
    return min(LONGEST_MINUTES, max(1, round(exact / step) * step))


class LengthAnnouncer:
    """Says how long the game will take once the table has gone quiet, and only if that is news."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._announced: int | None = None
        self._minutes: int | None = None

    def reconsider(self) -> None:
        self._minutes = minutes(self._context.record.preferences)

    @property
    def due(self) -> float | None:
        """A table that waits for nothing, as under `--fast`, has no pause to say it in."""
        quiet_from = self._context.quiet_from
        if self._minutes in (None, self._announced) or quiet_from == -math.inf:
            return None
        return quiet_from + _PAUSE_SECONDS

    def announce(self) -> None:
        assert self._minutes is not None
        self._announced = self._minutes
        self._context.outbox.announce(GameLength(self._minutes))
