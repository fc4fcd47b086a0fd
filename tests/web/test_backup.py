import urllib.request

import pytest
from playwright.sync_api import expect

from companion.store.backup import restore_backup
from tests.support.saves import DATABASE, listed, opened
from tests.support.sim_process import DIRECT

GAME = "cross4 B,B,7,30/B,B,B,20/-/- 0"


def test_only_a_paired_phone_gets_a_backup_and_it_holds_no_secret(served):
    board = served(GAME, paired=True)
    assert board.request("api/backup")[0] == 401
    with DIRECT.open(urllib.request.Request(f"{board.url}api/backup", headers=board.paired)) as got:
        data = got.read()
    assert data.startswith(b"SQLite format 3")
    assert (GAME.encode() in data, board.key.encode() in data) == (True, False)


def test_a_backup_that_cannot_be_made_says_why(served, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "nowhere"))
    status, body = served(GAME).request("api/backup")
    assert (status, "nowhere" in body["error"]) == (503, True)


@pytest.mark.slow
def test_the_page_tells_of_damage_and_downloads_a_backup(sim, visit, tmp_path):
    sim("--fast", f"--position={GAME}").kill()
    (tmp_path / "state" / DATABASE).unlink()
    board = sim("--fast", "--board=cross4", "--dice=2")
    page = visit(board)
    expect(page.locator("#prompt")).to_contain_text("The saved games were damaged")
    expect(page.get_by_role("alert")).to_contain_text("Download a backup")
    board.press("go", 0)
    expect(page.locator("#trouble")).to_be_hidden()
    page.get_by_role("button", name="Set up").click()
    page.click("#setup-more summary")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    assert download.value.suggested_filename.endswith(".sqlite3")
    restore_backup(tmp_path / "new", download.value.path())
    with opened(tmp_path / "new") as store:
        assert (str(store.replay_current().turn.position), store.replay_current().turn.roll) == (
            GAME,
            2,
        )
    assert listed(tmp_path / "new") == listed(tmp_path / "state")
    assert "damaged" in board.kill()
