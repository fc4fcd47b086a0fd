"""The section [leds]."""

from collections import Counter

from companion import parsers
from companion.board import PIPS, SPARE, leds
from companion.config import values
from companion.config_section import KeyedError, key
from companion.devices.leds import DEFAULT_DRIVER, DRIVERS
from companion.devices.leds.driver import MOST_PIXELS, CommonLedKeys
from companion.rules.board import Board, Hole
from companion.rules.errors import quoted

_DRIVERS_OWN_KEYS = [driver.keys for driver in DRIVERS.values() if driver.keys is not CommonLedKeys]


class LedKeys(*_DRIVERS_OWN_KEYS, CommonLedKeys):  # type: ignore[misc]
    """It has every driver's keys, so that a file still loads when its driver is changed."""

    driver: str = key(DEFAULT_DRIVER, parsers.one_of("driver", *DRIVERS))
    brightness: float = key(0.5, parsers.fraction)
    chain: tuple[Hole, ...] | str = key("reference", values.chain)
    die: bool = key(True, parsers.switch)
    string_pixels: int | None = key(None, parsers.whole_number(1, MOST_PIXELS))


def check_chain(board: Board, chain: tuple[Hole, ...], has_die: bool) -> None:
    if len(chain) > MOST_PIXELS:
        raise KeyedError.at("leds.chain", f"a chain has at most {MOST_PIXELS} pixels")
    wanted = leds(board, has_die)
    counts = Counter(hole for hole in chain if hole != SPARE)
    for hole, count in counts.items():
        if hole in PIPS and not has_die:
            raise KeyedError.at(
                "leds.chain",
                f"{hole} is a pip of the die, but die is false; write '-' for a pixel that is "
                "still there, or set die = true",
            )
        if hole not in wanted:
            raise KeyedError.at(
                "leds.chain",
                f"{board.name} has no hole {quoted(hole)}; write holes as 17, 'C', '0H4' or '2B1', "
                "the die as 'D1' to 'D7', and an unused pixel as '-'",
            )
        if count > 1:
            raise KeyedError.at("leds.chain", f"hole {hole} is listed {count} times; list it once")
    if missing := [hole for hole in wanted if hole not in counts]:
        more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        if set(missing) == set(PIPS):
            more = ", or set die = false if the board has no die"
        raise KeyedError.at(
            "leds.chain", f"every LED must be listed; add {', '.join(missing[:8])}{more}"
        )
