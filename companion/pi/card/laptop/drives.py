"""Finding a Pi's card among this computer's drives."""

import glob
import string
import sys
from pathlib import Path

from companion.pi.card import CardError

BOOT_FILES = ("config.txt", "cmdline.txt")
HOW_TO_NAME = "name the card's drive called bootfs, as E:\\, /Volumes/bootfs or /media/YOU/bootfs"
# Not /boot/firmware: on a computer that is itself a Pi, that is the system in use.
MOUNT_POINTS = (
    [f"{letter}:\\" for letter in string.ascii_uppercase]
    if sys.platform == "win32"
    else ["/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*"]
)


def find_card() -> Path:
    holders = [_drives_with(name) for name in BOOT_FILES]
    cards = sorted(set.intersection(*holders))
    if not cards:
        raise CardError(
            "No Pi's card was found. If Imager ejected it, plug it in again. "
            f"If it is in, {HOW_TO_NAME}."
        )
    if len(cards) > 1:
        listed = " and ".join(map(str, cards))
        raise CardError(f"{listed} each hold a Pi's card: name the one to prepare, after `card`.")
    return cards[0]


def _drives_with(name: str) -> set[Path]:
    # Unlike Path.glob, this passes over a drive that is empty, foreign or someone else's.
    patterns = (str(Path(mount_point, name)) for mount_point in MOUNT_POINTS)
    return {Path(found).parent for pattern in patterns for found in glob.glob(pattern)}  # noqa: PTH207
