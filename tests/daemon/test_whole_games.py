"""Whole games, with mock pins in and wire bytes out. What is expected comes from the rules."""

from random import Random

import pytest

from companion.rules import Phase, Position, Turn
from tests.support.table import GO, NEXT, is_white


def check_the_lights(table, turn, move):
    """Every destination is lit, every marble is in its colour, and nothing else but the path."""
    board, seat = turn.position.board, turn.position.mover
    marbles = turn.position.holes()
    targets = {board.hole(seat, legal.target) for legal in turn.legal_moves}
    path = {board.hole(seat, spot) for spot in turn.setup.generator.path(seat, turn.roll, move)}
    lit = table.lit_holes
    assert table.die == turn.roll
    assert targets | set(marbles) <= set(lit) <= targets | set(marbles) | path
    for hole, rgb in lit.items():
        if hole in targets:
            assert is_white(rgb) or table.seat_shown(rgb) == marbles[hole]
        else:
            assert table.seat_shown(rgb) == marbles.get(hole, seat)


@pytest.mark.parametrize(
    ("name", "seats", "teams"),
    [
        ("classic6", (1, 4), 0),
        ("cross4", (0, 1, 2, 3), 2),
        pytest.param("classic6", (0, 1, 2, 3, 4, 5), 0, marks=pytest.mark.slow),
        pytest.param("classic6", (0, 1, 2, 3, 4, 5), 2, marks=pytest.mark.slow),
    ],
    ids=["2 players", "2v2", "6 players", "3v3"],
)
@pytest.mark.slow
def test_from_the_lobby_to_a_win(either_build, name, seats, teams):
    rng = Random(7)
    dice = [rng.randint(1, 6) for _ in range(20_000)]
    table = either_build(config=f'board = "{name}"', teams=teams, dice=dice)
    table.join(*seats)
    table.start()
    turn = Turn.begin(Position.opening(table.config.board, seats), teams=teams, roll_off=True)
    phases = set()

    for face in dice:
        phases.add(turn.phase)
        if turn.phase is Phase.WON:
            break
        seat = turn.player
        if turn.phase is Phase.DECLARE:
            other = rng.randrange(2)
            table.press(*[NEXT] * other, seat=seat)
            turn = turn.declared(turn.partners_to_help[other])
        table.press(GO, seat=seat)
        was_roll_off, turn = turn.phase is Phase.ROLLOFF, turn.rolled(face)
        assert table.die == face
        if not turn.legal_moves:
            assert was_roll_off or set(table.lit_holes) == set(turn.position.holes())
            continue
        move = rng.choice(turn.legal_moves)
        while table.selected != str(move):
            table.press(NEXT, seat=seat)
        check_the_lights(table, turn, move)
        table.wait(rng.uniform(0.1, 1.5))
        check_the_lights(table, turn, move)
        table.press(GO, seat=seat)
        turn = turn.moved(move)
        assert table.position == str(turn.position)

    assert (table.phase, table.view.places) == ("won", turn.places)
    assert (Phase.DECLARE in phases) == (len(seats) == 6 and teams == 2)
