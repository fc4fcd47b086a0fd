"""The pictures of the page. Each function gives one as PNG."""

from playwright.sync_api import expect

from tests.pictures.running import new_table, page_of
from tests.support.browser import point_at
from tests.support.table import FIVE_BUTTONS, GO, MENU

_NAMES = ("Ava", "", "Grandma", "", "Dad", "")
_POSITION = "classic6 B,B,10,H4/-/B,B,24,36/-/B,B,58,66/- 0"
_CHOICE = "classic6 B,39,79,H4/-/B,B,24,36/-/B,B,58,66/- 0"
_REAL_BOARD = {"has_real_board": True, "as_board": True, "config": FIVE_BUTTONS}
_LAPTOP = {"viewport": {"width": 1024, "height": 640}, "reduced_motion": "reduce"}
_TALL = {"viewport": {"width": 1600, "height": 900}, "reduced_motion": "reduce"}
_PHONE = {"viewport": {"width": 420, "height": 700}, "reduced_motion": "reduce"}

_ADD_LABEL = """([words, x, y, onTheLeft]) => {
    const label = document.createElement("div");
    label.textContent = onTheLeft ? `${words} →` : `← ${words}`;
    label.style.cssText = `position: fixed; z-index: 9; left: ${x}px; top: ${y}px;
        translate: ${onTheLeft ? "calc(-100% - 13px)" : "13px"} -50%; padding: 1px 6px;
        border-radius: 5px; background: white; color: black; font: 15px sans-serif;
        white-space: nowrap`;
    document.body.append(label);
}"""


def _label(page, hole, words, on_the_left=False):
    page.evaluate(_ADD_LABEL, [words, *point_at(page, hole), on_the_left])


def _shot(page, selector=None):
    page.evaluate("async () => (await import('./static/socket.js')).confirmedFrame()")
    return (page.locator(selector) if selector else page).screenshot(animations="disabled")


def first_screen(browser):
    with new_table() as table, page_of(table, browser, **_LAPTOP) as page:
        expect(page.get_by_role("button", name="Play together")).to_be_visible()
        return _shot(page)


def line_up(browser):
    with new_table() as table, page_of(table, browser, **_PHONE) as page:
        page.get_by_role("button", name="Play together").click()
        for colour, name in (("Red", "Ava"), ("Yellow", "Grandma"), ("Orange", "Dad")):
            page.get_by_label(f"{colour}'s name").fill(name)
        page.get_by_label("Red is a child").check()
        page.get_by_label("Short game").check()
        return _shot(page)


def own_board(browser):
    with new_table() as table, page_of(table, browser, **_LAPTOP) as page:
        page.get_by_role("button", name="Our own board").click()
        for question, count in (
            ("Colours", 4),
            ("Holes in one Home", 5),
            ("Holes from one Start to the next", 12),
        ):
            page.get_by_role("textbox", name=question).fill(str(count))
        expect(page.locator(".own-board footer b")).to_have_text("4x12h5")
        return _shot(page)


def turn(browser):
    with new_table(_NAMES, position=_POSITION, dice=[6]) as table:
        table.press(GO)
        table.wait(2)
        with page_of(table, browser, **_LAPTOP) as page:
            return _shot(page)


def lights(browser):
    with new_table(position=_CHOICE, dice=[3], **_REAL_BOARD) as table:
        table.press(GO)
        table.wait(2)
        selected, *others = (option.target for option in table.moment.options)
        with page_of(table, browser, **_LAPTOP) as page:
            _label(page, selected, "Bright white: GO moves here")
            for hole in others:
                _label(page, hole, "Dim white: another move")
            return _shot(page, "#board")


def places(browser):
    with new_table(position=_POSITION) as table, page_of(table, browser, **_LAPTOP) as page:
        _label(page, "0", "Red's Start", on_the_left=True)
        _label(page, "0H4", "Red's Home")
        _label(page, "0B2", "Red's Base", on_the_left=True)
        _label(page, "19", "A star", on_the_left=True)
        _label(page, "C", "The middle")
        return _shot(page, "#board")


def menu(browser):
    with new_table(_NAMES, has_real_board=True, position=_POSITION) as table:
        table.press(MENU)
        table.wait(2)
        with page_of(table, browser, **_TALL) as page:
            return _shot(page, "#menu")
