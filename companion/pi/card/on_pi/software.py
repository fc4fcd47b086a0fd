"""Installing the software that is on the card."""

import sys

from companion.devices.host.boot import DriverNeeds
from companion.pi.card import CardError
from companion.pi.card.manifest import CARD_EXTRA, DEBS, WHEELS, Manifest
from companion.pi.installer import packages, places, service
from companion.pi.installer.changes import Changes, InstallError
from companion.pi.signs.installing import InstallStep, Signs

FOLDER = places.on_card(places.CARD_SOFTWARE)
_SCRATCH = "/run/aggravation-card"
# Compiling is most of the wait on a small Pi, and the board never runs these.
_NOT_COMPILED = "/(tests?|testing|pip|setuptools|f2py)/"


class OfflineError(CardError):
    """Worth another try in a minute."""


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
    try:
        packages.install_from_network(changes, needs.packages)
        service.replace_program(
            changes, lambda folder: _build(changes, manifest, needs, signs, folder)
        )
    except InstallError as error:
        if needs.extra in manifest.extras:
            raise
        raise OfflineError(
            "This LED driver needs the internet once, and the Pi tries again each minute: plug in "
            f"a network cable, or give Imager your Wi-Fi. ({error})"
        ) from None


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
            changes.succeeds(*apt, "install", "--fix-broken", "--no-remove", *names)
    for name in packages.missing(changes, (packages.SPEECH, packages.POWER_OFF)):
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
    offline = ["--no-index"] if needs.extra in manifest.extras else []
    changes.run("/usr/bin/python3", "-m", "venv", "--without-pip", "--system-site-packages", folder)
    changes.run(
        *(python, f"{FOLDER}/{pip}/pip", "install", "--quiet", "--disable-pip-version-check"),
        *("--no-cache-dir", "--no-compile", "--ignore-installed", *offline),
        *("--find-links", f"{FOLDER}/{WHEELS}"),
        f"{FOLDER}/{manifest.wheel}[{CARD_EXTRA},{needs.extra}]",
    )
    signs.reach(InstallStep.COMPILING)
    # A library may hold a file for another Python, which fails here and is never imported.
    changes.succeeds(python, "-m", "compileall", "-qq", "-j0", "-x", _NOT_COMPILED, f"{folder}/lib")
    changes.run(f"{folder}/bin/aggravation", "--version")
