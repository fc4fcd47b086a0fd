"""A card's boot partition, as another computer sees it."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from companion.pi.card import CardError, manifest
from companion.pi.card.laptop import drives, hook
from companion.pi.card.laptop.progress import Progress
from companion.pi.card.manifest import Manifest, digest
from companion.pi.installer import places
from companion.pi.installer.changes import holds, write_whole

# An older system ignores the hook, and so could not even report that it is too old.
_TRIXIE_FILES = ("user-data", "meta-data", "rpi-preseed.toml", places.CARD_REPORT)
_WRITE_LITE = "write Raspberry Pi OS Lite (64-bit) to the card with Raspberry Pi Imager 2"
_SPARE_BYTES = 2**20


class Partition:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        if not all(map(self.has, drives.BOOT_FILES)):
            raise CardError(
                f"{folder} is not a Pi's boot partition, which holds config.txt and cmdline.txt: "
                f"{drives.HOW_TO_NAME}. If Imager ejected the card, plug it in again."
            )
        if self.has("kernel.img") or self.has("kernel7.img"):
            raise CardError(f"{folder} holds a 32-bit system: {_WRITE_LITE}.")
        if not (self.is_unused or any(map(self.has, _TRIXIE_FILES))):
            raise CardError(
                f"{folder} has neither user-data nor rpi-preseed.toml, so its system seems older "
                f"than Trixie: {_WRITE_LITE}. To keep the system, install from a clone, as "
                "docs/building/pi.md describes."
            )

    def has(self, name: str) -> bool:
        return (self.folder / name).is_file()

    def _read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes() if self.has(name) else b""

    def text(self, name: str) -> str:
        return self._read(name).decode("utf-8-sig", errors="replace")

    def write(self, name: str, content: bytes) -> None:
        write_whole(self.folder / name, content)

    @property
    def is_unused(self) -> bool:
        """Trixie takes this word away at its first start. Older systems never have it."""
        return "resize" in self.text(hook.FILE).split()

    def write_software(self, staged: Path, listed: Manifest, progress: Progress) -> None:
        software = self.folder / places.CARD_SOFTWARE
        held = {path: path.stat().st_size for path in software.rglob("*") if path.is_file()}
        sizes = {name: (staged / name).stat().st_size for name in listed.files}
        # The largest file may be there twice while it is replaced.
        growth = sum(sizes.values()) + max(sizes.values()) - sum(held.values())
        self._require_room(growth)

        wanted = {software / name for name in (*listed.files, manifest.FILE)}
        for path in held.keys() - wanted:
            path.unlink(missing_ok=True)  # macOS takes a file's ._ twin away with it.
        with progress(sum(sizes.values()), "Writing the card") as advance:
            for name, expected in listed.files.items():
                if digest(software / name) != expected:
                    write_whole(software / name, (staged / name).read_bytes())
                advance(sizes[name])
        write_whole(software / manifest.FILE, bytes(listed))

    def write_clips(self, packs: Iterable[Path]) -> None:
        for path in packs:
            name, content = f"{places.CARD_VOICE}/{path.name}", path.read_bytes()
            if not holds(self.folder / name, content):
                self._require_room(len(content))
                self.write(name, content)

    def _require_room(self, size: int) -> None:
        if (short := size + _SPARE_BYTES - shutil.disk_usage(self.folder).free) > 0:
            raise CardError(f"{self.folder} is too full: free {short // 10**6 + 1} MB on it.")

    def keep_config_unless(self, content: bytes) -> Path | None:
        """Copy the card's config aside if this would replace it, and say where."""
        held = self._read(places.CARD_CONFIG)
        if held in (b"", content):
            return None
        self.write(places.replaced_config(held), held)
        return self.folder / places.replaced_config(held)

    def write_hook(self) -> None:
        self.write(hook.FILE, hook.with_hook(self._read(hook.FILE)))
        if b"Written by `aggravation card`" in self._read("vendor-data"):
            (self.folder / "vendor-data").unlink()  # An earlier release's hook.
