"""Bringing a pack into step with a script."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from companion.audio.voice import VoiceError, mulaw
from companion.audio.voice.pack import Pack, PackInfo, PackWriter
from companion.messages.view import COUNT_STEP

Samples = NDArray[np.float32]
Progress = Callable[[int, str], AbstractContextManager[Callable[[int], None]]]

LONGEST_COUNT = COUNT_STEP - 0.1
"""In seconds, leaving time for the player to start."""
_COUNTS = {str(number) for number in range(1, 7)}
USUAL_SPEED = 0.88
"""A little slow, for a child."""
_SPEEDS = (USUAL_SPEED, 1.0, 1.1, 1.2, 1.35, 1.5, 1.75, 2.0)
_PEAK = 30_000
_QUIET = 0.005
"""Of the peak. An f is hardly louder."""
_MARGIN_SECONDS = 0.03

_CODES = np.array(sorted(range(256), key=mulaw.level), dtype=np.uint8)
_LEVELS = np.array([mulaw.level(int(code)) for code in _CODES])


class TextReader(Protocol):
    name: str
    checksum: str
    credit: str
    rate: int

    def read(self, text: str, speed: float) -> Samples: ...


def earlier(path: Path) -> Pack | None:
    """None also for a damaged pack, which is only a reason to render it again."""
    try:
        pack = Pack(path)
        pack.require_whole()
    except VoiceError:
        return None
    return pack


def render(
    path: Path,
    script: Mapping[str, str],
    names: Sequence[str],
    reader: TextReader,
    progress: Progress,
) -> int:
    """Only the clips that the pack lacks are rendered. Returns how many those were."""
    held = _start(path, reader.checksum)
    missing = [key for key in script if key not in held]
    about = PackInfo(reader.name, reader.checksum, reader.credit, reader.rate, list(names))
    with closing(PackWriter(path, about)) as writer:
        writer.remove(held - script.keys())
        with progress(sum(len(script[key]) for key in missing), "Rendering") as advance:
            for key in missing:
                writer.add(key, _coded(_take(reader, script[key], is_count=key in _COUNTS)))
                advance(len(script[key]))
    return len(missing)


def borrow(path: Path, source: Pack) -> None:
    """Add the source's clips to a pack. Any that are in another voice give way to them."""
    held = _start(path, source.about.checksum)
    missing = [key for key in source.lengths if key not in held]
    with closing(PackWriter(path, source.about)) as writer:
        for key, samples in zip(missing, source.samples(missing), strict=True):
            writer.add(key, samples)


def trim(pack: Pack, script: Mapping[str, str], names: Sequence[str]) -> None:
    """What is left of `render` for a pack that lacks nothing, and so needs no reader."""
    with closing(PackWriter(pack.path, replace(pack.about, names=list(names)))) as writer:
        writer.remove(pack.lengths.keys() - script.keys())


def _start(path: Path, checksum: str) -> set[str]:
    """The keys of the pack's clips. One that is damaged or in another voice is begun again."""
    pack = earlier(path)
    held = set(pack.lengths) if pack and pack.about.checksum == checksum else set()
    if not held:
        path.unlink(missing_ok=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    return held


def _take(reader: TextReader, text: str, is_count: bool) -> Samples:
    """A number that is counted aloud is read faster until the next one cannot cut it off."""
    for speed in _SPEEDS:
        samples = _trimmed(reader.read(text, speed), reader.rate)
        if not is_count or len(samples) <= LONGEST_COUNT * reader.rate:
            break
    return samples


def _trimmed(samples: Samples, rate: int) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > _QUIET * np.abs(samples).max(initial=0))
    if not len(loud):
        return samples[:0]
    margin = round(_MARGIN_SECONDS * rate)
    return samples[max(0, loud[0] - margin) : loud[-1] + margin]


def _coded(samples: Samples) -> bytes:
    levelled = samples * (_PEAK / np.abs(samples).max(initial=1e-9))
    nearest = np.searchsorted((_LEVELS[:-1] + _LEVELS[1:]) / 2, levelled)
    return bytes(_CODES[nearest].tobytes())
