import pytest
from pypdf import PdfReader

from companion.messages.labels import Entry
from companion.words.card import card
from companion.words.catalogue import Words
from companion.words.labels import label
from hardware.model.design import DesignError
from hardware.paper.card import lid_card
from tests.hardware.reading import FILES

PAPERS = ["a4", "letter"]


@pytest.mark.parametrize("paper", PAPERS)
def test_the_card_is_one_page_with_buttons_lights_rules_and_the_whole_menu(paper):
    (page,) = PdfReader(FILES / f"cards/lid-card-{paper}.pdf").pages
    text = " ".join(page.extract_text().split()).lower()
    buttons = [f"{name}:" for name in ("go", "next", "hint", "undo", "menu")]
    entries = [label(Words("en"), entry).lower() for entry in Entry]
    wanted = [*buttons, *entries, "rules", "lights", "unofficial", "trademark", "choking"]
    assert [words for words in wanted if words not in text] == []


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("language", "words"), [("es", "Nueva partida"), ("fr", "Nouvelle partie")]
)
def test_the_card_comes_in_each_language(paper, language, words):
    (page,) = PdfReader(FILES / f"cards/lid-card-{paper}-{language}.pdf").pages
    assert words in page.extract_text()


def test_words_that_do_not_fit_the_card_are_refused():
    with pytest.raises(DesignError, match="do not fit on one a4 page"):
        lid_card("a4", card(Words("en"))._replace(footer="The winner. " * 200))
