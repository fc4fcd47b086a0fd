import pytest

from companion.board import reference_chain
from companion.daemon.dice import Die
from companion.devices.errors import DeviceError
from companion.devices.strip import BackgroundStrip
from companion.rules import Board
from companion.sim.devices import CapturedWire
from tests.support.table import GO, NEXT

GAME = "cross4 B,B,7,30/B,B,B,20/-/- 0"


def test_a_bouncing_switch_is_one_press_after_a_millisecond(board):
    table = board(GAME, dice=[1])
    table.press(GO)
    pin, moves = table.pin(NEXT), [option.move for option in table.moment.options]
    table.hold(NEXT)
    assert table.selected == moves[1]
    for gap in (0.002, 0.002, 0.003, 0.001, 0.2, 0.002, 0.002, 0.004, 0.001):
        table.wait(gap)
        pin.drive_low() if pin.state else pin.drive_high()
    table.wait(0.1)
    assert table.selected == moves[1]


@pytest.mark.parametrize(
    ("lengths", "phase"),
    [
        ([1e-6], "roll"),
        ([0.0009], "roll"),
        ([1e-6, 0.005] * 20 + [1e-6], "roll"),
        ([0.0011], "choose"),
        ([1e-6, 0.005, 0.004], "choose"),
        ([0.0003, 0.0002, 0.0004, 0.0004, 0.004], "choose"),
    ],
    ids=["spark", "long spark", "sparks", "shortest tap", "spark then tap", "bouncing tap"],
)
def test_only_a_pin_that_stays_down_for_a_millisecond_is_a_press(board, lengths, phase):
    table = board(GAME, dice=[1])
    pin = table.pin(GO)
    for seconds in lengths:  # Down and up by turns.
        pin.drive_low() if pin.state else pin.drive_high()
        table.wait(seconds)
    pin.drive_high()
    table.wait(1)
    assert table.phase == phase


def test_a_spark_on_a_held_button_is_no_second_press(board):
    table = board(GAME, dice=[1])
    table.hold(GO)
    table.wait(1)
    table.pin(GO).drive_high()
    table.hold(GO)
    assert table.phase == "choose"


def test_a_swallowed_release_does_not_lose_the_next_press(board):
    table = board(GAME, dice=[1])
    pin = table.pin(GO)
    pin.drive_low()
    table.wait(0.1)
    pin._change_state(True)  # The level changes, and no edge is reported.
    table.wait(0.1)
    assert table.phase == "choose"
    table.press(GO)
    assert table.view.player == 1


@pytest.mark.parametrize(
    ("order", "sent"),
    [("GRB", [2, 1, 3, 9, 9, 9]), ("BRG", [3, 1, 2, 9, 9, 9]), ("GRBW", [2, 1, 3, 0, 0, 0, 0, 9])],
)
def test_the_neopixel_library_sends_the_colour_order_and_goes_dark_at_the_end(order, sent):
    wire = CapturedWire(2, order)
    strip = BackgroundStrip(wire.strip)
    wire.strip.show([(1, 2, 3), (9, 9, 9)])
    assert list(wire.sent) == sent
    assert wire.decode(wire.sent) == [(1, 2, 3), (9, 9, 9)]
    strip.close()
    assert not any(wire.sent)


def test_the_background_strip_ends_on_the_newest_frame(monkeypatch):
    wire = CapturedWire(1, "RGB")
    monkeypatch.setattr(wire.strip, "close", lambda: None)
    strip = BackgroundStrip(wire.strip)
    for level in range(200):
        strip.show([(level, 0, 0)])
    strip.close()
    assert wire.sent == bytes([199, 0, 0])


def test_a_strip_that_failed_is_never_written_again(monkeypatch):
    wire, writes = CapturedWire(1, "GRB"), []

    def fail(*_):
        writes.append(1)
        raise RuntimeError("NeoPixel support requires running with sudo")

    monkeypatch.setattr("neopixel.neopixel_write", fail)
    with pytest.raises(DeviceError, match="LEDs are on GPIO18"):
        wire.strip.show([(1, 1, 1)])
    wire.strip.show([(2, 2, 2)])
    wire.strip.close()
    assert len(writes) == 1


def test_a_chain_in_any_order_with_spare_pixels(board):
    chain = ["-", *reversed(reference_chain(Board.named("cross4"))), "-"]
    table = board(GAME, config=f"[leds]\nchain = {chain}", dice=[2])
    table.press(GO)
    assert set(table.lit_holes) == {*table.view.marbles, "9", "32"}


def test_the_die_gives_the_rolls_it_was_handed_and_then_every_face():
    die = Die([6, 6, 1])
    assert [die.throw() for _ in range(3)] == [6, 6, 1]
    assert {die.throw() for _ in range(1000)} == {1, 2, 3, 4, 5, 6}
