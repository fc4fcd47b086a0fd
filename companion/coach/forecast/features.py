"""A planned game as the inputs of the forecast's two networks. Each input is near 1 or less."""

from collections.abc import Sequence
from math import log

from companion.coach.forecast.lone_marble import rolls_home
from companion.coach.forecast.planned_game import Entrant, PlannedGame
from companion.rules import Board
from companion.rules.board import FACES, USUAL_BOARDS, USUAL_GATE_STEPS, USUAL_HOMES

_CLASSIC = USUAL_BOARDS["classic6"]


def for_odds(plan: PlannedGame, entrant: Entrant, all_home: int) -> list[float]:
    return _of_table(plan) + _of_seat(plan, entrant, all_home) + _of_shape(plan)


def for_rolls(plan: PlannedGame, chances: Sequence[float]) -> list[float]:
    return _of_table(plan) + _of_field(plan, chances) + _of_shape(plan)


def _of_table(plan: PlannedGame) -> list[float]:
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


def _of_seat(plan: PlannedGame, entrant: Entrant, all_home: int) -> list[float]:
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


def _of_field(plan: PlannedGame, chances: Sequence[float]) -> list[float]:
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


def _of_shape(plan: PlannedGame) -> list[float]:
    """How it differs from a usual game, whose networks are told none of this."""
    if plan.is_usual:
        return []
    board, rules = plan.board, plan.rules
    own, usual = rolls_home(board, rules), rolls_home(Board.of(board.seats, _CLASSIC.arm), rules)
    spare_holes, usual_spare = board.homes - plan.marbles, max(0, USUAL_HOMES - plan.marbles)
    return [
        2 * log(own.best / usual.best),
        3 * log(own.at_random / own.best * usual.best / usual.at_random),
        2 * log(board.arm / _CLASSIC.arm),
        max(0, plan.marbles - USUAL_HOMES) / 2,
        2 / (1 + spare_holes) - 2 / (1 + usual_spare),
        rules.pass_own != "never",
        rules.pass_own == "anywhere",
        board.seats == 3,
        board.seats == 5,
        (board.gate_steps - USUAL_GATE_STEPS) / 2,
        2 * (board.star_steps / board.arm - _CLASSIC.star_steps / _CLASSIC.arm),
    ]


def _share_left(plan: PlannedGame, entrant: Entrant) -> float:
    return 1 - entrant.head_start.under(plan.board, plan.rules).home / plan.marbles
