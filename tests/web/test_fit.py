"""With six long names, in each language, everything that the next step needs is in sight."""

import pytest
from playwright.sync_api import expect

from tests.web.crowded import MOMENTS, reach

pytestmark = pytest.mark.slow

SIZES = [(320, 553), (360, 640), (667, 375), (820, 1180), (1024, 700), (1920, 1080)]
LEAST_TARGET = 44
LEAST_BOARD = 200

FAULTS = """([leastTarget, leastBoard]) => {
    const all = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const box = (element) => element.getBoundingClientRect();
    const fits = (inner, outer) =>
        inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
        inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    const text = (element) => {
        const range = document.createRange();
        range.selectNodeContents(element);
        return range.getBoundingClientRect();
    };
    const isOnTop = (element) => {
        const { x, y, width, height } = box(element);
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const faults = [];
    const check = (what, selector, isSound) => {
        for (const each of all(selector))
            if (!isSound(each)) faults.push(`${what}: ${each.id || each.textContent.trim()}`);
    };

    const steps = "#controls button, #menu .replies button, header button";
    check("wider than the screen", "html", (page) => page.scrollWidth <= innerWidth);
    check("off the screen", `${steps}, #now, #roster, #board`, (each) => fits(box(each), screen));
    check("covered", `${steps}, #prompt:not(:empty), #roster .badge`, isOnTop);
    check("spills", "main button, #now", (each) => fits(text(each), box(each)));
    check("spills", "#roster .player", (each) => fits(box(each), box(roster)));
    check("too small", "#controls button, #menu button", (each) =>
        Math.min(box(each).width, box(each).height) >= leastTarget - 0.01);
    check("too small", "body:not(.has-list) #board", (each) =>
        Math.min(box(each).width, box(each).height) >= leastBoard);
    if (!all("#controls button").length) faults.push("no next step");
    return faults;
}"""


def faults_at_each_size(page):
    found = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        found[width] = page.evaluate(FAULTS, [LEAST_TARGET, LEAST_BOARD])
    return {width: faults for width, faults in found.items() if faults}


def without_the_picture(page):
    """Its boxes are measured all the same, and its wood is slow to draw at each size."""
    page.evaluate("for (const layer of board.children) layer.style.display = 'none'")


@pytest.mark.parametrize("language", ["en", "es", "fr"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_nothing_is_clipped_and_the_next_step_shows(served, visit, moment, language):
    """A real board's prompts are the longer, and only its copy has a lobby to save into."""
    board = reach(served, moment, language, as_board=moment == "saved")
    page = visit(board, {"viewport": {"width": 320, "height": 553}, "has_touch": True})
    without_the_picture(page)
    expect(page.locator("#prompt")).to_have_text(board.state["prompt"])
    faults = faults_at_each_size(page)
    assert not faults, str(faults)
