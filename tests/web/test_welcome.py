"""The first screen, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, expect_phase

pytestmark = pytest.mark.slow


def seats(*given):
    return [*given, *({} for _ in range(6 - len(given)))]


def choose(page, choice):
    page.get_by_role("button", name=choice).click()
    expect(page.get_by_text("Who is playing?")).to_be_visible()


def start(page):
    page.get_by_role("button", name="Start the game").click()
    expect_phase(page, "rolloff")


def help_of(board):
    return {each["name"]: each["help"] for each in board.request("api/setup")[1]["people"]}


def test_four_names_a_child_and_a_short_game(served, visit):
    board = served()
    page = visit(board, PHONE)
    choose(page, "Play together")
    page.get_by_label("Red's name").click()
    page.keyboard.type("Hugh\nMum\nGus\nNan\n\n")
    expect(page.get_by_role("button", name="Start the game")).to_be_focused()
    page.get_by_label("Red is a child").check()
    page.get_by_label("Short game").check()
    assert board.state["players"] == [None] * 6
    start(page)
    assert board.state["names"][:4] == ["Hugh", "Mum", "Gus", "Nan"]
    assert (board.state["rules"], help_of(board)["Hugh"], help_of(board)["Mum"]) == ("quick", 3, 1)


def test_a_known_child_is_one_tap_and_faces_the_computer_with_her_own_help(served, visit):
    board = served()
    board.set_up({"seats": seats({"name": "Ben"}, {"name": "Ava", "help": 4})})
    page = visit(board)
    expect(page.locator(".ready")).to_contain_text("BenAva")
    choose(page, "Play the computer")
    page.get_by_label("Take out Ben").click()
    page.get_by_role("button", name="Ava").click()
    expect(page.get_by_label("Red is a child")).to_be_checked()
    page.get_by_label("Red is a child").uncheck()
    page.get_by_label("Red is a child").check()
    page.locator(".computer select").select_option("Strong")
    start(page)
    playing = [(each["name"], each["level"]) for each in board.state["players"] if each]
    assert playing == [("Ava", 4), ("Blue", 3)]


def test_an_error_marks_its_field_and_starts_nothing(served, visit):
    board = served()
    page = visit(board)
    choose(page, "Play together")
    page.get_by_label("Red's name").first.fill("x" * 21)
    for error, value in (("needs two players", ""), ("at most 20 letters", "x" * 21)):
        page.get_by_role("button", name="Start the game").click()
        expect(page.locator("#line-up-error")).to_contain_text(error)
        expect(page.locator("[aria-invalid]:focus")).to_have_value(value)
        page.get_by_label("Green's name").fill("Ben")
    assert (board.state["phase"], help_of(board)) == ("lobby", {})


def test_a_phone_that_joins_appears_and_whoever_was_typed_there_moves_along(served, visit):
    board = served()
    page = visit(board)
    choose(page, "Play together")
    page.get_by_label("Red's name").fill("Ava")
    link = board.request("api/invite", b'{"seat": 0}')[1]["url"]
    phone = visit(board, PHONE, "?" + link.partition("?")[2])
    phone.get_by_label("Your name").fill("Nan")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Waiting for the others")).to_be_visible()
    expect(page.locator(".seats li").first.get_by_text("on a phone")).to_be_visible()
    expect(page.get_by_label("Green's name")).to_have_value("Ava")
    start(page)
    expect(phone.locator("#welcome")).to_be_hidden()
    assert board.state["names"][:2] == ["Nan", "Ava"]
