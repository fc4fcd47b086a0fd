"""Restoring a backup, by its routes and on the page."""

import errno
import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.messages.restoring import MOST_BACKUP_BYTES
from companion.players.people import People, Person
from companion.rules import replay
from companion.store import files
from companion.store.backup import write_backup
from companion.store.database import FORMAT
from tests.support.browser import PHONE, expect_phase
from tests.support.saves import events_of, listed, opened, save_games, short_win, sql

GAME = "cross4 B,B,7,30/B,B,B,20/-/- 0"
GAMES = {1: short_win(), 2: events_of(2, 200)}
RESTORED = str(replay(GAMES[2]).turn.position)
MARKUP = "<img src=x>{name}"


@pytest.fixture
def backup(tmp_path):
    save_games(tmp_path / "other", *GAMES.values())
    with opened(tmp_path / "other") as store:
        store.save([], {"people": People((Person(1, "Mia"), Person(2, MARKUP)), 2)})
    write_backup(tmp_path / "other", tmp_path / "backup.sqlite3")
    return tmp_path / "backup.sqlite3"


def uploads(board):
    return list(board.table.state_dir.glob(f"{files.UPLOAD}*"))


def is_unchanged(board):
    left = [*uploads(board), *board.table.state_dir.glob("replaced*")]
    return (board.state["position"], len(listed(board.table.state_dir)), left) == (GAME, 1, [])


def connection(board):
    return closing(http.client.HTTPConnection("127.0.0.1", board.port, timeout=30))


def test_a_paired_phone_restores_a_backup_and_gets_the_state(served, backup):
    board = served(GAME, paired=True)
    assert board.request("api/restore", backup.read_bytes())[0] == 401
    status, state = board.request("api/restore", backup.read_bytes(), board.paired)
    assert (status, state["position"], uploads(board)) == (200, RESTORED, [])
    assert listed(board.table.state_dir) == GAMES
    assert board.request("api/setup", b" " * 5000, board.paired)[0] == 413


def test_what_is_no_whole_backup_is_refused_with_its_cause(served, backup):
    board, whole = served(GAME), backup.read_bytes()
    sql(backup.parent, [backup.name], f"PRAGMA user_version = {FORMAT + 1}")
    for body, cause in (
        (b"", "not a backup"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)) * 100, "not a backup"),
        (whole[:-4096], "cut short"),
        (whole[:-1], "cut short"),
        (whole.replace(b"Mia", b"Mib"), "damaged"),
        (backup.read_bytes(), "newer version"),
    ):
        status, answer = board.request("api/restore", body)
        assert (status, cause in answer["error"], is_unchanged(board)) == (400, True, True)


def test_a_file_past_the_limit_is_refused_before_it_is_sent(served):
    board = served(GAME)
    status, answer = board.request("api/restore", b"", {"Content-Length": MOST_BACKUP_BYTES + 1})
    assert (status, "250 MB" in answer["error"]) == (413, True)


def test_a_file_of_no_stated_length_is_refused_as_it_passes_the_limit(served, monkeypatch):
    monkeypatch.setattr("companion.web.restore.MOST_BACKUP_BYTES", 5000)
    board = served(GAME)
    with connection(board) as sending:
        sending.putrequest("POST", "/api/restore")
        sending.putheader("Transfer-Encoding", "chunked")
        sending.endheaders(b"2000\r\n" + bytes(0x2000) + b"\r\n")
        assert (sending.getresponse().status, is_unchanged(board)) == (413, True)


def test_an_upload_that_stalls_is_given_up(served, backup, monkeypatch):
    monkeypatch.setattr("companion.web.restore._SILENCE_SECONDS", 0.01)
    board = served(GAME)
    status, answer = board.request("api/restore", backup.read_bytes(), {"Content-Length": 10**6})
    assert (status, "Only part" in answer["error"], is_unchanged(board)) == (400, True, True)


def test_a_full_disk_is_named(served, backup, monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    board = served(GAME)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        status, answer = board.request("api/restore", backup.read_bytes())
    assert (status, "disk is full" in answer["error"], is_unchanged(board)) == (503, True, True)


def test_two_restores_at_once_take_turns(served, backup):
    board = served(GAME)
    with ThreadPoolExecutor() as pages:
        answers = list(pages.map(board.request, ["api/restore"] * 2, [backup.read_bytes()] * 2))
    assert [(status, state["position"]) for status, state in answers] == [(200, RESTORED)] * 2
    assert (listed(board.table.state_dir), board.press("go", "up")["saving"]) == (GAMES, True)


def test_a_preview_changes_nothing_and_no_page_agrees_to_another_pages_file(served, backup):
    board = served(GAME)
    first, second = (board.request("api/uploads", backup.read_bytes())[1] for _ in range(2))
    assert (first["backup"][0], first["board"][0]) == ("2 games", "1 game")
    assert f"Players: {MARKUP} and Mia" in first["backup"]
    assert "replaced-1.sqlite3" in first["warning"]
    assert board.request(f"api/uploads/{first['upload']}/restore", b"")[0] == 409
    assert board.state["position"] == GAME
    assert board.request(f"api/uploads/{second['upload']}/restore", b"")[1]["position"] == RESTORED
    assert board.request(f"api/uploads/{second['upload']}/restore", b"")[0] == 409


def test_a_preview_that_is_cancelled_is_discarded(served, backup):
    board = served(GAME)
    upload = board.request("api/uploads", backup.read_bytes())[1]["upload"]
    with connection(board) as cancelling:
        cancelling.request("DELETE", f"/api/uploads/{upload}")
        assert (cancelling.getresponse().status, is_unchanged(board)) == (200, True)


def test_a_preview_that_nobody_answers_is_discarded(served, backup, monkeypatch):
    monkeypatch.setattr("companion.web.restore._PREVIEW_SECONDS", 0)
    board = served(GAME)
    upload = board.request("api/uploads", backup.read_bytes())[1]["upload"]
    assert board.request(f"api/uploads/{upload}/restore", b"")[0] == 409
    assert is_unchanged(board)


def test_a_replaced_game_is_not_replayed_under_a_restored_ones_number(served, backup):
    board = served(GAME)
    start_of_game_1 = json.dumps({"game": 1, "step": 0}).encode()
    assert board.request("api/replay", start_of_game_1)[1]["position"] == GAME
    assert board.request("api/restore", backup.read_bytes())[1]["position"] == RESTORED
    assert board.request("api/replay", start_of_game_1)[1]["position"] == str(GAMES[1][0].position)


@pytest.mark.slow
def test_a_family_restores_from_a_phone_and_other_pages_follow(served, visit, backup, tmp_path):
    board = served(GAME)
    page, other = visit(board, PHONE), visit(board)
    other.get_by_role("button", name="Games").click()
    expect(other.locator("#screen")).to_be_visible()
    page.get_by_role("button", name="Set up").click()
    page.click("#setup-more summary")
    dialog = page.get_by_role("dialog", name="Restore a backup")

    def choose(button, file):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name=button).click()
        chooser.value.set_files(file)

    (tmp_path / "letter.txt").write_text("Dear Grandma")
    choose("Restore a backup", tmp_path / "letter.txt")
    expect(dialog.get_by_role("alert")).to_contain_text("not a backup")
    choose("Choose a file", backup)
    expect(dialog).to_contain_text(f"Players: {MARKUP} and Mia")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        dialog.get_by_role("button", name="Cancel").click()
    assert is_unchanged(board)

    choose("Restore a backup", backup)
    with page.expect_download():
        dialog.get_by_role("link", name="Download the board's games first").click()
    dialog.get_by_role("button", name="Replace").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(other.locator("#screen")).to_be_hidden()
    expect(other.locator("#prompt")).to_contain_text("The backup is restored")
    expect_phase(page, board.state["phase"])
    assert board.state["position"] == RESTORED
