"""Wi-Fi's power saving, which is off while phones need to find the board.

With it on, a Zero 2 W misses calls for NAME.local.
"""

from companion.pi.installer import places
from companion.pi.installer.changes import Changes, holds

_IW = "/usr/sbin/iw"


def keep_awake(changes: Changes, is_wanted: bool) -> None:
    setting = places.shipped("wifi-awake.conf")
    if not is_wanted:
        changes.remove(places.WIFI_AWAKE)
    elif not holds(changes.machine.path(places.WIFI_AWAKE), setting):
        changes.write(places.WIFI_AWAKE, setting)
        _apply_now(changes)


def _apply_now(changes: Changes) -> None:
    for radio in changes.machine.path("/sys/class/net").glob("*/wireless"):
        changes.succeeds("systemctl", "--no-block", "try-reload-or-restart", "NetworkManager")
        # NetworkManager applies it only when it next joins, and the Pi may have joined already.
        if changes.machine.path(_IW).exists():
            changes.succeeds(_IW, "dev", radio.parent.name, "set", "power_save", "off")
