import json
import re
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import analysis, main
from companion.coach import network, training
from tests.support.cases import DATA, cases

POSITION = "cross4 B,B,B,3/B,B,B,8/-/- 0"


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, stdin, catch_exceptions=False)


def replies(*arguments, stdin):
    return [json.loads(line) for line in run(*arguments, stdin=stdin).stdout.splitlines()]


def test_moves_draws_every_hole_and_lists_the_moves():
    drawing, _legend, listing = run("moves", POSITION, "5").stdout.rsplit("\n\n", 2)
    assert sum(mark not in " ()\n" for mark in drawing) == 89
    assert "(1)" in drawing
    assert listing.split()[-1] == "3x8"


def test_moves_answers_every_case_as_json_lines():
    answers = replies("moves", "--jsonl", stdin=(DATA / "moves.jsonl").read_bytes())
    expected = [sorted(case["moves"]) for case in cases("moves.jsonl")]
    assert [sorted(answer["moves"]) for answer in answers] == expected


@pytest.mark.parametrize(
    ("extra", "moves"),
    [
        ({"id": 7, "ID": 10**300, "notes": [[[[[[[[[[[[1]]]]]]]]]]]]}, ["5-7", "5-20", "5-33"]),
        ({"Rules": "wahoo"}, ["5-7"]),
        ({" RULES ": "Wahoo", "id": "a"}, ["5-7"]),
        ({"Rules": "a note of mine", "rules": "wahoo", "ROLL": "third"}, ["5-7"]),
        ({"rules": {"stars": "Off"}}, ["5-7"]),
        ({"rules": {"Stars": False, "Center": "first star", "marbles": 2.0}}, ["5-7"]),
        ({"rules": {"Preset": "WAHOO", "safe_start": "yes", "start_rolls": [1.0, "6"]}}, ["5-7"]),
        ({"rules": 1965.0}, ["5-7", "5-20", "5-33"]),
    ],
)
def test_a_line_is_read_in_any_spelling_and_other_keys_are_ignored(extra, moves):
    line = json.dumps({"Position": "cross4 B,5/B,8/-/- 0", "roll": 2} | extra)
    [answer] = replies("moves", "--jsonl", stdin=line)
    assert sorted(answer["moves"]) == sorted(moves)


def with_marbles(value):
    return b'{"position": "%s", "roll": 1, "rules": {"marbles": %s}}' % (POSITION.encode(), value)


def test_a_value_of_any_depth_gets_an_error():
    lines = [with_marbles(b"[" * depth + b"]" * depth) for depth in range(900, 1000)]
    errors = [reply["error"] for reply in replies("hint", "--jsonl", stdin=b"\n".join(lines))]
    assert len(errors) == len(lines)
    assert all(re.search("got `array`|not JSON", error) for error in errors)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"", "not JSON"),
        (b"\xff\xfd", "not JSON"),
        (b"[" * 50_000, "not JSON"),
        (with_marbles(b"9" * 5000), "not JSON"),
        (with_marbles(b"0x" + b"f" * 5000), "not JSON"),
        (with_marbles(b"2.5"), "from 1 to 6, not 2.5"),
        (with_marbles(b"true"), "from 1 to 6, not True"),
        (b"x" * 200_000, "at most 64 KiB"),
        (b"[]", "Expected `object`"),
        ({"position": POSITION}, "field `roll`"),
        ({"position": POSITION, "roll": True}, "`$.roll`"),
        ({"position": POSITION, "roll": 7}, "from 1 to 6"),
        ({"position": POSITION, "roll": 1, "rules": []}, "`$.rules`"),
        ({"position": POSITION, "roll": 1, "rules": {"star": "off"}}, "did you mean 'stars'"),
        ({"position": POSITION, "roll": 1, "teams": 2}, "2 teams take 4 or 6 players"),
        ({"position": POSITION, "roll": 1, "teams": [2]}, "`$.teams`"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_line_gets_an_error_and_the_next_is_read(line, cause):
    good = json.dumps({"position": POSITION, "roll": 5, "rules": "wahoo", "note": 1}).encode()
    bad = line if isinstance(line, bytes) else json.dumps(line).encode()
    error, answer = replies("moves", "--jsonl", stdin=bad + b"\n" + good)
    assert cause in error["error"]
    assert answer == {"moves": ["3x8"]}


def test_each_line_is_answered_before_the_next_is_sent():
    command = [sys.executable, "-m", "companion", "moves", "--jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for roll, moves in ((5, ["3x8"]), (4, ["3-7"])):
            process.stdin.write(json.dumps({"position": POSITION, "roll": roll}).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline()) == {"moves": moves}


def test_hint_ranks_the_moves_with_reasons():
    lines = run("hint", "cross4 7,33/10,H4/-/- 0", "3").stdout.splitlines()
    assert len(lines) == 6
    assert lines[1].startswith("  7x10")
    assert lines[1].endswith("%  Send Green back to Base!")
    assert "You need a 1 or a 6." in run("hint", "cross4 B/B/-/- 0", "3").stdout


def test_hint_answers_json_lines_best_first():
    requests = [
        {"position": "cross4 20,40/B,B/23,H4/B,B 0", "roll": "3", "teams": 2.0},
        {"position": "cross4 B/B/-/- 0", "roll": 3},
        {"position": "cross4 3/H1/-/- 0", "roll": 3},
    ]
    ranked, stuck, over = replies("hint", "--jsonl", stdin="\n".join(map(json.dumps, requests)))
    best, worst = ranked["moves"]
    assert (best["move"], worst["move"]) == ("40-43", "20x23")
    assert best["win"] > worst["win"]
    assert worst["reason"] == "Oh no, this sends your partner Yellow back."
    assert (stuck, over) == ({"moves": []}, {"error": "this game is over: seat 1 has won"})


def test_a_finished_player_hears_of_helpers_only_in_teams():
    position = "cross4 H4/B/B/B 0"
    assert run("hint", position, "3").stdout == "Red is Home, and has no marble left to move.\n"
    assert "ask for a helper" in run("hint", position, "3", "--teams=2").stdout


def test_train_replaces_only_weights_and_only_when_it_has_finished(tmp_path, monkeypatch):
    notes, weights = tmp_path / "notes.txt", tmp_path / "weights.npz"
    notes.write_text("mine")
    weights.write_bytes(network.SHIPPED.read_bytes())
    monkeypatch.setattr(training, "train", Mock(side_effect=KeyboardInterrupt))
    assert "other than weights" in run("train", str(notes)).stderr
    assert [run("train", str(path)).exit_code for path in (weights, tmp_path / "new")] == [1, 1]
    assert sorted(tmp_path.iterdir()) == [notes, weights]
    assert (notes.read_text(), weights.read_bytes()) == ("mine", network.SHIPPED.read_bytes())

    untrained = network.untrained(np.random.default_rng(0))
    monkeypatch.setattr(training, "train", lambda *_: untrained)
    assert run("train", str(weights)).exit_code == 0
    np.testing.assert_equal(network.load(weights), untrained)


def test_perft_prints_the_count():
    assert run("perft", "cross4 B,53/C,H1/B,14/B,0 3", "3").stdout == "684\n"


def test_perft_refuses_a_count_that_would_take_years_unless_forced(monkeypatch):
    crowded = "cross4 3,5,19,C/8,17,22,33/30,36,45,47/1,12,44,50 0"
    result = run("perft", crowded, "12")
    assert (result.exit_code, result.stdout) == (2, "")
    assert re.search(r"about \de\+1[56] leaves.* about [\d,]+ years here.*--force", result.stderr)
    assert run("perft", "cross4 B,B,B,B/B,B,B,B/B,B,B,B/B,B,B,B 0", "12").exit_code == 2
    assert run("perft", "cross4 H4/B/-/- 0", "12").stdout == "1\n"

    monkeypatch.setattr(analysis, "_LEAVES_WORTH_A_WARNING", 100)
    monkeypatch.setattr(analysis, "_MOST_LEAVES", 100)
    small = "perft", "cross4 B,53/C,H1/B,14/B,0 3", "3"
    assert run(*small).exit_code == 2
    forced = run(*small, "--force")
    assert (forced.stdout, "about 7e+02 leaves" in forced.stderr) == ("684\n", True)


def test_a_match_depends_only_on_its_seed(monkeypatch):
    def match(seed):
        players = "--players=random,random,random"
        return replies("match", players, "--games=45", f"--seed={seed}", "--json", stdin=None)[0]

    result = match(1)
    assert (result["games"], sum(result["wins"])) == (45, 45)
    assert result["rolls"] != match(2)["rolls"]
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    assert match(1) == result


def test_partners_share_their_wins():
    flags = ["--players", ",".join(["random"] * 6), "--teams=2", "--rules=quick", "--games=12"]
    wins = replies("match", *flags, "--json", stdin=None)[0]["wins"]
    assert wins == wins[:2] * 3
    assert sum(wins[:2]) == 12


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["moves", "cross4 3/3/-/- 0", "1"], "two marbles are in hole 3"),
        (["moves", POSITION, "0"], "from 1 to 6"),
        (["moves", POSITION], "give a POSITION in quotes and a ROLL"),
        (["moves", POSITION, "1", "--board=classic6"], "the position is on cross4"),
        (["moves", POSITION, "1", "--rules=fast"], "choose from standard, quick"),
        (["moves", *POSITION.split(), "1"], "put all of it in straight quotes"),
        (["perft", *POSITION.split(), "1"], "put all of it in straight quotes"),
        (["hint", *f"\u201c{POSITION}\u201d".split(), "1"], "put all of it in straight quotes"),
        (["calibrate", "--sim", "--config=absent.toml"], "absent.toml: cannot read"),
        (["perft", POSITION, "99"], "not in the range"),
        (["match", "--players=random,randon"], "did you mean 'random'"),
        (["match", "--players=random"], "2 to 6 players"),
        (["match", "--teams=3"], "3 teams take 6 players"),
        (["train", "/dev/null/weights.npz"], "cannot write"),
        (["sim", "--teams=3", "--board=cross4", "--port=0"], "3 teams take 6 players"),
        (["sim", "--dice=6,7"], "'7' is not a roll"),
        (["sim", "--position=cross4"], "a position is a board"),
        (["sim", "--config=absent.toml"], "absent.toml: cannot read"),
        (["sim", "--port=0", "--state-dir=/dev/null/state"], "a writable folder"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(arguments, cause, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_run_on_another_computer_points_to_sim_in_one_sentence(monkeypatch, tmp_path):
    monkeypatch.setattr("companion.devices.pi.MODEL_FILE", tmp_path / "absent")
    result = run("run")
    assert result.exit_code == 2
    assert "aggravation sim" in result.stderr
    assert result.stderr.count(".") == result.stderr.count("\n") == 1
