"""The Players screen, and known names in Set up."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.coach.review import growth
from companion.messages.preferences import Preferences
from companion.messages.review import Choices, History
from companion.players.people import People
from companion.rules import Board, Rules
from companion.store.files import CACHE
from companion.store.store import Finished, Store
from companion.web.growth import players_json
from companion.words.catalogue import Words
from tests.support import outgrowing
from tests.support.browser import LAPTOP, PHONE
from tests.support.people import AVA, CROSS, command, files_with, known, seat, summary

HOSTILE = "<img src=x>{name}'\""

PREFERENCES = Preferences.configured(Board.named("cross4"), Rules(), {}, "en")


def shown(*summaries, language="en"):
    [ava] = players_json(
        Words(language), replace(PREFERENCES, people=People((AVA,), 1)), History(summaries, 0)
    )["people"]
    return ava


def test_one_game_is_said_to_be_too_few():
    ava = shown(summary(seat(unaided=Choices(traps=4, avoided=3))))
    assert ava["wins"]["lines"][:2] == ["Won 1 of 1 game.", "That is too few to say much."]
    assert [(bar["count"], bar["is_thin"]) for bar in ava["good_choices"]["bars"]] == [
        ("3 of 4", True)
    ]
    assert ava["counting"]["bars"] == []


def test_years_of_games_make_twelve_bars_that_leave_nothing_out():
    then, now = (summary(seat(counts=10, miscounts=miscounts)) for miscounts in (5, 1))
    counting = shown(*[then] * 500, *[now] * 501)["counting"]
    assert (len(counting["bars"]), sum(bar["of"] for bar in counting["bars"])) == (12, 10_010)
    assert counting["lines"][1].endswith("it was 50%, and in the later half 90%.")


@pytest.fixture
def family(served, monkeypatch):
    """Ava, on Careful, has played one perfect game, which is here enough for a suggestion."""
    monkeypatch.setattr(growth, "_FEWEST_GAMES", 1)
    monkeypatch.setattr(growth, "_FEWEST_TESTS", 1)

    def prepare(table):
        table.close()
        with closing(Store(table.state_dir, table.config.board)) as store:
            store.save(
                [*outgrowing.good_game(), Finished()],
                {"people": People((replace(AVA, help=3),), 1)},
            )
        table.restart(fast=True)
        table.set_up(seats=[{"name": "Ava"}, {"name": HOSTILE}, {"name": "Avy"}, {}])

    return served(config=CROSS, prepare=prepare)


def open_players(visit, board, device):
    page = visit(board, device)
    page.get_by_role("button", name="Players").click()
    return page, page.locator("#players-screen")


@pytest.mark.slow
def test_two_pages_follow_a_yes_a_rename_a_merge_and_a_forgetting(family, visit):
    page, phone = open_players(visit, family, PHONE)
    _, laptop = open_players(visit, family, LAPTOP)

    def click(name, within=phone):
        within.get_by_role("button", name=name).first.click()

    click("Ava")
    expect(phone.locator("[data-chart=wins]")).to_contain_text("of 1 game.")
    expect(phone.locator("[data-chart=good_choices] .bar")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    click("Yes, try it")
    expect(phone.locator(".who")).to_contain_text("Count along")

    dialog = phone.locator("dialog")
    click("Rename")
    dialog.get_by_role("textbox").fill("AVY")
    click("Rename", dialog)
    expect(dialog).to_contain_text("Somebody has that name.")
    dialog.get_by_role("textbox").fill("Eva")
    page.keyboard.press("Enter")
    expect(phone.locator("h2")).to_have_text("Eva")

    click("Merge")
    dialog.get_by_role("combobox").select_option(label=HOSTILE)
    expect(dialog).to_contain_text(f"{HOSTILE} keeps that name")
    click("Merge", dialog)
    expect(phone.locator("h2")).to_have_text(HOSTILE)
    expect(phone.locator(".who")).to_contain_text("1 game")
    assert page.locator("img").count() == 0

    click("Forget")
    page.keyboard.press("Enter")  # Cancel has the focus.
    expect(dialog).to_have_count(0)
    click("Forget")
    expect(dialog).to_contain_text("This cannot be undone.")
    click("Forget", dialog)
    for screen in (phone, laptop):
        expect(screen.locator("li bdi")).to_have_text(["Avy"])
    assert "img" not in json.dumps(
        [family.request(f"api/{route}") for route in ("setup", "events")]
    )


def test_set_up_offers_known_names_and_shows_the_help_that_they_bring(family, visit):
    page = visit(family)
    page.get_by_role("button", name="Set up").click()
    expect(page.locator("#known-names option")).to_have_text([HOSTILE, "Ava", "Avy"])
    page.get_by_label("Blue's name").fill("ava")
    expect(page.get_by_label("Blue's level")).to_have_value("3")
    page.get_by_label("Blue's level").select_option("1")
    page.locator("#setup-save").click()
    expect(page.locator("#setup")).to_be_hidden()
    assert known(family.table)["Ava"] == (1, False)


def test_no_route_command_or_cache_keeps_a_forgotten_name(family):
    def everything():
        routes = ("state", "events", "setup", "players", "games", "games/1")
        for _ in range(2):  # The first asking only sets the reviews going.
            answers = [family.request(f"api/{route}") for route in routes]
            family.table.sim.daemon.review_service.thread.wait()
        assert {status for status, _ in answers} == {200}
        return [*map(json.dumps, answers), command(family.table, "review", "1")]

    assert all("Ava" in text for text in everything())
    assert family.request("api/players", b'{"person": 1, "forget": true}', family.paired)[0] == 200
    assert not any("Ava" in text for text in everything())
    assert (family.table.state_dir / CACHE).exists()
    assert files_with(family.table, '"Ava"') == []


@pytest.mark.slow
def test_the_widest_name_keeps_clear_of_its_go_button(served, visit):
    board = served(as_board=True)
    board.set_up({"seats": [{"name": "W" * 20}, {"name": "Great-grandma Isabel"}, *[{}] * 4]})
    page = visit(board)
    names = page.locator(".occupant")
    expect(names.first).to_contain_text("WW…")
    expect(names.nth(1)).to_have_text("Great-grandma Isabel")
    name, go = names.first.bounding_box(), page.locator(".seat-button.go").first.bounding_box()
    assert name["x"] + name["width"] < go["x"]


def test_french_elides_before_a_name_that_begins_with_a_vowel_sound(served, visit):
    page = visit(served(config='language = "fr"'))
    expected = ["d'Anne", "d'Éloïse", "d'inès", "d'Hélène", "d'Hugo", "d'Yves", "d'Œdipe"]
    expected += ["de Harry", "de Yann", "de Yéléna", "de Léa", "de {kept}", "de $&", "de 李"]
    notes = page.evaluate(
        """async (names) => {
            const { say } = await import("./static/words.js");
            return names.map((name) => say("merge_note", { name, kept: "Zoé" }));
        }""",
        [each.removeprefix("d'").removeprefix("de ") for each in expected],
    )
    assert [note.split("parties ")[1].split(". ")[0] for note in notes] == expected
