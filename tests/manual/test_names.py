"""The pages for players use the board's own names, and put nothing else in bold."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from companion.messages.labels import Entry
from companion.rules import Rules
from companion.words.catalogue import Words
from companion.words.extraction import extract
from companion.words.labels import label
from companion.words.page import page_words

PLAYING = Path(__file__).parents[2] / "docs/playing"


def bold_names(page):
    text = " ".join(page.read_text(encoding="utf-8").split())
    return set(re.findall(r"\*\*(.+?)\*\*", text))


def test_every_bold_name_is_in_the_catalogue():
    catalogue = extract()
    names = {(page.name, name) for page in PLAYING.glob("*.md") for name in bold_names(page)}
    assert ("first-game.md", "Start the game") in names
    assert [(page, name) for page, name in sorted(names) if name not in catalogue] == []


@pytest.mark.parametrize("is_before_a_game", [True, False])
def test_every_entry_of_the_menu_is_described(is_before_a_game):
    words = Words("en", is_before_a_game=is_before_a_game)
    assert {label(words, entry) for entry in Entry} - bold_names(PLAYING / "menu.md") == set()


def test_every_house_rule_has_a_row_with_its_name_and_its_key():
    words = page_words(Words("en"))
    text = (PLAYING / "rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \*\*(.+?)\*\* \|.*\| `(\w+)`:", text, re.M)
    assert sorted(rows) == sorted((words[f"rule_{rule.name}"], rule.name) for rule in fields(Rules))
