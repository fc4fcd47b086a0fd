"""The steps that make a Pi a board, and undo that. Each is safe to take again."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.config import Config
from companion.devices.host import boot
from companion.devices.host.boot import DriverNeeds
from companion.devices.host.machine import (
    DEVICE_GROUPS,
    FRAME_SOCKET_UNIT,
    UDEV_RULES,
    UNIT,
    Machine,
)
from companion.pi.installer import places, wake_button
from companion.pi.installer.changes import Changes, InstallError

_COPIES = {
    "aggravation.service": UNIT,
    "70-aggravation.rules": UDEV_RULES,
    "power-off.rules": places.POLKIT_RULES,
}
CONFIG_HEADING = (
    "# Every key is optional: see docs/building/configuration.md.\n"
    "# After changing the driver or the pin, see docs/building/pi.md.\n\n"
)
_FRAME_WRITER = {
    "aggravation-leds@.service": places.FRAME_WRITER_UNIT,
    "aggravation-leds.socket": FRAME_SOCKET_UNIT,
}
_ROOT_DROP_IN = f"{UNIT}.d/root.conf"


def new_config(driver: str) -> bytes:
    return f'{CONFIG_HEADING}[leds]\ndriver = "{driver}"\n'.encode()


def require_generation(machine: Machine) -> int:
    if machine.generation is None or not machine.is_64_bit:
        raise InstallError(
            "This needs a Pi Zero 2 W, 3, 4 or 5 with 64-bit Raspberry Pi OS; "
            "on any other computer, `make play` opens the simulator."
        )
    if not machine.path(boot.FILE).exists():
        raise InstallError(f"There is no {boot.FILE}: use Raspberry Pi OS Bookworm or newer.")
    return machine.generation


def needs_of(config: Config, generation: int) -> DriverNeeds:
    """The LED driver's, and the build's own."""
    needs = config.driver.needs(generation)
    return replace(needs, boot_lines=(*needs.boot_lines, *config.boot_lines))


def boot_lines(needs: DriverNeeds, generation: int, has_wake_button: bool) -> list[str]:
    wake_lines = wake_button.boot_lines(generation) if has_wake_button else ()
    return [*dict.fromkeys((*needs.lines, *wake_lines))]


def replace_program(changes: Changes, build: Callable[[str], None]) -> None:
    """Have `build` fill a folder beside the old version, which stays in use if that fails."""
    slot = "b" if changes.machine.path(places.CURRENT).resolve().name == "a" else "a"
    changes.remove(f"{places.HOME}/{slot}")
    build(f"{places.HOME}/{slot}")
    changes.run("sync")  # Or a power cut could keep the link, and lose what it points to.
    changes.link(places.CURRENT, slot)
    changes.link(places.COMMAND, f"{places.CURRENT}/bin/aggravation")


def remove_old_program(changes: Changes) -> None:
    current = changes.machine.path(places.CURRENT).resolve().name
    if not changes.is_dry:  # Then the link has not moved.
        changes.remove(f"{places.HOME}/{'b' if current == 'a' else 'a'}")


def set_up(changes: Changes, needs: DriverNeeds, has_wake_button: bool) -> bool:
    """Give the service its user, its unit and its devices. True if the boot file changed."""
    # Unlike useradd, this finishes a user whom a power cut left half made.
    accounts = [f"g {group}" for group in (*DEVICE_GROUPS, *needs.groups)]
    user = f'u aggravation - "Aggravation companion" {places.GAMES}'
    changes.run("systemd-sysusers", "--inline", *dict.fromkeys(accounts), user)
    for source, target in _COPIES.items():
        changes.write(target, places.shipped(source))
    _take_root_from_service(changes)
    if needs.root:
        for source, target in _FRAME_WRITER.items():
            changes.write(target, places.shipped(source))
    else:
        _remove_frame_writer(changes)
    if needs.no_audio:
        changes.write(places.NO_AUDIO, places.shipped("no-audio.conf"))
    else:
        changes.remove(places.NO_AUDIO)
    if has_wake_button:
        wake_button.note_if_useless(changes)
    lines = boot_lines(needs, require_generation(changes.machine), has_wake_button)
    # `card` may have written them already, among other models' lines.
    has_new_boot_file = lines != boot.in_block(changes.machine) and _edit_boot_file(changes, lines)
    _reload(changes)
    changes.run("systemctl", "enable", "--quiet", "aggravation")
    return has_new_boot_file


def _take_root_from_service(changes: Changes) -> None:
    """An earlier release ran it as root, who then owns the games."""
    machine = changes.machine
    if not machine.path(_ROOT_DROP_IN).exists():
        return
    if machine.path(places.GAMES).exists():
        changes.succeeds("systemctl", "stop", "aggravation")
        changes.run("chown", "--recursive", "aggravation:aggravation", places.GAMES)
    changes.remove(_ROOT_DROP_IN)
    if not any(machine.path(_ROOT_DROP_IN).parent.iterdir()):
        changes.remove(f"{UNIT}.d")


def _remove_frame_writer(changes: Changes) -> None:
    if changes.machine.path(FRAME_SOCKET_UNIT).exists():
        changes.succeeds("systemctl", "stop", "aggravation-leds.socket")
    for name in _FRAME_WRITER.values():
        changes.remove(name)


def stop_following_card(changes: Changes) -> None:
    """Otherwise the next start could put the card's version back."""
    if changes.machine.path(places.CARD_UNIT).exists():
        changes.run("systemctl", "disable", "--quiet", "--now", "aggravation-card")
        changes.note(f"This Pi no longer follows its card, so its config is {places.CONFIG} alone.")
    for name in (places.CARD_SOFTWARE, places.CARD_REPORT):
        changes.remove(places.on_card(name))
    changes.remove(places.CARD_UNIT)
    changes.remove(places.CARD_STAMP)


def uninstall(changes: Changes) -> None:
    stop_following_card(changes)
    if changes.machine.path(UNIT).exists():
        changes.run("systemctl", "disable", "--quiet", "--now", "aggravation")
    _take_root_from_service(changes)
    _remove_frame_writer(changes)
    for name in (*_COPIES.values(), places.NO_AUDIO, places.COMMAND, places.HOME):
        changes.remove(name)
    changes.remove(places.on_card(places.CARD_VOICE))
    changes.remove(places.WIFI_AWAKE)
    if changes.machine.path(boot.FILE).exists():
        _edit_boot_file(changes, ())
    _reload(changes)


def _edit_boot_file(changes: Changes, lines: Sequence[str]) -> bool:
    path = changes.machine.path(boot.FILE)
    before = path.read_bytes()
    after = boot.with_lines(before, lines)
    if after != before:
        changes.write(places.on_card(boot.next_backup(path)), before)
        changes.write(boot.FILE, after)
    return after != before


def _reload(changes: Changes) -> None:
    changes.run("systemctl", "daemon-reload")
    if changes.machine.path("/run/udev/control").exists():
        changes.run("udevadm", "control", "--reload")
        changes.run("udevadm", "trigger", "--settle", "-s", "*-pio", "-s", "tty")
