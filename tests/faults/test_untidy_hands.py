"""Whole games on a board with sensors. `Hands` fails at any move that it did not settle on,
and at any prompt that is not true of the marbles."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from tests.faults.size import sized
from tests.support.bare_table import BareTable
from tests.support.hands import Hands
from tests.support.table import GO, NEXT

HABITS = {"tapping", "miscounting", "fidgeting", "2 in the air", "changing their minds", "bumps"}
ORDERS = {"victim first", "mover first", "both up", "too fast to see"}
# The board, how many play, the teams, and whether each seat has buttons.
GAMES = {
    "2 players": ("cross4", 2, 0, False),
    "6 players": ("classic6", 6, 0, True),
    "3v3": ("classic6", 6, 2, True),
    "any rules, levels and computers": ("cross4", 4, 2, True),
}


def any_rules(rng):
    return {
        "marbles": rng.randint(1, 4),
        "start_rolls": rng.sample(range(1, 7), 3),
        "tries_in_base": rng.randint(1, 3),
        "stars": rng.choice(["free", "to_home_star", "off"]),
        "centre": rng.choice(["any", "first_star", "off"]),
        **{
            switch: rng.random() < 0.5
            for switch in ("head_start", "safe_start", "safe_stars", "play_for_places")
        },
    }


def start(kind, seed):
    board, players, teams, has_seat_buttons = GAMES[kind]
    rng = Random(seed)
    table = BareTable(board, rng, has_seat_buttons)
    seats = [{"player": "person"} if n < players else {} for n in range(table.config.board.seats)]
    rules = sized({"marbles": 2, "head_start": True}, {})
    if kind.startswith("any"):
        seats = [
            {"player": "person", "help": level, "counts_alone": rng.random() < 0.3}
            for level in (2, 3, 4)
        ]
        seats.append({"player": rng.choice(["computer", "person"])})
        rules, teams = any_rules(rng), rng.choice([0, 2])
    table.set_up(seats=seats, teams=teams, rules=rules)
    while table.moment.cursor not in (None, "C"):
        table.press(NEXT)
    table.press(GO)
    return table


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.slow
def test_go_is_used_only_to_roll(kind):
    done = Counter()
    for seed in count():
        hands = Hands(start(kind, seed), seed=seed)
        hands.play()
        done += hands.done + Counter(games=1)
        if done["moves"] >= sized(100, 25_000):
            break
    print(kind, dict(done))
    assert set(done) >= sized({"tapping", "miscounting", "fidgeting"}, HABITS | ORDERS)
