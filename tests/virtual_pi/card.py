"""The virtual Pi's card: a root partition that starts as Lite, and a FAT boot partition."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.virtual_pi.host import PROJECT, run

HOSTNAME = "marbles"
OLD, NEW = "1.0", "1.1"
IMAGER_FILES = {
    "config.txt": "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[all]\n",
    "cmdline.txt": "root=/dev/vda rootwait resize ds=nocloud;i=rpi-imager-1\n",
    "meta-data": "instance-id: rpi-imager-1\n",
    "network-config": "network:\n  version: 2\n",
    "user-data": (
        f"#cloud-config\nhostname: {HOSTNAME}\nusers:\n- name: maker\n"
        "runcmd:\n- touch /etc/imager-ran\n"
    ),
}


class Card:
    """As Raspberry Pi Imager leaves it."""

    def __init__(self, lite: Path, folder: Path, files: dict[str, str]) -> None:
        self._folder = folder
        self.root, self.boot = folder / "root.qcow2", folder / "boot.img"
        run("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", lite, self.root)
        run("mkfs.vfat", "-C", "-F", "32", "-n", "bootfs", self.boot, str(512 * 1024))
        with self.in_laptop() as bootfs:
            for name, text in files.items():
                (bootfs / name).write_text(text)

    @contextmanager
    def in_laptop(self) -> Iterator[Path]:
        """The boot partition as a folder, since not every host can mount one."""
        bootfs = self._folder / "bootfs"
        shutil.rmtree(bootfs, ignore_errors=True)
        bootfs.mkdir()
        run("mcopy", "-s", "-i", self.boot, "::", bootfs)
        yield bootfs
        run("mkfs.vfat", "-F", "32", "-n", "bootfs", self.boot)
        run("mcopy", "-s", "-i", self.boot, *bootfs.iterdir(), "::")

    def read(self, name: str) -> str:
        return run("mtype", "-i", self.boot, f"::{name}")


class Laptop:
    """The maker's computer, on which the project is installed from a wheel."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._version = folder, ""
        run(sys.executable, "-m", "venv", folder / "venv")
        # Taken once, so that the whole run is of one version of the files.
        files = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=PROJECT)
        for name in files.splitlines():
            if (PROJECT / name).is_file():
                (folder / "project" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(PROJECT / name, folder / "project" / name)

    def install(self, version: str) -> None:
        if version == self._version:
            return
        self._version = version
        settings = self._folder / "project/pyproject.toml"
        text = re.sub(r"(?m)^version = .*", f'version = "{version}"', settings.read_text())
        settings.write_text(text)
        run(self._folder / "venv/bin/pip", "install", "--quiet", settings.parent)

    def aggravation(self, *arguments: str | Path) -> str:
        """All that it prints, warnings included."""
        program = self._folder / "venv/bin/aggravation"
        return run("sh", "-c", '"$@" 2>&1', "-", program, *arguments, cwd=self._folder)
