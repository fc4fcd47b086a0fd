import os
import sys

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.pi.card.laptop import debs, own_wheel, wheels
from tests.support.card import IMAGER_FILES, files_in, make_mirror, make_wheel
from tests.support.starting_pi import Pi


class Card:
    """`aggravation card` on a Pi's folders, with a tiny program and a mirror on the disk."""

    def __init__(self, folder):
        self.root, self.mirror, self.version = folder / "pi", folder / "mirror", "1.0"
        self.boot = self.root / "boot/firmware"
        self.config = self.boot / "aggravation/config.toml"
        self.boot.mkdir(parents=True)
        for name, content in IMAGER_FILES.items():
            (self.boot / name).write_bytes(content)
        make_mirror(self.mirror)

    def build(self, folder):
        make_wheel(folder, "pip", "1")
        return make_wheel(folder, "aggravation_companion", self.version, "pip")

    def prepare(self, *flags):
        """With no natural voice, which needs the network."""
        return self.run(*flags, "--no-voice")

    def run(self, *flags):
        return CliRunner().invoke(main, ["card", str(self.boot), *map(str, flags)])

    @property
    def files(self):
        return files_in(self.boot)


@pytest.fixture
def card(tmp_path, monkeypatch):
    card = Card(tmp_path)
    monkeypatch.setattr(own_wheel, "build", card.build)
    monkeypatch.setattr(debs, "MIRROR", card.mirror.as_uri())
    return card


@pytest.fixture
def pi(card, monkeypatch):
    monkeypatch.setattr(wheels, "PYTHON", "{}.{}".format(*sys.version_info))
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return Pi(card)
