import sys
import threading
from contextlib import contextmanager

import pytest

from companion.messages.requests import STORE_SECONDS
from companion.rules import Helped, Rolled
from companion.store import journal
from companion.store.backup import examine_backup, restore_backup
from companion.store.history import past_games
from companion.store.store import Store
from companion.web.backend import BackupError
from tests.support.saves import disk_full, listed
from tests.support.sim_process import SimProcess
from tests.support.table import FRAME, GO, MENU, NEXT, UNDO, is_white

GAME = "cross4 B,B,7,30/B,B,B,20/-/- 0"


@contextmanager
def commit_held(monkeypatch):
    release, commit = threading.Event(), journal.commit

    def held(*arguments):
        release.wait()
        return commit(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(journal, "commit", held)
        try:
            yield
        finally:
            release.set()


def frames_while_waiting(table):
    for _ in range(60):
        table.sim.daemon.step()
        yield table.lit
        table.now += FRAME


def wait_until_saving(table):
    for _ in range(30):
        if table.view.saving:
            return
        table.sim.daemon.step(wait=1)
    raise AssertionError("saving never caught up")


def troubles(table):
    return [event["words"] for event in table.events if event["kind"] == "trouble"]


def test_with_the_commit_held_no_roll_reaches_the_wire(board, monkeypatch):
    table = board(GAME, dice=[2])
    steady = table.lit["7"]
    with commit_held(monkeypatch):
        table.touch(GO)
        frames = list(frames_while_waiting(table))
        assert frames[0]["7"] > steady, "the press is acknowledged at once"
        assert not any(led in frame for frame in frames for led in ("D2", "9", "32"))
        assert table.phase == "roll"
    table.wait(0)
    assert table.die == 2


def test_with_the_commit_held_no_move_reaches_the_wire(board, monkeypatch):
    table = board(GAME, dice=[2])
    table.press(GO)
    table.wait(1)
    with commit_held(monkeypatch):
        table.touch(GO)
        for frame in frames_while_waiting(table):
            assert "30" in frame
            assert is_white(frame["32"])
    table.wait(0)
    assert "30" not in table.lit


def test_a_press_during_a_commit_is_kept_but_a_double_go_is_not(board, monkeypatch):
    table = board(GAME, dice=[2])
    with commit_held(monkeypatch):
        for button in (GO, GO, NEXT):
            table.touch(button)
            list(frames_while_waiting(table))
    table.wait(0)
    assert (table.phase, table.selected) == ("choose", "7-9")


def test_a_restart_resumes_the_very_turn_after_showing_the_marbles(either_build):
    table = either_build(GAME, dice=[2])
    table.press(GO)
    table.restart(dice=[6])
    assert table.phase == "set_marbles"
    table.press(NEXT)
    assert (table.phase, table.position, table.die) == ("choose", GAME, 2)


def test_undo_and_its_dice_outlast_a_restart(board):
    table = board(GAME, dice=[2, 3])
    table.press(GO, GO, GO)
    table.restart(dice=[6, 6])
    table.press(NEXT, UNDO)
    table.restart(dice=[6, 6])
    table.press(NEXT, GO, GO)
    assert (table.view.player, table.die) == (1, 3)


def test_a_failing_disk_shows_a_sign_and_saving_catches_up(board, monkeypatch):
    table = board(GAME, dice=[2, 3])
    with monkeypatch.context() as patch:
        patch.setattr(journal, "commit", disk_full)
        table.press(GO, GO)
    assert not table.view.saving
    assert {led for led in table.lit if led.startswith("D")} == {"D3", "D4", "D5"}
    table.press(GO)
    assert table.view.saving
    table.restart(fast=True)
    assert (table.position, table.die) == ("cross4 B,B,7,32/B,B,B,20/-/- 1", 3)


def test_saving_catches_up_by_itself_and_until_then_the_board_stays_on(board, monkeypatch):
    table = board(GAME, dice=[2])
    with monkeypatch.context() as patch:
        patch.setattr(journal, "commit", disk_full)
        table.press(GO)
        table.pick_from_menu("power_off")
        table.press(UNDO)
        assert table.state["menu"]["label"] == "Go dark"
        table.press(MENU)
    table.wait(10)
    wait_until_saving(table)
    assert past_games(table.state_dir, 1)[0].events[-1] == Rolled(2)


def test_nothing_is_told_before_it_is_saved(board, monkeypatch):
    table = board(GAME, dice=[2])
    before = table.events, table.said
    with commit_held(monkeypatch):
        table.touch(GO)
        list(frames_while_waiting(table))
        assert (table.events, table.said) == before
    table.wait(0)
    assert table.kinds == ["rolled", "selected"]


def test_a_failing_disk_is_told_once_and_so_is_its_recovery(board, monkeypatch):
    table = board(GAME, dice=[2, 3])
    with monkeypatch.context() as patch:
        patch.setattr(journal, "commit", disk_full)
        table.press(GO, GO)
    table.press(GO)
    assert troubles(table) == [
        "The game is not being saved. Ask a grown-up to check the disk.",
        "The game is being saved again.",
    ]


def test_earlier_games_that_cannot_be_read_are_not_said_to_be_gone(board, monkeypatch):
    table = board(GAME, dice=[2])
    with monkeypatch.context() as patch:
        patch.setattr(journal, "commit", disk_full)
        table.press(GO)
        table.pick_from_menu("old_game")
    assert table.said == "The game is not being saved. Ask a grown-up to check the disk."


def test_play_goes_on_past_a_disk_that_hangs_and_nothing_is_lost(board, monkeypatch):
    table = board(GAME, dice=[2, 3])
    with commit_held(monkeypatch):
        table.touch(GO)
        table.sim.daemon.step()
        table.wait(STORE_SECONDS)
        assert (table.phase, table.view.saving, "trouble" in table.kinds) == ("choose", False, True)
        table.press(GO, GO)
    wait_until_saving(table)
    table.restart(fast=True)
    assert (table.position, table.die) == ("cross4 B,B,7,32/B,B,B,20/-/- 1", 3)


def test_a_backup_from_a_full_disk_holds_what_is_on_the_board(board, monkeypatch, tmp_path):
    table = board(GAME, dice=[2, 3])
    with monkeypatch.context() as patch:
        patch.setattr(Store, "_open", disk_full)
        table.set_up(seats=[{"name": "Mia"}, {}, {}, {}])
        table.press(GO, GO, GO)
        table.pick_from_menu("new_game")
        table.join(0, 1)
        table.start()
        assert not table.view.saving
        table.sim.write_backup(tmp_path / "backup")
    table.close()
    restore_backup(tmp_path / "new", tmp_path / "backup")
    assert listed(tmp_path / "new") == listed(table.state_dir)
    contents = examine_backup(tmp_path / "backup")
    assert (contents.games, contents.names, contents.is_whole) == (2, ["Mia"], True)


def test_a_backup_says_so_when_the_disk_is_not_answering(board, monkeypatch, tmp_path):
    table = board(GAME, dice=[2])
    monkeypatch.setattr("companion.daemon.store_thread.STORE_SECONDS", 0)
    with commit_held(monkeypatch):
        table.touch(GO)
        table.sim.daemon.step()
        with pytest.raises(BackupError, match="not answering"):
            table.sim.write_backup(tmp_path / "backup")


def a_bug(*_):
    raise TypeError("a bug")


@pytest.mark.parametrize(
    "where", ["store.Store.save", "journal.commit", "codec.encode", "store.Store._copy_save"]
)
@pytest.mark.parametrize("plays_on", [False, True])
def test_a_bug_in_the_store_is_told_and_loses_nothing(board, monkeypatch, caplog, where, plays_on):
    table = board(GAME, dice=[2, 3])
    with monkeypatch.context() as patch:
        patch.setattr(f"companion.store.{where}", a_bug)
        table.press(GO, GO)
    assert troubles(table) == ["The game is not being saved. Ask a grown-up to check the disk."]
    assert "a bug" in caplog.text
    if plays_on:
        table.press(GO)
        assert table.view.saving
    table.restart(fast=True)
    [past] = past_games(table.state_dir, 9)
    assert (table.position, troubles(table)) == ("cross4 B,B,7,32/B,B,B,20/-/- 1", [])
    assert sum(not isinstance(each, Helped) for each in past.events) == (4 if plays_on else 3)


def test_a_bug_in_reading_is_not_taken_for_there_being_no_earlier_game(board, monkeypatch):
    table = board("cross4 B,B,B,B/B,B,B,B/-/- 0")
    monkeypatch.setattr(Store, "displaced", a_bug)
    monkeypatch.setattr(Store, "unfinished", a_bug)
    table.press(UNDO)
    table.pick_from_menu("old_game")
    assert troubles(table) == ["The earlier games cannot be read just now."] * 2


def test_a_stop_does_not_wait_for_a_disk_that_never_answers(tmp_path):
    program = """
import threading
from companion.daemon import store_thread
from companion.store import journal
from companion.messages.requests import Save

journal.commit = lambda *_: threading.Event().wait()
store_thread.STOP_SECONDS = Save.deadline = 0.1
import companion.__main__
"""
    command = [sys.executable, "-c", program]
    with SimProcess(tmp_path / "state", "--fast", f"--position={GAME}", command=command) as sim:
        assert sim.state["position"] == GAME
        sim.process.terminate()
        assert sim.process.wait(30) == 0
        assert "The disk is not answering" in sim.process.stderr.read()
