"""The light shows and their tunes."""

import pytest

from companion.audio import tunes
from companion.messages.view import SHOW_SECONDS, ShowKind
from companion.players.seats import Occupant
from tests.support.shows import MOVES, changed, make_the_move
from tests.support.table import FIVE_BUTTONS, GO, MENU, NEXT, UNDO, is_white

TUNES = {
    "shortcut": tunes.SHORTCUT,
    "aggravation": tunes.AGGRAVATED,
    "home": tunes.HOME,
    "win": tunes.VICTORY,
}
A_PLAIN_BOARD = 32
"""The most lights that these positions have with no show."""


@pytest.fixture
def after(board):
    def make(name, motion="lively", **options):
        position, face, move = MOVES[name]
        table = board(position, dice=[face, 2], **options)
        table.pick_from_menu("motion", motion)
        make_the_move(table, move)
        return table

    return make


def show_kind(table):
    show = table.moment.highlights.show
    return show and show.kind


@pytest.mark.parametrize("kind", ShowKind)
def test_each_show_is_far_larger_than_a_step_and_leaves_the_marbles_their_colours(after, kind):
    table = after(kind)
    assert table.sim.sound[0] == TUNES[kind]
    assert 0.7 < sum(seconds for _, seconds in TUNES[kind]) < SHOW_SECONDS[kind]
    frames = table.watch(SHOW_SECONDS[kind])
    assert len(changed(frames)) > 100
    for frame in frames[::4]:
        assert {hole: table.seat_shown(frame[hole]) for hole in table.view.marbles} == (
            table.view.marbles
        )
        assert not any(map(is_white, frame.values()))
    assert len(table.lit) < A_PLAIN_BOARD


def test_a_step_has_no_show(after):
    table = after("step")
    assert (len(changed(table.watch(1))) < 16, table.sim.sound[0]) == (True, tunes.MOVED)


def test_calm_shows_stand_still_and_differ(after):
    pictures = set()
    for kind in ShowKind:
        frames = after(kind, "calm").watch(1)
        [picture] = {frozenset(frame) for frame in frames}
        assert len(picture) > 1.5 * A_PLAIN_BOARD
        pictures.add(picture)
    assert len(pictures) == len(ShowKind)


@pytest.mark.parametrize("presses", [[GO], [UNDO], [MENU, MENU]], ids=["roll", "undo", "menu"])
def test_a_show_and_its_tune_end_at_once(after, presses):
    table = after("aggravation")
    table.wait(0.45)
    assert len(table.lit) > 2 * A_PLAIN_BOARD
    table.press(*presses, after=0.1)
    assert len(table.lit) < A_PLAIN_BOARD
    assert table.sim.sound[0] not in ((), tunes.AGGRAVATED)


def test_the_victims_colour_runs_to_its_base_which_stays_clear(after):
    table = after("aggravation")
    frames = table.watch(2)
    for hole in map(str, range(22, 40)):
        assert [table.seat_shown(frame[hole]) for frame in frames if hole in frame][-1] == 1
    assert {table.seat_shown(frame["1B3"]) for frame in frames} == {1}


@pytest.mark.parametrize("victim", ["C", "15", "19", "3"])
def test_a_victim_anywhere_has_a_way_to_base(board, victim):
    origin = 5 if victim == "C" else int(victim) - 1
    table = board(f"cross4 {origin}/{victim}/-/- 0", dice=[1])
    make_the_move(table, f"{origin}x{victim}")
    shown = {table.seat_shown(frame["19"]) for frame in table.watch(2) if "19" in frame}
    assert shown == ({0} if victim == "19" else {0, 1})


@pytest.mark.parametrize(
    ("position", "face", "move", "kind"),
    [
        ("cross4 B,3/B,B/-/- 0", 3, "3-C", "shortcut"),
        ("cross4 B,C/B,B/-/- 0", 1, "C-47", "shortcut"),
        ("cross4 B,C/B,B/-/- 0", 1, "C-5", None),
        ("cross4 B,47/B,B/-/- 0", 1, "47-5", None),
        ("cross4 B,B/B,B/-/- 0", 1, "B-0", None),
        ("cross4 B,H1/B,B/-/- 0", 2, "H1-H3", None),
        ("cross4 B,5/B,19/-/- 0", 1, "5x19", "aggravation"),
    ],
)
def test_a_move_gets_the_show_of_the_most_that_it_did(board, position, face, move, kind):
    table = board(position, dice=[face])
    make_the_move(table, move)
    assert show_kind(table) == kind


def test_a_helpers_show_is_in_the_partners_colour(board):
    table = board("cross4 H3,H4/B,B/B,26/B,B 0", dice=[1], teams=2)
    make_the_move(table, "26-H1")
    assert (show_kind(table), table.moment.highlights.show.seats) == ("home", (2,))


@pytest.mark.parametrize(("position", "seconds"), [("51,C", 2.0), ("8,C", 0.7)])
def test_a_computer_waits_just_until_a_show_is_over(seated, position, seconds):
    silent = "[sound]\nspeech = false"
    table = seated(f"cross4 {position}/B,B/-/- 0", Occupant(computer=True), [6], config=silent)
    table.wait_for_the_computer()
    table.press(GO)
    assert table.sim.daemon.table.due - table.now == pytest.approx(seconds)


def test_a_brisk_press_that_also_rolls_still_has_its_show(board):
    config = f'pace = "brisk"\n{FIVE_BUTTONS}'
    table = board("cross4 B,52/20,30/-/- 0", dice=[3, 2], config=config)
    table.press(GO, GO)
    assert table.said.endswith("Green gets a 2.")
    for frame in table.watch(0.7):
        assert is_white(frame["32"])
        assert "33" not in frame
    assert len(table.lit) > A_PLAIN_BOARD
    table.press(NEXT)
    assert show_kind(table) is None
