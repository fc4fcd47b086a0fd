"""Drives a driver's strip on a pretend Pi, with a line of JSON on standard input for each step."""

import json
import sys
from pathlib import Path

from fake_pi import pretend

pretend(Path(sys.argv[1]), sys.argv[2])

from companion.config import Config  # noqa: E402
from companion.devices.pico import link, port  # noqa: E402

link.SILENCE_SECONDS = port._WRITE_SECONDS = 60  # A busy machine is not a silent Pico.

for line in sys.stdin:
    match json.loads(line):
        case ["open", leds, length]:
            strip = Config(leds=leds).driver.open(length, leds["order"])
        case ["show", frame]:
            strip.show([tuple(pixel) for pixel in frame])
        case ["close"]:
            strip.close()
