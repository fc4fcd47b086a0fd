import hashlib
import itertools
import math

import pytest

from companion.board import layout, leds, reference_chain, simple_chain
from companion.messages.labels import Entry
from companion.rules import Board
from tests.support.shapes import EXTREMES, SEEN_IN_HOMES, every_outline

BOARDS = [Board.named("classic6"), Board.named("cross4")]


@pytest.mark.parametrize(("board", "count"), [(BOARDS[0], 133), (BOARDS[1], 89)])
def test_every_hole_has_a_place_at_least_a_pitch_from_the_others(board, count):
    holes = layout(board).holes
    assert sorted(holes) == sorted(board.holes)
    assert len(holes) == count
    assert min(itertools.starmap(math.dist, itertools.combinations(holes.values(), 2))) > 0.999


@pytest.mark.parametrize("board", BOARDS)
def test_the_track_runs_clockwise_one_pitch_at_a_time_and_gates_lead_home(board):
    holes = layout(board).holes
    track = [holes[str(spot % board.track)] for spot in range(board.track + 1)]
    assert [math.dist(*pair) for pair in itertools.pairwise(track)] == pytest.approx(
        [1] * board.track
    )
    assert sum(a.x * b.y - b.x * a.y for a, b in itertools.pairwise(track)) > 0
    for seat in range(board.seats):
        assert math.dist(holes[str(board.gate(seat))], holes[f"{seat}H1"]) == pytest.approx(1)


@pytest.mark.parametrize("board", BOARDS)
def test_the_reference_chain_visits_every_led_in_short_hops(board):
    chain, places = reference_chain(board), layout(board).holes | layout(board).pips
    assert sorted(chain) == sorted(leds(board))
    assert max(math.dist(places[a], places[b]) for a, b in itertools.pairwise(chain)) < 2.5


def test_the_reference_chain_never_changes():
    text = " ".join(hole for board in BOARDS for hole in reference_chain(board))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "48abae88a3a737b4"


@pytest.mark.parametrize("board", BOARDS)
def test_the_menus_engraved_holes_never_change(board):
    holes = [int(layout(board).menu_holes[entry]) for entry in Entry]
    assert holes == [1, 2, 3, 4, 6, 7, 8, 9, 15, 16, 17, 18, 20, 21, 22, 30, 29, 23]


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("4x12", "6c4e77756c1ff5d9"),
        ("4x12h5g1", "930cec12efe726d4"),
        ("4x14h5", "76d97e701725d9ee"),
        ("6x18", "72ae3aa43a1ba8ae"),
        ("4x10g1", "3c05f2c087196b1d"),
    ],
)
def test_the_chains_and_the_menus_holes_of_the_boards_seen_in_homes_never_change(name, digest):
    board = Board.named(name)
    menu_holes = [layout(board).menu_holes[entry] for entry in Entry]
    text = " ".join((*simple_chain(board), *simple_chain(board, has_die=False), *menu_holes))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def least_distance(places, others=None):
    pairs = itertools.product(places, others) if others else itertools.combinations(places, 2)
    return min(itertools.starmap(math.dist, pairs))


def check_nothing_overlaps(board):
    plan = layout(board)
    holes, pips, icons = plan.holes.values(), plan.pips.values(), plan.icons.values()
    assert sorted(plan.holes) == sorted(board.holes)
    assert sorted(reference_chain(board)) == sorted(leds(board))
    assert least_distance(holes) > 0.999, board
    assert least_distance(holes, pips) > 0.9, board
    assert min(least_distance(icons), least_distance(icons, [*holes, *pips])) > 0.7, board
    assert len(set(plan.menu_holes.values()) & set(board.holes)) == len(Entry)
    for entry, hole in plan.menu_holes.items():
        beside = math.dist(plan.icons[entry], plan.holes[hole])
        assert beside == pytest.approx(least_distance([plan.icons[entry]], holes)), (board, entry)
    for seat in range(board.seats):
        gate = plan.holes[str(board.gate(seat))]
        assert math.dist(gate, plan.holes[f"{seat}H1"]) == pytest.approx(1)


@pytest.mark.parametrize("name", [*SEEN_IN_HOMES, *EXTREMES])
def test_nothing_overlaps_on_other_boards(name):
    check_nothing_overlaps(Board.named(name))


@pytest.mark.slow
def test_nothing_overlaps_on_any_board():
    for board in every_outline():
        check_nothing_overlaps(board)
