"""What an LED driver may need of the Pi, and the boot file that gives some of it."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.devices.host.machine import Machine

FILE = "/boot/firmware/config.txt"
AUDIO_MODULE = "/sys/module/snd_bcm2835"

_BEGIN, _END = b"# aggravation: begin", b"# aggravation: end"
_BLOCK = re.compile(rb"^%b\r?\n.*?^%b\r?$\n?" % (_BEGIN, _END), re.M | re.S)
_FILTERS = {
    "Zero 2": ("pi0", "pi0w", "pi02"),
    "3 Model . Plus": ("pi3", "pi3+"),
    "3": ("pi3",),
    "400": ("pi4", "pi400"),
    "4": ("pi4",),
    "Compute Module 3": ("pi3", "cm3"),
    "Compute Module 4": ("pi4", "cm4"),
    "5": ("pi5",),
    "Compute Module 5": ("pi5", "cm5"),
}
_GENERATION_OF_FILTER = {"pi02": 3, "pi3": 3, "pi4": 4, "pi5": 5}
# An empty dtoverlay ends the one before, which might take a dtparam for its own.
_END_OVERLAY = "dtoverlay="


@dataclass(frozen=True)
class DriverNeeds:
    """Plain data, beyond what every board needs for its buttons and its sound."""

    root: bool = False
    """If so, the daemon's frames go through a process of their own, which has it."""
    no_audio: bool = False
    """Whether the Pi's own audio must be off."""
    boot_lines: tuple[str, ...] = ()
    devices: tuple[str, ...] = ()
    """These exist once the Pi is set up."""
    groups: tuple[str, ...] = ()
    modules: tuple[str, ...] = ()
    """Python's, by the names that they are imported under."""
    is_compiled: bool = False
    """Whether one of them has no wheel, and is built on the Pi."""
    extra: str = "pins"
    """The project's extra that installs the modules."""
    commands: tuple[str, ...] = ()
    """Subcommands that bring other hardware in line with the program and the config."""

    @property
    def lines(self) -> tuple[str, ...]:
        """All that the boot file must have."""
        return ("dtparam=audio=off", *self.boot_lines) if self.no_audio else self.boot_lines


def awaits_restart(machine: Machine, needs: DriverNeeds) -> bool:
    if needs.no_audio and machine.path(AUDIO_MODULE).exists():
        return True
    return bool(needs.boot_lines) and not all(machine.path(name).exists() for name in needs.devices)


def how_to_add(lines: Sequence[str]) -> str:
    listed = " and ".join(f"`{line}`" for line in lines)
    return f"add {listed} under [all] at the end of {FILE}, and restart"


def with_lines(content: bytes, lines: Sequence[str]) -> bytes:
    """The boot file with a block of these lines at its end, in place of any earlier block."""
    body = [_BEGIN, *(line.encode() for line in ("[all]", _END_OVERLAY, *lines)), _END, b""]
    block = b"\n".join(body) if lines else b""
    if _BLOCK.findall(content) == [block]:
        return content
    rest = _BLOCK.sub(b"", content)
    return rest + (b"\n" if block and rest and not rest.endswith(b"\n") else b"") + block


def has_block(content: bytes) -> bool:
    return _BLOCK.search(content) is not None


def for_any_model(lines_of: Callable[[int], Sequence[str]]) -> list[str]:
    """A block's lines for a Pi that is not yet known, given those of each generation."""
    lines = []
    for name, generation in _GENERATION_OF_FILTER.items():
        lines += [f"[{name}]", *lines_of(generation)]
    return [*lines, "[all]"]


def in_block(machine: Machine) -> list[str]:
    """The lines of the block that apply to this Pi."""
    block = b"".join(_BLOCK.findall(machine.path(FILE).read_bytes())).decode(errors="replace")
    lines = _applying(machine, block.splitlines())
    return [line for line in lines if line != _END_OVERLAY and not line.startswith("#")]


def next_backup(file: Path) -> str:
    """The name under which to keep the boot file beside itself, before an edit."""
    names = (f"{file.name}.before-aggravation-{number}" for number in itertools.count(1))
    return next(name for name in names if not file.with_name(name).exists())


def unset(machine: Machine, lines: Sequence[str]) -> list[str]:
    """Those of these `name=value` lines that the boot file leaves out or overrules, for this Pi."""
    settings = {}
    for line in _applying(machine, _lines(machine, FILE)):
        if line.startswith("dtoverlay="):  # These add up, and may have parameters.
            settings[line] = line.partition(",")[0]
        else:
            settings[line.partition("=")[0]] = line
    return [line for line in lines if line not in settings.values()]


def _applying(machine: Machine, lines: Iterable[str]) -> Iterator[str]:
    filters = next(
        (names for model, names in _FILTERS.items() if re.search(f"Pi {model}", machine.model)), ()
    )
    applies = True
    for line in lines:
        if header := re.fullmatch(r"\[(.*)\]", line):
            applies = header[1] in ("all", *filters)
        elif applies:
            yield line


def _lines(machine: Machine, name: str, depth: int = 0) -> Iterator[str]:
    for written in machine.read(name).splitlines():
        line = written.partition("#")[0].strip()
        if line.startswith("include ") and depth < 4:
            yield from _lines(machine, f"/boot/firmware/{line.split()[1]}", depth + 1)
        else:
            yield line.lower()
