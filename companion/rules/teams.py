"""Who plays with whom."""

from collections.abc import Sequence
from typing import TypeAlias

from companion.rules.errors import InvalidRulesError, quoted

Team: TypeAlias = tuple[int, ...]

NO_TEAMS = 0
_PLAYERS_FOR_TEAMS = {2: (4, 6), 3: (6,)}


def teams_fit(teams: int, players: int) -> bool:
    return teams == NO_TEAMS or players in _PLAYERS_FOR_TEAMS.get(teams, ())


def has_seats_for(teams: int, seats: int) -> bool:
    """Whether a board with this many seats could ever be played in these teams."""
    return any(teams_fit(teams, players) for players in range(seats + 1))


def deal_teams(seats: Sequence[int], teams: int) -> tuple[Team, ...]:
    """Deal the occupied seats to the teams in turn. With no teams, each seat is its own."""
    if type(teams) is not int or teams not in (NO_TEAMS, *_PLAYERS_FOR_TEAMS):
        raise InvalidRulesError(f"teams is 2 or 3, or 0 for none, not {quoted(teams)}")
    if not teams_fit(teams, len(seats)):
        needed = " or ".join(map(str, _PLAYERS_FOR_TEAMS[teams]))
        raise InvalidRulesError(f"{teams} teams take {needed} players, not {len(seats)}")
    count = teams or len(seats)
    return tuple(tuple(seats[first::count]) for first in range(count))
