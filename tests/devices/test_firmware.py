import os
from itertools import pairwise
from random import Random

import pytest

from companion.devices.pico import protocol
from companion.devices.pico.protocol import (
    ACK,
    DARK,
    FRAME,
    HELLO,
    Message,
    MessageReader,
    Settings,
)
from tests.support.pico import SETTINGS

PICTURE = bytes(range(210)) * 2


def say(pico, kind, payload=b"", number=7):
    return MessageReader().feed(pico.exchange(Message(kind, number, payload).encode()))


def milliamps(frame, width=3):
    return sum(frame) * 20 / 255 + len(frame) / width


def test_it_glows_from_power_on_until_the_first_frame(plug_in):
    pico = plug_in()
    assert any(pico.shown[0])
    say(pico, HELLO)
    pico.wait(10)
    assert pico.shown[-1] == bytes([4, 12, 0]) * 140, "amber, in GRB"
    assert say(pico, FRAME, PICTURE) == [Message(ACK, 7)]
    assert pico.shown[-1] == PICTURE


def test_it_describes_itself(plug_in):
    settings = Settings(pixels=96, max_milliamps=1500, pin=15, order="RGBW")
    pico = plug_in(settings)
    [reply] = say(pico, HELLO)
    assert (reply.payload[0], Settings.from_identity(reply.payload)) == (protocol.VERSION, settings)
    assert (pico.pin, len(pico.shown[-1])) == (15, 96 * 4)


def test_silence_brings_a_calm_pattern_even_in_the_middle_of_a_frame(plug_in):
    pico = plug_in()
    say(pico, FRAME, PICTURE)
    pico.exchange(Message(FRAME, 8, PICTURE).encode()[:100])
    pico.wait(1.9)
    assert pico.shown[-1] == PICTURE
    pico.shown.clear()
    pico.wait(10)
    blues = [frame[2] for frame in pico.shown]
    assert (min(blues), max(blues)) == (2, 14)
    assert max(abs(a - b) for a, b in pairwise(blues)) == 1
    assert not any(any(frame[1::3]) for frame in pico.shown), "no red"
    say(pico, FRAME, PICTURE)
    assert pico.shown[-1] == PICTURE


def test_dark_stays_dark_until_the_next_frame(plug_in):
    pico = plug_in()
    say(pico, FRAME, bytes([9]) * 900)
    say(pico, DARK)
    pico.wait(60)
    assert pico.shown[-1] == bytes(900), "also beyond its own 140 pixels"
    say(pico, FRAME, PICTURE)
    assert pico.shown[-1] == PICTURE


@pytest.mark.parametrize("cap", [300, 2500])
def test_it_enforces_its_own_current_cap(plug_in, cap):
    pico = plug_in(SETTINGS._replace(max_milliamps=cap))
    pico.wait(2)
    say(pico, FRAME, bytes([255]) * 420)
    assert milliamps(pico.shown[-1]) > cap - 35, "dimmed no more than rounding needs"
    rng = Random(cap)
    for _ in range(20):
        say(pico, FRAME, rng.randbytes(420))
    assert max(map(milliamps, pico.shown)) <= cap
    say(pico, FRAME, modest := bytes([200, 1, 0]) * 5 + bytes(405))
    assert pico.shown[-1] == modest


def test_the_long_dark_tail_that_calibration_sends_does_not_use_up_the_cap(plug_in):
    pico = plug_in(SETTINGS._replace(max_milliamps=300))
    say(pico, FRAME, frame := bytes([64, 64, 64]) + bytes(3996))
    assert pico.shown[-1] == frame


def test_a_frame_may_be_4000_bytes_and_no_more(plug_in):
    pico = plug_in()
    assert say(pico, FRAME, bytes([1]) * protocol.MOST_FRAME_BYTES)
    assert not say(pico, FRAME, bytes([2]) * (protocol.MOST_FRAME_BYTES + 1))
    assert not say(pico, FRAME, bytes([2]) * 6000)
    assert pico.shown[-1] == bytes([1]) * 4000


def test_junk_is_never_shown_or_answered_and_the_next_frame_gets_through(plug_in):
    pico, rng = plug_in(), Random(4)
    pico.shown.clear()
    whole = Message(FRAME, 1, bytes(420)).encode()
    junk = [b"AT+GCAP\r", b"\r\x03\x03\x04", b"A" * 20_000, b"====\n", Message(b"?", 0).encode()]
    junk += [rng.randbytes(rng.randrange(1, 700)) for _ in range(150)]
    junk += [whole[: rng.randrange(len(whole) - 4)] for _ in range(150)]
    for piece in junk:
        assert (
            b"".join(pico.exchange(piece[at : at + 2000]) for at in range(0, 20_000, 2000)) == b""
        )
        assert say(pico, FRAME, PICTURE) == [Message(ACK, 7)]
    assert pico.shown == [PICTURE] * len(junk)


def test_the_hosts_reader_finds_every_message_among_junk_in_any_pieces():
    rng, reader, sent, found = Random(5), MessageReader(), [], []
    for number in range(1000):
        sent.append(
            Message(rng.choice([ACK, b"I"]), number % 256, rng.randbytes(rng.randrange(12)))
        )
        stream = rng.randbytes(rng.choice([0, 5, 600])) + sent[-1].encode()
        cut = rng.randrange(len(stream))
        found += reader.feed(stream[:cut]) + reader.feed(stream[cut:])
        Settings.from_identity(b"\x01" + sent[-1].payload)
    assert found == sent


def test_the_documented_example_is_what_is_sent():
    example = Message(FRAME, 1, bytes([0, 255, 0])).encode().strip()
    assert os.fsdecode(example) in protocol.__doc__
