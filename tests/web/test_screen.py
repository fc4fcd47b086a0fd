"""The page made for a screen: its choices, its motion, its menu, and staying awake."""

import re

import pytest
from playwright.sync_api import expect

from companion.web.pages import STATIC
from tests.support.browser import expect_phase, point_at
from tests.web.crowded import reach

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
A_HIT = "cross4 B,1/B,4/-/- 0"

# Each animation as it begins: whose it is, its delay, and the points of its frames.
NOTE_MOTION = """() => {
    window.motions = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, options) {
        const who = this.dataset.seat ?? (this.matches(".face") ? "face" : "die");
        motions.push({ who, delay: options.delay, frames: frames.map((it) => it.transform) });
        return animate.call(this, frames, options);
    };
}"""
HAS_CAUGHT_UP = """async () => {
    const { latest } = await import("./static/state.js");
    const board = await (await fetch("api/state")).json();
    return latest.state.prompt === board.prompt;
}"""


def tap(page, name):
    """Only through a target that is big enough. The answer is the state."""
    button = page.locator("#controls, #menu").get_by_role("button", name=re.compile(f"^{name}"))
    box = button.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    with page.expect_response("**/api/**") as answer:
        button.tap()
    for _ in range(1000):  # The socket is behind the answer.
        if page.evaluate(HAS_CAUGHT_UP):
            return answer.value.json()
    raise AssertionError("the page never caught up with the board")


@pytest.mark.slow
def test_every_move_has_a_big_target_even_two_with_one_destination(served, visit):
    board = served("cross4 5,19,B/B,B,9/-/- 0", dice=[1], has_real_board=False)
    page = visit(board, SMALL_PHONE)
    moves = tap(page, "Roll")["moves"]
    assert {"5-C", "19-C"} < set(moves)
    assert {tap(page, "Another move")["selected"] for _ in moves} == set(moves)
    while tap(page, "Another move")["selected"] != "19-C":
        pass
    assert {"5", "C"} <= set(tap(page, "Move")["marbles"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moment", "taps", "told"),
    [
        ("declare", ["Other partner", "Roll"], "rolled"),
        ("real die", ["3"], "rolled"),
        ("counting", ["One step", "One step", "It lands here"], "counted"),
        ("sure", ["Yes, move"], "moved"),
        ("correct", ["Next", "This marble", "Next", "This hole"], "changed"),
        ("puzzle", ["Another move", "Move"], "puzzle"),
    ],
)
def test_every_other_choice_has_a_big_target(served, visit, moment, taps, told):
    board = reach(served, moment, has_real_board=False)
    page = visit(board, SMALL_PHONE)
    for name in taps:
        seen = board.request("api/events")[1]["events"][-1]["seq"]
        tap(page, name)
    assert told in [each["kind"] for each in board.request(f"api/events?after={seen}")[1]["events"]]


def test_a_real_dies_face_is_taken_only_when_one_is_thrown(served):
    board = served(A_HIT)
    assert board.request("api/face", b'{"face": 3}')[0] == 409
    board.set_up({"seats": [{"real_die": True}, {}, {}, {}]})
    assert board.request("api/face", b'{"face": 7}')[0] == 400
    assert board.request("api/face", b'{"face": 3}')[1]["roll"] == 3


@pytest.mark.slow
def test_a_tap_takes_the_nearest_choice_but_moves_only_from_close_by(served, visit):
    board = served("cross4 2,30/B,20/-/- 0", dice=[2], has_real_board=False)
    page = visit(board, SMALL_PHONE, is_paused=True)
    assert tap(page, "Roll")["selected"] == "30-32"
    expect_phase(page, "choose")
    x, y = point_at(page, "4")
    for gap, phase in ((70, "choose"), (70, "choose"), (30, "roll")):
        page.clock.fast_forward(500)
        page.touchscreen.tap(x, y - gap)
        expect_phase(page, phase)
        expect(page.locator('.pointer[data-hole="32"]')).to_have_count(0)
    assert board.state["position"] == "cross4 4,30/B,20/-/- 1"


@pytest.mark.slow
def test_a_marble_that_is_put_back_stays_though_its_destination_is_close(served, visit):
    board = served(A_HIT, dice=[1], has_real_board=False)
    board.press("go", 0)
    page = visit(board, SMALL_PHONE)
    x, y = point_at(page, "1")
    page.mouse.move(x, y)
    page.mouse.down()
    for aside in (60, 9):
        page.mouse.move(x + aside, y)
    page.mouse.up()
    expect(page.locator(".held")).to_have_count(0)
    assert board.state["position"] == A_HIT


@pytest.mark.slow
def test_motion_follows_announcements(served, visit):
    page = visit(served(A_HIT, dice=[3], has_real_board=False), SMALL_PHONE)
    page.evaluate(NOTE_MOTION)

    def motions_after(name, phase):
        tap(page, name)
        expect_phase(page, phase)
        return [each for each in page.evaluate("motions.splice(0)") if each["who"] != "face"]

    assert [each["who"] for each in motions_after("Roll", "choose")] == ["die"]
    expect(page.locator(".own .face")).to_have_attribute("data-face", "3")
    slide, flight = motions_after("Move", "roll")
    stops = [re.findall(r"(\S+)px", frame.replace("(", " ")) for frame in slide["frames"][::2]]
    assert [(round(float(x)), round(float(y))) for x, y in stops] == [(-2, y) for y in (6, 5, 4, 3)]
    assert (slide["who"], flight["who"]) == ("0", "1")
    assert flight["delay"] > slide["delay"]
    assert [len(each["frames"]) for each in motions_after("Undo", "choose")] == [2, 2]

    page.emulate_media(reduced_motion="reduce")
    assert motions_after("Move", "roll") == []
    expect(page.locator(".last-move polyline")).to_have_count(1)
    page.emulate_media(reduced_motion="no-preference")
    page.reload()
    expect(page.locator('.marble[data-hole="4"]')).to_have_attribute("data-seat", "0")
    assert (
        page.evaluate("[...document.querySelectorAll('.marble')].flatMap(m => m.getAnimations())")
        == []
    )


@pytest.mark.slow
def test_the_menu_is_grouped_and_works_by_touch_and_by_keys(served, visit):
    board = served(A_HIT, has_real_board=False)
    page = visit(board, SMALL_PHONE)
    assert len(tap(page, "Menu")["menu"]["entries"]) == 17
    expect(page.locator("#menu h2")).to_have_text(
        ["This game", "Settings", "For the next game", "More"]
    )
    expect(page.locator("#menu button")).to_have_count(13)
    tap(page, "Sound")
    tap(page, "Go back")
    expect(page.locator("#menu h2").first).to_have_text("This game")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#menu h2")).to_have_text(["Players and their help"])
    page.keyboard.press("Escape")
    expect_phase(page, "roll")


@pytest.mark.slow
def test_a_seat_sees_its_own_side_and_only_its_own_buttons(served, visit):
    board = served(A_HIT, paired=True)
    url = board.request("api/invite", b'{"seat": 1}', board.paired)[1]["url"]
    table = visit(board, SMALL_PHONE, query=f"?key={board.key}")
    phone = visit(board, SMALL_PHONE, query=url[url.index("?") :])

    def from_the_middle(page, hole):
        return [
            round(a - b) for a, b in zip(point_at(page, hole), point_at(page, "C"), strict=True)
        ]

    for page, hole in ((table, "0H1"), (phone, "1H1"), (phone, "D4")):
        across, down = from_the_middle(page, hole)
        assert across == 0 < down
    expect(phone.locator('[data-button="go"]')).to_be_disabled()
    expect(phone.locator('[data-button="menu"]')).to_be_hidden()
    expect(table.locator("#roster .phone")).to_have_count(1)


@pytest.mark.slow
def test_the_screen_stays_awake_in_a_game_with_or_without_wake_lock(served, visit):
    board = served(A_HIT, dice=[3], has_real_board=False)
    page = visit(board, SMALL_PHONE)
    page.add_init_script("""
        window.locks = 0;
        if (location.hash) delete Navigator.prototype.wakeLock;
        else navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
    """)
    page.reload()
    expect_phase(page, "roll")
    assert page.evaluate("locks") == 1
    page.evaluate("location.hash = 'plain-http'")
    page.reload()
    tap(page, "Roll")
    expect(page.locator("#awake")).to_have_js_property("readyState", 4)
    expect(page.locator("#awake")).to_have_js_property("paused", False)
    for button in ("menu", "go"):
        board.press(button, 0)
    expect(page.locator("#awake")).to_have_js_property("paused", True)


def test_a_home_screen_app_starts_from_the_link_that_added_it(served):
    board = served(A_HIT, paired=True)
    url = board.request("api/invite", b'{"seat": 1}', board.paired)[1]["url"]
    seats_key = url.partition("key=")[2]
    for key in (board.key, seats_key):
        manifest = board.request("manifest.json", headers={"Authorization": f"Bearer {key}"})[1]
        assert manifest["start_url"] == f"/?key={key}"
    assert served(A_HIT).request("manifest.json")[1]["start_url"] == "/"


def test_nothing_is_newer_than_safari_15_4():
    newer = r"color-mix|@container|\dcq|AbortSignal\.\w|\.to(Sorted|Reversed)|\(\?<[=!]|\.groupBy"
    for path in STATIC.rglob("*.[cj]s*"):
        code = re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
        assert not re.search(newer, code), path
        assert code.count("user-select") == 2 * code.count("-webkit-user-select"), path
