"""Learning the evaluator from its own games, over every board, line-up and house rule.

This is TD(lambda), except that each step's error is averaged over all six faces. That takes the
luck out of the targets, so few games are needed.
"""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from companion.coach import network
from companion.coach.matchup import Matchup, matchup_of
from companion.coach.network import Weights
from companion.coach.search import Search
from companion.coach.solo import Floats, Ints
from companion.coach.usual_games import is_usual
from companion.rules import PRESETS, Board, Position, Rules, Turn
from companion.rules.board import ARMS, FACES, GATE_STEPS, HOMES, SEATS, USUAL_BOARDS
from companion.rules.teams import teams_fit

_LAMBDA = 0.8
_EXPLORATION = 0.06
_ROUNDS_REMEMBERED = 48
_STEPS_A_ROUND = 40
_ROUNDS_A_STEP = 4
_BATCH = 96
_LONGEST_GAME = 2500


class _TrainingExamples(NamedTuple):
    matchup: Matchup
    rows: Ints
    targets: Floats


class TrainingPlan(NamedTuple):
    first_weights: Callable[["np.random.Generator"], Weights]
    opening: Callable[[Random], Turn]
    fewest_games: int
    """In a round. Small games are played many more times."""
    stages: tuple[tuple[float, float], ...]
    """Each one's share of the rounds, and the learning rate that it falls from."""


def train(
    plan: TrainingPlan, rounds: int, seed: int, progress: Callable[[int], None] = lambda _: None
) -> Weights:
    """Each round plays a few games of one kind, and then learns from the recent rounds."""
    weights: Weights = {}
    for stage_seed, (share, highest_rate) in enumerate(plan.stages, seed):
        rng, sampler = Random(stage_seed), np.random.default_rng(stage_seed)
        weights = weights or plan.first_weights(sampler)
        optimiser, length = Adam(weights), round(share * rounds)
        memory: deque[_TrainingExamples] = deque(maxlen=_ROUNDS_REMEMBERED)
        for done in range(length):
            memory.append(_self_play(weights, plan.opening(rng), plan.fewest_games, rng))
            rate = highest_rate * (0.505 + 0.495 * math.cos(math.pi * done / length))
            for _ in range(_STEPS_A_ROUND):
                chosen = rng.choices(memory, k=_ROUNDS_A_STEP)
                optimiser.step([_gradient(weights, each, sampler) for each in chosen], rate)
            progress(1)
    return weights


def _gradient(
    weights: Weights, examples: _TrainingExamples, sampler: "np.random.Generator"
) -> Weights:
    matchup, rows, targets = examples
    batch = sampler.integers(len(rows), size=_BATCH)
    return network.forward(weights, matchup.inputs(rows[batch]))[1](targets[batch])


def _usual_opening(rng: Random) -> Turn:
    """Mostly the games that families play, and now and then anything that the rules allow."""
    board = rng.choice(list(USUAL_BOARDS.values()))
    kind = rng.random()
    if kind < 0.2:
        return _opening(board, [0, board.seats // 2], Rules(marbles=2))
    if kind < 0.35:
        return _opening(Board.named("cross4"), [0, 1, 2, 3], Rules())
    seats, teams = _line_up(
        board, rng.choice([2, 4, board.seats, rng.randint(2, board.seats)]), rng
    )
    rules = Rules() if kind < 0.55 else rng.choice([*PRESETS.values()])
    return _opening(board, seats, rules if kind < 0.78 else _random_rules(board, rng), teams)


def _other_opening(rng: Random) -> Turn:
    """Duels come often: they are quick to play, and teach most of what a shape changes."""
    board, kind = _random_board(rng), rng.random()
    if kind < 0.5:
        seats, teams, rules = [0, board.seats // 2], 0, Rules(marbles=2)
    else:
        count = rng.choice([2, 3, min(4, board.seats), rng.randint(2, board.seats)])
        seats, teams = _line_up(board, count, rng)
        rules = Rules() if kind < 0.75 else rng.choice([*PRESETS.values()])
        rules = rules if kind < 0.85 else _random_rules(board, rng)
    if is_usual(board, rules) or rng.random() < 0.2:
        rules = replace(rules, pass_own=rng.choice(["track", "anywhere"]))
    return _opening(board, seats, rules, teams)


def _random_board(rng: Random) -> Board:
    """Short arms come more often, since play on them is least like that on the usual boards."""
    if rng.random() < 0.04:
        return rng.choice(list(USUAL_BOARDS.values()))
    arm = min(rng.choices(ARMS, k=rng.choice([1, 2])))
    gate_steps = rng.choice(GATE_STEPS)
    usual = max(1, (arm - 2 * gate_steps) // 2)
    star_steps = usual if rng.random() < 0.65 else rng.randint(1, arm - gate_steps - 1)
    return Board(rng.choice([*SEATS, 4, 6]), arm, rng.choice(HOMES), gate_steps, star_steps)


USUAL_PLAN = TrainingPlan(network.untrained, _usual_opening, fewest_games=5, stages=((1, 2e-3),))
OTHER_BOARDS_PLAN = TrainingPlan(
    lambda _: network.widened(network.load()),
    _other_opening,
    fewest_games=2,
    stages=((0.6, 1.2e-3), (0.4, 5e-4)),
)


def _line_up(board: Board, count: int, rng: Random) -> tuple[list[int], int]:
    """The seats, and the number of teams."""
    spread = [index * board.seats // count for index in range(count)]
    seats = spread if rng.random() < 0.6 else rng.sample(range(board.seats), count)
    return seats, rng.choice([teams for teams in (0, 2, 3) if teams_fit(teams, count)])


def _opening(board: Board, seats: list[int], rules: Rules, teams: int = 0) -> Turn:
    return Turn.begin(Position.opening(board, seats, rules), rules, teams)


def house_rule_changes(rng: Random, extra_turn_faces: Sequence[int]) -> dict[str, object]:
    """An unusual value for each house rule that the network is told of."""
    return {
        "start_rolls": rng.sample(FACES, rng.choice([1, 1, 2, 3, 4, 6])),
        "extra_turn_rolls": rng.sample(FACES, rng.choice(extra_turn_faces)),
        "extra_turn_needs_move": True,
        "head_start": True,
        "tries_in_base": rng.randint(2, 3),
        "stars": rng.choice(["to_home_star", "off"]),
        "centre": rng.choice(["first_star", "off"]),
        "safe_start": True,
        "safe_stars": True,
    }


def _random_rules(board: Board, rng: Random) -> Rules:
    changes = house_rule_changes(rng, extra_turn_faces=[0, 0, 1, 2, 2, 3, 5])
    chosen = {name: value for name, value in changes.items() if rng.random() < 0.35}
    return Rules.from_options({"marbles": rng.randint(1, board.homes), **chosen})


def _self_play(
    weights: Weights, opening: Turn, fewest_games: int, rng: Random
) -> _TrainingExamples:
    matchup = matchup_of(opening)
    search = Search(weights, matchup)
    games = max(
        fewest_games,
        160 // sum(map(len, opening.position.marbles)) ** 2 * 4,
        16 // len(matchup.teams),
    )
    playing = dict.fromkeys(range(games), opening)
    steps: list[tuple[list[int], Ints, Floats]] = []
    while playing and len(steps) < _LONGEST_GAME:
        numbers, turns = list(playing), list(playing.values())
        ahead = search.expand(turns, depth=0)
        steps.append((numbers, matchup.encode(turns), ahead.chances))
        for index, number in enumerate(numbers):
            at = index, rng.randrange(len(FACES))
            explores = rng.random() < _EXPLORATION
            choice = rng.randrange(ahead.starts[at], ahead.ends[at]) if explores else ahead.best[at]
            playing[number] = ahead.outcomes[choice]
            if playing[number].places:
                del playing[number]

    rows = np.concatenate([rows for _, rows, _ in steps])
    guesses = search.judge(rows)
    targets, end = guesses.copy(), len(rows)
    error = np.zeros((games, len(matchup.teams)), np.float32)
    for numbers, _, backed_up in reversed(steps):
        here = slice(end - len(numbers), end)
        error[numbers] = backed_up - guesses[here] + _LAMBDA * error[numbers]
        targets[here] += error[numbers]
        end = here.start
    targets = targets.clip(0, 1)
    return _TrainingExamples(matchup, rows, targets / targets.sum(axis=1, keepdims=True))


class Adam:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._mean = {name: np.zeros_like(array) for name, array in weights.items()}
        self._square = {name: np.zeros_like(array) for name, array in weights.items()}
        self._steps = 0

    def step(self, gradients: list[Weights], rate: float) -> None:
        self._steps += 1
        rate *= math.sqrt(1 - 0.999**self._steps) / (1 - 0.9**self._steps)
        for name, array in self._weights.items():
            slope = sum(gradient[name] for gradient in gradients)
            self._mean[name] += 0.1 * (slope - self._mean[name])
            self._square[name] += 0.001 * (slope * slope + 1e-20 - self._square[name])
            array -= rate * self._mean[name] / (np.sqrt(self._square[name]) + 1e-8)
