"""A page whose connection stalls says so, does nothing to the game, and comes back."""

import json
import time

import pytest
from playwright.sync_api import expect

from companion.web.live import _MOST_LAG_SECONDS
from tests.support.browser import expect_phase
from tests.support.relay import relaying

GAME = "cross4 B,B,7,30/B,B,B,20/-/- 0"
OUT_OF_REACH = "out of reach"
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
NEXT_FRAME = """() => new Promise((done) => {
    const { parse } = JSON;
    JSON.parse = (text) => ((JSON.parse = parse), done(), parse(text));
})"""
"""Waits until the page reads a message, without asking for one."""


@pytest.fixture
def relayed(served, visit, monkeypatch):
    board = served(GAME, dice=[1, 2, 3, 4])
    monkeypatch.setattr("companion.web.live._MOST_LAG_SECONDS", _MOST_LAG_SECONDS)
    with relaying(board.port) as relay:
        yield board, relay, visit(relay, is_paused=True)


def stall(page, gate):
    gate.clear()
    page.wait_for_timeout(500)  # For whatever the relay had already let through.


def tap_go(page, times):
    for _ in range(times):
        page.keyboard.press("Space")


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("press", {"button": "go", "seat": 0}),
        ("move", {"move": "7-8"}),
        ("pick", {"menu": "", "index": 0}),
    ],
)
def test_an_action_on_a_frame_that_is_out_of_date_is_refused(served, route, body):
    board = served(GAME, dice=[1])
    seen = {"Frame-Seen": str(time.monotonic() - 60)}
    before = board.press("go", 0)
    assert board.request(f"api/{route}", json.dumps(body).encode(), seen)[0] == 412
    assert board.state == before


def test_a_frame_that_makes_no_sense_is_named(served):
    status, answer = served(GAME).request("api/press", b"{}", {"Frame-Seen": "noon"})
    assert (status, answer["error"].split()[0]) == (400, "Frame-Seen")


@pytest.mark.slow
def test_quick_taps_and_a_second_page_all_count(served, visit):
    board = served(GAME, dice=[1, 2, 3])
    first, second = visit(board), visit(board)
    tap_go(first, 3)
    expect(second.locator("#announcements")).to_contain_text("Green rolled 2")
    tap_go(second, 2)
    expect(first.locator("#announcements")).to_contain_text("Red rolled 3")


@pytest.mark.slow
def test_a_stalled_page_says_so_acts_on_nothing_and_comes_back(relayed):
    board, relay, page = relayed
    for _ in range(3):
        page.evaluate(NEXT_FRAME)
        page.clock.run_for(1500)
    assert page.locator("#trouble").is_hidden(), "a still board is not a lost one"
    stall(page, relay.sockets)
    before = board.press("go", 0)
    tap_go(page, 3)
    page.clock.run_for(3500)
    expect(page.locator("#trouble")).to_contain_text(OUT_OF_REACH)
    tap_go(page, 3)
    relay.sockets.set()
    expect_phase(page, "choose")
    expect(page.locator("#trouble")).to_be_hidden()
    assert board.state == before
    tap_go(page, 1)
    expect_phase(page, "roll")
    assert board.state["player"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("stalled", ["sockets", "requests"])
def test_taps_that_are_held_up_do_not_act_on_a_later_state(relayed, stalled):
    board, relay, page = relayed
    stall(page, getattr(relay, stalled))
    tap_go(page, 3)
    page.wait_for_timeout(1800)
    before = board.press("go", 0)
    getattr(relay, stalled).set()
    expect_phase(page, "choose")
    expect(page.locator("#trouble")).to_contain_text("was behind the board")
    assert board.state == before
    board.press("menu", None)
    expect_phase(page, "menu")
    assert "was behind the board" in page.locator("#trouble").inner_text()


@pytest.mark.slow
def test_a_tab_that_wakes_asks_at_once_whether_the_board_is_there(relayed):
    _, relay, page = relayed
    page.evaluate(WAKE)
    page.evaluate(NEXT_FRAME)
    page.clock.run_for(1000)
    assert page.locator("#trouble").is_hidden()
    stall(page, relay.sockets)
    page.evaluate(WAKE)
    page.clock.run_for(600)
    expect(page.locator("#trouble")).to_contain_text(OUT_OF_REACH)
