"""An evening with no board: a tablet, two phones and the computer, all invited from the page."""

from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import expect_phase, point_at
from tests.support.relay import relaying

pytestmark = pytest.mark.slow

# Three boards in motion would be more than a small computer can draw.
TOUCH = {"is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}
TABLET = TOUCH | {"viewport": {"width": 820, "height": 1180}}
PHONE = TOUCH | {"viewport": {"width": 360, "height": 640}}
CONFIG = 'board = "cross4"\n[rules]\nmarbles = 1\n[phone]\naddress = "127.0.0.1"\n'
ROLL_OFF = "1,6,2,3"
ROUNDS = "6,6,1, 1,1,1,  5, 2,2,2,  3"


def invitation(page, whom):
    page.get_by_role("button", name="Invite").first.click()
    page.locator("#invite").get_by_role("button", name=whom).click()
    link = urlsplit(page.get_by_label("Or send this link").input_value())
    page.locator("#invite").get_by_role("button", name="Close").click()
    return SimpleNamespace(url=f"http://{link.netloc}/", port=link.port, query=f"?{link.query}")


def join(phone, name):
    phone.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; }")
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Join").tap()
    expect(phone.locator(".waiting")).to_contain_text(name)


def roll(page, name):
    expect(page.locator("#prompt")).to_contain_text(f"{name}, roll the die", timeout=60_000)
    page.wait_for_timeout(500)  # Any sooner would be half of a double tap.
    page.locator('[data-button="go"]').tap()


def play(page, name, hole):
    roll(page, name)
    expect_phase(page, "choose")
    page.wait_for_timeout(500)
    page.touchscreen.tap(*point_at(page, hole))


def test_a_whole_game_through_a_reload_and_a_dropped_connection(sim, visit, tmp_path):
    (tmp_path / "config.toml").write_text(CONFIG)
    board = sim(f"--config={tmp_path}/config.toml", f"--dice={ROLL_OFF},{ROUNDS}")
    host = visit(board, PHONE)
    link = invitation(host, "Whole table")
    host.close()
    tablet = visit(link, TABLET, link.query)
    green, yellow = invitation(tablet, "Green"), invitation(tablet, "Yellow")

    with relaying(yellow.port) as wifi:
        ana, gran = visit(green, PHONE, green.query), visit(wifi, PHONE, yellow.query)
        assert "key" not in ana.url
        join(ana, "Ana")
        join(gran, "Gran")
        tablet.get_by_role("button", name="Play together").tap()
        tablet.get_by_label("Red's name").fill("Dad")
        tablet.locator('[name="add-computer"]').tap()
        tablet.locator('[name="start"]').tap()
        for page, name in ((tablet, "Dad"), (ana, "Ana"), (gran, "Gran")):
            roll(page, name)

        for hole in ("14", "C", "5"):
            play(ana, "Ana", hole)
        assert ana.evaluate("buzzes") == 2
        play(gran, "Gran", "28")
        play(tablet, "Dad", "0")

        ana.reload()
        expect(ana.locator("body")).to_contain_class("seat-link")
        wifi.sockets.clear()
        wifi.requests.clear()
        play(ana, "Ana", "10")
        expect(tablet.locator("#roster .gone")).to_have_count(1)
        expect(gran.locator("body")).to_contain_class("offline")
        play(tablet, "Gran", "30")
        wifi.sockets.set()
        wifi.requests.set()
        expect(tablet.locator("#roster .gone")).to_have_count(0)

        play(tablet, "Dad", "2")
        play(ana, "Ana", "1H1")
        for page in (tablet, ana, gran):
            expect(page.locator("#prompt")).to_contain_text("Ana wins!")
        assert board.state["marbles"] == {"2": 0, "1H1": 1, "30": 2, "44": 3}


def test_a_tv_types_its_code_and_is_told_when_the_invitations_end(served, visit):
    host = visit(served(), PHONE)
    host.get_by_role("button", name="Invite").first.click()
    host.get_by_role("button", name="Whole table").click()
    address = SimpleNamespace(url=f"http://{host.inner_text('#invite .address')}/")
    tv = visit(address, PHONE, ready="#code")
    tv.get_by_label("Type the code").fill(host.inner_text("#invite .code"))
    tv.keyboard.press("Enter")
    expect_phase(tv, "lobby")

    host.get_by_role("button", name="End invitations").click()
    host.get_by_role("button", name="Tap again").click()
    expect(tv.get_by_text("Pair again").locator("visible=true")).to_have_count(1)
