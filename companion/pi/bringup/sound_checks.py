"""Whether the board can be heard."""

from collections.abc import Iterator

from companion.audio.voice import VoiceError
from companion.audio.voice.pack import Pack, paths_in
from companion.config import Config
from companion.devices.host.findings import DoctorContext, Finding
from companion.devices.speaker import CARDS, find_speaker
from companion.pi.installer import places

ESPEAK = "/usr/bin/espeak-ng"
AMIXER = "/usr/bin/amixer"


def check_sound(context: DoctorContext, config: Config) -> Iterator[Finding]:
    if config.sound.buzzer is not None:
        yield _check_tones(context, config.sound.buzzer)
    if config.sound.speech:
        yield _check_speech(context)
        yield from _check_clips(context)


def _check_tones(context: DoctorContext, pin: int) -> Finding:
    if context.has_module("lgpio"):
        return Finding("ok", "tones", f"lgpio can sound a buzzer on GPIO{pin}")
    fix = "run `sudo apt install python3-lgpio`, or set buzzer = false under [sound]"
    return Finding("fault", "tones", f"The buzzer needs lgpio: {fix}.")


def _check_speech(context: DoctorContext) -> Finding:
    go_without = "or set speech = false under [sound]"
    if not context.machine.path(ESPEAK).exists():
        fix = f"run `sudo apt install espeak-ng`, {go_without}"
        return Finding("fault", "speech", f"There is no voice: {fix}.")
    if not context.machine.path(AMIXER).exists():
        fix = f"run `sudo apt install alsa-utils`, {go_without}"
        return Finding(
            "fault", "speech", f"Nothing can set the speaker's level or play clips: {fix}."
        )
    speaker = find_speaker(context.machine.path(CARDS))
    if speaker is None:
        fix = f"plug in a USB speaker, {go_without}"
        return Finding("fault", "speech", f"There is no speaker: {fix}.")
    return Finding("ok", "speech", f"it goes to sound card {speaker.number}, {speaker.name}")


def _check_clips(context: DoctorContext) -> Iterator[Finding]:
    packs = paths_in(context.machine.path(places.on_card(places.CARD_VOICE)))
    for path in packs.values():
        try:
            pack = Pack(path)
        except VoiceError as error:
            yield Finding("fault", "clips", str(error))
        else:
            yield Finding(
                "ok", "clips", f"{path.name} has {len(pack.lengths)}, by {pack.about.voice}"
            )
