"""Whole games on boards of random shapes, through the table, with undo and restarts."""

from random import Random

import pytest

from companion.rules import Position
from companion.rules.teams import teams_fit
from tests.support.shapes import random_board
from tests.support.table import FIVE_BUTTONS, GO, HINT, NEXT, UNDO

MORE_PRESSES_THAN_ANY_GAME = 20_000


def random_table(board, rng):
    shape = random_board(rng)
    seats = rng.sample(range(shape.seats), rng.choice([2, 2, 3, min(4, shape.seats)]))
    marbles = rng.randint(1, shape.homes) if len(seats) == 2 else 2
    config = f"""
        board = "{shape.name}"
        [rules]
        marbles = {marbles}
        pass_own = "{rng.choice(["never", "track", "anywhere"])}"
        stars = "{rng.choice(["free", "free", "to_home_star", "off"])}"
        centre = "{rng.choice(["any", "any", "first_star", "off"])}"
        safe_start = {rng.choice(["true", "false"])}
        {rng.choice(["", FIVE_BUTTONS])}
    """
    table = board(config=config, dice=rolls(rng), fast=True)
    players = [{"player": "nobody"} for _ in range(shape.seats)]
    for seat in seats:
        players[seat] = {"player": "person", "help": rng.randint(1, 4)}
    if len(seats) > 2:
        players[seats[0]] = {"player": "computer"}
    table.set_up(seats=players, teams=2 if teams_fit(2, len(seats)) else 0)
    table.start()
    return table, marbles


def rolls(rng):
    return [rng.randint(1, 6) for _ in range(MORE_PRESSES_THAN_ANY_GAME)]


def check_what_is_shown(table, marbles):
    position = Position.parse(table.position)
    assert position.board == table.config.board
    assert {len(own) for own in position.marbles if own} == {marbles}
    assert table.view.marbles == position.holes()
    assert table.state["prompt"]
    if table.phase == "choose":
        assert table.die == table.moment.throw.face
        assert table.moment.selected.target in table.lit or table.moment.counting


def restart(table, rng):
    before = table.position, table.state["roll"], table.state["moves"]
    table.restart(rolls(rng), fast=True)
    while table.phase == "set_marbles":
        table.press(GO)
    assert (table.position, table.state["roll"], sorted(table.state["moves"])) == (
        *before[:2],
        sorted(before[2]),
    )


def move_and_undo(table):
    before = table.position, table.state["roll"]
    table.press(GO)
    if table.position != before[0] and table.phase != "won":
        table.press(UNDO)
        assert (table.position, table.state["roll"]) == before


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 16))]
)
def test_a_game_on_any_shape_is_played_to_a_win(board, seed):
    rng = Random(seed)
    table, marbles = random_table(board, rng)
    for press in range(1, MORE_PRESSES_THAN_ANY_GAME):
        if table.phase == "won":
            break
        check_what_is_shown(table, marbles)
        is_choosing = table.phase == "choose" and not table.view.players[table.view.player].computer
        if press % 60 == 30:
            restart(table, rng)
        elif is_choosing and rng.random() < 0.1:
            move_and_undo(table)
        else:
            table.press(rng.choice([GO, GO, GO, NEXT, HINT]) if is_choosing else GO)

    position = Position.parse(table.position)
    assert press > 30
    assert table.view.places
    assert all(map(position.is_finished, table.view.places[0]))
