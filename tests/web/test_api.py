import gzip
import signal
import subprocess
import sys

GAME = "--position=cross4 B,B,7,30/B,B,B,20/-/- 0"
CORE = ("phase", "position", "player", "roll", "moves", "selected", "winners")


def core(state):
    return [state[key] for key in CORE]


def test_a_press_answers_once_it_is_saved_and_drawn(sim):
    board = sim("--fast", "--position=cross4 7,54/B,20/-/- 0", "--dice=2,3")
    assert core(board.state) == ["roll", "cross4 7,54/B,20/-/- 0", 0, None, [], None, []]
    assert core(board.press("go", 0))[2:] == [0, 2, ["54-H2", "7-9"], "54-H2", []]
    leds = board.request("api/leds")[1]
    assert len(leds["holes"]) == 89
    assert [any(pip) for pip in leds["die"]] == [0, 1, 0, 0, 0, 1, 0]
    assert leds["holes"]["0H2"] == [128, 128, 128]
    assert core(board.press("go", 0))[:4] == ["roll", "cross4 7,H2/B,20/-/- 1", 1, None]


def test_under_fast_a_computer_has_rolled_before_the_answer(sim):
    board = sim("--fast", "--board=cross4", "--dice=2,5,3,4,6")
    for button, seat in (("go", 0), ("next", 1), ("next", 1), ("go", 0), ("go", 0)):
        state = board.press(button, seat)
    assert (state["phase"], state["player"]) == ("roll", 0)
    state = board.press("go", 0)
    assert (state["phase"], state["player"], state["selected"]) == ("choose", 1, "B-14")


def test_a_kill_loses_nothing_and_buys_no_new_roll(sim):
    board = sim("--fast", GAME, "--dice=2")
    before = board.press("go", 0)
    board.kill()
    assert core(sim("--fast", "--board=cross4", "--dice=6").state) == core(before)


def test_quick_presses_from_a_program_are_not_taken_for_bounce(sim):
    board = sim(GAME, "--dice=1")
    moves = board.press("go", 0)["moves"]
    assert [board.press("next", 0)["selected"] for _ in range(3)] == [*moves[1:], moves[0]]


def test_bad_requests_get_an_error_and_change_nothing(sim):
    board = sim("--fast", GAME)
    bodies = [b"", b"\xff", b"[]", b"[" * 4000, b'{"button": "jump"}', b'{"button": ["go"]}']
    bodies += [b'{"button": "go"}', b'{"button": "go", "seat": 4}', b'{"button":"go","seat":false}']
    for body in [*bodies, b" " * 5000]:
        status, answer = board.request("api/press", body)
        assert (status, list(answer)) == (400 if body in bodies else 413, ["error"]), body
    assert board.request("api/press")[0] == 405
    assert board.state["phase"] == "roll"


def test_a_compressed_body_is_refused_and_nothing_is_logged(sim):
    board = sim("--fast", GAME)
    press = gzip.compress(b'{"button": "go", "seat": 0}')
    for body in (press, press[:15]):
        status, answer = board.request("api/press", body, {"Content-Encoding": "gzip"})
        assert status == 400
        assert "send it as uncompressed UTF-8" in answer["error"]
    assert board.kill() == ""


def test_a_value_is_read_in_any_spelling_and_a_wrong_one_is_named(served):
    board = served("cross4 B,B,7,30/B,B,B,20/-/- 0", dice=[2], config='[presets."Jo\'s"]')
    assert "field `button`" in board.request("api/press", b'{"seat": 0}')[1]["error"]
    press = '{"button": "GO", "seat": 0.0, "id": 7}'.encode("utf-8-sig")
    assert board.request("api/press", press)[1]["roll"] == 2
    rules = {"Preset": "jo\u2019s", "stars": "Off", "marbles": 2.0}
    assert board.set_up({"rules": rules})[0] == 200
    saved = board.request("api/setup")[1]["rules"]
    assert (saved["stars"], saved["marbles"]) == ("off", 2)
    assert 'did you mean "Jo\'s"' in board.set_up({"rules": "jos"})[1]["error"]

    for value in (b"9" * 4000, b"1e999", *(b"[" * n + b"]" * n for n in range(940, 1000, 2))):
        assert board.request("api/setup", b'{"rules": {"marbles": %s}}' % value)[0] == 400


def test_a_foreign_host_or_origin_is_refused(sim):
    board = sim("--fast", GAME)
    foreign = [{"Host": "example.com"}, {"Host": "localhost.example.com"}, {"Origin": "null"}]
    foreign += [{"Origin": "http://example.com"}, {"Origin": "http://127.0.0.1:1"}]
    for headers in foreign:
        assert board.request("api/press", b'{"button": "go", "seat": 0}', headers)[0] == 403
        assert board.request("api/state", headers=headers)[0] == 403
        assert board.request("live", headers=headers)[0] == 403
    assert board.request("api/state", headers={"Origin": board.url[:-1]})[1]["phase"] == "roll"


def test_a_busy_port_is_refused_with_the_fix(sim, tmp_path):
    flags = ["sim", "--no-browser", f"--port={sim().port}", f"--state-dir={tmp_path / 'other'}"]
    result = subprocess.run([sys.executable, "-m", "companion", *flags], capture_output=True)
    assert result.returncode == 2
    assert b"choose another port" in result.stderr


def test_ctrl_c_stops_it_quietly(sim):
    process = sim().process
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("", 0)


def test_a_move_is_selected_by_name_and_the_events_tell_of_it(sim):
    board = sim("--fast", "--position=classic6 B,B,5,18/-/-/B,B,B,50/-/- 0", "--dice=2")
    assert board.request("api/select", b'{"move": "18-20"}')[0] == 409
    board.press("go", 0)
    for body in (b"", b"[]", b'{"move": 5}', b'{"move": "far"}', b'{"move": "18-999"}'):
        status, answer = board.request("api/select", body)
        assert (status, list(answer)) == (400, ["error"]), body
    refusal = {"error": "That move is not allowed with this roll."}
    assert board.request("api/select", b'{"move": "18-21"}') == (409, refusal)
    status, state = board.request("api/select", b'{"move": "18-20"}')
    assert (status, state["phase"], state["selected"]) == (200, "choose", "18-20")

    seen = board.request("api/events")[1]["events"]
    assert [event["seq"] for event in seen] == list(range(1, len(seen) + 1))
    board.press("go", 0)
    moved, turn = board.request(f"api/events?after={len(seen)}")[1]["events"]
    words = "Red moved a marble."
    assert moved == {"seq": len(seen) + 1, "kind": "moved", "seat": 0, "words": words}
    assert board.request(f"api/events?after={turn['seq']}") == (200, {"events": []})
    for after in ("", "x", "1.5", "9" * 50):
        assert board.request(f"api/events?after={after}")[0] == 400


def test_it_says_where_an_unfinished_game_of_the_other_board_is(sim):
    first = sim("--fast", "--position=cross4 B,7/B,20/-/- 0")
    first.press("go", 0)
    first.kill()
    second = sim("--board=classic6", "--fast")
    where = "Game 1 is unfinished on the cross4 board; start with --board cross4 to play on."
    assert second.process.stdout.readline() == f"{where}\n"
    assert second.state["prompt"] == f"Press GO at your colour to join. {where}"
    second.request("api/play-computer", b"{}", {"Content-Type": "application/json"})
    second.press("menu", 0)
    prompts = (second.press("next", 0)["prompt"] for _ in range(20))
    assert any(prompt.startswith("New game") for prompt in prompts)
    assert second.press("go", 0)["prompt"] == "Ready! Press your GO to start."
