"""Where things are kept on the Pi, and on its card's boot partition."""

import hashlib
from importlib import resources
from pathlib import Path

HOME = "/opt/aggravation"
CURRENT = f"{HOME}/current"
COMMAND = "/usr/local/bin/aggravation"
CONFIG = "/etc/aggravation/config.toml"
GAMES = "/var/lib/aggravation"
FRAME_WRITER_UNIT = "/etc/systemd/system/aggravation-leds@.service"
NO_AUDIO = "/etc/modprobe.d/aggravation.conf"
WIFI_AWAKE = "/etc/NetworkManager/conf.d/aggravation.conf"
POLKIT_RULES = "/etc/polkit-1/rules.d/50-aggravation.rules"

BOOT_PARTITION = "/boot/firmware"
CARD_UNIT = "/etc/systemd/system/aggravation-card.service"
CARD_MEMORY = "/var/lib/aggravation-card"
CARD_STAMP = f"{CARD_MEMORY}/installed.json"

# Within the boot partition.
CARD_FOLDER = "aggravation"
CARD_CONFIG = f"{CARD_FOLDER}/config.toml"
CARD_REPORT = f"{CARD_FOLDER}/report.txt"
CARD_SECRET = f"{CARD_FOLDER}/phone-secret"
CARD_WAKE_BUTTON = f"{CARD_FOLDER}/wake-button.txt"
CARD_VOICE = f"{CARD_FOLDER}/voice"
CARD_SOFTWARE = f"{CARD_FOLDER}/software"


def on_card(name: str) -> str:
    return f"{BOOT_PARTITION}/{name}"


def replaced_config(content: bytes) -> str:
    """Where on the card to keep a config that another has replaced."""
    return f"{CARD_FOLDER}/config-replaced-{hashlib.sha256(content).hexdigest()[:6]}.toml"


def shipped(name: str) -> bytes:
    """A file of the project's systemd/ folder, which a wheel has inside this package."""
    in_wheel = resources.files(__package__) / "systemd"
    folder = in_wheel if in_wheel.is_dir() else Path(__file__).parents[3] / "systemd"
    # Git on Windows may have changed the line ends, which a shell cannot read.
    return (folder / name).read_bytes().replace(b"\r\n", b"\n")
