"""Installing the software that is on the card."""

import sys

from companion.devices.host.boot import DriverNeeds
from companion.pi.card import CardError
from companion.pi.card.manifest import CARD_EXTRA, DEBS, HEADERS, PREPARE_AGAIN, WHEELS, Manifest
from companion.pi.installer import packages, places, service
from companion.pi.installer.changes import Changes
from companion.pi.signs.installing import InstallStep, Signs

FOLDER = places.on_card(places.CARD_SOFTWARE)
_SCRATCH = "/run/aggravation-card"
# Compiling is most of the wait on a small Pi, and the board never runs these.
_NOT_COMPILED = "/(tests?|testing|pip|setuptools|f2py)/"


def install(changes: Changes, manifest: Manifest, needs: DriverNeeds, signs: Signs) -> None:
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    if python != manifest.python:
        raise CardError(
            f"The card's software is for Python {manifest.python}, and this system has {python}: "
            "write Raspberry Pi OS Lite (64-bit, Trixie) to the card, or install from a clone."
        )
    signs.reach(InstallStep.PACKAGES)
    manifest.require_whole(changes.machine.path(FOLDER))
    debs = (f"{FOLDER}/{name}" for name in manifest.files if name.startswith(f"{DEBS}/"))
    packages.finish_interrupted(changes, debs)
    _install_carried_packages(changes, manifest)
    service.replace_program(changes, lambda folder: _build(changes, manifest, needs, signs, folder))


def _install_carried_packages(changes: Changes, manifest: Manifest) -> None:
    """The board plays without them, so a failure stops nothing."""
    if names := packages.missing(changes, manifest.packages):
        # apt is shown the card alone, and keeps its own lists as they are.
        sources = f"deb [trusted=yes] file:{FOLDER}/{DEBS} ./\n"
        changes.write(f"{_SCRATCH}/sources.list", sources.encode())
        changes.write(f"{_SCRATCH}/lists/lock", b"")
        apt = (
            *packages.APT,
            *("-o", f"Dir::Etc::SourceList={_SCRATCH}/sources.list"),
            *("-o", "Dir::Etc::SourceParts=/nonexistent"),
            *("-o", f"Dir::State::Lists={_SCRATCH}/lists"),
        )
        if changes.succeeds(*apt, "update"):
            for name in names:  # One that does not suit this system must not hold the rest back.
                changes.succeeds(*apt, "install", "--fix-broken", "--no-remove", name)
    for name in packages.missing(changes, packages.WANTED):
        changes.note(
            f"The board runs without {name}: run `aggravation card` again, "
            f"or `sudo apt install {name}` on the Pi."
        )


def _build(
    changes: Changes, manifest: Manifest, needs: DriverNeeds, signs: Signs, folder: str
) -> None:
    signs.reach(InstallStep.LIBRARIES)
    python = f"{folder}/bin/python"
    pip = next(name for name in manifest.files if name.startswith(f"{WHEELS}/pip-"))
    changes.run("/usr/bin/python3", "-m", "venv", "--without-pip", "--system-site-packages", folder)
    headers = f"{folder}/headers"
    environment = _unpack_headers(changes, manifest, headers) if needs.is_compiled else []
    changes.run(
        *environment,
        *(python, f"{FOLDER}/{pip}/pip", "install", "--quiet", "--disable-pip-version-check"),
        *("--no-cache-dir", "--no-compile", "--ignore-installed", "--no-index"),
        *("--find-links", f"{FOLDER}/{WHEELS}"),
        f"{FOLDER}/{manifest.wheel}[{CARD_EXTRA},{needs.extra}]",
    )
    changes.remove(headers)
    signs.reach(InstallStep.COMPILING)
    # A library may hold a file for another Python, which fails here and is never imported.
    changes.succeeds(python, "-m", "compileall", "-qq", "-j0", "-x", _NOT_COMPILED, f"{folder}/lib")
    changes.run(f"{folder}/bin/aggravation", "--version")


def _unpack_headers(changes: Changes, manifest: Manifest, folder: str) -> list[str]:
    """Returns the start of a command whose compiler finds them.

    Installed, they would have to match this system's Python to the last digit, and any release of
    the same minor version builds a module that loads.
    """
    if packages.missing(changes, [packages.COMPILER]):
        raise CardError(
            f"This LED driver is built with {packages.COMPILER}, which this system lacks: write "
            f"Raspberry Pi OS Lite (64-bit) to the card, or `sudo apt install {packages.COMPILER}`."
        )
    if HEADERS not in manifest.files:
        raise CardError(f"The card lacks what this LED driver is built with: {PREPARE_AGAIN}.")
    changes.run("dpkg-deb", "--extract", f"{FOLDER}/{HEADERS}", folder)
    return ["env", f"CPATH={folder}/usr/include/python{manifest.python}:{folder}/usr/include"]
