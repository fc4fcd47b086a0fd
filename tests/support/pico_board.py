"""Runs under `micropython`, in a folder that is the Pico's flash, and boots its main.py.

Standard input and output are the USB port. Standard error reports each write to the LED pin,
each wait for a line, and each step of a scan. The timer fires only when told to, through the pipe
that is named as the argument. The prompt is a small stand-in, since this port of MicroPython cannot
soft-reboot.
"""

# ruff: noqa: PTH109, PTH123, PTH208, SIM115

import _thread
import binascii
import os
import select
import sys

import micropython
from pico_sensors import Adc, Pin, circuit

NATIVE = "@micropython.native"

usb_in, usb_out, report = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
sys.path.insert(0, os.getcwd())


class Machine:
    on_tick = None
    Pin, ADC = Pin, Adc
    sleep_us = circuit.wait

    class Timer:
        def __init__(self, number, period, callback):
            assert period == 50
            Machine.on_tick = callback

        def deinit(self):
            Machine.on_tick = None

    @staticmethod
    def bitstream(pin, encoding, timing, data):
        zero_high, *others = timing
        assert 220 <= zero_high <= 380, "outside a WS2812B-2020-V6's nanoseconds"
        assert all(580 <= each <= 1000 for each in others), "outside its nanoseconds"
        if circuit.lit_emitters():
            report.write("harm a frame with emitters on\n")
        report.write(f"leds {pin.number} {binascii.hexlify(data).decode()}\n")


class Usb:
    """The real streams, with a count of what has been read."""

    consumed = 0
    catches_ctrl_c = True

    POLLIN = select.POLLIN
    steps = 0

    def poll(self, timeout=None):
        """Makes the poller, and is it too. What follows a message comes two steps into a scan."""
        if timeout is None:
            return self
        self._require_darkness()
        report.write(f"step {circuit.now} {circuit.waited} {circuit.calls}\n")
        self.steps += 1
        return self._poller.poll(timeout) if self.steps > 2 else []

    def register(self, stream, events):
        self._poller = select.poll()
        self._poller.register(usb_in, events)

    def _require_darkness(self):
        if circuit.lit_emitters():
            report.write("harm emitters left on\n")

    def readline(self, most):
        self._require_darkness()
        report.write(f"idle {self.consumed}\n")
        line = usb_in.readline(most)
        if not line:
            sys.exit()
        if self.catches_ctrl_c and b"\x03" in line:
            raise KeyboardInterrupt
        self.consumed += len(line)
        if line.strip():
            self.steps = 0
        circuit.now += 1237  # So that scans do not all meet the lamp's ripple alike.
        return line

    def write(self, data):
        usb_out.write(data)
        report.write(f"sent {len(data)}\n")

    def kbd_intr(self, character):
        self.catches_ctrl_c = character == 3

    stdin = stdout = buffer = property(lambda self: self)


def run_timer(pipe):
    while count := pipe.readline():
        for _ in range(int(count)):
            if Machine.on_tick:
                Machine.on_tick(None)
        report.write("ticked\n")


def load_scanner_as_bytecode_if_need_be():
    """The RP2040 has a compiler for machine code, but the Unix port on arm64 has none."""
    try:
        exec(NATIVE + "\ndef nothing(): pass")
    except SyntaxError:
        names = {}
        with open("scanner.py") as source:
            exec(source.read().replace(NATIVE, ""), names)
        sys.modules["scanner"] = type("scanner", (), names)


def boot():
    for name in os.listdir():
        sys.modules.pop(name[:-3], None)
    if "scanner.py" in os.listdir():
        load_scanner_as_bytecode_if_need_be()
    if "main.py" in os.listdir():
        __import__("main")


def prompt():
    is_raw, typed, names = False, b"", {}
    while key := usb_in.read(1):
        if key == b"\x01":
            is_raw, typed = True, b""
            usb_out.write(b"raw REPL; CTRL-B to exit\r\n>")
        elif key == b"\x02":
            is_raw = False
            usb_out.write(b"\r\n>>> ")
        elif key != b"\x04":
            typed += key
        elif not is_raw:
            usb_out.write(b"MPY: soft reboot\r\n")
            boot()
        elif not typed:
            usb_out.write(b"OK\r\nMPY: soft reboot\r\nraw REPL; CTRL-B to exit\r\n>")
        else:
            usb_out.write(b"OK")
            try:
                exec(typed, names)
                usb_out.write(b"\x04\x04>")
            except OSError as error:
                usb_out.write(b"\x04" + repr(error).encode() + b"\x04>")
            typed = b""
        if typed == b"\x05A":
            usb_in.read(1)
            usb_out.write(b"R\x00")  # No raw-paste mode here.
            typed = b""


assert micropython.kbd_intr
usb = Usb()
sys.modules.update(machine=Machine, time=Machine, sys=usb, micropython=usb, select=usb)
_thread.start_new_thread(run_timer, (open(sys.argv[1]),))
boot()
prompt()
