"""Whole directories that the format 1 release wrote. Never regenerate these samples."""

import shutil
import sqlite3

import pytest

from companion.messages.preferences import Preferences
from companion.rules import Board, Rules
from companion.store import choices, journal
from companion.store.database import FORMAT
from companion.store.recovery import Damage
from tests.support.cases import DATA
from tests.support.saves import BOTH, COPY, DATABASE, listed, opened, save_games, short_win, sql

WON = "cross4 C/H1/-/- 1"
IN_THE_LOG = "cross4 B,B,9,30/B,B,B,23/-/- 0"


def sample(name, tmp_path):
    return shutil.copytree(DATA / "format-1-directories" / name, tmp_path / name)


def lengths(folder):
    return {number: len(events) for number, events in listed(folder).items()}


@pytest.mark.parametrize(
    ("name", "position", "teams", "games"),
    [("stopped", WON, 2, {1: 30}), ("killed", IN_THE_LOG, 0, {1: 30, 2: 6})],
)
def test_both_files_are_migrated_whole(tmp_path, name, position, teams, games):
    folder = sample(name, tmp_path)
    assert lengths(folder) == games
    for _ in range(2):
        with opened(folder) as store:
            assert str(store.replay_current().turn.position) == position
            assert (store.preferences, store.take_damage()) == ({"teams": teams}, None)
    assert (folder / "upgraded-1.sqlite3").exists()
    save_games(tmp_path / "new")
    schema = "SELECT name FROM sqlite_master ORDER BY name"
    for file in BOTH:
        assert sql(folder, [file], "PRAGMA user_version") == [(FORMAT,)]
        assert sql(folder, [file], schema) == sql(tmp_path / "new", [file], schema)
        assert sql(folder, [file], "SELECT count(*) FROM events") == [(sum(games.values()),)]


@pytest.mark.parametrize(("stored", "played"), [(4, 5), (3, 3)])
def test_house_rules_that_had_every_marble_have_them_all_on_a_larger_board(
    tmp_path, stored, played
):
    shutil.copy(DATA / "format-1.sqlite3", tmp_path / DATABASE)
    change = "UPDATE choices SET value = json_set(value, '$.marbles', ?) WHERE name = ?"
    sql(tmp_path, [DATABASE], change, stored, "custom_rules")
    board = Board.named("4x12h5g1")
    with opened(tmp_path, board) as store:
        chosen = choices.restored(
            Preferences.configured(board, Rules(), {}, "en"), store.preferences
        )
    assert (chosen.rules_name, chosen.rules.marbles_on(board)) == ("custom", played)


def test_a_migration_that_meets_a_full_disk_changes_nothing(tmp_path, monkeypatch):
    def disk_full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    folder = sample("killed", tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "put_choices", disk_full)
        with opened(folder) as store:
            assert (str(store.replay_current().turn.position), store.is_saving) == (
                IN_THE_LOG,
                False,
            )
    assert sql(folder, [DATABASE], "PRAGMA user_version") == [(1,)]
    assert list(folder.glob("upgraded*")) == []
    with opened(folder) as store:
        assert store.save(short_win(), {})
    assert lengths(folder) == {1: 30, 2: 6, 3: len(short_win())}


@pytest.mark.parametrize("name", BOTH)
def test_a_directory_that_was_damaged_before_the_upgrade_is_mended(tmp_path, name):
    folder = sample("killed", tmp_path)
    (folder / name).write_bytes(b"")
    with opened(folder) as store:
        assert store.take_damage() is Damage.MENDED
    assert lengths(folder) == {1: 30, 2: 6 if name == COPY else 1}
