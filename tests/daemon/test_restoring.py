"""A backup takes the place of everything while the table runs."""

import pytest

from companion.messages.intents import Forget, StartPuzzles
from companion.messages.requests import STORE_SECONDS
from companion.messages.restoring import RestoreError, RestoreProblem
from companion.store import files, journal
from companion.store.backup import examine_backup
from companion.store.store import Store
from tests.daemon.test_saving import commit_held
from tests.support.cases import DATA
from tests.support.saves import disk_full, files_with, listed
from tests.support.table import FIVE_BUTTONS, GO, MENU, NEXT, UNDO

HERE = "cross4 B,B,7,30/B,B,B,20/-/- 0"
THERE = "cross4 B,B,B,3/B,B,B,40/-/- 0"
THERE_AFTER_A_MOVE = "cross4 B,B,B,5/B,B,B,40/-/- 1"


@pytest.fixture
def backup(board, tmp_path):
    """Mia has made one move, on a board that speaks French."""
    table = board(THERE, dice=[2])
    table.set_up(seats=[{"name": "Mia"}, {}, {}, {}], language="fr")
    table.press(GO, GO)
    table.sim.write_backup(tmp_path / "backup")
    return tmp_path / "backup"


def upload(table, backup):
    return table.sim.receive_upload([backup.read_bytes()])


def restore(table, backup):
    upload(table, backup)
    table.sim.restore_upload()
    table.wait(0)


def uploads(table):
    return list(table.state_dir.glob(f"{files.UPLOAD}*"))


@pytest.mark.parametrize("config", ["", FIVE_BUTTONS])
def test_the_table_takes_up_the_backup_and_undo_and_a_restart_follow_it(board, backup, config):
    table = board(HERE, dice=[2], config=config)
    table.set_up(seats=[{"name": "Zed"}, {}, {}, {}])
    table.press(GO)
    restore(table, backup)
    assert (table.phase, table.position) == ("set_marbles", THERE_AFTER_A_MOVE)
    assert (table.view.names[0], uploads(table)) == ("Mia", [])
    assert table.said.startswith("La sauvegarde est restaurée.")
    assert "Zed" not in str(table.events)
    table.press(NEXT, UNDO)
    table.restart(fast=True)
    assert (table.position, table.die, table.view.damaged) == (THERE, 2, False)
    kept = examine_backup(table.state_dir / "replaced-1.sqlite3")
    assert (kept.games, kept.names, kept.is_whole) == (1, ["Zed"], True)


def test_a_restore_ends_a_puzzle_and_the_menu(board, backup):
    table = board(HERE)
    table.offer(StartPuzzles(seat=0))
    table.finish_tasks()
    assert table.phase == "puzzle"
    restore(table, backup)
    table.press(MENU)
    restore(table, backup)
    table.press(NEXT)
    assert (table.phase, table.position) == ("roll", THERE_AFTER_A_MOVE)


def test_presses_meant_for_the_old_game_reach_neither_the_new_store_nor_the_new_table(
    board, backup
):
    table = board(HERE, dice=[2, 3], fast=True)
    upload(table, backup)
    for _ in range(3):
        table.touch(GO)
    table.sim.daemon.step()  # The roll is on its way to the store, and two presses are held.
    table.sim.restore_upload()
    table.wait(0)
    assert (table.phase, table.position, table.view.saving) == ("roll", THERE_AFTER_A_MOVE, True)
    restored = listed(table.state_dir)

    upload(table, backup)
    table.touch(GO)
    table.sim.restore_upload()  # This roll is asked of the store only after the files have changed.
    table.wait(0)
    assert [event["kind"] for event in table.events] == ["changed", "turn"]
    table.restart(fast=True)
    assert (table.phase, listed(table.state_dir)) == ("roll", restored)


def test_a_game_for_the_other_board_is_kept_and_the_lobby_opens(board, backup):
    table = board("classic6 B,B,B,3/B,B,B,20/-/-/-/- 0")
    preview = upload(table, backup)
    assert (preview.backup.unfinished, preview.board.unfinished) == (["cross4"], ["classic6"])
    restore(table, backup)
    table.press(UNDO)
    assert (table.phase, table.kinds) == ("lobby", ["refused"])
    table.restart(config='board = "cross4"')
    assert table.position == THERE_AFTER_A_MOVE


@pytest.mark.parametrize("name", ["format-1.sqlite3", "format-2.sqlite3", "format-3.sqlite3"])
def test_a_backup_of_each_format_is_restored(board, name):
    table = board(HERE)
    restore(table, DATA / name)
    contents = examine_backup(DATA / name)
    assert len(listed(table.state_dir)) == contents.games
    assert [each.name for each in table.sim.preferences.people.everyone] == contents.names
    assert (table.view.saving, table.view.damaged) == (True, False)


def test_a_review_of_a_replaced_game_is_not_given_for_the_new_one(board, backup):
    table = board(HERE, dice=[2])
    table.sim.archive.review(1).result()  # It is then held until it is fetched.
    table.finish_tasks()
    restore(table, backup)
    assert table.sim.archive.review(1).result().review is None
    table.finish_tasks()
    assert len(table.sim.archive.review(1).result().review.steps) == 1


def test_forgetting_someone_discards_an_upload(board, backup):
    table = board(HERE)
    table.set_up(seats=[{"name": "Mia"}, {}, {}, {}])
    upload(table, backup)
    table.offer(Forget(1))
    assert files_with(table.state_dir, "Mia") == []
    with pytest.raises(RestoreError) as refusal:
        table.sim.restore_upload()
    assert refusal.value.problem is RestoreProblem.UPLOAD_IS_GONE


def test_moves_that_the_disk_has_not_taken_are_not_thrown_away(board, backup, monkeypatch):
    table = board(HERE, dice=[2])
    upload(table, backup)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "commit", disk_full)
        table.press(GO)
        with pytest.raises(RestoreError) as refusal:
            table.sim.restore_upload()
    assert (refusal.value.problem, uploads(table)) == (RestoreProblem.DISK, [])
    table.restart(fast=True)
    assert (table.position, table.die) == (HERE, 2)


def test_a_restore_that_a_stuck_disk_refused_does_not_happen_later(board, backup, monkeypatch):
    table = board(HERE, dice=[2])
    upload(table, backup)
    monkeypatch.setattr("companion.daemon.store_thread.STORE_SECONDS", 0)
    with commit_held(monkeypatch):
        table.touch(GO)
        table.sim.daemon.step()
        with pytest.raises(RestoreError):
            table.sim.daemon.restore_upload()
    table.wait(STORE_SECONDS)
    table.restart()
    assert table.position == HERE


def test_a_disk_that_fails_just_after_the_change_still_gives_the_new_games(
    board, backup, monkeypatch
):
    table = board(HERE, dice=[3], fast=True)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "_open", disk_full)
        restore(table, backup)
        assert (table.position, table.view.saving) == (THERE_AFTER_A_MOVE, False)
    table.press(GO)
    table.restart(fast=True)
    assert (table.position, table.die) == (THERE_AFTER_A_MOVE, 3)
