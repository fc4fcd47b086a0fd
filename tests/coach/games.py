"""Real positions to question the coach on, from ten kinds of game and on any board."""

from dataclasses import replace
from random import Random

from companion.coach.coach import advise
from companion.rules import PRESETS, Board, Phase, Position, Rules, Turn
from companion.rules.teams import teams_fit

GAMES = [
    ("cross4", (0, 2), 0, Rules()),
    ("cross4", (0, 1, 2, 3), 0, Rules()),
    ("cross4", (0, 1, 2, 3), 2, Rules(marbles=3)),
    ("cross4", (0, 1, 3), 0, Rules(safe_stars=True, play_for_places=True)),
    ("classic6", (1, 4), 0, Rules()),
    ("classic6", (0, 2, 4), 0, Rules.preset("kids")),
    ("classic6", (0, 3), 0, Rules.preset("wahoo")),
    ("classic6", (0, 1, 2), 0, Rules.preset("1965")),
    ("classic6", (0, 1, 2, 3, 4, 5), 0, Rules()),
    ("classic6", (0, 1, 2, 3, 4, 5), 2, Rules(marbles=2, safe_start=True)),
]


def random_game_on(board, rng):
    """As those in `GAMES`, with any line-up, preset and way of passing."""
    seats = sorted(rng.sample(range(board.seats), rng.randint(2, board.seats)))
    teams = rng.choice([teams for teams in (0, 2, 3) if teams_fit(teams, len(seats))])
    rules = rng.choice([Rules(), Rules(safe_stars=True), *PRESETS.values()])
    passing = rng.choice(["never", "track", "anywhere"])
    return board.name, tuple(seats), teams, replace(rules, pass_own=passing)


def choices(name, seats, teams, rules):
    """Advice on turns with a real choice, from games that mostly follow it."""
    rng = Random(1)
    opening = Turn.begin(Position.opening(Board.named(name), seats, rules), rules, teams)
    turn = opening
    while True:
        if turn.phase is Phase.DECLARE:
            turn = turn.declared(rng.choice(turn.partners_to_help))
        turn = opening if turn.phase is Phase.WON else turn.rolled(rng.randint(1, 6))
        if len(turn.legal_moves) > 1:
            yield turn, (advice := advise(turn))
            turn = turn.moved((advice.moves[0] if rng.random() < 0.7 else advice.moves[-1]).move)
        elif turn.legal_moves:
            turn = turn.moved(turn.legal_moves[0])
