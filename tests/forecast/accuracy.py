"""How true the forecast is, on games its fit never saw: `python -m tests.forecast.accuracy`.

Arguments name some of `KINDS`, and then only those are played.

As a further check, with head starts from `match --fair --seed 2`, `random` won 44% of 1,000 games
against `coach` on classic6, and 54% on cross4. The forecast was 52% for both.
"""

import sys
from functools import partial
from random import Random
from statistics import fmean, median, quantiles, stdev

from companion.coach.forecast import model
from companion.coach.forecast.balancing import made_fair
from companion.coach.forecast.planned_game import PlannedGame
from companion.messages.view import LONGEST_MINUTES
from companion.rules import PRESETS, Board
from companion.rules.board import USUAL_BOARDS
from tests.generators.forecast.simulation import (
    play,
    random_entrants,
    random_rules,
    random_rules_on,
    random_seating,
)
from tests.support.shapes import EXTREMES, SEEN_IN_HOMES

FIXTURES, GAMES = 50, 100
FEWER_FIXTURES = {"threes": 20}
"""Their games are several times as long."""


def usual(rules_from, rng):
    board = rng.choice(list(USUAL_BOARDS.values()))
    seats, teams = random_seating(board, rng)
    return PlannedGame(board, rules_from(rng), teams, random_entrants(seats, rng))


def other(names, seating, rng):
    board = Board.named(rng.choice(names))
    (seats, teams), rules = seating(board, rng), random_rules_on(board, rng)
    return PlannedGame(board, rules, teams, random_entrants(seats, rng, rules.marbles_on(board)))


SIX_SEATS = [name for name in (*SEEN_IN_HOMES, *EXTREMES) if name.startswith("6")]
KINDS = {
    "presets": partial(usual, lambda rng: rng.choice(list(PRESETS.values()))),
    "any rules": partial(usual, random_rules),
    "family boards": partial(other, SEEN_IN_HOMES, random_seating),
    "extreme boards": partial(other, EXTREMES, random_seating),
    "threes": partial(other, SIX_SEATS, lambda _board, _rng: (range(6), 2)),
}


def plans(kind, rng):
    """Every other one is made fair. Those told as many hours have no length to check."""
    made = 0
    while made < FEWER_FIXTURES.get(kind, FIXTURES):
        plan = KINDS[kind](rng)
        if not model.can_tell_chances(plan):
            continue
        plan = made_fair(plan, [each.seat for each in plan.entrants]) if made % 2 else plan
        if model.minutes(plan) < LONGEST_MINUTES:
            made += 1
            yield plan


def report(kind, rng):
    squares, lengths, spreads = [], [], []
    for plan in plans(kind, rng):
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
    for each in sys.argv[1:] or KINDS:
        report(each, Random(f"unseen {each}"))
