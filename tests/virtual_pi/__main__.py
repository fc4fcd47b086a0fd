"""Boot a virtual Pi from a prepared card, and play on it.

Run it after changing the installer, the card, a unit or a device. It needs root, Linux 6.7, 4 GB of
disk and the internet, and it names any packages of Debian 13 that are missing.

    new       A fresh card installs through power cuts, plays and speaks on the simple board, and
              resumes after a kill. It then upgrades to a Pico and keeps its game.
    used      A card that has already started a Pi installs too, and builds rpi_ws281x.
    firstrun  The start hook works beside Imager's firstrun.sh.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from tests.virtual_pi.card import Laptop
from tests.virtual_pi.host import PROJECT, ProofError, run
from tests.virtual_pi.new_card import NewCard
from tests.virtual_pi.other_cards import FirstRunCard, UsedCard

_SCENARIOS = {"firstrun": FirstRunCard, "used": UsedCard, "new": NewCard}
_DEBIAN_PACKAGES = {
    "qemu-system-aarch64": "qemu-system-arm",
    "qemu-img": "qemu-utils",
    "qemu-aarch64": "qemu-user",
    "mmdebstrap": "mmdebstrap",
    "fdtput": "device-tree-compiler",
    "mcopy": "mtools",
    "mkfs.vfat": "dosfstools",
    "depmod": "kmod",
    "cpio": "cpio",
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="make virtual-pi",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path("/var/cache/aggravation-virtual-pi"),
        help="where the system is built once, and the last run is kept (default: %(default)s)",
    )
    parser.add_argument(
        "--only", choices=list(_SCENARIOS), action="append", help="run this scenario, not them all"
    )
    options = parser.parse_args()
    cache = options.cache.resolve()
    if os.geteuid() != 0:
        parser.error("building an arm64 system needs root: put sudo in front")
    if missing := [name for program, name in _DEBIAN_PACKAGES.items() if not shutil.which(program)]:
        parser.error(f"first run `apt install {' '.join(missing)}`, from Debian 13 or backports")

    folder = cache / "last-run"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if subprocess.run(["nice", Path(__file__).with_name("build-system"), cache]).returncode:
        return 1
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # QEMU must not outlive this.
    print(
        f"Running {run('git', 'describe', '--always', '--dirty', cwd=PROJECT)}", end="", flush=True
    )
    laptop = Laptop(folder)
    try:
        for name in options.only or _SCENARIOS:
            print(f"== {name}", flush=True)
            _SCENARIOS[name](laptop, cache, folder / name).run()
    except (ProofError, TimeoutError, subprocess.TimeoutExpired) as error:
        print(f"FAILED: {error}\nEach start's log is in {folder}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 1
    print("All of it held.")
    return 0


sys.exit(main())
