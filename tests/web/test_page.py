"""The page in Chromium, used with the mouse and the keyboard."""

import re
from dataclasses import asdict
from random import Random

import pytest
from playwright.sync_api import expect

from companion.audio import tunes
from companion.rules import Rules
from companion.rules.house import option_ranges
from companion.web.pages import STATIC
from companion.words.catalogue import Words
from companion.words.page import page_words
from tests.support.browser import LAPTOP, PHONE, click, expect_phase
from tests.support.table import FIVE_BUTTONS

GAME = "--position=cross4 B,B,7,30/B,B,B,20/-/- 0"


@pytest.mark.parametrize("buttons", ["", FIVE_BUTTONS], ids=["15 buttons", "5 buttons"])
def test_a_newcomer_plays_the_computer_in_one_click(served, visit, buttons):
    board = served(config=buttons, as_board=True)
    page = visit(board)
    expect(page.locator(".with-cursor")).to_be_visible(visible=bool(buttons))
    page.get_by_text("Play the computer").click()
    expect_phase(page, "rolloff")
    seated = [player and player["computer"] for player in board.state["players"]]
    assert seated == [False, None, None, True, None, None]


@pytest.mark.slow
def test_a_whole_game_by_keyboard(sim, visit):
    rng = Random(3)
    dice = ",".join(str(rng.randint(1, 6)) for _ in range(600))
    board = sim("--fast", "--as-board", "--board=cross4", "--rules=quick", f"--dice={dice}")
    page = visit(board)
    for seat in ("Red", "Yellow"):
        with page.expect_response("**/api/press"):
            page.get_by_label(f"{seat} GO").click()
    expect(page.locator(".marble")).to_have_count(4)
    for _ in range(1000):
        with page.expect_response("**/api/press") as answer:
            page.keyboard.press("Space")
        if (state := answer.value.json())["winners"]:
            break
    expect(page.get_by_role("status")).to_contain_text(re.compile("(Red|Yellow) wins!"))
    for hole in state["marbles"]:
        expect(page.locator(f'.marble[data-hole="{hole}"]')).to_have_count(1)


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_clicking_a_lit_hole_selects_and_then_makes_the_move(served, visit, device):
    board = served("cross4 B,B,7,30/B,B,B,20/-/- 0", dice=[1])
    page = visit(board, device, is_paused=True)
    page.locator('[data-button="go"]').click()
    page.locator('.target[data-hole="8"]').dblclick()
    expect(page.locator('.pointer[data-hole="8"]')).to_have_count(1)
    assert board.state["selected"] == "7-8"
    page.clock.fast_forward(500)
    page.locator('.target[data-hole="8"]').click()
    expect(page.get_by_role("status")).to_contain_text("Green, press GO")
    assert board.state["position"] == "cross4 B,B,8,30/B,B,B,20/-/- 1"


@pytest.mark.slow
def test_frames_are_pushed_and_the_page_reconnects(sim, visit):
    board = sim("--fast", GAME, "--dice=2")
    page, requests = visit(board), []
    page.on("request", lambda request: "api/" in request.url and requests.append(request))
    board.press("go", 0)
    expect_phase(page, "choose")
    page.get_by_role("button", name="Set up").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    requests.clear()
    board.kill()
    expect(page.locator("#trouble")).to_contain_text("not running")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    board = sim("--fast", "--board=cross4", port=board.port)
    expect(page.get_by_role("alert")).to_be_hidden()
    board.press("go", 0)
    expect(page.locator('.marble[data-hole="32"]')).to_have_count(1)
    assert requests == []


def test_a_hint_is_shown_played_and_spoken(served, visit):
    page = visit(served("cross4 7,33/10,H4/-/- 0", dice=[3]))
    page.evaluate("""() => {
        window.heard = [];
        speechSynthesis.getVoices = () => [{ lang: "en", localService: true }];
        window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
        speechSynthesis.speak = ({ text }) => heard.push(text);
        AudioParam.prototype.setValueAtTime = (hertz) => heard.push(hertz);
    }""")
    page.keyboard.press("Space")
    expect_phase(page, "choose")
    page.keyboard.press("h")
    expect(page.locator("#coaching")).to_have_text("Send Green back to Base!")
    rolled, click = ([hertz for hertz, _ in tune] for tune in (tunes.ROLLED, tunes.CLICK))
    assert page.evaluate("heard") == [*rolled, "It's a 3.", *click, "Send Green back to Base!"]


def test_the_big_go_starts_a_rematch_without_seating_red(served, visit):
    board = served()
    for seat in (1, 3):
        board.press("go", seat)
    page = visit(board)
    page.keyboard.press("Space")
    expect_phase(page, "rolloff")
    assert board.state["position"] == "classic6 -/B,B,B,B/-/B,B,B,B/-/- 1"


def test_playing_the_computer_keeps_whoever_has_joined(served, visit):
    board = served()
    for button, seat in (("go", 1), ("hint", None), ("hint", None)):
        board.press(button, seat)
    page = visit(board)
    page.locator("#welcome").get_by_text("Play the computer").click()
    page.locator('[name="start"]').click()
    expect_phase(page, "rolloff")
    seated = [player and (player["computer"], player["level"]) for player in board.state["players"]]
    assert seated == [None, (False, 3), None, None, (True, 1), None]


def test_a_child_learns_to_play_and_to_count_on_the_page(served, visit):
    board = served("cross4 B,7/B,20/-/- 0", dice=[3])
    board.set_up({"seats": [{"counts_alone": True}, {}, {}, {}]})
    page = visit(board, PHONE)
    click(page, "D4")
    expect(page.locator('.pointer[data-hole="7"]')).to_have_count(1)
    expect(page.locator(".trail")).to_have_count(0)
    click(page, "11")
    expect(page.get_by_role("status")).to_contain_text("Let's count together.")
    expect(page.locator('.pointer[data-hole="10"]')).to_have_count(1)
    for button in ("menu", "go"):
        board.press(button, 0)
    page.get_by_role("button", name="Learn to play").click()
    expect(page.get_by_role("status")).to_contain_text("This is practice")


def test_a_double_click_or_a_held_key_undoes_one_move(served, visit):
    board = served("cross4 7/20/-/- 0", dice=[1, 2, 1])
    for seat in (0, 0, 1, 1, 0, 0):
        board.press("go", seat)
    page = visit(board)
    page.locator('[data-button="undo"]').dblclick()
    expect_phase(page, "choose")
    for control in ("body", '[data-button="undo"]'):
        page.locator(control).focus()
        for key in ("u", "Enter"):
            page.locator(control).dispatch_event("keydown", {"key": key, "repeat": True})
    page.keyboard.press("m")
    expect_phase(page, "menu")
    assert board.state["position"] == "cross4 8/22/-/- 0"


def test_the_menu_is_a_list_that_takes_clicks_and_a_screen_reader_hears_it(served, visit):
    board = served("cross4 7/20/-/- 0", as_board=True)
    page = visit(board, PHONE)
    page.locator('[data-button="menu"]').click()
    expect(page.locator("#menu button")).to_have_count(17)
    page.get_by_role("button", name="Players and their help").dblclick()
    page.get_by_role("navigation").get_by_role("button", name="Green").click()
    page.get_by_role("button", name="Green sits out").click()
    expect(page.get_by_role("log")).to_contain_text("Green sits out.Red's turn.")
    expect(page.locator("#roster")).to_contain_text("Greensits out")


@pytest.mark.slow
def test_the_palette_and_calm_reach_the_page(served, visit):
    page = visit(served("cross4 7/20/-/- 0", dice=[2], as_board=True))
    red = page.locator("#marble-0 stop").nth(1)
    usual = red.get_attribute("stop-color")
    expect(page.locator(".symbol:visible")).to_have_count(0)
    assert page.evaluate("document.getAnimations().length") > 0
    for entry, option in (("Colours", "Colours for colour blindness"), ("Calm", "Calm lights")):
        page.keyboard.press("m")
        page.locator("#menu .entries").get_by_role("button", name=entry).click()
        page.locator("#menu .options").get_by_role("button", name=option).click()
        expect_phase(page, "roll")
    page.keyboard.press("Space")
    expect_phase(page, "choose")
    assert red.get_attribute("stop-color") != usual
    expect(page.locator(".marble .symbol:visible")).to_have_count(2)
    expect(page.locator(".seat-button .symbol:visible")).to_have_count(8)
    shapes = page.locator(".seat-button.go .symbol").evaluate_all(
        "all => all.map(s => s.getAttribute('d'))"
    )
    assert len(set(shapes)) == 4
    assert page.evaluate("document.getAnimations().length") == 0


def test_how_to_play_states_the_rules_in_force(served, visit):
    page = visit(
        served("cross4 B,B/B,B/-/- 0", config='[rules]\npreset = "kids"\nstart_rolls = [2, 5]')
    )
    page.get_by_text("How to play").click()
    for rule in ("your 2 marbles", "Spend a 2 or a 5", "3 tries", "own Start is safe"):
        expect(page.locator("#how-to-play")).to_contain_text(rule)


def test_every_key_that_the_page_says_is_in_the_catalogue():
    source = "".join(path.read_text("utf-8") for path in STATIC.glob("*.[hj]*"))
    used = re.findall(r'(?:data-say=|data-label=|\bsay\(|\btell\()"(\w+)"', source)
    ranges = option_ranges()
    used += [f"rule_{rule}" for rule in asdict(Rules())]
    used += [f"{rule}_{value}" for rule in ranges for value in ranges[rule] if type(value) is str]
    assert len(used) > 60
    assert set(used) <= set(page_words(Words("en")))


def test_after_a_hint_each_destination_has_its_grades_shape(served, visit):
    board = served("classic6 14,75/B,B/49,H2/50,53/5,H4/B,18 0", teams=2, dice=[2])
    page = visit(board)
    board.press("go", 0)
    expect_phase(page, "choose")
    expect(page.locator("#grades")).to_be_hidden()
    board.press("hint", None)
    marks = page.locator("[data-graded]")
    expect(marks).to_have_count(4)
    assert len({mark.get_attribute("d") for mark in marks.all()}) == 4
    expect(page.locator('[data-graded="6"]')).to_have_text("a mistake")
    page.get_by_text("What the lights mean").click()
    expect(page.locator("#grades")).to_be_visible()


@pytest.mark.slow
def test_the_tabs_hold_their_words_on_the_narrowest_phone(served, visit):
    board = served("cross4 7/20/-/- 0", config='language = "es"')
    page = visit(board, PHONE | {"viewport": {"width": 320, "height": 553}})
    page.get_by_role("button", name="Más").click()
    overflows = "(tabs) => tabs.map((tab) => tab.scrollWidth > tab.clientWidth)"
    assert page.locator("#screens button").evaluate_all(overflows) == [False] * 3
