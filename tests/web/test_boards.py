"""Choosing the simulator's board on the page."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from companion.board import reference_chain
from companion.config import load_config
from companion.rules import Board
from tests.support.browser import PHONE, expect_phase


def switch(api, board, **more):
    return api.request("api/board", json.dumps({"board": board, **more}).encode())


def press_keys(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def line_up(state):
    return [player and (player["name"], player["level"]) for player in state["players"]]


@pytest.mark.slow
def test_each_board_keeps_its_game_and_the_choice_outlasts_a_restart(sim):
    first = sim("--fast", "--position", "classic6 B,B,B,3/B,B,B,20/-/-/-/- 0", "--dice", "2")
    first.press("go", 0)
    status, state = switch(first, "cross4")
    assert (status, state["phase"], len(state["players"])) == (200, "lobby", 4)
    assert "unfinished on the classic6 board" in state["prompt"]
    assert first.press("go", 1)["players"][1] is not None
    assert first.kill() == ""

    second = sim("--fast")
    assert len(second.state["players"]) == 4
    assert switch(second, "classic6")[1]["moves"] == ["3-5"]
    status, answer = switch(second, "hexagon")
    assert (status, "hexagon" in answer["error"]) == (400, True)


@pytest.mark.parametrize(
    ("config", "other", "key"),
    [
        ("[buttons]\ngo = [4, 17, 27, 22]\nnext = [13, 19, 26, 16]", "classic6", "buttons.go"),
        ('colours = ["red", "green", "yellow", "blue"]', "5x12", "colours"),
        (f"[leds]\nchain = {list(reference_chain(Board.named('4x14h5')))}", "4x12h5", "leds.chain"),
        ("[rules]\nmarbles = 5", "4x12", "rules.marbles"),
    ],
    ids=["pins", "colours", "chain", "marbles"],
)
def test_a_config_that_does_not_fit_leaves_its_own_board_running(
    served, tmp_path, config, other, key
):
    text, file = f'board = "4x14h5"\n{config}', tmp_path / "own.toml"
    file.write_text(text)
    api = served(config=text)
    api.table.sim.config_for = partial(load_config, file)
    status, answer = switch(api, other)
    assert (status, other in answer["error"], key in answer["error"]) == (409, True, True)
    assert api.press("go", 3)["players"][3] is not None


def test_a_real_board_cannot_be_switched(served):
    api = served(paired=True)
    assert api.request("api/board", b'{"board": "cross4"}', api.paired)[0] == 409


def test_the_answers_give_a_name_a_picture_and_the_holes_to_count(served):
    api = served()
    status, found = api.request("api/board?seats=4&arm=12&homes=5&gate_steps=1")
    assert (status, found["picture"]["board"], found["shape"]["star_steps"]) == (200, "4x12h5g1", 5)
    assert len(found["picture"]["holes"]) == 48 + 1 + 4 * 10
    assert found["counted"]["arm"] == {"from": "0", "holes": [str(n) for n in range(1, 13)]}
    assert found["counted"]["gate_steps"] == {"from": "47", "holes": ["0"]}
    assert api.request("api/board?seats=3&arm=7&gate_steps=3")[1]["shape"]["star_steps"] == 1
    assert len(api.state["players"]) == 6


def test_a_board_that_cannot_be_names_the_answer_at_fault_in_the_familys_language(served):
    api = served(config='language = "es"')
    for query, field, error in (
        ("arm=12", "seats", "de 3 a 6 colores"),
        ("seats=2&arm=12", "seats", "de 3 a 6 colores"),
        ("seats=4&arm=doce", "arm", "de 7 a 20 agujeros"),
        (f"seats=4&arm={'9' * 5000}", "arm", "de 7 a 20 agujeros"),
        ("seats=4&arm=12&homes=", "homes", "de 4 a 6 agujeros"),
        ("seats=4&arm=12&gate_steps=0", "gate_steps", "de 1 a 3 agujeros"),
        ("seats=4&arm=12&star_steps=10", "star_steps", "de 1 a 9 agujeros"),
        ("seats=4&arm=12&home=5", None, "did you mean 'homes'"),
    ):
        status, answer = api.request(f"api/board?{query}")
        assert (status, answer.get("field")) == (400, field)
        assert error in answer["error"]


def test_a_seats_link_can_neither_draw_nor_choose_a_board(served):
    api = served()
    key = api.request("api/invite", b'{"seat": 0}')[1]["url"].partition("key=")[2]
    for body in (None, b'{"board": "4x12"}'):
        assert api.request("api/board", body, {"Authorization": f"Bearer {key}"})[0] == 403


def test_the_players_come_along_and_nobody_sits_twice(served):
    api = served()
    child, computer = {"name": "Ava", "help": 3}, {"player": "computer", "strength": 2}
    api.set_up({"seats": [child, {}, computer, {}, {"name": "Ben"}, {"name": "Cy"}]})
    assert line_up(switch(api, "3x12")[1]) == [("Ava", 3), None, ("Yellow", 2)]
    api.set_up({"seats": [{}, {"name": "Ben"}, {}]})
    back = line_up(switch(api, "classic6")[1])
    assert back == [("Ava", 3), ("Ben", 1), ("Yellow", 2), None, None, ("Cy", 1)]


def test_teams_last_as_long_as_the_board_has_seats_for_them(served):
    api = served()
    api.set_up({"teams": 2, "seats": [*[{"player": "person"}] * 4, {}, {}]})
    assert switch(api, "5x13")[1]["teams"] == [[0, 2], [1, 3]]
    state = switch(api, "3x9")[1]
    assert (state["teams"], state["lobby_note"]) == ([], "")


def test_each_shape_keeps_its_unfinished_game_and_its_players(served):
    api = served("4x12h5 B,3/B,20/-/- 0", dice=[2])
    api.set_up({"seats": [{"name": "Ava"}, {}, {}, {}]})
    api.press("go", 0)
    switch(api, "3x9")
    api.request("api/start", json.dumps({"seats": [{"name": "Nan"}, {"name": "Cy"}, {}]}).encode())
    elsewhere = switch(api, "cross4")[1]["elsewhere"]
    assert [each["board"] for each in elsewhere] == ["3x9", "4x12h5"]
    state = switch(api, "4x12h5")[1]
    assert (state["moves"], state["names"][0]) == (["3-C", "3-5"], "Ava")


def test_no_shortcuts_holds_for_every_preset_on_that_board_alone(served):
    api = served()

    def rules():
        chosen = api.request("api/setup")[1]["rules"]
        return chosen["stars"], chosen["centre"], chosen["marbles"]

    switch(api, "4x10g1", shortcuts=False)
    api.set_up({"rules": {"preset": "kids"}})
    assert rules() == ("off", "off", 2)
    api.set_up({"rules": {"marbles": 3}})
    assert rules() == ("off", "off", 3)
    status, answer = api.set_up({"rules": {"stars": "free"}})
    assert (status, "no shortcut holes" in answer["error"]) == (400, True)
    switch(api, "cross4")
    assert rules() == ("to_home_star", "any", 3)
    assert api.request("api/board")[1]["picture"]["board"] == "4x10g1"
    switch(api, "4x10g1")
    assert rules() == ("off", "off", 3)
    switch(api, "4x10g1", shortcuts=True)
    assert rules() == ("to_home_star", "any", 3)


@pytest.mark.parametrize(("name", "stars"), [("4x10g1", "off"), ("cross4", "free")])
def test_a_config_with_no_shortcuts_keeps_them_out_of_an_own_boards_presets(board, name, stars):
    table = board(config=f'board = "{name}"\n[rules]\nstars = "off"\ncentre = "off"')
    table.pick_from_menu("rules", "quick")
    table.restart()
    form = table.form
    assert (form["preset"], form["rules"]["stars"]) == ("quick", stars)
    assert form["ranges"]["stars"][0] == stars


def test_set_up_offers_what_the_board_has_room_for(board):
    table = board(config='board = "3x12h6"')
    form = table.form
    assert (form["ranges"]["marbles"], form["team_counts"]) == ((1, 2, 3, 4, 5, 6), (0,))
    assert (form["length"], form["lengths"]["full"]["marbles"]) == ("full", 6)
    table.set_up(rules={"marbles": 4})
    assert table.form["length"] is None
    given = {"player": "person", "head_start": {"home": 5}}
    table.set_up(rules=form["lengths"]["full"], seats=[given, {}, {}])
    assert table.form["preset"] == "standard"
    assert {"0H2", "0H6"} <= table.state["marbles"].keys()
    assert board(config='board = "5x12"', teams=2).form["team_counts"] == (0, 2)


def test_a_family_finds_its_board_with_the_keyboard_and_keeps_the_names_it_typed(served, visit):
    api = served(has_real_board=False)
    page = visit(api, PHONE)
    page.get_by_role("button", name="Play together").press("Enter")
    page.get_by_label("Red's name").fill("Ava")
    page.get_by_role("button", name="Back").press("Enter")
    page.get_by_role("button", name="Our own board").press("Enter")
    expect(page.locator("#own-board .counted")).to_have_count(14)
    press_keys(page, "Tab 3 Tab 2 1")
    expect(page.locator("#shape-error")).to_contain_text("from 7 to 20 holes")
    press_keys(page, "ArrowDown")
    expect(page.locator("#own-board .counted")).to_have_count(20)
    press_keys(page, "Tab 5 Tab Space")
    expect(page.locator(".own-board footer b")).to_have_text("3x20h5")
    page.get_by_role("button", name="Play on this board").press("Enter")

    expect(page.get_by_role("button", name="3x20h5", pressed=True)).to_be_visible()
    expect(page.locator("#surface polygon:not(.track)")).to_have_count(0)
    page.get_by_role("button", name="Play together").press("Enter")
    page.get_by_label("Yellow's name").fill("Ben")
    page.get_by_role("button", name="Start the game").press("Enter")
    expect_phase(page, "rolloff")
    assert api.state["position"].startswith("3x20h5 B,B,B,B,B/-/B,B,B,B,B")
    assert api.state["names"][::2] == ["Ava", "Ben"]
