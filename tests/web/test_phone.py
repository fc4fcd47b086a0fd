"""The page of a real board: pairing, limits, and set-up."""

import re
import socket
from contextlib import ExitStack, suppress

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from companion.cli import main
from companion.store.secret import make_secret, read_secret
from companion.web.live import MOST_VIEWERS
from companion.web.server import MOST_CONNECTIONS
from companion.words.wordings import Routine
from tests.support.browser import PHONE
from tests.support.table import GO, NEXT

GAME = "cross4 B,7/B,20/-/- 0"
NAME = "<b>{who}&[[x]]'\""


@pytest.fixture
def phone(served):
    """The page as `run` would serve it."""
    return served(GAME, dice=[1], paired=True)


def open_viewer(phone):
    viewer = socket.socket()
    viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    viewer.connect(("127.0.0.1", phone.port))
    viewer.sendall(
        f"GET /live?key={phone.key} HTTP/1.1\r\nHost: board\r\nConnection: Upgrade\r\n"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    return viewer, int(viewer.recv(12)[-3:])


def test_every_request_needs_the_secret(phone):
    for query in ("", "?key=", "?key=wrong", "?key=%ff%C3%A9"):
        for path in ("", "static/main.js", "api/state", "api/leds", "api/setup", "live", "nowhere"):
            assert phone.request(path + query)[0] == 401
    assert phone.request("api/press", b'{"button": "menu"}')[0] == 401
    assert phone.request("api/state", headers=phone.paired)[1]["phase"] == "roll"
    assert phone.request("api/state", headers=phone.paired | {"Origin": "null"})[0] == 403


def test_a_new_secret_shuts_out_the_old_and_no_secret_lets_nobody_in(phone):
    make_secret(phone.table.state_dir)
    assert phone.request("api/state", headers=phone.paired)[0] == 401
    (phone.table.state_dir / "phone-secret").unlink()
    assert phone.request("api/state?key=")[0] == 401


@pytest.mark.slow
def test_a_stalled_phone_holds_nothing_up(phone):
    with open_viewer(phone)[0]:
        phone.table.touch(GO)
        for _ in range(3001):
            phone.table.touch(NEXT)
            view = phone.table.sim.daemon.settled().result(timeout=30)
        assert (
            phone.request("api/state", headers=phone.paired)[1]["selected"]
            == view.moment.selected.move
        )


def test_viewers_and_connections_are_limited_and_idle_ones_lock_nobody_out(phone):
    with ExitStack() as stack:
        viewers = [open_viewer(phone) for _ in range(MOST_VIEWERS + 1)]
        assert [status for _, status in viewers] == [101] * MOST_VIEWERS + [503]
        idle = []
        for _ in range(MOST_CONNECTIONS):
            idle.append(stack.enter_context(socket.create_connection(("127.0.0.1", phone.port))))
            assert phone.request("api/state", headers=phone.paired)[0] == 200
        with suppress(ConnectionResetError):
            assert idle[0].recv(1) == b""
        for viewer, _ in viewers:
            viewer.close()


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ([], "Expected `object`"),
        ({"seats": []}, "a list of 4"),
        ({"seats": [{"player": "cat"}] * 4}, "seats[0].player"),
        ({"seats": [{"player": "computer", "strength": 4}] * 4}, "<= 3"),
        ({"seats": [{"player": "person", "name": "x" * 21}] * 4}, "at most 20"),
        ({"seats": [{"player": "person", "name": "a\x1b[2J"}] * 4}, "invisible"),
        ({"seats": [{"player": "person", "name": "\ud800"}] * 4}, "surrogate"),
        ({"teams": True}, "$.teams"),
        ({"teams": 2, "rules": {"marbles": 9}}, "from 1 to 6"),
        ({"teams": 2, "rules": {"marbles": 5}}, "has 4 Home holes, so marbles must be from 1 to 4"),
        ({"rules": "kid"}, "did you mean 'kids'"),
    ],
)
def test_a_bad_form_changes_nothing(phone, form, cause):
    before = phone.request("api/setup", headers=phone.paired)
    status, answer = phone.set_up(form)
    assert (status, cause in answer["error"]) == (400, True), answer
    assert phone.request("api/setup", headers=phone.paired) == before


def test_a_level_changes_in_the_game_being_played(phone):
    seats = [{"player": "person", "help": 4, "name": NAME}, *[{"player": "computer"}] * 3]
    state = phone.set_up({"seats": seats})[1]
    assert [player and player["level"] for player in state["players"]] == [4, 1, None, None]
    assert state["players"][1]["computer"]
    assert phone.table.said.endswith(tuple(each.format(name=NAME) for each in Routine.TURN.value))


def test_pairing_setting_up_and_mirroring_at_phone_size(phone, browser):
    page = browser.new_page(**PHONE)
    page.goto(f"{phone.url}?key={phone.key}")
    page.wait_for_selector("body[data-phase]")
    assert page.url == phone.url

    page.get_by_role("button", name="Set up").click()
    page.click("#setup-more summary")
    page.get_by_label("Red's name").press_sequentially("Mum ")
    page.get_by_label("Green's name").fill(NAME)
    for colour in ("Red", "Green", "Yellow", "Blue"):
        page.get_by_label(f"{colour}'s player").select_option("person")
    page.get_by_label("Green's level").select_option("Guide")
    page.locator("#teams").select_option("2")
    page.locator("#preset").select_option("kids")
    page.get_by_label("Marbles each").select_option("3")
    for face in (1, 6):
        page.get_by_label(f"Rolls that bring a marble out: {face}").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#setup-error")).to_contain_text("Tick at least one roll")
    page.get_by_label("Rolls that bring a marble out: 5").check()
    assert page.evaluate("setup.scrollWidth <= setup.clientWidth")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Mum, press GO")

    phone.table.touch(GO, 0)
    phone.table.touch(GO, 0)
    expect(page.get_by_role("status")).to_contain_text(f"{NAME}, press GO")
    expect(page.locator("b")).to_have_count(0)

    for button in ("Menu", "New game"):
        page.get_by_role("button", name=button).click()
    expect(page.locator("#summary")).to_have_text("Custom rules, 3 marbles each, 2 teams")
    expect(page.locator(".marble")).to_have_count(12)
    rules = phone.request("api/setup", headers=phone.paired)[1]["rules"]
    assert (rules["start_rolls"], rules["tries_in_base"]) == ([5], 3)
    page.close()


def test_a_new_secret_tells_an_open_page_and_ends_its_frames(phone, visit):
    page = visit(phone, query=f"?key={phone.key}")
    make_secret(phone.table.state_dir)
    expect(page.get_by_role("alert")).to_contain_text("Pair again")
    expect(page.locator("body")).to_have_class(re.compile("offline"))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Pair again")


@pytest.mark.slow
def test_one_page_too_many_is_told_and_gets_in_when_another_closes(phone, visit):
    with ExitStack() as stack:
        for _ in range(MOST_VIEWERS):
            stack.enter_context(open_viewer(phone)[0])
        page = visit(phone, query=f"?key={phone.key}", ready="body.offline")
        expect(page.get_by_role("alert")).to_contain_text("Too many pages")
    expect(page.get_by_role("status")).to_contain_text("Red, press GO")


def test_pair_prints_a_code_and_keeps_the_secret_until_asked(tmp_path):
    def pair(*flags):
        arguments = ["pair", f"--config={tmp_path}/config.toml", f"--state-dir={tmp_path}", *flags]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    (tmp_path / "config.toml").write_text("")
    assert (pair().exit_code, "enabled = true" in pair().stderr) == (2, True)
    (tmp_path / "config.toml").write_text("[phone]\nenabled = true\nport = 9000")
    first = pair("--host=board.lan").stdout
    assert f"http://board.lan:9000/?key={read_secret(tmp_path)}\n" in first
    assert first.count("\u2588") > 100
    assert (tmp_path / "phone-secret").stat().st_mode & 0o077 == 0
    assert pair("--host=board.lan").stdout == first != pair("--host=board.lan", "--new").stdout
