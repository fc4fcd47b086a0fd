"""Debian's packages."""

from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from companion.pi.installer.changes import Changes

WANTED = ("espeak-ng", "alsa-utils", "polkitd")
"""For speech, for clips and the mixer, and for switching off."""
COMPILER = "gcc"

APT = ("apt-get", "-qq", "--yes", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=600")


def missing(changes: Changes, wanted: Sequence[str]) -> list[str]:
    query = ("dpkg-query", "--show", "--showformat=${db:Status-Status}")
    return [name for name in wanted if changes.ask(*query, name).stdout != "installed"]


def finish_interrupted(changes: Changes, debs: Iterable[str]) -> None:
    """After a power cut. Neither dpkg nor apt will go on with a package that was being unpacked."""
    query = ("dpkg-query", "--show", "--showformat=${Package} ${Status}\n")
    states = (line.split() for line in changes.ask(*query).stdout.splitlines())
    torn = {name for name, *state in states if {"reinstreq", "half-installed"} & set(state)}
    if again := [deb for deb in debs if PurePosixPath(deb).name.partition("_")[0] in torn]:
        changes.succeeds("dpkg", "--unpack", *again)
    changes.succeeds("dpkg", "--configure", "--pending")  # apt does the rest.


def install_from_network(changes: Changes, wanted: Sequence[str]) -> None:
    if names := missing(changes, wanted):
        changes.run(*APT, "update", fix="check the network")
        changes.run(*APT, "install", *names, fix="check the network")
