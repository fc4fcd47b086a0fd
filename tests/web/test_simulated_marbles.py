"""`sim --sensors`: marbles that go anywhere, read through the model of the sensors."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import click, drag, expect_phase, point_at
from tests.support.hands import Hands

GAME = "cross4 B,3/B,8/-/- 0"
IN_ORDER = {"missing": [], "extra": []}


def marble(board, hole, present):
    status, state = board.request(
        "api/marble", json.dumps({"hole": hole, "present": present}).encode()
    )
    assert status == 200, state
    return state


def test_a_program_moves_the_marbles_and_nothing_waits_to_settle(sim):
    board = sim("--fast", "--sensors", f"--position={GAME}", "--dice=5")
    assert board.press("go", 0)["misplaced"] == IN_ORDER
    assert marble(board, "3", False)["misplaced"] == {"missing": ["3"], "extra": []}
    marble(board, "8", False)
    state = marble(board, "8", True)
    assert (state["position"], state["misplaced"]["missing"]) == ("cross4 B,8/B,B/-/- 1", ["1B2"])
    assert marble(board, "1b4", True)["misplaced"] == IN_ORDER


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("marble", {"hole": "99", "present": True}, "has no hole '99'"),
        ("marble", {"hole": "8", "present": "no"}, "Expected `bool`"),
        ("carry", {"marble": 99, "hole": None, "at": [0, 0]}, '"marble"'),
        ("carry", {"marble": 0, "hole": None, "at": [21, 0]}, "`$.at[0]`"),
    ],
)
def test_a_bad_body_is_refused(served, route, body, cause):
    status, answer = served(GAME, sensors=True).request(f"api/{route}", json.dumps(body).encode())
    assert (status, cause in answer["error"]) == (400, True)


def test_without_sensors_the_route_names_the_flag(served):
    status, answer = served(GAME).request("api/marble", b'{"hole": "3", "present": false}')
    assert (status, "--sensors" in answer["error"]) == (409, True)


def test_untidy_hands_play_through_the_model_and_the_whole_daemon(either_build):
    table = either_build("cross4 B,3/B,8/B,12/B,16 0", sensors=True, dice=[5, 4, 1, 2, 6, 3] * 20)

    def sense(full):
        table.sim.sensors.set(frozenset(full))
        table.wait(0)

    hands = Hands(table, sense, untidy=0.4)
    hands.play(most_moves=12)
    assert hands.done["moves"] == 12


@pytest.mark.parametrize("clicks", [("3", "8", "8", "1B2"), ("8", "3", "1B2", "8")])
@pytest.mark.slow
def test_clicks_may_hold_both_marbles_of_an_aggravation(served, visit, clicks):
    board = served(GAME, sensors=True, as_board=True, dice=[5])
    board.press("go", 0)
    page = visit(board)
    for hole, in_holes in zip(clicks, (11, 10, 11, 12), strict=True):
        click(page, hole)
        expect(page.locator(".marble:not(.loose)")).to_have_count(in_holes)
    expect(page.get_by_role("status")).to_contain_text("Green, press GO")
    seats = {marble.hole: marble.seat for marble in board.table.sim.loose.all}
    assert (seats["8"], seats["1B2"]) == (0, 1)


@pytest.mark.slow
def test_marbles_are_dragged_through_several_turns(served, visit):
    board = served(GAME, sensors=True, as_board=True, dice=[5, 1, 3])
    page = visit(board)
    status = page.get_by_role("status")

    click(page, "D4")
    expect_phase(page, "choose")
    drag(page, "3", "7")
    expect(status).to_contain_text("Nearly! Go 1 more hole.")
    drag(page, "7", "8")
    expect(page.locator(".marble.loose[data-seat='1']")).to_have_count(3)
    x, y = point_at(page, "8")
    pitch = abs(point_at(page, "9")[0] - x) + abs(point_at(page, "9")[1] - y)
    page.mouse.click(x + pitch / 2, y - pitch / 2)
    click(page, "1B3")
    expect(status).to_contain_text("Green, press GO")

    page.keyboard.press("Space")
    expect_phase(page, "choose")
    drag(page, "1B1", "14")
    expect(status).to_contain_text("Red, press GO")
    assert board.state["position"] == "cross4 B,8/B,14/-/- 0"

    drag(page, "8", "D4")
    expect(status).to_contain_text("Fill the holes that pulse")
    page.get_by_role("button", name="Bump").click()
    page.get_by_role("button", name="Tidy up").click()
    expect(status).to_have_text("Red, press GO to roll.")
