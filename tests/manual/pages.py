"""The manual's pages, and the examples in them."""

import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
_STARTS_A_COMMAND = re.compile(
    r"(aggravation|git|journalctl|make|pip|py|pytest|python3?|sudo|systemctl) "
    r"|\.ci/|\.venv/bin/\w+ "
)


class Command(NamedTuple):
    line: str
    shown: str = ""
    """What the page says that it prints, with … for any part that is left out."""


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(text, language):
    return [dedent(body) for named, body in _BLOCK.findall(text) if named == language]


def prose(text):
    return _BLOCK.sub("", text)


def examples(text):
    """Each is some commands to run in order: a block of them, or one that a sentence names."""
    for block in blocks(text, "sh"):
        lines = block.replace("\\\n", "").splitlines()
        yield tuple(Command(line) for line in map(_plain, lines) if line)
    for block in blocks(text, "console"):
        parts = [part.partition("\n") for part in re.split(r"(?m)^\$ ", block)[1:]]
        yield tuple(Command(_plain(line), shown) for line, _, shown in parts)
    for span in re.findall(r"`([^`]+)`", prose(text)):
        if _STARTS_A_COMMAND.match(" ".join(span.split())):
            yield (Command(_plain(span)),)


def _plain(line):
    """Without its comment, and with the environment's programs by their bare names."""
    return " ".join(re.sub(r"(^|\s)#.*", "", line).replace(".venv/bin/", "").split())
