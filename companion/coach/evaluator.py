"""The chance to win after each of a player's choices."""

from collections.abc import Sequence

from companion.coach import network
from companion.coach.last_round import LastRoundSearch
from companion.coach.matchup import matchup_of
from companion.coach.search import Search
from companion.rules import Turn
from companion.rules.conditions import Conditions

LOOK_AHEAD = 1


def evaluate(
    turn: Turn,
    outcomes: Sequence[Turn],
    conditions: Conditions,
    depth: int = LOOK_AHEAD,
    harmless: frozenset[int] = frozenset(),
) -> list[float]:
    """For the player's team. The `harmless` seats are judged as if they never aggravated."""
    by_seat = evaluate_seats(turn, outcomes, conditions, depth, harmless)
    return [chances[turn.player] for chances in by_seat]


def evaluate_seats(
    turn: Turn,
    outcomes: Sequence[Turn],
    conditions: Conditions,
    depth: int = LOOK_AHEAD,
    harmless: frozenset[int] = frozenset(),
) -> list[tuple[float, ...]]:
    """The same for every seat's team. One that is empty, placed or sitting out has 0."""
    seats = range(turn.position.board.seats)
    if conditions.is_last_round:
        by_seat = map(LastRoundSearch(turn, conditions, harmless).chances, outcomes)
        return [tuple(chances.get(seat, 0.0) for seat in seats) for chances in by_seat]
    idle = conditions.idle(turn)
    matchup = matchup_of(turn, idle)
    search = Search(network.shipped_for(matchup), matchup, conditions, harmless | idle)
    rows = search.chances(outcomes, depth).clip(0, 1).tolist()
    teams = [matchup.team_index.get(seat) for seat in seats]
    return [tuple(0.0 if team is None else row[team] for team in teams) for row in rows]
