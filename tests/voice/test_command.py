"""`aggravation voice`, with a hum in the place of Piper."""

import pytest
from click.testing import CliRunner

from companion.audio.voice import piper
from companion.audio.voice.clips import Clips
from companion.cli import main
from tests.support.recording import hum_for_piper


@pytest.fixture
def voices(monkeypatch):
    return hum_for_piper(monkeypatch).voices


def voice(state_dir, *flags):
    return CliRunner().invoke(main, ["voice", "--state-dir", str(state_dir), *flags])


def has_clips(state_dir, line, language="en"):
    return all(wav for _, wav in Clips(state_dir / "voice").passages(line, language, 1.0))


def test_names_stay_text_and_are_kept_from_run_to_run_as_is_the_voice(tmp_path, voices):
    odd = "../{0}'; DROP --"
    assert "7 clips, 7 of them new" in voice(tmp_path, "--name", odd, "--voice=mine").output
    assert "8 clips, 1 of them new" in voice(tmp_path, "--name", " Ana  Luz").output
    assert has_clips(tmp_path, f"{odd}'s turn. Ana Luz's turn. Purple's turn.")
    assert [path.name for path in tmp_path.rglob("*")] == ["voice", "en.clips"]
    assert "6 clips, 0 of them new" in voice(tmp_path, "--forget-names").output
    assert b"Ana" not in (tmp_path / "voice/en.clips").read_bytes()
    assert voices == ["mine"] * 3


def test_it_takes_the_simulators_names_and_language(board, voices):
    table = board(config='board = "cross4"')
    table.set_up(language="es", seats=[{"name": "Inés"}, {}, {}, {}])
    assert voice(table.state_dir).exit_code == 0
    assert has_clips(table.state_dir, "Le toca a Inés. Le toca a Rojo.", "es")
    assert voices == [piper.USUAL["es"].name]


@pytest.mark.parametrize("name", ["", " ", "x" * 21, "a\x1bb"])
def test_what_is_not_a_name_is_refused(tmp_path, name):
    result = voice(tmp_path, "--name", name)
    assert (result.exit_code, "is not a name" in result.output) == (2, True)


def test_a_folder_that_cannot_be_written_is_named(tmp_path, voices):
    (tmp_path / "voice").touch()
    result = voice(tmp_path)
    assert (result.exit_code, "give another --state-dir" in result.output) == (2, True)
