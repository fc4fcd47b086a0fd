"""Which of ALSA's cards has the speaker. Card 0, its default, is usually an HDMI socket."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

CARDS = "/proc/asound"
_UNHEARD = re.compile(r"hdmi|^b\d$|^loopback|^dummy", re.I)  # b1 is HDMI on the older driver.
_JACK = "Headphones"
_CONTROLS = ("Master", "PCM", "Speaker", "Headphone")
_MIXER_SECONDS = 5


class Speaker(NamedTuple):
    number: int
    name: str
    usb_address: str | None
    """It is new each time that the speaker is plugged in."""

    @property
    def is_usb(self) -> bool:
        return self.usb_address is not None


def find_speaker(cards: Path) -> Speaker | None:
    """A USB card, or else an amplifier on the header, or else the Pi's own jack."""
    found = []
    for folder in cards.glob("card[0-9]*"):
        try:
            name = (folder / "id").read_text(errors="replace").strip()
            can_play = any(folder.glob("pcm*p"))
            usb = folder / "usbbus"
            usb_address = usb.read_text().strip() if usb.exists() else None
        except OSError:  # It was unplugged just now.
            continue
        if can_play and not _UNHEARD.search(name):
            number = int(folder.name.removeprefix("card"))
            found.append(Speaker(number, name, usb_address))
    return min(found, key=lambda card: (not card.is_usb, card.name == _JACK, card), default=None)


def open_mixer(speaker: Speaker) -> None:
    """ALSA starts a new speaker at -20 dB, and the board's own volume should be the only one."""
    # Cheap USB speakers misreport their decibels, and the Pi's jack distorts above 0 dB.
    level = "100%" if speaker.is_usb else "0dB"
    volumes = re.findall(r"name='([^'\n]+) Playback Volume'", _amixer(speaker, "controls"))
    # A speaker may give its one volume any name. Among several, some feed a microphone back.
    names = volumes if len(volumes) == 1 else _CONTROLS
    # Reading its commands, amixer passes over the controls that a card lacks.
    commands = "".join(f"sset '{name}' playback {level} unmute\n" for name in names)
    _amixer(speaker, "--quiet", "--stdin", given=commands)


def _amixer(speaker: Speaker, *arguments: str, given: str = "") -> str:
    return subprocess.run(
        ["amixer", "--card", str(speaker.number), *arguments],
        input=given,
        capture_output=True,
        errors="replace",
        timeout=_MIXER_SECONDS,
        check=True,
    ).stdout
