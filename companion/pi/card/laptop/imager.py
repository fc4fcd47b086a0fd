"""What Raspberry Pi Imager was told, in whichever of its three forms the card holds that."""

import re

from companion.pi.card.laptop.partition import Partition

_DEFAULT_HOSTNAME = "raspberrypi"
_NAME = r"""["']?([A-Za-z0-9-]+)"""
# Each is matched at the start of a line, since a stock card has examples in its comments.
_HOSTNAME = {
    "user-data": rf"hostname: *{_NAME}",
    "rpi-preseed.toml": rf"[^#\n]*\bhostname *= *{_NAME}",
    "firstrun.sh": rf"[^#\n]*\bset_hostname +{_NAME}",
}
_WIFI = {
    "network-config": r"[^#\n]*\b(access-points)\b",
    "rpi-preseed.toml": r"""[^#\n]*\b(ssid\w*) *= *(?!""|'')["']""",
    "firstrun.sh": r"[^#\n]*\b(set_wlan) ",
}


def hostname(partition: Partition) -> str:
    return _find(partition, _HOSTNAME) or _DEFAULT_HOSTNAME


def network_warning(partition: Partition) -> str | None:
    """Why a phone may not reach this card's Pi."""
    if _find(partition, _WIFI):
        return None
    if partition.is_unused:
        return (
            "This card has no Wi-Fi, so the code will work only if the Pi has a network cable. A "
            "Zero 2 W has no socket for one. For Wi-Fi, write the card again with Imager, give it "
            "your network, and then run this again."
        )
    return (
        "No Wi-Fi shows on this card, so the code will work only if the Pi has a network cable, or "
        "has already joined your Wi-Fi. To join it, run `sudo nmtui` on the Pi. Writing the card "
        "again with Imager would erase its games."
    )


def _find(partition: Partition, patterns: dict[str, str]) -> str | None:
    for name, pattern in patterns.items():
        if found := re.search(f"^{pattern}", partition.text(name), re.M):
            return found[1]
    return None
