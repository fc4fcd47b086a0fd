"""A button between GPIO3 and ground, which halts a running Pi and wakes a halted one."""

from companion.config import Config
from companion.devices.host import boot
from companion.devices.host.machine import Machine
from companion.pi.installer.changes import Changes, InstallError

_PIN = 3
_LINE = "dtoverlay=gpio-shutdown"


def require_free_pin(config: Config) -> None:
    for use in config.pin_uses():
        if use.pin == _PIN:
            raise InstallError(
                f"The wake button needs GPIO{_PIN}, which the config gives to "
                f"{use.key}{use.detail}: move that to a free pin, or use --no-wake-button."
            )


def is_set_up(machine: Machine) -> bool:
    """By the installer, that is. A line of the owner's own is none of its business."""
    content, line = machine.path(boot.FILE).read_bytes(), _LINE.encode()
    return content.count(line) > boot.with_lines(content, ()).count(line)


def boot_lines(generation: int) -> tuple[str, ...]:
    return () if generation == 5 else (_LINE,)


def note_if_useless(changes: Changes) -> None:
    if changes.machine.generation == 5:
        changes.note(f"GPIO{_PIN} cannot wake a Pi 5: wire the wake button to its J2 pads instead.")
