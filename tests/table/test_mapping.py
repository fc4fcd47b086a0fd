"""Mapping a drilled board's string with five buttons, by what is said and which holes light."""

import re
from contextlib import closing

import pytest

from companion.board import PIPS
from companion.config import Config
from companion.messages.intents import PickItem
from companion.pi.bringup.mended_chain import chain_in_use, check_chain
from companion.store.store import Store
from tests.support.table import GO, HINT, MENU, NEXT, UNDO, is_white
from tests.support.wirings import wirings

MAP_THE_STRING = (MENU, UNDO, GO, UNDO, UNDO, UNDO, GO)
KEEP = (NEXT, GO)
DETOURS = "anticlockwise, with detours"


def config(shape="3x8", die="false"):
    return f'build = "simple"\nboard = "{shape}"\n[leds]\ndie = {die}\n'


class Maker:
    """Knows the board's holes by where they are, and nothing of pixels."""

    def __init__(self, table, string):
        self.table, self.string, self.answers = table, string, 0
        self.board = table.config.board
        table.sim.string = string

    def lit(self, is_wanted):
        return {hole for hole, rgb in self.table.sim.leds().items() if is_wanted(rgb)}

    def sought(self):
        """The holes from the first that does not glow, in the order that the voice leads."""
        board, seats = self.board, range(self.board.seats)
        order = [*map(str, range(board.track))]
        order += [
            hole
            for row in (board.home_holes, board.base_holes)
            for seat in seats
            for hole in row(seat)
        ]
        done = self.lit(lambda rgb: any(rgb) and not is_white(rgb))
        return [hole for hole in (*order, "C", *PIPS) if hole not in done]

    def sees_it(self):
        said, sought = self.table.said, self.sought()
        if self.table.state["prompt"].startswith("Look at the centre"):
            sought = sought[sought.index("C") :]
        base = {hole for hole in sought if hole[:2] == sought[0][:2]}
        if "flashing" in said:
            return not self.lit(is_white).isdisjoint(base if "its holes" in said else sought[:1])
        count, in_turn = int(re.search(r"\d", said)[0]), list(self.lit(is_white))
        for _ in range(count - 1):
            self.table.wait(0.351)
            in_turn += self.lit(is_white).difference(in_turn)
        if "its holes" in said:
            return len(base.intersection(in_turn)) == count
        return in_turn == sought[:count]

    def answer(self, most=2000):
        while most and self.table.said.endswith("?"):
            self.table.press(GO if self.sees_it() else NEXT)
            self.answers, most = self.answers + 1, most - 1


def begun(board, wiring=DETOURS, **shape):
    table = board(config=config(**shape))
    maker = Maker(table, wirings(table.config)[wiring])
    table.press(*MAP_THE_STRING, GO)
    return table, maker


def bases_alike(chain):
    return [re.sub(r"B\d", "B", hole) for hole in chain]


def in_use(table):
    chain = table.sim.daemon.table.chain
    assert chain_in_use(table.config, table.state_dir) == chain
    return bases_alike(chain)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("shape", "die", "wiring", "most_answers"),
    [
        ("4x12h5g1", "false", DETOURS, 89),
        slow("classic6", "true", "the track, and then each row", 90),
        slow("cross4", "true", "six runs, shuffled and reversed", 2 * 96),
        slow("3x7g1", "false", "at random", 9 * 46),
    ],
)
def test_any_order_is_found_used_at_once_and_kept(board, shape, die, wiring, most_answers):
    table, maker = begun(board, wiring, shape=shape, die=die)
    assert table.said.startswith("Look at Red's Start.")
    maker.answer()
    assert maker.answers <= most_answers
    assert table.sim.daemon.table.view.moment.check.name == "MAPPING"
    assert chain_in_use(table.config, table.state_dir) == table.config.chain
    table.press(*KEEP)
    assert table.said.startswith("The string is mapped")
    assert in_use(table) == bases_alike(maker.string)
    table.restart()
    assert in_use(table) == bases_alike(maker.string)
    (finding,) = check_chain(table.config, table.state_dir)
    assert finding.text.startswith("mapped at the board")


def test_a_slip_is_undone_and_a_power_cut_loses_no_hole(board):
    table, maker = begun(board)
    maker.answer(most=25)
    done, question = maker.sought(), table.state["prompt"]
    table.press(NEXT if maker.sees_it() else GO, GO, UNDO, UNDO)
    assert (maker.sought(), table.state["prompt"]) == (done, question)
    table.press(HINT)
    assert question.startswith(table.said)

    table.restart()
    table.sim.string = maker.string
    table.press(*MAP_THE_STRING, GO)
    assert maker.sought() == done
    table.press(UNDO)
    assert maker.sought()[1:] == done
    maker.answer()
    table.press(*KEEP)
    assert in_use(table) == bases_alike(maker.string)


def test_a_game_that_was_cleared_away_has_its_marbles_set_again(board):
    table = board("3x8 B,B,B,3/B,B,B,9/- 0", config=config())
    table.press(*MAP_THE_STRING, GO, GO, MENU)
    assert table.phase == "set_marbles"


def test_a_hole_with_no_pixel_is_looked_for_again_or_left_dark(board):
    table, maker = begun(board, "as configured")
    table.sim.string = string = tuple("-" if hole == "C" else hole for hole in maker.string)
    for way_on in ([GO], [NEXT, GO]):
        maker.answer()
        assert table.said.startswith("No pixel was found for that hole.")
        table.press(*way_on)
    table.press(*KEEP)
    assert in_use(table) == bases_alike(string)
    assert [*check_chain(table.config, table.state_dir)][-1].text == "the map has no pixel for C"


def test_go_alone_never_changes_the_lights_and_a_map_can_be_forgotten(board):
    table, maker = begun(board, "the track, and then each row")
    maker.answer()
    table.press(*KEEP, GO, GO)
    table.press(*[GO] * 40)
    table.restart()
    assert in_use(table) == bases_alike(maker.string)
    table.press(*MAP_THE_STRING, UNDO)
    assert table.said.startswith("Forget the map")
    table.press(GO)
    assert in_use(table) == bases_alike(table.config.chain)


def test_the_page_answers_too_and_is_sent_only_the_boards_own_holes(board):
    table, maker = begun(board)
    while table.said.endswith("?"):
        table.offer(PickItem(table.state["menu"]["key"], 0 if maker.sees_it() else 1))
        believed = super(type(table.sim), table.sim).chain()
        table.sim.string = believed
        assert set(table.sim.leds()) <= set(table.config.board.holes)
        table.sim.string = maker.string
    table.offer(PickItem(table.state["menu"]["key"], 1))
    assert in_use(table) == bases_alike(maker.string)


def test_a_mapped_string_can_be_mended_and_a_new_chain_in_the_config_wins(board):
    table, maker = begun(board)
    maker.answer()
    table.press(*KEEP, GO, NEXT, NEXT, GO, NEXT, NEXT, GO, *KEEP)
    mended = in_use(table)
    assert mended[0] == "-"
    assert mended.index("C") > 50
    table.restart(config=config() + 'chain = "reference"')
    assert in_use(table) == bases_alike(table.config.chain)


@pytest.mark.parametrize("pixels", ["4", [4] * 49, [*range(49)], [*range(1, 51)], [1, 2]])
def test_a_stored_map_that_makes_no_sense_is_passed_over(board, pixels):
    table = board(config=config())
    table.close()
    stored = [pixels, Config(build="simple", board="3x8", leds={"die": False}).chain]
    with closing(Store(table.state_dir, table.config.board)) as store:
        store.save([], {"string_map": stored, "string_map_draft": stored})
    table.restart()
    assert in_use(table) == bases_alike(table.config.chain)
    table.press(*MAP_THE_STRING, GO)
    assert table.said.endswith("?")


def test_the_page_shows_that_each_answer_was_taken(board):
    table, _ = begun(board)
    prompts = []
    for _ in range(4):
        prompts.append(table.state["prompt"])
        table.press(NEXT)
    assert len(set(prompts)) == 4
    assert "This is question 3, for hole 1 of " in prompts[2]
