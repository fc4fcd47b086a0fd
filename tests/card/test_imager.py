"""A card in each form that Imager leaves one, new or used, and the hook that `card` adds to it."""

import base64
import re
from pathlib import PurePosixPath

import pytest

from companion.pi.card.laptop import imager
from companion.pi.card.laptop.hook import with_hook
from companion.pi.card.laptop.partition import Partition

USED = "console=tty1 root=PARTUUID=041bba91-02 rootwait"
NEW = f"{USED} resize"
FIRSTRUN = " systemd.run=/boot/firstrun.sh systemd.unit=kernel-command-line.target"
NETPLAN = 'network:\n  wifis:\n    wlan0:\n      access-points:\n        "Home": {}\n'
CUSTOM = "   /usr/lib/raspberrypi-sys-mods/imager_custom"


def lay_out(card, cmdline, files):
    for name in ("user-data", "meta-data", "network-config"):
        (card.boot / name).unlink()
    for name, text in (files | {"cmdline.txt": cmdline}).items():
        (card.boot / name).write_text(text, newline="\r\n")


@pytest.mark.parametrize(
    ("cmdline", "files"),
    [
        (USED, {"user-data": ""}),
        (USED, {"rpi-preseed.toml": ""}),
        (NEW + FIRSTRUN, {"firstrun.sh": ""}),
    ],
)
def test_the_hook_runs_a_script_that_is_on_the_card(card, cmdline, files):
    lay_out(card, cmdline, files)
    assert card.prepare().exit_code == 0
    added = card.files["cmdline.txt"].decode().removeprefix(cmdline)
    words = r" systemd.set_credential_binary=systemd.extra-unit.(\S+):(\S+) systemd.wants=\1"
    unit = base64.b64decode(re.fullmatch(words, added)[2]).decode()
    script = PurePosixPath(re.search(r"ExecStart=-sh (.*)", unit)[1])
    assert (card.root / script.relative_to("/")).read_bytes().startswith(b"#!/bin/sh\n")
    assert len(added) < 300, "the firmware and Imager need the rest of 1,024 bytes"


@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n", b" \n\n", b"\nan unread line\n"])
def test_the_hook_goes_on_the_first_line_once(ending):
    hooked = with_hook(NEW.encode() + ending)
    first, *others = hooked.splitlines()
    assert first.split()[:-2] == NEW.encode().split()
    assert others == ending.splitlines()[1:]
    edited = hooked.replace(first, first + b" quiet")
    assert (with_hook(hooked), with_hook(edited)) == (hooked, edited)


def test_a_damaged_hook_is_replaced():
    hooked = with_hook(NEW.encode())
    assert with_hook(hooked.replace(b".service:", b".service:x")) == hooked


@pytest.mark.parametrize(
    ("text", "is_kept"), [("# Written by `aggravation card`. cloud-init", False), ("mine", True)]
)
def test_only_an_earlier_releases_vendor_data_is_removed(card, text, is_kept):
    (card.boot / "vendor-data").write_text(text)
    assert (card.prepare().exit_code, "vendor-data" in card.files) == (0, is_kept)


@pytest.mark.parametrize(
    "files",
    [
        {"user-data": "#hostname: other\nhostname: marbles\n", "network-config": NETPLAN},
        {"rpi-preseed.toml": '[system]\nhostname = "marbles"\n[wlan]\nssid = "Home"\n'},
        {"firstrun.sh": f"{CUSTOM} set_hostname marbles\n{CUSTOM} set_wlan 'Home' 'key' 'GB'\n"},
    ],
)
def test_the_name_and_the_wifi_are_found(card, files):
    lay_out(card, NEW, files)
    partition = Partition(card.boot)
    assert (imager.hostname(partition), imager.network_warning(partition)) == ("marbles", None)


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"network-config": re.sub("(?m)^", "#", NETPLAN)},
        {"rpi-preseed.toml": '[wlan]\ncountry = "GB"\nssid = ""\n# ssid = "Home"\n'},
        {"firstrun.sh": f"{CUSTOM} set_wlan_country GB\n"},
    ],
)
def test_an_example_or_a_country_is_no_wifi(card, files):
    lay_out(card, NEW, files)
    assert "has no Wi-Fi" in imager.network_warning(Partition(card.boot))


def test_pairing_with_no_wifi_says_so_and_spares_a_used_cards_games(card):
    assert "Wi-Fi" not in card.prepare().output
    assert "write the card again with Imager" in card.prepare("--pair").stderr
    (card.boot / "cmdline.txt").write_text(USED)
    assert re.search("already joined.*would erase its games", card.prepare("--pair").stderr)
