"""Packs of clips made without Piper, in which each clip is a tone as long as its text."""

import io
import wave
from contextlib import nullcontext

import numpy as np

from companion.audio.voice import piper, script
from companion.audio.voice.pack import path_of
from companion.audio.voice.phrasing import key_of
from companion.audio.voice.rendering import USUAL_SPEED, render

RATE = 8000
SECONDS_A_LETTER = 0.1


class Hummer:
    name, credit, rate = "hummer", "Nobody's.", RATE

    def __init__(self, checksum="1", seconds_a_letter=SECONDS_A_LETTER):
        self.checksum, self.texts = checksum, []
        self._seconds_a_letter = seconds_a_letter

    def read(self, text, speed):
        self.texts.append(text)
        length = round(RATE * self._seconds_a_letter * len(text) * USUAL_SPEED / speed)
        return np.cos(np.arange(length, dtype=np.float32) / 2) / 3


def no_bar(*_):
    return nullcontext(lambda _: None)


def record(folder, *texts, language="en", reader=None, names=()):
    path = path_of(folder, language)
    clips = {key_of(text): text for text in texts}
    render(path, clips, names, reader or Hummer(), no_bar)
    return path


def hum_for_piper(monkeypatch):
    """Every voice is one Hummer, and the board says only the sentences in its `catalogue`."""
    hummer = Hummer(seconds_a_letter=0.01)
    hummer.voices, hummer.catalogue = [], ["{name}'s turn."]

    def open_voice(name, *_):
        hummer.voices.append(name)
        hummer.name = hummer.checksum = name
        return nullcontext(hummer)

    monkeypatch.setattr(piper, "open_voice", open_voice)
    monkeypatch.setattr(script, "_templates", lambda words: map(words.template, hummer.catalogue))
    monkeypatch.setattr(script, "_fillings", lambda *_: [])
    return hummer


def samples_of(wav):
    with wave.open(io.BytesIO(wav)) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2")
