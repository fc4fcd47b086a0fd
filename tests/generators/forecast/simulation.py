"""Games of every kind between players of every skill, for the forecast to be fitted to.

A player's skill is how often they take the coach's move rather than a random one. Many games are
played abreast, so that the coach's network judges their choices together, with no looking ahead.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import NamedTuple

from companion.coach import network
from companion.coach.computers import STRATEGIES
from companion.coach.forecast.planned_game import Entrant, PlannedGame
from companion.coach.matchup import matchup_of
from companion.coach.search import Search
from companion.coach.training import house_rule_changes
from companion.rules import PRESETS, Board, Phase, Rules, Turn
from companion.rules.board import FACES, USUAL_BOARDS, USUAL_HOMES
from companion.rules.head_start import NO_HEAD_START, HeadStart, opening_with
from companion.rules.teams import Team, teams_fit
from tests.support.shapes import EXTREMES, SEEN_IN_HOMES, random_board

LONGEST_GAME = 2000
"""Rolls. Under some rules a game hardly ever ends."""
_SEATINGS_A_ROUND = 4
_GAMES_A_SEATING = 14
"""On another shape. Each shape costs the coach new tables, but many teach more than a few."""
_HELD_OUT = (*SEEN_IN_HOMES, *EXTREMES)
_COMMON_SKILLS = (0.0, 0.0, 0.6, 0.8, 1.0, 1.0)


class GameResult(NamedTuple):
    plan: PlannedGame
    winners: Team
    """Empty for a game that nobody had won when it was given up."""
    rolls: int


def play_round(seed: int, number: int) -> list[GameResult]:
    """Games under one set of rules. Most are of the kinds that families play."""
    rng = Random(f"{seed} {number}")
    board, kind = rng.choice(list(USUAL_BOARDS.values())), rng.random()
    if kind < 0.35:
        rules, games = Rules() if kind < 0.22 else rng.choice(list(PRESETS.values())), 80
    else:
        rules, games = random_rules(rng), 12
    return _play_seatings(board, rules, games, USUAL_HOMES, rng)


def play_other_round(seed: int, number: int) -> list[GameResult]:
    """Likewise on another shape or with `pass_own`. The shapes that tests name are never met."""
    rng = Random(f"other {seed} {number}")
    board = _board_to_learn_from(rng)
    rules = random_rules_on(board, rng)
    if board in USUAL_BOARDS.values():
        rules = replace(rules, pass_own=rng.choice(["track", "anywhere"]))
    return _play_seatings(board, rules, _GAMES_A_SEATING, rules.marbles_on(board), rng)


def play_round_in_threes(seed: int, number: int) -> list[GameResult]:
    """Likewise with two teams of three, which the other rounds seldom seat."""
    rng = Random(f"threes {seed} {number}")
    while (board := _board_to_learn_from(rng)).seats < 6 or board in USUAL_BOARDS.values():
        pass
    rules = random_rules_on(board, rng)
    marbles = rules.marbles_on(board)
    if marbles > USUAL_HOMES:
        return []  # These take too long to learn from, so the forecast does not tell their chances.
    line_ups = [random_entrants(range(6), rng, marbles) for _ in range(2 * _GAMES_A_SEATING)]
    return play([PlannedGame(board, rules, 2, each) for each in line_ups], rng)


def _play_seatings(
    board: Board, rules: Rules, games: int, marbles: int, rng: Random
) -> list[GameResult]:
    results = []
    for _ in range(_SEATINGS_A_ROUND):
        seats, teams = random_seating(board, rng)
        line_ups = [random_entrants(seats, rng, marbles) for _ in range(games)]
        results += play([PlannedGame(board, rules, teams, each) for each in line_ups], rng)
    return results


def _board_to_learn_from(rng: Random) -> Board:
    """Half are like those that families have."""
    kind = rng.random()
    if kind < 0.05:
        return rng.choice(list(USUAL_BOARDS.values()))
    while True:
        board = random_board(rng)
        is_likely = board.seats in (4, 6) and board.arm >= 10 and board.homes <= 5
        if board.name not in _HELD_OUT and (is_likely or kind > 0.45):
            return board


def random_rules_on(board: Board, rng: Random) -> Rules:
    """Mostly a preset, and now and then any house rules, with any marbles that the board takes."""
    kind = rng.random()
    if kind < 0.75:
        rules = Rules() if kind < 0.45 else rng.choice(list(PRESETS.values()))
    else:
        marbles = rng.choice([None, rng.randint(1, board.homes)])
        rules = replace(random_rules(rng), marbles=marbles)
    return replace(rules, pass_own=rng.choice(["never", "never", "never", "track", "anywhere"]))


def random_rules(rng: Random) -> Rules:
    changes = {
        **house_rule_changes(rng, extra_turn_faces=[0, 1, 2, 2, 3, 4, 5]),
        "play_for_places": True,
        "three_in_a_row": rng.choice(["lose_turn", "to_base", "to_base"]),
        "extra_turn_for": rng.sample(["aggravation", "home"], rng.randint(1, 2)),
    }
    chosen = {name: value for name, value in changes.items() if rng.random() < 0.33}
    return Rules.from_options({"marbles": rng.choice([1, 2, 3, 4, 4]), **chosen})


def random_seating(board: Board, rng: Random) -> tuple[list[int], int]:
    most = board.seats
    count = rng.choice([2, min(4, most), rng.randint(2, most), rng.randint(3, most)])
    spread = [index * board.seats // count for index in range(count)]
    seats = spread if rng.random() < 0.5 else sorted(rng.sample(range(board.seats), count))
    return seats, rng.choice([teams for teams in (0, 0, 0, 2, 3) if teams_fit(teams, count)])


def random_entrants(
    seats: Sequence[int], rng: Random, marbles: int = USUAL_HOMES
) -> tuple[Entrant, ...]:
    """A game with an obvious winner teaches little, so the weaker mostly get more."""
    skills = [rng.choice(_COMMON_SKILLS) if rng.random() < 0.6 else rng.random() for _ in seats]
    kind, most = rng.random(), rng.uniform(marbles / 2, marbles)
    if kind < 0.1:
        skills = [rng.choice([0, rng.uniform(0.3, 1), rng.uniform(0.6, 1)])] * len(seats)
    has_gentle = rng.random() < 0.3

    def head_start(skill: float) -> HeadStart:
        if kind < 0.25:
            return NO_HEAD_START
        behind = max(skills) - skill
        home = rng.randrange(marbles) if kind > 0.8 else behind * most + rng.gauss(0, 0.6)
        return HeadStart(min(marbles - 1, max(0, round(home))), rng.random() < 0.4)

    return tuple(
        Entrant(seat, skill, head_start(skill), is_gentle=has_gentle and skill == 0)
        for seat, skill in zip(seats, skills, strict=True)
    )


def opening_of(plan: PlannedGame) -> Turn:
    head_starts = {entrant.seat: entrant.head_start for entrant in plan.entrants}
    position = opening_with(plan.board, plan.rules, head_starts)
    return Turn.begin(position, plan.rules, plan.teams, roll_off=True)


def play(plans: Sequence[PlannedGame], rng: Random) -> list[GameResult]:
    """One game of each. They differ only in the players' skills and head starts."""
    entrants = [{each.seat: each for each in plan.entrants} for plan in plans]
    turns = [opening_of(plan) for plan in plans]
    rolls = [0] * len(plans)
    playing = list(range(len(plans)))
    while playing:
        for game in playing:
            turns[game], rolls[game] = _until_a_careful_choice(
                turns[game], rolls[game], entrants[game], rng
            )
        playing = [game for game in playing if turns[game].legal_moves]
        playing.sort(key=lambda game: turns[game].places)
        for _, group in groupby(playing, key=lambda game: turns[game].places):
            games = list(group)
            for game, best in zip(games, _best([turns[game] for game in games]), strict=True):
                turns[game] = best
    return list(map(GameResult, plans, (turn.winners for turn in turns), rolls))


def _until_a_careful_choice(
    turn: Turn, rolls: int, entrants: dict[int, Entrant], rng: Random
) -> tuple[Turn, int]:
    random, won, declare = rng.random, Phase.WON, Phase.DECLARE
    while turn.phase is not won and rolls < LONGEST_GAME:
        if turn.phase is declare:
            turn = turn.declared(rng.choice(turn.partners_to_help))
        turn, rolls = turn.rolled(int(random() * len(FACES)) + 1), rolls + 1
        if moves := turn.legal_moves:
            entrant = entrants[turn.player]
            if len(moves) == 1:
                turn = turn.moved(moves[0])
            elif random() < entrant.skill:
                break
            else:
                strategy = STRATEGIES["gentle" if entrant.is_gentle else "random"]
                turn = turn.moved(strategy.move(turn, rng))
    return turn, rolls


def _best(turns: Sequence[Turn]) -> Iterator[Turn]:
    """Where each turn's best move leads."""
    matchup = matchup_of(turns[0])
    search = Search(network.shipped_for(matchup), matchup)
    options = [[turn.moved(move) for move in turn.legal_moves] for turn in turns]
    everything = [outcome for outcomes in options for outcome in outcomes]
    chances = iter(search.chances(everything, depth=0).tolist())
    for turn, outcomes in zip(turns, options, strict=True):
        own = [next(chances)[matchup.team_index[turn.player]] for _ in outcomes]
        yield outcomes[own.index(max(own))]
