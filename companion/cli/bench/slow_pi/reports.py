"""What the slowed daemon tells the benchmark, a JSON line at a time.

Times are `time.monotonic`, which is one clock for every process.
"""

from typing import TypeAlias

from msgspec import Struct


class Shown(Struct, tag=True):
    """The first frame of a view has been encoded, and handed to the SPI bus."""

    at: float
    cpu_since_edge: float
    """The daemon's CPU-seconds since a pin last fell."""
    pressed_at: float
    since: float
    moment: str
    """The name of its class."""
    is_last_round: bool
    selected_at: float = 0.0
    choices: int = 0
    is_explained: bool = False
    menu_entry: str = ""


class Reviewed(Struct, tag=True):
    """The review that the recap plays from has come, or has failed."""

    at: float
    has_failed: bool


class Complained(Struct, tag=True):
    problem: str


Report: TypeAlias = Shown | Reviewed | Complained
