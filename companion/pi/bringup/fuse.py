"""Doctor's check of a build that feeds its LEDs from the Pi's 5 V pin, through a fuse."""

from collections.abc import Iterator

from companion.board.simple_string import MOST_PIXELS_ON_THE_FUSE
from companion.config import Config
from companion.config.builds import BUILDS
from companion.devices.host.findings import Finding

_WARM_SHARE = 0.8
"""How much of its rating a resettable fuse still holds at 40 °C, inside a closed board."""


def check_load(config: Config) -> Iterator[Finding]:
    build = BUILDS[config.build]
    if build.fuse_milliamps is None:
        return
    cap, holds = config.leds.max_milliamps, round(_WARM_SHARE * build.fuse_milliamps)
    if cap > holds:
        text = (
            f"max_milliamps is {cap}, but the fuse on the Pi's 5 V pin holds only {holds} mA "
            "when warm: take that line out of [leds]."
        )
        yield Finding("fault", "fuse", text)
    elif len(config.chain) > MOST_PIXELS_ON_THE_FUSE:
        text = (
            f"The chain has {len(config.chain)} pixels, which draw current even when dark, and "
            f"the Pi's 5 V pin can feed {MOST_PIXELS_ON_THE_FUSE}: use a shorter string."
        )
        yield Finding("fault", "fuse", text)
    else:
        yield Finding("ok", "fuse", f"the lights are held to {cap} mA, and it holds {holds} warm")
