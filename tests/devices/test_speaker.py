import logging
import os
import sys
from queue import SimpleQueue

import pytest

from companion.devices.sound import Voice
from companion.devices.speaker import find_speaker

FILES = {
    "vc4hdmi0": ["pcm0p"],
    "Headphones": ["pcm0p"],
    "MAX98357A": ["pcm0p"],
    "Webcam": ["pcm0c", "usbbus"],
    "Device": ["pcm0p", "usbbus"],
}


def plug_in(folder, *names):
    for number, name in enumerate(names):
        (card := folder / f"card{number}").mkdir(exist_ok=True)
        (card / "id").write_text(f"{name}\n")
        for file in FILES[name]:
            (card / file).touch()
    return folder


@pytest.mark.parametrize(
    ("cards", "chosen"),
    [
        ([], None),
        (["vc4hdmi0", "Webcam"], None),
        (["vc4hdmi0", "Headphones"], "Headphones"),
        (["Headphones", "MAX98357A"], "MAX98357A"),
        (["vc4hdmi0", "Headphones", "MAX98357A", "Webcam", "Device"], "Device"),
    ],
)
def test_the_card_that_is_likeliest_to_be_heard_is_chosen(tmp_path, cards, chosen):
    speaker = find_speaker(plug_in(tmp_path, *cards))
    assert (speaker and cards[speaker.number]) == chosen


def test_speech_follows_a_speaker_that_is_plugged_in_later(tmp_path, monkeypatch):
    os.mkfifo(told := tmp_path / "told")
    monkeypatch.delenv("ALSA_CARD", raising=False)
    tells_card = f"import os; print(os.getenv('ALSA_CARD'), file=open({str(told)!r}, 'w'))"
    voice = Voice([sys.executable, "-c", tells_card], plug_in(tmp_path, "vc4hdmi0"))

    def card():
        voice.say("Six.")
        return told.read_text().strip()

    assert card() == "None"
    plug_in(tmp_path, "vc4hdmi0", "Device")
    assert card() == "1"
    monkeypatch.setenv("ALSA_CARD", "Mine")
    assert card() == "Mine"
    voice.close()


def test_the_mixer_is_opened_before_the_first_words_each_time_a_speaker_is_plugged_in(
    tmp_path, monkeypatch
):
    os.mkfifo(spoken := tmp_path / "spoken")
    monkeypatch.delenv("ALSA_CARD", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    keeps_commands = 'while read -r line; do echo "card $2: $line"; done >"$0.asked"'
    (tmp_path / "amixer").write_text(f'#!/bin/sh\necho "$CONTROLS"\n{keeps_commands}\n')
    (tmp_path / "amixer").chmod(0o755)
    voice = Voice(["/bin/sh", "-c", f"echo >{spoken}"], plug_in(tmp_path, "Headphones"))

    def mixed():
        (asked := tmp_path / "amixer.asked").write_text("")
        voice.say("Six.")
        spoken.read_text()
        return asked.read_text()

    assert "card 0: sset 'PCM' playback 0dB unmute" in mixed()
    plug_in(tmp_path, "Headphones", "Device")
    for address in ("001/002", "001/003"):
        (tmp_path / "card1/usbbus").write_text(address)
        assert "card 1: sset 'Speaker' playback 100% unmute" in mixed()
        assert mixed() == ""
    for controls, is_set in [(["Boom 2"], True), (["Mic", "Speaker"], False)]:
        monkeypatch.setenv("CONTROLS", "\n".join(f"name='{n} Playback Volume'" for n in controls))
        (tmp_path / "card1/usbbus").write_text(controls[0])
        assert (f"sset '{controls[0]}' playback 100%" in mixed()) == is_set
    voice.close()


def test_a_voice_with_nowhere_to_play_is_reported(monkeypatch):
    warnings = SimpleQueue()
    log = logging.getLogger("companion.devices.sound")
    monkeypatch.setattr(log, "warning", lambda text, *values: warnings.put(text % values))
    complains = "import sys; print('cannot find card\\nerror', file=sys.stderr)"
    voice = Voice([sys.executable, "-c", complains])
    voice.say("Six.")
    assert "(cannot find card): run `aggravation doctor`" in warnings.get(timeout=60)
    voice.close()
