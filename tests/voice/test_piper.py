"""Getting Piper and talking to its process, with tiny libraries in the place of the real ones."""

import subprocess

import pytest

from companion.audio.voice import VoiceError, piper, piper_install
from companion.audio.voice.piper_install import libraries
from tests.support.card import make_wheel
from tests.support.recording import no_bar

pytestmark = pytest.mark.slow

LIBRARIES = {
    "onnxruntime": "from unittest.mock import Mock\nSessionOptions = InferenceSession = Mock()",
    "huggingface_hub": """
def try_to_load_from_cache(repository, file): ...
def hf_hub_download(repository, file): raise ConnectionError
""",
    "piper": """
import os, numpy
from types import SimpleNamespace as SynthesisConfig

class PiperConfig:
    from_dict = lambda settings: SynthesisConfig(**settings)

class PiperVoice:
    espeak_data_dir = __file__
    def __init__(self, session, config, espeak_data_dir):
        assert espeak_data_dir.exists() and not espeak_data_dir.is_absolute()
    def synthesize(self, text, settings):
        print("chatter", flush=True)
        if text == "crash":
            os._exit(3)
        yield SynthesisConfig(audio_float_array=numpy.array([*map(ord, text)]))
""",
}


@pytest.fixture
def model(tmp_path, monkeypatch):
    for name, source in LIBRARIES.items():
        (tmp_path / f"{name}.py").write_text(source)
    monkeypatch.setattr(piper_install, "libraries", lambda _: tmp_path)
    (tmp_path / "{my} voice.onnx").write_text("weights")
    (tmp_path / "{my} voice.onnx.json").write_text('{"sample_rate": 8, "espeak_voice": "en-us"}')
    return str(tmp_path / "{my} voice.onnx")


def test_text_reaches_piper_as_text_and_a_crash_is_an_error(model):
    with piper.open_voice(model, "en", no_bar) as reader:
        assert "".join(chr(int(each)) for each in reader.read("Zoë:\n[[x]]", 1)) == "Zoë,   x  "
        for _ in range(2):
            with pytest.raises(VoiceError, match="stopped with status 3"):
                reader.read("crash", 1)


@pytest.mark.parametrize(
    ("voice", "cause"),
    [
        ("../../x", "is not a voice"),
        ("fr_FR-siwis-medium", "change --voice"),
        ("en_US-john-medium", "ConnectionError.: check the network"),
        ("nowhere.onnx", "cannot open .*nowhere.onnx"),
    ],
)
def test_a_voice_that_cannot_be_had_is_named_with_the_cause(model, voice, cause):
    with pytest.raises(VoiceError, match=cause), piper.open_voice(voice, "en", no_bar):
        pass


def test_piper_is_installed_once_and_a_failure_leaves_nothing(tmp_path, monkeypatch):
    cache, index = tmp_path / "cache", tmp_path / "index"
    index.mkdir()
    monkeypatch.setattr(piper_install, "cache", lambda: cache)
    monkeypatch.setattr(piper_install, "find_spec", lambda _: None)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", index.as_uri())
    make_wheel(index, "huggingface_hub", "99")
    with pytest.raises(VoiceError, match=r"piper-tts.*Check the network"):
        libraries(no_bar)
    assert list(cache.iterdir()) == []

    make_wheel(index, "piper_tts", "99")
    folder = libraries(no_bar)
    assert (folder / "piper_tts-99.dist-info").is_dir()
    monkeypatch.delattr(subprocess, "run")
    assert libraries(no_bar) == folder
