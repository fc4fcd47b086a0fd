import sqlite3
from contextlib import closing

import numpy as np
import pytest

from companion.audio.voice import mulaw
from companion.audio.voice.clips import Clips
from companion.audio.voice.pack import Pack
from companion.audio.voice.rendering import USUAL_SPEED
from companion.messages.view import COUNT_STEP
from companion.players.seats import Occupant
from tests.support.recording import RATE, Hummer, record, samples_of
from tests.support.table import GO, HINT, NEXT


def played(folder, line, language="en", volume=1.0):
    return list(Clips(folder).passages(line, language, volume))


def test_the_codes_are_those_of_g711():
    assert list(map(mulaw.level, b"\x00\x7f\x80\xef\xfe\xff")) == [-32124, 0, 32124, 132, 8, 0]


@pytest.mark.parametrize("volume", [1.0, 0.2])
def test_a_clip_comes_back_as_it_was_read_at_the_volume_asked(tmp_path, volume):
    record(tmp_path, "Hello.")
    ((_, wav),) = played(tmp_path, "Hello!", volume=volume)
    wanted = Hummer().read("Hello.", USUAL_SPEED) * 90_000 * volume
    assert np.abs(samples_of(wav) - wanted).max() <= 520 * volume


def test_the_length_that_the_table_waits_for_is_that_of_the_joined_clips(tmp_path):
    record(tmp_path, "Red.", "you need", "Go.")
    line = "Red, you need Red. Go."
    ((_, wav),) = played(tmp_path, line)
    assert len(samples_of(wav)) / RATE == pytest.approx(1.9 + 0.12 + 0.03 + 0.45, abs=0.001)
    clips = Clips(tmp_path)
    assert 0 < clips.seconds(line, "en", len) - len(samples_of(wav)) / RATE < 0.4
    assert clips.seconds(f"{line} Who?", "en", len) == clips.seconds(line, "en", len) + len("Who?")
    assert (clips.seconds(line, "fr", len), clips.seconds("", "en", len)) == (len(line), 0)


def test_only_the_sentences_that_lack_a_clip_go_to_the_other_voice(tmp_path):
    record(tmp_path, "Run!", "Go.", "could land on you.")
    passages = played(tmp_path, "Go. Run! Zed could land on you. Oh! Go.")
    assert [(words, wav is not None) for words, wav in passages] == [
        ("Go. Run!", True),
        ("Zed could land on you. Oh!", False),
        ("Go.", True),
    ]
    assert played(tmp_path, "Go.", "fr") == played(tmp_path / "nowhere", "Go.") == [("Go.", None)]


def test_a_number_is_read_faster_until_it_fits_a_step_of_counting(tmp_path):
    lengths = Pack(record(tmp_path, "6.", "7.", reader=Hummer(seconds_a_letter=0.35))).lengths
    assert 0.4 < lengths["6"] / RATE < COUNT_STEP < lengths["7"] / RATE


def test_a_second_run_renders_only_what_is_new_unless_the_voice_is(tmp_path):
    record(tmp_path, "Old.", "Kept.")
    same, other = Hummer(), Hummer(checksum="2")
    assert set(Pack(record(tmp_path, "Kept.", "New.", reader=same)).lengths) == {"kept", "new"}
    record(tmp_path, "Kept.", "New.", reader=other)
    assert (same.texts, other.texts) == (["New."], ["Kept.", "New."])


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def altered(statement):
    def alter(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return alter


@pytest.mark.parametrize("is_running", [False, True])
@pytest.mark.parametrize(
    "spoil",
    [
        cut_short,
        lambda path: path.write_bytes(b""),
        altered("PRAGMA user_version = 2"),
        altered("DELETE FROM about"),
        altered("UPDATE about SET json = replace(json, '8000', '0')"),
        altered("UPDATE clips SET length = NULL, samples = NULL"),
    ],
)
def test_a_spoilt_pack_never_stops_the_words_and_is_rendered_again(
    tmp_path, caplog, spoil, is_running
):
    path = record(tmp_path, "Go.")
    earlier = Clips(tmp_path)
    spoil(path)
    clips = earlier if is_running else Clips(tmp_path)
    for _ in range(2):
        ((words, wav),) = clips.passages("Go.", "en", 1.0)
        assert (words, clips.seconds("Go.", "en", len) > 0) == ("Go.", True)
    assert caplog.text.count("run `aggravation voice` again") == (0 if wav else 1)
    record(tmp_path, "Go.")
    assert played(tmp_path, "Go.")[0].wav


def test_the_computer_waits_for_the_clips_own_length(seated):
    table = seated("cross4 7,33/10,H4/-/- 0", Occupant(computer=True))
    assert table.sim.daemon.table.due < table.now + 5
    record(table.state_dir / "voice", "Sound on.", reader=Hummer(seconds_a_letter=2))
    table.restart()
    table.press(NEXT)
    table.pick_from_menu("sound", "Sound on")
    assert table.said == "Sound on."
    assert 18 < table.sim.daemon.table.due - table.now < 20


@pytest.mark.parametrize(
    ("recorded", "victim"), [(None, "Ben"), (["ben"], "Ben"), (["Maya"], "Green")]
)
def test_a_reason_has_a_colour_for_a_name_with_no_clips(board, recorded, victim):
    table = board("cross4 B,7,33/B,10,H4/-/- 0", dice=[3])
    table.set_up(seats=[{"name": "Maya"}, {"name": "Ben"}, {}, {}])
    if recorded:
        record(table.state_dir / "voice", "Go.", names=recorded)
    table.restart(dice=[3])
    table.press(NEXT, GO, HINT)
    assert f"Send {victim} back to Base!" in table.said
    table.press(GO)
    table.wait(2)
    assert table.gist == f"{victim} goes back to Base. Ben, it's your turn."
