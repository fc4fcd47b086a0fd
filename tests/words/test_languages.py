import json
import re
from random import Random

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.words.announcements import sentence
from tests.generators import translations
from tests.support.table import GO, HINT, NEXT, UNDO

GAME = "cross4 B,7/B,20/-/- 0"
ESCAPE = "cross4 8,43/B,B/41,H4/- 0"


def vocabulary(texts):
    """The words of sentences and of plural forms, without their slots."""
    forms = [form for text in texts for form in ([text] if isinstance(text, str) else text)]
    return set(re.findall(r"[^\W\d]+", re.sub(r"{\w+}", "", " ".join(forms))))


def test_set_up_beats_the_config_and_is_remembered(either_build):
    table = either_build(GAME, config='language = "es"')
    assert table.said == "Rojo, te toca."
    table.set_up(language="fr")
    assert table.said == "Le plateau parle maintenant français. C'est ton tour, Rouge."
    table.restart(fast=True)
    assert table.state["names"][:2] == ["Rouge", "Vert"]


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_a_whole_game_leaves_no_english(board, language):
    """Run with -s to read it."""
    rng = Random(3)
    config = f'board = "cross4"\nlanguage = "{language}"\n[rules]\npreset = "kids"'
    table = board(config=config, dice=[rng.randint(1, 6) for _ in range(2000)], teams=2)
    seats = [{"player": "person", "help": level} for level in (1, 3, 4)]
    table.set_up(seats=[*seats, {"player": "computer"}])
    table.start()
    texts = set()
    while table.phase != "won":
        table.press(*rng.choices([GO, NEXT, HINT, UNDO], [30, 4, 3, 1]))
        print(table.said)
        state = table.state
        texts |= {table.said or "", state["prompt"], state["coaching"], state["summary"]}
        texts |= {sentence(table.view, told) for told in table.sim.latest.announcements}
    texts |= {text for topic in state["how_to_play"] for text in topic}
    translated = vocabulary(message.string for message in translations.read(language) if message.id)
    assert len(texts) > 100
    assert vocabulary(texts) <= translated
    assert not vocabulary(texts) & {"the", "to", "and", "you", "your", "is", "Home", "Red"}


def hint(*arguments, lines=()):
    text = "".join(f"{json.dumps(line)}\n" for line in lines)
    return CliRunner().invoke(main, ["hint", *arguments], text, catch_exceptions=False)


def test_hint_speaks_the_language_of_its_flag():
    lines = hint(ESCAPE, "6", "--language=es").stdout.splitlines()
    assert lines[0].startswith("Rojo ha sacado un 6.")
    assert re.fullmatch(
        r" +43-49 +\d\d,\d\s% +¡Corre! Si te quedas, Amarillo podría comerte\..*", lines[1]
    )
    assert "Il te faut un 1 ou un 6." in hint("cross4 B/B/-/- 0", "2", "--language=FR").stdout
    assert hint(ESCAPE, "6", "--language=de").exit_code == 2


def test_a_json_line_may_name_its_own_language():
    lines = [{"position": ESCAPE, "roll": 6, "language": each} for each in (None, "en", "de", [])]
    answers = hint("--jsonl", "--language=es", lines=lines).stdout.splitlines()
    spanish, english, *bad = map(json.loads, answers)
    assert spanish["moves"][0].pop("reason").startswith("¡Corre!")
    assert english["moves"][0].pop("reason").startswith("Run!")
    assert spanish["moves"][0] == english["moves"][0]
    assert ["unknown language" in answer["error"] for answer in bad] == [True, True]
