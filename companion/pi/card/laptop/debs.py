"""Debian's packages for the Pi, as a small repository from which apt takes what is missing."""

import functools
import hashlib
import http.client
import io
import lzma
import re
import ssl
import urllib.request
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import certifi
from debian.deb822 import Packages

from companion.pi.card import CardError
from companion.pi.card.laptop.progress import Progress
from companion.pi.card.manifest import DEBS, HEADERS

MIRROR = "https://deb.debian.org/debian"
_INDEX = "dists/trixie/main/binary-arm64/Packages.xz"
_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 2**16


def fetch(wanted: Iterable[str], python: str, software: Path, progress: Progress) -> None:
    """Also that Python's headers, which are only ever unpacked, and so need nothing else."""
    folder = software / DEBS
    folder.mkdir()
    try:
        index = _read_index(progress)
        # Every Debian system has these, Raspberry Pi OS among them.
        essential = [name for name, entry in index.items() if entry.get("Essential") == "yes"]
        names = _with_dependencies(index, wanted) - _with_dependencies(index, essential)
        entries = [index[name] for name in sorted(names)]
        headers = _entry(index, f"libpython{python}-dev")
        size = sum(int(entry["Size"]) for entry in (*entries, headers))
        with progress(size, "Fetching Debian's packages") as advance:
            for entry in (*entries, headers):
                _download(entry, folder)
                advance(int(entry["Size"]))
        (folder / headers["Filename"]).replace(software / HEADERS)
    except (OSError, EOFError, http.client.HTTPException, lzma.LZMAError) as error:
        raise CardError(f"{MIRROR} gave no packages ({error})") from None
    (folder / "Packages").write_bytes("".join(f"{entry.dump()}\n" for entry in entries).encode())


@functools.cache
def _trust() -> ssl.SSLContext:
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())  # python.org's Python for macOS trusts nobody.
    return trust


def _open(path: str) -> http.client.HTTPResponse:
    response: http.client.HTTPResponse = urllib.request.urlopen(
        f"{MIRROR}/{path}", timeout=_TIMEOUT_SECONDS, context=_trust()
    )
    return response


def _read_index(progress: Progress) -> dict[str, Packages]:
    packed, index = io.BytesIO(), {}
    with _open(_INDEX) as response:
        size = int(response.headers.get("Content-Length", 1))
        with progress(size, "Fetching Debian's index") as advance:
            while chunk := response.read(_CHUNK_BYTES):
                advance(packed.write(chunk))
    done = packed.seek(0)
    with progress(size, "Reading Debian's index") as advance, lzma.open(packed) as lines:
        for entry in Packages.iter_paragraphs(lines, use_apt_pkg=False):
            index[entry["Package"]] = entry
            advance(packed.tell() - done)
            done = packed.tell()
    return index


def _entry(index: dict[str, Packages], name: str) -> Packages:
    if name not in index:
        raise CardError(f"{MIRROR} has no {name}")
    return index[name]


def _with_dependencies(index: dict[str, Packages], wanted: Iterable[str]) -> set[str]:
    found: set[str] = set()
    waiting = list(wanted)
    while waiting:
        if (name := waiting.pop()) in found:
            continue
        found.add(name)
        relations = _entry(index, name).relations
        for alternatives in (*(relations["depends"] or ()), *(relations["pre-depends"] or ())):
            waiting += [other["name"] for other in alternatives if other["name"] in index][:1]
    return found


def _download(entry: Packages, folder: Path) -> None:
    """Afterwards the entry names the file as the card's own index needs it."""
    name = PurePosixPath(entry["Filename"]).name
    with _open(entry["Filename"]) as response:
        content = response.read()
    is_plain_name = re.fullmatch(r"[\w+~.-]+\.deb", name)
    if not is_plain_name or hashlib.sha256(content).hexdigest() != entry["SHA256"]:
        raise CardError(f"{MIRROR} sent a damaged {name}")
    (folder / name).write_bytes(content)
    entry["Filename"] = f"./{name}"
