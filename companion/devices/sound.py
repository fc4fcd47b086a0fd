"""The buzzer and the voice. Neither ever waits, and without them the board is only quieter."""

import contextlib
import logging
import os
import re
import subprocess
import threading
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import gpiozero
from gpiozero.tones import Tone

from companion.devices.latest_value import LatestValue
from companion.devices.speaker import CARDS, Speaker, find_speaker, open_mixer

PIEZO_FACTOR = 4
"""The buzzer plays two octaves up, where a piezo is loud."""
ESPEAK = ("espeak-ng", "-s", "165", "--stdin")

Passages = Callable[[str, str, float], Iterable[tuple[str, bytes | None]]]
"""Takes a line, its language and a volume. Gives its parts, each with a WAV file if it has one."""

log = logging.getLogger(__name__)


def open_piezo(pin: int, pin_factory: gpiozero.Factory) -> gpiozero.TonalBuzzer:
    return gpiozero.TonalBuzzer(pin, mid_tone=Tone("F7"), octaves=1, pin_factory=pin_factory)


class Buzzer:
    """Plays notes as the loop calls `update`, so it needs no thread and no sleep."""

    def __init__(self, pin: int | None, pin_factory: gpiozero.Factory) -> None:
        self._buzzer: gpiozero.TonalBuzzer | None = None
        self._notes: deque[tuple[int, float]] = deque()
        self._note_ends: float | None = None
        if pin is not None:
            try:
                self._buzzer = open_piezo(pin, pin_factory)
            except Exception as error:  # Each pin library has an error class of its own.
                log.warning("There will be no tones: GPIO%d cannot be used (%r).", pin, error)

    def play(self, notes: Iterable[tuple[int, float]], now: float) -> None:
        self._notes, self._note_ends = deque(notes), now

    def update(self, now: float) -> None:
        if self._buzzer is None or self._note_ends is None or now < self._note_ends:
            return
        try:
            if self._notes:
                hertz, seconds = self._notes.popleft()
                self._buzzer.play(Tone(frequency=PIEZO_FACTOR * hertz))
                self._note_ends = now + seconds
            else:
                self._buzzer.stop()
                self._note_ends = None
        except Exception as error:
            log.warning("There will be no more tones: the buzzer failed (%r).", error)
            self.close()

    def close(self) -> None:
        buzzer, self._buzzer = self._buzzer, None
        if buzzer is not None:
            with contextlib.suppress(Exception):
                buzzer.close()


class _Utterance:
    """One line, on a thread of its own, which runs a program for each passage in turn."""

    def __init__(self, say: Callable[["_Utterance"], None]) -> None:
        self._lock = threading.Lock()
        self._is_stopped = False
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=say, args=[self], name="utterance", daemon=True)
        self._thread.start()

    def run(self, command: list[str], given: bytes, environment: dict[str, str]) -> bytes:
        """Returns what the program complained of."""
        with self._lock:
            if self._is_stopped:
                return b""
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=environment,
            )
        return self._process.communicate(given)[1]

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            if self._process is not None:
                self._process.kill()
        self._thread.join()


class Voice:
    """Speech, as clips through aplay and as text through espeak-ng.

    New words cut off the old, so it never falls behind the game.
    """

    def __init__(
        self,
        command: Iterable[str] = ESPEAK,
        cards: Path = Path(CARDS),
        passages: Passages = lambda words, _language, _volume: [(words, None)],
        player: Iterable[str] = ("aplay", "--quiet"),
    ) -> None:
        self._command, self._player = list(command), list(player)
        self._cards, self._passages = cards, passages
        self._mixed: Speaker | None = None
        self._warnings: set[str] = set()
        self._lines: LatestValue[tuple[str, str, float]] = LatestValue()
        self._thread = threading.Thread(target=self._speak, name="voice", daemon=True)
        self._thread.start()

    def say(self, words: str, language: str = "en", volume: float = 1.0) -> None:
        """The language is a two-letter code, which is also the name of espeak-ng's voice."""
        self._lines.put((words, language, volume))

    def _speak(self) -> None:
        utterance: _Utterance | None = None
        while True:
            words, language, volume = self._lines.take() or ("", "", 0)
            if utterance is not None:
                utterance.stop()
            if self._lines.is_closed:
                return
            utterance = _Utterance(partial(self._say, words, language, volume)) if words else None

    def _say(self, line: str, language: str, volume: float, utterance: _Utterance) -> None:
        for words, wav in self._passages(line, language, volume):
            if wav is not None:
                try:
                    self._run(utterance, self._player, wav)
                    continue
                except OSError as error:
                    self._warn(f"Clips cannot be played: install alsa-utils ({error.strerror}).")
            # espeak-ng reads [[…]] as phonemes, and control characters as commands.
            text = re.sub(r"[\[\]\x00-\x1f]", " ", words).encode(errors="replace")
            options = ["-v", language, "-a", str(max(1, round(100 * volume)))]
            try:
                self._run(utterance, [*self._command, *options], text)
            except OSError as error:
                self._warn(f"Words with no clip go unsaid: install espeak-ng ({error.strerror}).")

    def _run(self, utterance: _Utterance, command: list[str], given: bytes) -> None:
        # The speaker is looked for each time, since it may be plugged in at any moment.
        speaker = find_speaker(self._cards)
        card = {}
        if speaker is not None and "ALSA_CARD" not in os.environ:
            card = {"ALSA_CARD": str(speaker.number)}
            self._set_mixer_once(speaker)
        # espeak-ng exits with 0 even if it had nowhere to play, and only says so.
        errors = utterance.run(command, given, card | os.environ)
        if complaint := errors.decode(errors="replace").strip().partition("\n")[0]:
            self._warn(f"Speech may not be heard ({complaint}): run `aggravation doctor`.")

    def _set_mixer_once(self, speaker: Speaker) -> None:
        if speaker == self._mixed:
            return
        try:
            open_mixer(speaker)
        except (OSError, subprocess.SubprocessError) as error:
            self._warn(f"Speech may be faint ({error}): run `aggravation doctor`.")
        else:
            self._mixed = speaker

    def _warn(self, warning: str) -> None:
        if warning not in self._warnings:
            self._warnings.add(warning)
            log.warning("%s", warning)

    def close(self) -> None:
        self._lines.close()
        self._thread.join()
