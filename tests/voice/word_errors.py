"""How many of the board's words a speech recogniser gets wrong, with clips and with espeak-ng.

`python -m tests.voice.word_errors FOLDER`, where the folder is what `aggravation voice` gave. It
needs the `listening` extra, and fetches Whisper from Hugging Face.

Each line is joined as it is played, and heard alone with no prompt. The voice and its wordings were
chosen on other seeds than the manual's. Piper reads a little differently each time, so the figures
move from run to run.
"""

import argparse
import io
import re
import subprocess
import tempfile
import wave
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from companion.audio.voice.clips import Clips
from companion.devices.sound import ESPEAK
from tests.support.listening import SECONDS_TO_MOVE, listen_to_a_game

_WHISPER_RATE = 16_000
_MOST_TOKENS = 64  # Whisper may repeat itself for ever on speech that it cannot follow.


def lines_of_games(seed):
    """How often each line is said in a whole game at each help level."""
    said = Counter()
    for level in SECONDS_TO_MOVE:
        with tempfile.TemporaryDirectory() as folder:
            said.update(line.words for line in listen_to_a_game(Path(folder), level, seed))
    del said[""]
    return said


def espeak(words):
    command = [*ESPEAK, "-v", "en", "--stdout"]
    return subprocess.run(command, input=words.encode(), capture_output=True, check=True).stdout


def as_played(clips, line):
    return [wav or espeak(words) for words, wav in clips.passages(line, "en", volume=1.0)]


def resampled(wav):
    with wave.open(io.BytesIO(wav)) as file:
        rate, frames = file.getframerate(), file.readframes(file.getnframes())
    samples = np.frombuffer(frames, "<i2") / 2**15
    length = len(samples) * _WHISPER_RATE // rate
    return np.fft.irfft(np.fft.rfft(samples), length) * length / len(samples)


class Listener:
    """It hears each line alone, with no prompt and no list of the game's words."""

    def __init__(self, model):
        import torch
        from transformers import WhisperForConditionalGeneration, WhisperProcessor

        torch.set_num_threads(1)
        self._processor = WhisperProcessor.from_pretrained(model)
        self._model = WhisperForConditionalGeneration.from_pretrained(model)

    def hear(self, wavs):
        sound = np.concatenate([resampled(wav) for wav in wavs])
        heard = self._processor(sound, sampling_rate=_WHISPER_RATE, return_tensors="pt")
        tokens = self._model.generate(
            heard.input_features, language="en", task="transcribe", max_new_tokens=_MOST_TOKENS
        )
        return self._processor.decode(tokens[0], skip_special_tokens=True).strip()

    def spelling(self, text):
        return self._processor.tokenizer.normalize(text).split()

    def sounds(self, text):
        """So that "Greens" for "Green's", or "to" for "2", is no error: no ear could tell."""
        return list(map(phonemes, self.spelling(text.replace("'", ""))))


@cache
def phonemes(word):
    found = subprocess.run(["espeak-ng", "-qx"], input=word, capture_output=True, text=True)
    return re.sub(r"[\s',]", "", found.stdout).replace("o@", "O@")


def errors(wanted, got):
    """The words that are wrong, missing or added."""
    import jiwer

    found = jiwer.process_words(" ".join(wanted), " ".join(got))
    return found.substitutions + found.deletions + found.insertions


def measure(name, say, said, listener):
    heard = {}
    for line in said:
        heard[line] = listener.hear(say(line))
        if listener.spelling(line) != listener.spelling(heard[line]):
            print(f"  {line!r} was heard as {heard[line]!r}", flush=True)
    for split in (listener.spelling, listener.sounds):
        wrong = {line: errors(split(line), split(heard[line])) for line in said}
        for weighing, lines in (("once", list(said)), ("as often as said", list(said.elements()))):
            words = sum(len(split(line)) for line in lines)
            rate = sum(wrong[line] for line in lines) / words
            print(f"{name}, by {split.__name__}, each line {weighing}: {rate:.1%} of {words} words")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="of the games")
    parser.add_argument("--lines", type=int, help="take only this many, at random")
    parser.add_argument("--model", default="openai/whisper-tiny")
    options = parser.parse_args()

    said = lines_of_games(options.seed)
    if options.lines:
        chosen = Random(options.seed).sample(sorted(said), min(options.lines, len(said)))
        said = Counter({line: said[line] for line in chosen})
    clips, listener = Clips(options.folder), Listener(options.model)
    lacking = [line for line in said if not all(wav for _, wav in clips.passages(line, "en", 1.0))]
    print(f"{len(lacking)} of {len(said)} lines lack a clip", *lacking[:5], sep="\n  ")
    measure("clips", lambda line: as_played(clips, line), said, listener)
    measure("espeak-ng", lambda line: [espeak(line)], said, listener)
