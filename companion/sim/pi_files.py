"""A Pi made of files in a folder, set up as the installer would leave it."""

from dataclasses import replace
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from companion.config import Config
from companion.devices.host import boot
from companion.devices.host.findings import DoctorContext
from companion.devices.host.machine import FRAME_SOCKET_UNIT, MODEL_FILE, UDEV_RULES, UNIT, Machine
from companion.devices.speaker import CARDS
from companion.pi.bringup.sound_checks import AMIXER, ESPEAK

MODELS = {
    "zero2": "Raspberry Pi Zero 2 W Rev 1.0",
    "pi3": "Raspberry Pi 3 Model B Plus Rev 1.3",
    "pi4": "Raspberry Pi 4 Model B Rev 1.4",
    "pi5": "Raspberry Pi 5 Model B Rev 1.0",
}


def put(machine: Machine, name: str, text: str = "", mode: int = 0o660) -> None:
    path = machine.path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


def simulated_pi(folder: Path, model: str, config: Config) -> DoctorContext:
    machine = Machine(folder, is_root=False, groups=frozenset())
    put(machine, MODEL_FILE, f"{MODELS[model]}\0")
    assert machine.generation is not None
    needs = config.driver.needs(machine.generation)
    groups = ("gpio", *needs.groups)
    owner = machine.path(MODEL_FILE).stat().st_gid
    put(machine, "/etc/group", "".join(f"{name}:x:{owner}:\n" for name in groups))
    lines = (*needs.lines, *config.boot_lines)
    put(machine, boot.FILE, boot.with_lines(b"dtparam=audio=on\n", lines).decode())
    put(machine, "/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    put(machine, "/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "0\n")
    for name, text in {"id": "Speaker", "usbbus": "001/002", "pcm0p/info": ""}.items():
        put(machine, f"{CARDS}/card1/{name}", text)
    for name in (UNIT, UDEV_RULES, AMIXER, ESPEAK, *needs.devices):
        put(machine, name)
    if needs.root:
        put(machine, FRAME_SOCKET_UNIT)
    if machine.generation < 5 and not needs.no_audio:
        put(machine, boot.AUDIO_MODULE)
    return DoctorContext(
        replace(machine, groups=frozenset(groups)),
        has_module=lambda _name: True,
        open_pins=MockFactory,
        is_simulated=True,
    )
