"""A line as it is played: joined clips where there are any, and otherwise text."""

import itertools
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.audio.voice import VoiceError, mulaw
from companion.audio.voice.pack import NAMES_TO_ERASE, Pack, digest_of, paths_in
from companion.audio.voice.phrasing import Phrase, key_of, phrases, sentences

_SPARE_SECONDS = 0.25
"""For starting the player and opening the sound card, and a breath at the end."""

log = logging.getLogger(__name__)


class Passage(NamedTuple):
    words: str
    wav: bytes | None
    """None where the words have no clips."""


class _Stretch(NamedTuple):
    words: str
    phrases: Sequence[Phrase]
    """Empty where the words have no clips."""


class Clips:
    def __init__(self, folder: Path | None = None, state_dir: Path | None = None) -> None:
        self._state_dir = state_dir
        self._packs: dict[str, Pack] = {}
        self._is_warned = False
        if folder is not None:
            for language, path in paths_in(folder).items():
                self._open(language, path)

    def _open(self, language: str, path: Path) -> None:
        try:
            self._packs[language] = Pack(path)
        except VoiceError as error:
            log.warning("%s", error)

    def forget(self, names: Sequence[str]) -> None:
        """A Pi's clips are on its boot partition, so there the card's service is left to do it."""
        for language, pack in self._packs.items():
            try:
                self._packs[language] = pack.without(names)
            except (OSError, sqlite3.Error, VoiceError) as error:
                log.warning(
                    "%s still has a forgotten name (%s). A prepared card erases it at the next "
                    "start; otherwise replace it, using `aggravation voice --forget-names`.",
                    pack.path,
                    error,
                )
                if self._state_dir is not None:
                    with (self._state_dir / NAMES_TO_ERASE).open("a") as file:
                        file.writelines(f"{digest_of(name)}\n" for name in names)

    def lacks_name(self, name: str, language: str) -> bool:
        """False where the language has no clips at all, since then every word is said alike."""
        pack = self._packs.get(language)
        return pack is not None and key_of(name) not in map(key_of, pack.about.names)

    def seconds(self, line: str, language: str, estimate: Callable[[str], float]) -> float:
        """It reads no file, so the loop may ask. `estimate` times what has no clips."""
        total = 0.0
        for stretch in self._stretches(line, language):
            if stretch.phrases:
                pack = self._packs[language]
                length = sum(pack.lengths[phrase.key] for phrase in stretch.phrases)
                pauses = sum(phrase.pause for phrase in stretch.phrases[:-1])
                total += _SPARE_SECONDS + length / pack.about.rate + pauses
            else:
                total += estimate(stretch.words)
        return total

    def passages(self, line: str, language: str, volume: float) -> Iterator[Passage]:
        for stretch in self._stretches(line, language):
            wav = self._join(stretch.phrases, language, volume) if stretch.phrases else None
            yield Passage(stretch.words, wav)

    def _stretches(self, line: str, language: str) -> Iterator[_Stretch]:
        """The voice changes only between sentences, since half of one in each is hard to follow."""
        if language not in self._packs:
            if line:
                yield _Stretch(line, ())
            return
        keys = self._packs[language].lengths
        parts = [_Stretch(each, phrases(each, keys) or ()) for each in sentences(line)]
        for _, alike in itertools.groupby(parts, lambda part: bool(part.phrases)):
            words, found = zip(*alike, strict=True)
            yield _Stretch(" ".join(words), list(itertools.chain(*found)))

    def _join(self, wanted: Sequence[Phrase], language: str, volume: float) -> bytes | None:
        pack = self._packs[language]
        try:
            first, *others = pack.samples(phrase.key for phrase in wanted)
        except VoiceError as error:
            if not self._is_warned:
                self._is_warned = True
                log.warning("%s", error)
            return None
        pieces = [first]
        for before, samples in zip(wanted, others, strict=False):
            pieces += [mulaw.SILENCE * round(before.pause * pack.about.rate), samples]
        return mulaw.to_wav(b"".join(pieces), pack.about.rate, volume)
