"""Getting Piper, which is under the GPL and so is no dependency of this project's."""

import hashlib
import subprocess
import sys
import sysconfig
import tempfile
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from platformdirs import user_cache_path

from companion.audio.voice import VoiceError
from companion.audio.voice.rendering import Progress


def cache() -> Path:
    return user_cache_path("aggravation", appauthor=False)


def libraries(progress: Progress) -> Path | None:
    """A folder with Piper in it, or None if the `voice` extra is installed."""
    if find_spec("piper") and find_spec("huggingface_hub"):
        return None
    wanted = _requirements()
    suits = repr((sys.implementation.cache_tag, sysconfig.get_platform(), wanted))
    folder = cache() / f"piper-{hashlib.sha256(suits.encode()).hexdigest()[:8]}"
    if not folder.is_dir():
        with progress(1, "Fetching Piper") as advance:
            _install(wanted, folder)
            advance(1)
    return folder


def _requirements() -> list[str]:
    listed = map(Requirement, metadata.requires("aggravation-companion") or [])
    return [
        f"{each.name}{each.specifier}"
        for each in listed
        if each.marker and each.marker.evaluate({"extra": "voice"})
    ]


def _install(wanted: list[str], folder: Path) -> None:
    """The folder gets its name only once it is whole."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "piper")
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        answer = subprocess.run(
            [*pip, "--only-binary=:all:", "--no-user", "--target", str(draft), *wanted],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
        if answer.returncode:
            cause = (answer.stderr.strip().splitlines() or ["no reason given"])[-1]
            raise VoiceError(
                f"pip could not get Piper ({cause}). Check the network; if that works, Piper may "
                "not be made for this computer or this version of Python."
            )
        draft.rename(folder)
