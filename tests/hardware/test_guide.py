"""The simple board's guide agrees with its files and with the README."""

import re

from companion.config import Config
from hardware.simple.model import Top
from tests.hardware.reading import FILES
from tests.pictures.buttons import five_buttons

ROOT = FILES.parents[1]
GUIDE = (ROOT / "docs/building/simple-board.md").read_text()


def test_every_step_has_a_picture_and_every_file_is_linked():
    _, *steps = re.split(r"\n## \d+\. ", GUIDE)
    assert steps[0].startswith("Try three holes")
    assert [step for step in steps if not re.search(r"!\[.+\]\(.+\.svg\)", step)] == []
    linked = set(re.findall(r"\]\(\.\./\.\./hardware/files/(simple/.*?)\)", GUIDE))
    assert linked == {path.relative_to(FILES).as_posix() for path in FILES.glob("simple/*/*")}


def test_the_parts_add_up_to_the_price_in_the_guide_and_the_readme():
    prices = list(map(float, re.findall(r"^\| [^*].* \| ([\d.]+)\*? \|$", GUIDE, re.M)))
    assert 0 < len(prices) <= 15
    assert f"**{sum(prices):.2f}**" in GUIDE
    for text in (GUIDE, (ROOT / "README.md").read_text()):
        assert f"about ${5 * round(sum(prices) / 5)}" in text


def test_the_frame_comes_from_one_batten_with_room_for_the_saw():
    assert "2.4 m" in GUIDE
    assert sum(batten.length + 5 for batten in Top.of(Config()).frame) < 2400


def test_the_first_games_picture_of_the_buttons_is_up_to_date():
    assert (ROOT / "docs/playing/pictures/buttons.svg").read_bytes() == five_buttons()
