"""Giving a card clips for all that its board says.

They are rendered in this user's cache, and the card gets only a whole file. The cache then loses
the family's names, so that only the card has them, and a name that a Pi forgot stays forgotten.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from companion.audio.voice import VoiceError, piper, piper_install, rendering
from companion.audio.voice.pack import Pack, path_of, paths_in
from companion.audio.voice.script import colour_names, script
from companion.config import Config
from companion.pi.card import CardError
from companion.pi.card.laptop.partition import Partition
from companion.pi.card.laptop.progress import Progress
from companion.pi.installer import places


class NaturalVoice:
    def __init__(
        self, partition: Partition, config: Config, progress: Progress, say: Callable[[str], None]
    ) -> None:
        self._partition, self._config = partition, config
        self._progress, self._say = progress, say
        self._folder = partition.folder / places.CARD_VOICE

    def bring(self, names: Sequence[str]) -> None:
        """In the config's language, and any other that the card has. A failure is only told."""
        for language in dict.fromkeys([self._config.language, *paths_in(self._folder)]):
            if language not in piper.USUAL:
                continue
            try:
                self._say(_summary(self._complete(language, names)))
            except (CardError, VoiceError) as error:
                self._say(f"{error} {self._outcome(language)}")
            except (OSError, sqlite3.Error) as error:
                self._say(f"The voice could not be saved ({error}). {self._outcome(language)}")
            except KeyboardInterrupt:
                self._say(
                    f"\nStopped; the next `card` goes on from here. {self._outcome(language)}"
                )
                return

    def _complete(self, language: str, new_names: Sequence[str]) -> Pack:
        on_card = rendering.earlier(path_of(self._folder, language))
        names = sorted({*new_names, *(on_card.about.names if on_card else ())})
        colours = colour_names(language, (colour.name for colour in self._config.seat_colours))
        wanted = script(language, [*colours, *names])
        if on_card:
            if _has_all(on_card, wanted) and set(names) == set(on_card.about.names):
                return on_card
            wanted = {key: key for key in on_card.lengths} | wanted

        voice = on_card.about.voice if on_card else piper.USUAL[language].name
        path = path_of(_cache_of(voice), language)
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if on_card:
                rendering.borrow(path, on_card)
            cached = rendering.earlier(path)
            if cached and _has_all(cached, wanted):
                rendering.trim(cached, wanted, names)
            else:
                self._say("Making the natural voice, which may take some minutes. Ctrl-C skips it.")
                with piper.open_voice(voice, language, self._progress) as reader:
                    rendering.render(path, wanted, names, reader, self._progress)
            self._partition.write_clips([path])
            Pack(path).without(names)
        return Pack(path_of(self._folder, language))

    def _outcome(self, language: str) -> str:
        if rendering.earlier(path_of(self._folder, language)):
            return "The card keeps its clips, and says anything new with espeak-ng."
        return "The card works without the natural voice, and speaks with espeak-ng."


def _has_all(pack: Pack, wanted: dict[str, str]) -> bool:
    return wanted.keys() <= pack.lengths.keys()


def _cache_of(voice: str) -> Path:
    return piper_install.cache() / f"clips-{hashlib.sha256(voice.encode()).hexdigest()[:8]}"


def _summary(pack: Pack) -> str:
    known = ", ".join(pack.about.names) or "no player's name yet"
    return (
        f"The board speaks with {pack.about.voice}. {pack.about.credit}\n"
        f"It can say {known}. To add one, run this again with --name NAME."
    )
