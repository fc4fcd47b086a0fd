"""Finding the LEDs' colour order, and the hole that each one is under."""

from collections.abc import Container

from companion import board
from companion.board.colour_order import MIXED, SAMPLE_LEVEL, OrderSearch
from companion.config import Config
from companion.devices.errors import DeviceError
from companion.devices.leds.driver import MOST_PIXELS
from companion.devices.strip import Strip
from companion.pi.bringup.guessing import DIRECTIONS, guesses, towards
from companion.pi.bringup.operator import Operator, choose
from companion.rules.board import Hole

_LEVEL = 64
_KEYS = "Enter: yes. Arrows, space: move. x: none is lit. Backspace: undo. q: quit."


def probe(config: Config) -> tuple[int, str]:
    """The length and order of a strip that passes on, unchanged, as many bytes as fit."""
    return config.driver.most_bytes // 3, "RGB"


class Calibration:
    """Works on the strip that `probe` describes."""

    def __init__(self, config: Config, strip: Strip, operator: Operator) -> None:
        self._config = config
        self._strip = strip
        self._operator = operator
        pixels, order = probe(config)
        self._bytes = pixels * len(order)

    def find_order(self) -> str:
        search = OrderSearch()
        while not search.is_done:
            self._light(search.lit_bytes, SAMPLE_LEVEL)
            search = search.answer(self._ask_colour(search))
        wanted = board.leds(self._config.board, self._config.leds.die)
        self._config.driver.require_fit(len(wanted), search.seen)
        return search.seen

    def find_chain(self, order: str) -> tuple[Hole, ...]:
        board, width = self._config.board, len(order)
        most_pixels = min(MOST_PIXELS, self._bytes // width)
        chain: list[Hole] = []
        while free := guesses(board, chain, self._config.chain):
            if len(chain) == most_pixels:
                raise DeviceError(
                    f"None of the {most_pixels} pixels that this driver can reach is under "
                    f"{', '.join(free[:8])}: mend the chain there, and calibrate again."
                )
            self._light(range(len(chain) * width, (len(chain) + 1) * width))
            hole = self._ask_hole(chain, free)
            chain = chain[:-1] if hole is None else [*chain, hole]
        return tuple(chain)

    def _ask_colour(self, search: OrderSearch) -> str:
        preface = ""
        if search.has_restarted:
            preface = "No LEDs give those answers, so once more.\n"
        elif search.width == 4:
            preface = "So there is white too.\n"
        self._operator.tell(
            f"{preface}Colour {len(search.seen) + 1} of {search.width}. Are the lit LEDs all "
            "red (r), green (g), blue (b) or white (w)?\nm: mixed, or another colour. "
            "x: none is lit. q: quit."
        )
        key = choose(self._operator, ("r", "g", "b", "w", "m", "x"))
        if key == "x":
            raise DeviceError(
                "The LEDs do not light: check their power, the common ground and that the "
                "data wire enters at DIN, then run `aggravation doctor`."
            )
        return MIXED if key == "m" else key.upper()

    def _ask_hole(self, chain: list[Hole], free: list[Hole]) -> Hole | None:
        """The hole that is lit, SPARE if there is none, or None to go back one."""
        cursor = free[0]
        while True:
            words = f"Pixel {len(chain) + 1}: is the lit hole at [ ]? ({cursor}; {len(free)} to go)"
            self._operator.tell(f"{words}\n{_KEYS}", cursor, chain)
            key = choose(self._operator, ("enter", "x", "backspace", "space", *DIRECTIONS))
            if key == "space":
                cursor = free[(free.index(cursor) + 1) % len(free)]
            elif key in DIRECTIONS:
                cursor = towards(self._config.board, cursor, key, free)
            else:
                return {"enter": cursor, "x": board.SPARE, "backspace": None}[key]

    def _light(self, lit: Container[int], level: int = _LEVEL) -> None:
        data = [level if index in lit else 0 for index in range(self._bytes)]
        self._strip.show(list(zip(data[0::3], data[1::3], data[2::3], strict=True)))
