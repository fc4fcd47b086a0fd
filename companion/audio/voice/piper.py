"""Piper's voices: fetching one from Hugging Face, and reading with it.

Piper runs in a process of its own, so its libraries never meet ours, and a crash is only an error.
"""

import base64
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.audio.voice import VoiceError, piper_install, piper_process
from companion.audio.voice.piper_process import Message
from companion.audio.voice.rendering import Progress, Samples

REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<speaker>\w+)-(?P<quality>\w+)")
# Less variety than Piper's own settings, which slur a short line more often.
_NOISE, _NOISE_OF_LENGTHS = 0.333, 0.333


class KnownVoice(NamedTuple):
    name: str
    credit: str


USUAL = {
    "en": KnownVoice("en_US-john-medium", "By Bryce Beattie, from LibriVox, in the public domain."),
    "es": KnownVoice("es_ES-davefx-medium", "From the davefx data set, under CC0."),
    "fr": KnownVoice(
        "fr_FR-siwis-medium",
        "From the SIWIS French Speech Synthesis Database, under CC BY 4.0.",
    ),
}


def _file_in_repository(name: str, language: str) -> str:
    parts = _NAME.fullmatch(name)
    if parts is None:
        raise VoiceError(
            f"{name!r} is not a voice: give a name, as {USUAL[language].name}, or an .onnx file."
        )
    _require_language(name, parts["language"], language)
    return "{language}/{locale}/{speaker}/{quality}/{name}.onnx".format(
        **parts.groupdict(), name=name
    )


def _require_language(name: str, spoken: str, wanted: str) -> None:
    if spoken != wanted:
        raise VoiceError(
            f"{name} speaks {spoken!r}, and the clips are to be in {wanted!r}: "
            "change --voice or --language."
        )


class PiperProcess:
    def __init__(self, libraries: Path | None) -> None:
        quiet = {"HF_HUB_VERBOSITY": "error", "HF_HUB_DISABLE_SYMLINKS_WARNING": "1"}
        path = {"PYTHONPATH": str(libraries)} if libraries else {}
        self._process = subprocess.Popen(
            # Without -P, this file would be imported in the place of Piper.
            [sys.executable, "-P", piper_process.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**quiet, **os.environ, **path},
        )

    def ask(self, request: Message, failure: str) -> Message:
        """`failure` is the message for an error, with slots for its `error` and `detail`."""
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError):  # It has ended, which the missing answer shows.
            self._process.stdin.write(f"{json.dumps(request)}\n".encode())
            self._process.stdin.flush()
        line = self._process.stdout.readline()
        if not line.endswith(b"\n"):
            raise VoiceError(f"Piper stopped with status {self._process.wait()}.")
        answer: Message = json.loads(line)
        if "error" in answer:
            raise VoiceError(failure.format(**request, **answer))
        return answer

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


class Piper:
    def __init__(
        self, process: PiperProcess, name: str, model: Path, language: str, threads: int
    ) -> None:
        self._process, self.name = process, name
        facts = process.ask(
            {"open": str(model), "threads": threads},
            "Piper cannot open {open} with the .onnx.json file beside it ({detail}).",
        )
        _require_language(model.stem, facts["language"], language)
        self.checksum: str = facts["checksum"]
        self.rate: int = facts["rate"]
        self.credit = dict(USUAL.values()).get(model.stem, "Its model card gives its licence.")

    def read(self, text: str, speed: float) -> Samples:
        plain = re.sub(r"[\[\]\x00-\x1f]", " ", text)  # Piper reads [[…]] as phonemes.
        plain = re.sub("[:;]", ",", plain)  # A voice may utter these, in place of a pause.
        settings = {
            "length_scale": 1 / speed,
            "noise_scale": _NOISE,
            "noise_w_scale": _NOISE_OF_LENGTHS,
        }
        answer = self._process.ask(
            {"read": plain, "settings": settings}, "Piper cannot read {read!r} ({detail})."
        )
        return np.frombuffer(base64.b64decode(answer["samples"]), np.float32)


@contextmanager
def open_voice(voice: str, language: str, progress: Progress, threads: int = 0) -> Iterator[Piper]:
    """`voice` is a name or a file. With no number of threads, it takes one for each core."""
    file = None if voice.endswith(".onnx") else _file_in_repository(voice, language)
    with closing(PiperProcess(piper_install.libraries(progress))) as process:
        model = _fetch(process, file) if file else Path(voice).absolute()
        yield Piper(process, voice if file else str(model), model, language, threads)


def _fetch(process: PiperProcess, file: str) -> Path:
    """The model, in Hugging Face's own cache, with its settings beside it."""
    failure = (
        "Hugging Face did not give {fetch} from {repository} ({error}): check the network, or "
        "give `aggravation voice --voice` another name or an .onnx file."
    )
    process.ask({"fetch": f"{file}.json", "repository": REPOSITORY}, failure)
    return Path(process.ask({"fetch": file, "repository": REPOSITORY}, failure)["path"])
