"""Choosing the simulator's board on the page."""

import json

import pytest


def switch(api, board):
    return api.request("api/board", json.dumps({"board": board}).encode())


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


@pytest.mark.slow
def test_a_config_that_fits_one_board_only_leaves_that_board_running(sim, tmp_path):
    config = tmp_path / "config.toml"
    config.write_text(
        'board = "cross4"\n[buttons]\ngo = [4, 17, 27, 22]\nnext = [13, 19, 26, 16]\n'
    )
    started = sim("--config", str(config))
    status, answer = switch(started, "classic6")
    assert (status, "buttons.go" in answer["error"]) == (409, True)
    assert len(started.state["players"]) == 4


def test_a_real_board_cannot_be_switched(served):
    api = served(paired=True)
    assert api.request("api/board", b'{"board": "cross4"}', api.paired)[0] == 409
