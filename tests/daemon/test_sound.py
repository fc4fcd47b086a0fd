import os
import subprocess
import sys
import wave
from queue import SimpleQueue

import pytest
from gpiozero.pins.mock import MockFactory

from companion.audio import tunes
from companion.config import load_config
from companion.daemon.assembly import Hardware, Options, open_daemon
from companion.daemon.coach_client import CoachProcess
from companion.devices.sound import PIEZO_FACTOR, Voice
from companion.messages.intents import Edit
from companion.sim.devices import CapturedWire
from tests.support.table import FRAME, GO, HINT, MENU, NEXT, CoachAtHand

GAME = "cross4 7,33/10,H4/-/- 0"


def test_the_buzzer_plays_a_tune_on_its_pin_and_stops(board):
    table = board(GAME, dice=[3])
    table.press(GO)
    pin, heard = table.sim.presser.pin_factory.pin(12), []
    for _ in range(20):
        heard.append(round(pin.frequency) if pin.state else None)
        table.wait(FRAME)
    assert list(dict.fromkeys(heard)) == [4 * hertz for hertz, _ in tunes.ROLLED] + [None]


def test_every_note_is_one_that_a_piezo_plays_loudly():
    every = [tune for tune in vars(tunes).values() if isinstance(tune, tuple)]
    notes = [note for tune in every for note in tune if isinstance(note, tuple)]
    notes += [tunes.count(number)[0] for number in range(1, 7)]
    assert len(notes) > 20
    assert all(2000 <= PIEZO_FACTOR * hertz <= 4000 for hertz, _ in notes)


def test_turns_and_the_menu_are_spoken(board):
    table = board(GAME, dice=[2])
    assert table.said == "Red, it's your turn."
    table.press(GO, GO)
    assert table.said == "Your turn, Green."
    table.press(MENU, NEXT)
    assert table.said == "Rules"


def test_a_board_with_no_buzzer_and_no_speech_plays_the_same(board):
    table = board(GAME, dice=[3], config="[sound]\nbuzzer = false\nspeech = false")
    table.press(GO, HINT, GO)
    assert (table.position, table.said) == ("cross4 10,33/B,H4/-/- 1", None)


def test_new_words_cut_off_the_old_and_stay_text(tmp_path):
    os.mkfifo(spoken := tmp_path / "spoken")
    never_finishes = f"f = open({str(spoken)!r}, 'w'); print(input(), file=f, flush=True); " + (
        "import signal; signal.pause()"
    )
    voice = Voice([sys.executable, "-c", never_finishes])
    voice.say("-x $(id) [[h@l]]")
    with spoken.open() as first:
        assert first.readline() == "-x $(id)   h@l  \n"
        voice.say("")
        assert first.read() == "", "the speaker was stopped"
    voice.close()


def test_each_language_is_spoken_in_its_own_voice(tmp_path):
    os.mkfifo(spoken := tmp_path / "spoken")
    tells_options = f"import sys; print(*sys.argv[1:], file=open({str(spoken)!r}, 'w'))"
    voice = Voice([sys.executable, "-c", tells_options])
    voice.say("Turno del rojo.", "es")
    assert spoken.read_text() == "-v es -a 100\n"
    voice.close()


def test_the_voice_follows_a_change_of_language(tmp_path, monkeypatch):
    said = []
    monkeypatch.setattr(Voice, "say", lambda _, *line: said.append(line))
    (tmp_path / "config.toml").write_text('language = "es"\n[sound]\nbuzzer = false\nvolume = 0.5')
    config = load_config(tmp_path / "config.toml")
    wire = CapturedWire(len(config.chain), config.leds.order)
    hardware = Hardware(MockFactory, wire.open, open_coach=CoachAtHand)
    with open_daemon(config, Options(tmp_path / "state"), hardware) as daemon:
        daemon.settle()
        daemon.inbox.put(Edit(language="fr"))
        daemon.settle()
    assert said == [
        ("Pulsa GO para unirte.", "es", 0.5),
        ("Le plateau parle maintenant français. Appuie sur GO pour jouer.", "fr", 0.5),
    ]


def test_without_espeak_there_is_one_warning(caplog):
    begun = SimpleQueue()

    def passages(words, *_):
        begun.put(words)
        yield words, None
        begun.put("and tried")

    voice = Voice(["no-such-speaker"], passages=passages)
    for words in ("hello", "hello again"):
        voice.say(words)
        assert (begun.get(timeout=60), begun.get(timeout=60)) == (words, "and tried")
    voice.close()
    assert len(caplog.records) == 1


@pytest.mark.needs("espeak-ng")
def test_espeak_takes_the_command_that_the_voice_runs(tmp_path):
    voice = Voice()
    voice.close()
    command = [*voice._command, "-w", tmp_path / "said.wav"]
    subprocess.run(command, input=b"Red's turn.", check=True)
    with wave.open(str(tmp_path / "said.wav")) as said:
        assert 0.5 < said.getnframes() / said.getframerate() < 2


def test_a_dead_coach_process_is_replaced(board):
    coach = CoachProcess()
    table = board(GAME, dice=[3, 3, 2], coach=lambda: coach)
    table.press(GO, HINT)
    first = coach.process
    first.kill()
    table.press(GO, GO, GO, HINT)
    assert table.moment.coaching.reason is not None
    assert coach.process is not first


def test_play_goes_on_when_the_coach_cannot_start(board, monkeypatch, caplog):
    monkeypatch.setattr("sys.executable", "/no/such/python")
    table = board(GAME, dice=[3], coach=CoachProcess)
    table.press(GO, NEXT, HINT, GO)
    assert table.position == "cross4 7,49/10,H4/-/- 1"
    assert "not answering" in caplog.text
