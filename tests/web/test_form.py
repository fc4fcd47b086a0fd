"""The Set up form, in Chromium."""

import json

import pytest
from playwright.sync_api import expect


def open_form(page):
    page.get_by_role("button", name="Set up").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.locator("#setup-more summary").click()


def save(page):
    page.locator("#setup-save").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.slow
def test_only_my_changes_apply_whatever_happens_while_it_is_open(served, visit):
    board = served()
    mine, theirs = visit(board), visit(board)
    open_form(mine)
    open_form(theirs)
    for seat in (2, 3):
        board.press("go", seat)
    theirs.get_by_label("Green's name").fill("Ben")
    theirs.locator("#preset").select_option("kids")
    theirs.locator("#teams").select_option("2")
    save(theirs)
    mine.get_by_label("Red's name").fill("Ava")
    mine.get_by_label("Safe on stars").check()
    save(mine)

    state, rules = board.state, board.request("api/setup")[1]["rules"]
    assert state["names"][:4] == ["Ava", "Ben", "Yellow", "Blue"]
    assert state["teams"] == [[0, 2], [1, 3]]
    assert (rules["tries_in_base"], rules["safe_stars"]) == (3, True)


def test_it_shows_the_game_being_played_and_changes_the_language_and_the_die(served, visit):
    board = served("cross4 B,7/-/B,30/- 0", as_board=True)
    page = visit(board)
    open_form(page)
    roles = page.locator(".seat-row input + select").evaluate_all("all => all.map(s => s.value)")
    assert roles == ["person", "nobody", "person", "nobody"]
    expect(page.locator("#this-game")).to_contain_text("Standard rules")
    page.get_by_label("Red's name").fill("x" * 21)
    page.locator("#setup-save").click()
    expect(page.locator("#setup-error")).to_have_text("A name has at most 20 letters.")
    expect(page.locator("[aria-invalid]:focus")).to_have_value("x" * 21)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Green's name")).to_be_focused()
    page.get_by_label("Red's name").fill("")
    page.locator("#die").select_option("real")
    page.locator("#language").select_option("Español")
    save(page)
    expect(page.get_by_role("status")).to_contain_text("Rojo, tira tu dado.")
    expect(page.get_by_role("button", name="Ajustes")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    assert board.state["players"][2]["real_die"]


def test_a_known_name_that_is_typed_on_the_way_to_another_changes_nothing(served, visit):
    board = served()
    for name in ("Sam", ""):
        board.request("api/setup", json.dumps({"seats": [{"name": name}, *[{}] * 5]}).encode())
    page = visit(board)
    open_form(page)
    level = page.locator(".seat-row select").nth(1)
    page.locator(".seat-row select").first.select_option("person")
    level.select_option("3")
    page.get_by_label("Red's name").press_sequentially("Sam")
    expect(level).to_have_value("1")
    page.get_by_label("Red's name").press_sequentially("antha")
    save(page)
    people = board.request("api/setup")[1]["people"]
    assert [(each["name"], each["help"]) for each in people] == [("Sam", 1), ("Samantha", 3)]


@pytest.mark.slow
def test_the_second_page_to_fill_a_seat_is_told_and_shown_who_is_there(served, visit):
    board = served()
    first, second = visit(board), visit(board)
    for page, name in ((first, "Cat"), (second, "Dan")):
        open_form(page)
        page.get_by_label("Red's name").fill(name)
    save(first)
    second.locator("#setup-save").click()
    expect(second.locator("#setup-error")).to_contain_text("Someone else has just changed that")
    expect(second.get_by_label("Red's name")).to_have_value("Cat")
    assert board.state["names"][0] == "Cat"


@pytest.mark.slow
def test_two_pages_each_tick_a_box_of_one_rule(served, visit):
    board = served()
    pages = visit(board), visit(board)
    for page, face in zip(pages, "23", strict=True):
        open_form(page)
        page.locator(".faces").first.get_by_text(face).click()
    for page in pages:
        save(page)
    assert board.request("api/setup")[1]["rules"]["start_rolls"] == [1, 2, 3, 6]


def test_each_level_of_help_is_explained_in_set_up_and_in_the_menu(served, visit):
    page = visit(served("cross4 B,3/B,20/-/- 0"))
    page.click("#open-setup")
    page.get_by_label("Red's level").select_option("Guide")
    expect(page.locator(".help-about").first).to_contain_text("picks the best move")
    page.click("#setup-cancel")
    page.click('[data-button="menu"]')
    for choice in ("Players and their help", "Red", "Change the help"):
        page.locator("#menu").get_by_role("button", name=choice).click()
    expect(page.get_by_role("button", name="Help: guide")).to_contain_text("picks the best move")
