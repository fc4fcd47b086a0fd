"""The voice that `card` brings, with a hum in the place of Piper."""

import shutil

import pytest

from companion.audio.voice import VoiceError, piper, piper_install
from companion.audio.voice.pack import Pack
from companion.config import Config
from companion.pi.card.laptop import partition
from companion.pi.card.laptop.natural_voice import NaturalVoice
from tests.support.recording import hum_for_piper, no_bar, record


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(piper_install, "cache", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def hummer(cache, monkeypatch):
    return hum_for_piper(monkeypatch)


def bring(card, *names, language="en"):
    said, config = [], Config(language=language)
    NaturalVoice(partition.Partition(card.boot), config, no_bar, said.append).bring(names)
    return "\n".join(said)


def clips(card, language="en"):
    return Pack(card.boot / f"aggravation/voice/{language}.clips")


@pytest.mark.slow
def test_card_brings_the_voice_and_its_player_unless_told_not_to(card, hummer):
    assert (card.run("--no-voice").exit_code, hummer.voices) == (0, [])
    assert "leave out --no-voice" in card.run("--no-voice", "--name=Maya").output
    assert "run this again with --name NAME" in card.run().output
    assert "red's turn" in clips(card).lengths
    assert "aggravation/software/debs/alsa-utils_1+b1_arm64.deb" in card.files
    assert "It can say Maya." in card.run("--name=Maya").output


def test_the_same_card_or_a_new_one_needs_no_piper_and_a_new_one_has_no_names(card, hummer, cache):
    bring(card, "Maya")
    before = card.files
    bring(card)
    assert card.files == before
    assert not any(b"maya" in path.read_bytes().lower() for path in cache.rglob("*.clips"))
    shutil.rmtree(card.boot / "aggravation")
    bring(card)
    assert (len(clips(card).lengths), clips(card).about.names, len(hummer.voices)) == (6, [], 1)


def test_an_upgrade_from_any_computer_adds_new_sentences_for_each_name_and_language(
    card, hummer, cache
):
    bring(card, "Maya")
    bring(card, language="es")
    before = set(clips(card).lengths)
    shutil.rmtree(cache)
    hummer.catalogue, hummer.texts = ["{name} goes first!", "{name}'s turn."], []
    bring(card)
    assert {*before, "maya goes first"} < set(clips(card).lengths)
    assert (len(hummer.texts), len(clips(card, "es").lengths)) == (7 + 6, 12)


@pytest.mark.slow
def test_the_makers_own_clips_are_kept_and_made_whole_in_their_voice(card, hummer, tmp_path):
    hummer.name = hummer.checksum = "mine"
    card.run("--voice", record(tmp_path / "voice", "Go.", reader=hummer).parent)
    assert (hummer.voices, {"go", "red's turn"} < set(clips(card).lengths)) == (["mine"], True)


def test_a_name_that_the_pi_forgot_stays_forgotten(card, hummer):
    bring(card, "Maya", "Ben")
    clips(card).without(["Maya"])
    bring(card, "Zoë")
    assert clips(card).about.names == ["Ben", "Zoë"]
    assert b"maya" not in clips(card).path.read_bytes().lower()


def test_ctrl_c_leaves_the_card_alone_and_the_next_run_goes_on(card, hummer):
    before, read = card.files, hummer.read

    def read_until_stopped(text, speed):
        if len(hummer.texts) == 4:
            raise KeyboardInterrupt
        return read(text, speed)

    hummer.read = read_until_stopped
    assert "speaks with espeak-ng" in bring(card, "Maya")
    assert card.files == before
    hummer.read = read
    bring(card, "Maya")
    assert len(hummer.texts) == len(clips(card).lengths) == 7


def test_without_piper_it_says_so_and_the_card_keeps_what_it_has(card, hummer, monkeypatch):
    def fail(*_):
        raise VoiceError("No network.")

    bring(card)
    before = card.files
    monkeypatch.setattr(piper, "open_voice", fail)
    said = bring(card, "Maya", language="fr")
    assert "No network. The card works without the natural voice" in said
    assert "No network. The card keeps its clips" in said
    assert card.files == before


def test_a_full_card_or_cache_costs_only_the_voice(card, hummer, cache, monkeypatch):
    cache.touch()
    assert "could not be saved" in bring(card)
    cache.unlink()
    usage = shutil.disk_usage(card.boot)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "MB on it. The card works without the natural voice" in bring(card)
