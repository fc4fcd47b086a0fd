"""The ways to build a board. Naming one in the config stands for all the keys that it fixes."""

from typing import NamedTuple


class Build(NamedTuple):
    settings: dict[str, dict[str, object]]
    """By section, as they would be written in the config."""
    own_pins: dict[int, str]
    """The Pi's pins that the build uses with no key, and what for."""
    boot_lines: tuple[str, ...]
    """What the Pi's config.txt needs."""
    may_have_sensors: bool = False
    fuse_milliamps: int | None = None
    """What the fuse holds, in a build that feeds its LEDs from the Pi's 5 V pin."""
    has_uncut_string: bool = False
    """Every pixel of it draws current, in the chain or not."""
    only_board: str | None = None
    """For a build that exists in one shape."""

    def beneath(self, written: dict[str, object]) -> dict[str, object]:
        """The build's settings, with whatever else was written on top."""
        merged = dict(written)
        for name, keys in self.settings.items():
            section = written.get(name, {})
            if isinstance(section, dict):
                merged[name] = keys | section
        return merged


DEFAULT_BUILD = "plywood"
BUILDS = {
    "simple": Build(
        settings={
            "leds": {"driver": "spi", "chain": "simple", "order": "BGR", "max_milliamps": 750},
            # Each of these pins has a ground of its own beside it on the header.
            "buttons": {"go": 26, "next": 16, "hint": 23, "undo": 17, "menu": 25},
            "sound": {"buzzer": 12},
        },
        own_pins={},
        boot_lines=(),
        fuse_milliamps=1100,
        has_uncut_string=True,
    ),
    "plywood": Build(settings={}, own_pins={}, boot_lines=()),
    "circuit": Build(
        settings={
            "leds": {"driver": "serial", "pico_pin": 0, "chain": "circuit", "max_milliamps": 1500},
            "buttons": {
                "go": [5, 17, 22, 9, 16, 7],
                "next": [6, 27, 10, 11, 26, 13],
                "hint": 23,
                "undo": 24,
                "menu": 25,
            },
            "sound": {"buzzer": 12},
        },
        own_pins={
            3: "wake button",
            4: "amplifier's shutdown",
            18: "amplifier's bit clock",
            19: "amplifier's word clock",
            20: "amplifier's I2S port",  # It takes its input pin too, though that is unused.
            21: "amplifier's data",
        },
        boot_lines=("dtoverlay=max98357a", "dtoverlay=gpio-shutdown"),
        may_have_sensors=True,
        only_board="classic6",
    ),
}
