import json
import shutil

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.messages.tasks import ReviewGame
from companion.players.people import People, Person
from companion.rules import Player, Position, Started
from tests.support.cases import DATA
from tests.support.saves import BOTH, DATABASE, listed, opened, save_games, short_win, sql
from tests.support.table import GO, HINT


def review(folder, *arguments):
    arguments = ["review", f"--state-dir={folder}", *map(str, arguments)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_a_game_is_reviewed_while_the_board_runs(board):
    table = board("cross4 7,33/10,H4/-/- 0", dice=[3])
    table.press(GO, GO)
    lines = review(table.state_dir, 1).stdout.splitlines()
    assert lines[0].endswith("cross4: unfinished")
    assert lines[3].split()[4:] == ["-", "-", "0", "of", "1", "-", "Red"]
    assert '  Step 1: Red rolled 3, taking the first move, in "cross4 7,33/10,H4/-/- 0"' in lines
    assert "    better  7x10    49.7%  Send Green back to Base!" in lines

    found = json.loads(review(table.state_dir, 1, "--json").stdout)
    red, green = found["players"]
    assert (red["seat"], green["seat"], green["luck"], green["lost"]) == (0, 1, 0, 0)
    assert 0.4 < red["lost"] == red["accepted"]["lost"] < 0.5
    last = red["ledger"].pop("last")
    assert sum(red["ledger"].values()) == pytest.approx(last, abs=1e-4)
    assert found["turning_points"][0]["better"] == "7x10"


def test_the_daemons_workings_are_used_and_change_nothing(board, monkeypatch):
    table = board("cross4 40,H4/3,H4/-/- 0", dice=[2, 3, 4, 5, 1] * 20)
    while table.phase != "won":
        table.press(GO, HINT)
    afresh = review(table.state_dir, 1, "--json").stdout
    table.sim.daemon.serve(ReviewGame())
    table.finish_tasks()
    monkeypatch.setattr("companion.coach.network.forward", None)
    assert review(table.state_dir, 1, "--json").stdout == afresh


@pytest.mark.slow
@pytest.mark.parametrize(
    "sample", ["format-1", "format-2", "evenings/1", "evenings/2", "evenings/3"]
)
def test_every_game_that_a_release_saved_has_a_review(tmp_path, sample):
    shutil.copy(DATA / f"{sample}.sqlite3", tmp_path / DATABASE)
    for number in listed(tmp_path):
        assert "a hinted move passes for unaided" in review(tmp_path, number).stdout


@pytest.mark.parametrize("name", ["killed", "stopped"])
def test_a_directory_in_format_1_is_read_and_left_as_it_is(tmp_path, name):
    folder = shutil.copytree(DATA / "format-1-directories" / name, tmp_path / name)
    before = {path: path.read_bytes() for path in folder.glob("*.sqlite3")}
    found = json.loads(review(folder, 1, "--json").stdout)
    assert (found["knows_aid"], len(found["players"])) == (False, 2)
    assert {path: path.read_bytes() for path in folder.glob("*.sqlite3")} == before


def test_a_damaged_game_is_reviewed_as_far_as_it_goes(tmp_path):
    save_games(tmp_path, short_win())
    sql(tmp_path, BOTH, "UPDATE events SET data = 'x' WHERE number = 5")
    assert "It is damaged" in review(tmp_path, 1).stdout


def test_a_name_cannot_command_the_terminal(tmp_path):
    players = Player(person=1), Player(), None, None
    save_games(tmp_path, [Started(Position.parse("cross4 3/9/-/- 0"), players=players)])
    with opened(tmp_path) as store:
        store.save([], {"people": People((Person(1, "\x1b[2J{x}"),), 1)})
    assert "   [2J{x}\n" in review(tmp_path, 1).stdout


@pytest.mark.parametrize(("number", "error"), [(2, "has no game 2"), (0, "not in the range")])
def test_a_wrong_number_is_refused(tmp_path, number, error):
    save_games(tmp_path, short_win())
    result = review(tmp_path, number, "--json")
    assert (result.exit_code, result.stdout, error in result.stderr) == (2, "", True)


def test_a_state_directory_that_is_no_folder_is_named_as_the_cause(tmp_path):
    (tmp_path / "config.toml").touch()
    for name in ("config.toml", "missing"):
        result = review(tmp_path / name, 1)
        assert (result.exit_code, "is not a folder" in result.stderr) == (2, True)
