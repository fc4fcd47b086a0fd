"""A planned game as the inputs of the forecast's two networks. Each input is near 1 or less."""

from collections.abc import Sequence

from companion.coach.forecast.planned_game import Entrant, PlannedGame
from companion.rules.board import FACES


def of_table(plan: PlannedGame) -> list[float]:
    """All that is the same for every seat. Head starts are no part of it."""
    rules, entrants = plan.rules, plan.entrants
    again = len(rules.extra_turn_rolls) / len(FACES)
    skills = [entrant.skill for entrant in entrants]
    return [
        plan.board.seats == 6,
        len(entrants) / 4,
        2 / len(plan.sides),
        len(plan.sides[0]) - 1,
        sum(skills) / len(skills),
        max(skills),
        sum(entrant.is_gentle for entrant in entrants) / len(entrants),
        plan.marbles / 2,
        1 / plan.marbles,
        2 / len(rules.start_rolls),
        2 * again,
        rules.extra_turn_needs_move,
        rules.head_start,
        (rules.tries_in_base - 1) / 2,
        rules.stars == "free",
        rules.stars == "off",
        rules.centre == "any",
        rules.centre == "off",
        rules.safe_start,
        rules.safe_stars,
        rules.play_for_places,
        3 * again**2 if rules.three_in_a_row == "lose_turn" else 0,
        2 * again if rules.three_in_a_row == "to_base" else 0,
        6 * again**3 if rules.three_in_a_row == "to_base" else 0,
        "aggravation" in rules.extra_turn_for,
        "home" in rules.extra_turn_for,
    ]


def of_seat(plan: PlannedGame, entrant: Entrant, all_home: int) -> list[float]:
    """`all_home` counts the marbles that begin Home, at every seat."""
    rules, seats = plan.rules, plan.board.seats
    home, on_start = entrant.head_start.under(plan.board, rules)
    arms = [
        (each.seat - entrant.seat) % seats for each in plan.entrants if each.seat != entrant.seat
    ]
    left = plan.marbles - home
    others_left = plan.marbles - (all_home - home) / len(arms)
    return [
        2 * entrant.skill - 1,
        entrant.is_gentle,
        home / 2,
        _share_left(plan, entrant),
        1 / left,
        on_start,
        left * (1 - entrant.skill) / 2,
        others_left / 2,
        1 / others_left,
        left / others_left / 2,
        min(arms) / 3,
        (seats - max(arms)) / 3,
    ]


def of_field(plan: PlannedGame, chances: Sequence[float]) -> list[float]:
    """The players as a whole, for a game's length. The likely winners count most."""
    entrants = plan.entrants
    weights = [chance / sum(chances) for chance in chances]
    left = [_share_left(plan, entrant) for entrant in entrants]
    return [
        sum(weight * each.skill for weight, each in zip(weights, entrants, strict=True)),
        sum(weight * share for weight, share in zip(weights, left, strict=True)),
        sum(left) / len(left),
        min(left),
        max(left),
        min(entrant.skill for entrant in entrants),
        sum(each.head_start.under(plan.board, plan.rules).on_start for each in entrants)
        / len(entrants),
        max(chances),
    ]


def _share_left(plan: PlannedGame, entrant: Entrant) -> float:
    return 1 - entrant.head_start.under(plan.board, plan.rules).home / plan.marbles
