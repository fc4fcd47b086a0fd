"""How true the forecast is, on games its fit never saw: `python -m tests.forecast.accuracy`."""

from random import Random
from statistics import fmean, median, quantiles, stdev

from companion.coach.forecast import model
from companion.coach.forecast.balancing import made_fair
from companion.coach.forecast.planned_game import PlannedGame
from companion.messages.view import LONGEST_MINUTES
from companion.rules import PRESETS
from companion.rules.board import USUAL_BOARDS
from tests.generators.forecast.simulation import play, random_entrants, random_rules, random_seating

FIXTURES, GAMES = 50, 100
KINDS = {"presets": lambda rng: rng.choice(list(PRESETS.values())), "any rules": random_rules}


def plans(rules_from, rng):
    """Every other one is made fair. Those told as many hours have no length to check."""
    made = 0
    while made < FIXTURES:
        board = rng.choice(list(USUAL_BOARDS.values()))
        seats, teams = random_seating(board, rng)
        plan = PlannedGame(board, rules_from(rng), teams, random_entrants(seats, rng))
        plan = made_fair(plan, [each.seat for each in plan.entrants]) if made % 2 else plan
        if model.rolls(plan) * model.SECONDS_A_ROLL / 60 < LONGEST_MINUTES:
            made += 1
            yield plan


def report(kind, rng):
    squares, lengths, spreads = [], [], []
    for plan in plans(KINDS[kind], rng):
        results = play([plan] * GAMES, rng)
        for side, chance in zip(plan.sides, model.chances(plan), strict=False):
            won = fmean(result.winners == side for result in results)
            # Less what the dice alone add to the square, in so few games.
            squares.append((chance - won) ** 2 - won * (1 - won) / (GAMES - 1))
        rolls = [result.rolls for result in results]
        lengths.append(abs(model.rolls(plan) / fmean(rolls) - 1))
        spreads.append(stdev(rolls) / fmean(rolls))
    print(
        f"{kind}: chances are out by {100 * max(0, fmean(squares)) ** 0.5:.1f} points (rms); "
        f"the mean length by {median(lengths):.0%} (median), and by under "
        f"{quantiles(lengths, n=10)[-1]:.0%} nine times in ten; "
        f"single games vary by {median(spreads):.0%} (sd)"
    )


if __name__ == "__main__":
    for each in KINDS:
        report(each, Random(f"unseen {each}"))
