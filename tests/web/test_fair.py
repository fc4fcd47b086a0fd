"""Head starts and Make it fair on a phone."""

from playwright.sync_api import expect

from tests.support.browser import PHONE

NAME = "<b>Ava</b>"


def test_a_head_start_is_set_up_and_a_proposal_is_shown_and_accepted(served, visit):
    board = served()
    page = visit(board, PHONE)
    page.get_by_role("button", name="Set up").click()
    page.click("#setup-more summary")
    page.get_by_label("Red's name").fill(NAME)
    page.get_by_label("Blue's player").select_option("computer")
    page.get_by_label("Blue's level").select_option("3")
    page.get_by_label("Red's head start").select_option("3 Home, 1 on Start")
    page.select_option("#preset", "kids")
    options = page.get_by_label("Red's head start").locator("option")
    assert options.all_inner_texts() == ["no head start", "1 Home"]
    page.select_option("#preset", "standard")
    page.click("#setup-fair")

    ticks = page.locator("#menu").get_by_role("checkbox")
    expect(ticks.first).to_be_checked()
    ticks.last.focus()
    for is_ticked in (True, False):
        page.keyboard.press("Enter")
        expect(ticks.last).to_be_checked(checked=is_ticked)
    page.get_by_role("button", name="Work out the head starts").click()

    ava = page.locator(".proposal tbody tr").first
    assert NAME in ava.inner_text()
    proposed = board.table.state["menu"]["proposal"][0]
    assert proposed["before"] > 70
    assert f"{proposed['chance']}%instead of {proposed['before']}%" in ava.text_content()
    page.get_by_role("button", name="Play with these head starts").click()
    page.wait_for_selector("#welcome .ready")
    seat = board.table.form["seats"][0]
    assert seat["head_start"] == proposed["head_start"] != {"home": 3, "on_start": True}
    assert "minutes" in page.inner_text("#welcome .ready")
