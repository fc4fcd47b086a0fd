"""Gathering all that the Pi installs, before the card is touched."""

import shutil
from collections.abc import Callable
from pathlib import Path

from packaging.utils import parse_wheel_filename

from companion.config import Config
from companion.devices.leds import DRIVERS
from companion.pi.card import CardError
from companion.pi.card.laptop import debs, own_wheel, wheels
from companion.pi.card.laptop.progress import Progress
from companion.pi.card.manifest import CARD_EXTRA, DEBS, WHEELS, Manifest, digest
from companion.pi.installer import packages, places

_GENERATIONS = (3, 4, 5)
_START_FILES = ("start-hook", "aggravation-card.service")


def gather(
    folder: Path, progress: Progress, warn: Callable[[str], None], config: Config
) -> Manifest:
    """The card gets every driver's software, so that an edit of its config can change driver."""
    (folder / WHEELS).mkdir()
    with progress(1, "Packing the program") as advance:
        wheel = own_wheel.build(folder / WHEELS)
        own_wheel.write_installer(wheel, folder / "installer.pyz")
        for name in _START_FILES:
            (folder / name).write_bytes(places.shipped(name))
        advance(1)
    drivers = [Config(leds={"driver": name}).driver for name in DRIVERS]
    extras = sorted({driver.needs(each).extra for driver in drivers for each in _GENERATIONS})
    wheels.fetch(wheel, [CARD_EXTRA, *extras], progress)
    carried = _gather_debs(folder, progress, warn, config)
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return Manifest(
        version=str(parse_wheel_filename(wheel.name)[1]),
        python=wheels.PYTHON,
        wheel=f"{WHEELS}/{wheel.name}",
        packages=carried,
        files={path.relative_to(folder).as_posix(): str(digest(path)) for path in paths},
    )


def _gather_debs(
    folder: Path, progress: Progress, warn: Callable[[str], None], config: Config
) -> list[str]:
    try:
        debs.fetch(packages.WANTED, wheels.PYTHON, folder, progress)
    except CardError as error:
        if any(config.driver.needs(generation).is_compiled for generation in _GENERATIONS):
            raise CardError(
                f"{error}, and the {config.leds.driver} driver cannot be built without them: "
                "check the network, and try again. The card is as it was."
            ) from None
        shutil.rmtree(folder / DEBS)
        warn(f"{error}, so a new board will not speak until this is run again.")
        return []
    return list(packages.WANTED)
