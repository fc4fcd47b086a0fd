import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.cli.bench.years import store_many_times
from companion.players.people import People, Person
from companion.rules import Player, Position, Started, replay
from companion.store.backup import examine_backup, restore_backup
from companion.store.choices import people_in
from companion.store.database import FORMAT
from companion.store.store import Store
from tests.support.cases import DATA
from tests.support.saves import (
    BOTH,
    CHOICES,
    CROSS,
    DATABASE,
    disk_full,
    events_of,
    listed,
    opened,
    save_games,
    short_win,
    sql,
)
from tests.support.table import GO

GAMES = {1: short_win(), 2: events_of(2, 20)}


def run(command, file, folder, *flags):
    arguments = [command, str(file), f"--state-dir={folder}", *flags]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != "lock"}


@pytest.fixture
def state(tmp_path):
    save_games(tmp_path / "state", *GAMES.values())
    return tmp_path / "state"


@pytest.fixture
def backup(state, tmp_path):
    assert run("backup", tmp_path / "our games?.sqlite3", state).exit_code == 0
    return tmp_path / "our games?.sqlite3"


def test_a_backup_taken_during_play_goes_onto_a_new_card(state, tmp_path):
    with opened(state) as store:
        store.save(events_of(2, 22)[20:], {})
        assert run("backup", tmp_path / "backup", state).exit_code == 0
    result = run("restore", tmp_path / "backup", tmp_path / "new")
    assert result.output == f"Restored 2 games to {tmp_path / 'new'}.\n"
    with opened(tmp_path / "new") as store:
        assert (store.replay_current(), store.preferences) == (replay(events_of(2, 22)), CHOICES)
        assert store.take_damage() is None
    assert [path.name for path in tmp_path.glob("backup*")] == ["backup"]


def test_a_backup_fails_while_the_board_holds_moves_that_it_cannot_save(
    state, tmp_path, monkeypatch
):
    with opened(state) as store:
        with monkeypatch.context() as patch:
            patch.setattr(Store, "_open", disk_full)
            assert not store.save(events_of(2, 22)[20:], {})
        stale = run("backup", tmp_path / "stale", state)
        assert (stale.exit_code, "lacks its latest moves" in stale.stderr) == (1, True)
        assert examine_backup(tmp_path / "stale").is_whole
        assert store.save([], {})
        assert run("backup", tmp_path / "backup", state).exit_code == 0


def test_what_a_restore_replaces_is_kept_and_can_be_restored(state, backup):
    save_games(state, short_win(3))
    assert str(state / "replaced-1.sqlite3") in run("restore", backup, state).stdout
    with opened(state) as store:
        assert (listed(state), store.take_damage()) == (GAMES, None)
    assert run("restore", state / "replaced-1.sqlite3", state).exit_code == 0
    assert listed(state) == {**GAMES, 3: short_win(3)}


def test_a_damaged_board_is_backed_up_from_its_copy(state, tmp_path):
    (state / DATABASE).write_bytes(b"junk")
    run("backup", tmp_path / "backup", state)
    run("restore", tmp_path / "backup", tmp_path / "new")
    assert listed(tmp_path / "new") == GAMES


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET at = at + 1 WHERE game = 1 AND number = 3",
        "DELETE FROM events WHERE game = 1 AND number = 3",
    ],
)
def test_damage_to_an_old_game_is_not_copied_into_a_backup(tmp_path, damage):
    state, backup = tmp_path / "state", tmp_path / "backup"
    store_many_times(state, CROSS, short_win(), 12)
    sql(state, [DATABASE], damage)
    run("backup", backup, state)
    assert run("restore", backup, tmp_path / "new").exit_code == 0
    assert listed(tmp_path / "new") == dict.fromkeys(range(1, 13), short_win())
    sql(tmp_path, [backup.name], damage)
    assert not examine_backup(backup).is_whole


def cut(path, fraction):
    data = path.read_bytes()
    path.write_bytes(data[: round(len(data) * fraction)])


@pytest.fixture
def long_backup(tmp_path):
    save_games(tmp_path / "long", *(events_of(seed, 400) for seed in range(4)))
    run("backup", tmp_path / "long.backup", tmp_path / "long")
    return tmp_path / "long.backup"


@pytest.mark.parametrize("flags", [(), ("--salvage",)])
def test_a_backup_that_is_cut_short_does_not_replace_the_games(long_backup, tmp_path, flags):
    cut(long_backup, 0.75)
    before, result = (
        contents(tmp_path / "long"),
        run("restore", long_backup, tmp_path / "long", *flags),
    )
    assert (result.exit_code, contents(tmp_path / "long")) == (2, before)
    assert "nothing was changed" in result.stderr


@pytest.mark.parametrize("fraction", [0.01, 0.25, 0.5, 0.75, 0.999])
def test_a_backup_that_is_cut_short_is_called_damaged(backup, tmp_path, fraction):
    cut(backup, fraction)
    result = run("restore", backup, tmp_path / "new")
    assert (result.exit_code, "is damaged" in result.stderr) == (2, True)
    assert contents(tmp_path / "new") == {}


@pytest.mark.parametrize(
    "statements",
    [
        ["DELETE FROM choices WHERE name = 'teams'"],
        ["DELETE FROM events WHERE game = 2 AND number = 19"],
        ["DELETE FROM events WHERE game = 2", "DELETE FROM games WHERE id = 2"],
        ["UPDATE choices SET value = '3' WHERE name = 'teams'"],
        ["UPDATE events SET at = at + 1 WHERE game = 1 AND number = 3"],
    ],
)
def test_a_backup_can_tell_that_it_is_whole(backup, statements):
    whole = examine_backup(backup)
    assert (whole.games, whole.events, whole.is_whole) == (2, len(GAMES[1]) + 20, True)
    for statement in statements:
        sql(backup.parent, [backup.name], statement)
    assert not examine_backup(backup).is_whole


def test_salvaging_takes_a_flag_and_says_that_something_is_missing(backup, tmp_path):
    sql(tmp_path, [backup.name], "UPDATE events SET kind = '?' WHERE game = 2 AND kind = 'start'")
    assert "--salvage" in run("restore", backup, tmp_path / "new").stderr
    assert "is damaged" in run("restore", backup, tmp_path / "new", "--salvage").stderr
    assert listed(tmp_path / "new") == {1: GAMES[1]}


def test_salvaging_keeps_the_choices_that_the_backup_has_lost(state, backup):
    sql(backup.parent, [backup.name], "UPDATE choices SET value = '' WHERE name = 'teams'")
    assert run("restore", backup, state, "--salvage").exit_code == 0
    with opened(state) as store:
        assert (listed(state), store.preferences) == (GAMES, CHOICES)


def test_salvaging_gives_no_number_in_the_backup_to_a_newcomer(state, tmp_path):
    with opened(state) as store:
        store.save([], {"people": People((Person(1, "Ava"),), 1)})
    later = shutil.copytree(state, tmp_path / "later")
    with opened(later) as store:
        players = (Player(person=1), Player(person=2), None, None)
        start = Started(Position.parse("cross4 B/B/-/- 0"), players=players)
        store.save([start], {"people": People((Person(1, "Ava"), Person(2, "Ben")), 2)})
    run("backup", tmp_path / "backup", later)
    sql(tmp_path, ["backup"], "UPDATE choices SET value = '' WHERE name = 'people'")
    assert run("restore", tmp_path / "backup", state, "--salvage").exit_code == 0
    with opened(state) as store:
        assert people_in(store.preferences) == People((Person(1, "Ava"),), 2)


@pytest.mark.parametrize("name", ["format-1.sqlite3", "format-2.sqlite3"])
def test_an_old_backup_that_is_cut_short_is_refused(tmp_path, name):
    old = Path(shutil.copy(DATA / name, tmp_path))
    assert examine_backup(old).is_whole
    cut(old, 0.8)
    assert run("restore", old, tmp_path / "new").exit_code == 2


def test_restoring_shows_its_progress(backup, tmp_path):
    steps = []

    @contextmanager
    def bar(length):
        steps.append(length)
        yield steps.append

    restore_backup(tmp_path / "new", backup, bar=bar)
    assert steps == [2, 1, 1]


def test_only_their_owner_can_read_the_files(board, tmp_path):
    table = board("cross4 53/B/-/- 0", dice=[1, 3, 1])
    table.press(*[GO] * 5)
    table.sim.archive.history().result()
    table.finish_tasks()
    run("backup", tmp_path / "backup", table.state_dir)
    paths = [tmp_path / "backup", table.state_dir, *table.state_dir.iterdir()]
    assert {"reviews.cache", *BOTH} <= {path.name for path in paths}
    assert [path.name for path in paths if path.stat().st_mode & 0o077] == []
    table.close()
    (table.state_dir / DATABASE).chmod(0o644)
    table.restart()
    assert [path.name for path in table.state_dir.iterdir() if path.stat().st_mode & 0o077] == []


def test_a_file_of_format_1_is_restored(tmp_path):
    assert "3 games" in run("restore", DATA / "format-1.sqlite3", tmp_path).stdout


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (f"PRAGMA user_version = {FORMAT + 1}", "newer version"),
        (None, "holds no saved games"),
    ],
)
def test_a_file_that_is_no_backup_changes_nothing(state, backup, statement, cause):
    if statement:
        sql(backup.parent, [backup.name], statement)
    else:
        backup.write_text("a letter to Grandma")
    before, result = contents(state), run("restore", backup, state)
    assert (result.exit_code, cause in result.stderr, contents(state)) == (2, True, before)


def test_a_running_board_is_not_restored_over(state, backup):
    with opened(state):
        result = run("restore", backup, state)
    assert (result.exit_code, "stop it first" in result.stderr) == (2, True)


def test_a_backup_overwrites_nothing_and_says_why_it_cannot_be_made(state, backup, tmp_path):
    for file, folder, cause in (
        (backup, state, "already there"),
        (tmp_path / "nowhere/backup", state, "check that the folder exists"),
        (tmp_path / "other", tmp_path / "new", "no games"),
    ):
        result = run("backup", file, folder)
        assert (result.exit_code, cause in result.stderr) == (2, True)


def test_what_sudo_restores_belongs_to_the_service(state, backup, monkeypatch):
    handed = {}
    monkeypatch.setattr(os, "chown", lambda path, user, *_, **__: handed.update({path.name: user}))
    run("restore", backup, state)
    assert handed == dict.fromkeys([*BOTH, "lock"], state.stat().st_uid)
