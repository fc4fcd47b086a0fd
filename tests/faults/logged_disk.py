"""ext4 on a disk that logs every write and flush, and what a power cut could leave of that disk.

A cut keeps everything up to the last flush, and a shuffled part of the blocks after it.
"""

import mmap
import os
import struct
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.programs import find

BLOCK = 4096
_DISK_BYTES = 24 * 2**20
_PROGRAMS = {
    "qemu-storage-daemon": "qemu-system-common",
    "mkfs.ext4": "e2fsprogs",
    "mount": "mount",
    "unshare": "util-linux",
}

# The log is in the format of Linux's dm-log-writes: a header, then a sector for each entry.
_SECTOR = 512
_HEADER, _ENTRY = struct.Struct("<QQQ"), struct.Struct("<QQQ")
_FLUSH, _DISCARD = 1, 4


class Entry(NamedTuple):
    blocks: list[tuple[int, bytes]]
    """Each one's offset and contents."""
    is_flush: bool


def missing():
    """What this machine lacks, each with its fix."""
    lacks = [] if os.geteuid() == 0 else ["root, to mount disk images (use sudo)"]
    for program, package in _PROGRAMS.items():
        if find(program) is None:
            lacks.append(f"{program} (apt install {package})")
    for device, module in (("/dev/fuse", "fuse"), ("/dev/loop-control", "loop")):
        if not Path(device).exists():
            lacks.append(f"{device} (modprobe {module}, or give the container that device)")
    return lacks


@contextmanager
def mounted(image):
    folder = image.with_suffix(".mounted")
    folder.mkdir(exist_ok=True)
    # Pi OS's own options. The loop device goes with the mount.
    subprocess.run(["mount", "-t", "ext4", "-o", "loop,noatime", image, folder], check=True)
    try:
        yield folder
    except BaseException:
        subprocess.run(["umount", "--lazy", folder], check=False)  # A file may still be open.
        raise
    subprocess.run(["umount", folder], check=True)


class LoggedDisk:
    def __init__(self, folder):
        folder.mkdir()
        # QEMU unmounts by name as it exits, and a relative name could by then be another mount's.
        self._folder = folder.resolve()
        self._image, self._log = self._folder / "disk", self._folder / "log"
        with self._image.open("wb") as file:
            file.truncate(_DISK_BYTES)
        eager = "lazy_itable_init=0,lazy_journal_init=0"
        subprocess.run(["mkfs.ext4", "-q", f"-b{BLOCK}", f"-E{eager}", self._image], check=True)
        self._before_logging = b""

    def unlogged(self):
        """Mount it, to put in place what is there before the story begins."""
        return mounted(self._image)

    @contextmanager
    def logging(self):
        self._before_logging = self._image.read_bytes()
        export = self._folder / "export"
        export.touch()
        with self._log.open("wb") as file:
            file.truncate(2**30)
        blockdev = (
            f"driver=blklogwrites,node-name=disk,log-super-update-interval=1,"
            f"file.driver=file,file.filename={self._image},file.cache.no-flush=on,"
            f"log.driver=file,log.filename={self._log},log.cache.no-flush=on"
        )
        fuse = f"type=fuse,id=export,node-name=disk,mountpoint={export},writable=on"
        command = ["qemu-storage-daemon", "--blockdev", blockdev, "--export", fuse]
        # In a session of its own, so that Ctrl-C does not take the disk from under its mount.
        with subprocess.Popen(command, start_new_session=True) as qemu:
            try:
                _wait_for(export, qemu)
                with mounted(export) as folder:
                    yield folder
            finally:
                qemu.terminate()

    @property
    def logged(self):
        """How many entries the log has by now."""
        with self._log.open("rb") as log:
            _magic, _version, count = _HEADER.unpack(log.read(_HEADER.size))
        return count

    def _entries(self):
        with self._log.open("rb") as log:
            log.seek(_SECTOR)
            for _ in range(self.logged):
                sector, sectors, flags = _ENTRY.unpack_from(log.read(_SECTOR))
                size = sectors * _SECTOR
                data = bytes(size) if flags & _DISCARD else log.read(size)
                start = sector * _SECTOR
                blocks = [(start + at, data[at : at + BLOCK]) for at in range(0, size, BLOCK)]
                yield Entry(blocks, bool(flags & _FLUSH))

    def after_cuts(self, cuts, rng):
        """For each cut, in rising order of the entries logged by then, an image of the disk.

        It has all that was flushed, and of the blocks written since, some, in any order.
        """
        entries = self._entries()
        flushed, cached, done = bytearray(self._before_logging), [], 0
        image = self._folder / "cut"
        image.write_bytes(flushed)
        for cut in cuts:
            for entry in (next(entries) for _ in range(done, cut)):
                cached += entry.blocks
                if entry.is_flush:
                    _write(flushed, cached)
                    cached = []
            done = cut
            left = bytearray(flushed)
            _write(left, rng.sample(cached, rng.randint(0, len(cached))))
            _overwrite(image, left)
            yield image


def _wait_for(export, qemu):
    for _ in range(3000):
        assert qemu.poll() is None, "qemu-storage-daemon failed; it needs its FUSE export"
        if export.stat().st_size:
            return
        time.sleep(0.01)
    raise TimeoutError("qemu-storage-daemon exported no disk")


def _write(disk, blocks):
    for offset, data in blocks:
        disk[offset : offset + len(data)] = data


def _overwrite(path, contents):
    """Only the blocks that differ, since mounting syncs whatever was written."""
    with path.open("rb+") as file, mmap.mmap(file.fileno(), 0) as disk:
        for at in range(0, len(contents), BLOCK):
            if disk[at : at + BLOCK] != contents[at : at + BLOCK]:
                disk[at : at + BLOCK] = contents[at : at + BLOCK]
