"""The command that plays computers against each other."""

import json
from concurrent.futures import BrokenExecutor
from dataclasses import replace

import click

from companion.cli.common import (
    BadInput,
    board_option,
    chosen_rules,
    progress_bar,
    refusing,
    rule_option,
    rules_option,
    teams_option,
)
from companion.coach.computers import STRATEGIES
from companion.coach.forecast import model
from companion.coach.forecast.balancing import made_fair
from companion.coach.forecast.planned_game import COMPUTERS, PlannedGame
from companion.coach.match import Match, MatchScore
from companion.rules import Board
from companion.rules.errors import unknown


@click.command()
@click.option(
    "--players",
    default="random,random",
    show_default=True,
    help=f"One for each seat, with commas between, from: {', '.join(STRATEGIES)}. "
    "Teams take them in turn.",
)
@click.option("--games", type=click.IntRange(1, 10**8), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--fair", is_flag=True, help="Give the head starts that Make it fair proposes.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@board_option
@rules_option
@rule_option
@teams_option
def match(
    players: str,
    games: int,
    seed: int,
    fair: bool,
    as_json: bool,
    board: Board | None,
    preset: str | None,
    house_rules: tuple[str, ...],
    teams: int | None,
) -> None:
    """Play computer games, rotating the seats, and count the wins."""
    board = board or Board.named("classic6")
    names = tuple(name.strip().lower() for name in players.split(","))
    for name in names:
        if name not in STRATEGIES:
            raise BadInput(unknown("player", name, STRATEGIES))
    if not 2 <= len(names) <= board.seats:
        raise BadInput(f"{board.name} takes 2 to {board.seats} players, not {len(names)}")
    planned = Match(board, chosen_rules(preset, house_rules), teams or 0, names, seed)
    with refusing():
        _, opening = planned.seatings[0]
    par = 1 / len(opening.setup.teams)
    forecast: list[float] = []
    if fair:
        planned, forecast = _made_fair(planned)

    try:
        with progress_bar(games, "Playing") as advance:
            score = planned.play(games, advance)
    except BrokenExecutor:
        raise click.ClickException(
            "one of the match's processes was killed, perhaps for want of memory; "
            "close other programs and run it again"
        ) from None
    report = _as_json if as_json else _as_table
    click.echo(report(planned, score, par, forecast))


def _made_fair(planned: Match) -> tuple[Match, list[float]]:
    """The match with its head starts, and the chances that the lobby would show."""
    seats, _ = planned.seatings[0]
    players = zip(planned.players, seats, strict=True)
    entrants = tuple(COMPUTERS[name]._replace(seat=seat) for name, seat in players)
    plan = PlannedGame(planned.board, planned.rules, planned.teams, entrants)
    if not model.can_tell_chances(plan):
        raise BadInput(
            f"--fair cannot tell the chances in so big a game on {plan.board.name}; "
            "leave it out, or play with fewer players or marbles"
        )
    plan = made_fair(plan, seats)
    head_starts = tuple(each.head_start for each in plan.entrants)
    return replace(planned, head_starts=head_starts), model.chances(plan)


def _as_json(planned: Match, score: MatchScore, par: float, forecast: list[float]) -> str:
    names = planned.players
    fairness = {
        "head_starts": [each._asdict() for each in planned.head_starts],
        "forecast": [round(chance, 4) for chance in forecast],
    }
    intervals = [[round(end, 4) for end in score.interval(index)] for index in range(len(names))]
    return json.dumps(
        {
            "games": score.games,
            "rolls": score.rolls,
            "wins": score.wins,
            "players": names,
            "intervals": intervals,
            "par": round(par, 4),
            **(fairness if forecast else {}),
        }
    )


def _as_table(planned: Match, score: MatchScore, par: float, forecast: list[float]) -> str:
    games = "1 game" if score.games == 1 else f"{score.games} games"
    lines = [
        f"{games}, {score.rolls} rolls; par is {par:.1%}",
        f"{'player':<10}{'wins':>8}{'share':>8}   95% interval",
    ]
    for index, (name, wins) in enumerate(zip(planned.players, score.wins, strict=True)):
        low, high = score.interval(index)
        lines.append(f"{name:<10}{wins:>8}{wins / score.games:>8.1%}   {low:.1%} to {high:.1%}")
        if forecast:
            home, on_start = planned.head_starts[index]
            lines[-1] += f"   forecast {forecast[index]:.1%}: {home} Home, {on_start:d} on Start"
    return "\n".join(lines)
