"""The configuration's keys, defaults and cross-checks."""

from collections.abc import Iterator

from companion import parsers
from companion.board import SPARE
from companion.board.colours import SEAT_COLOURS
from companion.board.simple_string import MOST_PIXELS_ON_THE_FUSE, string_to_buy
from companion.config import values
from companion.config.builds import BUILDS, DEFAULT_BUILD
from companion.config.colours import Colour, parse_colours
from companion.config.leds import LedKeys, check_chain
from companion.config_section import KeyedError, Section, key, section
from companion.devices.leds import DRIVERS
from companion.devices.leds.driver import Driver, PinUse
from companion.messages.languages import LANGUAGES
from companion.rules import Board, InvalidRulesError, Rules
from companion.rules.board import Hole


class ButtonKeys(Section):
    go: tuple[int, ...] = key((4, 17, 27, 22, 5, 6), parsers.pins)
    next: tuple[int, ...] = key((13, 19, 26, 16, 20, 21), parsers.pins)
    hint: int = key(23, parsers.pin)
    undo: int = key(24, parsers.pin)
    menu: int = key(25, parsers.pin)


class SoundKeys(Section):
    buzzer: int | None = key(12, parsers.optional_pin)
    speech: bool = key(True, parsers.switch)
    volume: float = key(0.45, parsers.fraction)


class PhoneKeys(Section):
    enabled: bool = key(False, parsers.switch)
    address: str = key("0.0.0.0", parsers.address)
    port: int = key(8642, parsers.whole_number(1024, 65535))


class Config(Section):
    build: str = key(DEFAULT_BUILD, parsers.one_of("build", *BUILDS))
    board: Board = key(Board.named("classic6"), values.board)
    colours: tuple[Colour, ...] = key(parse_colours(SEAT_COLOURS), parse_colours)
    language: str = key("en", parsers.one_of("language", *LANGUAGES))
    presets: dict[str, Rules] = key({}, values.presets)
    rules: Rules = key(Rules(), values.rules, needs=("presets",))
    pace: str = key("steady", parsers.one_of("pace", "steady", "brisk"))
    idle_minutes: int = key(10, parsers.whole_number(1, 1440))
    leds: LedKeys = section("leds", LedKeys)
    buttons: ButtonKeys = section("buttons", ButtonKeys)
    sound: SoundKeys = section("sound", SoundKeys)
    phone: PhoneKeys = section("phone", PhoneKeys)

    def __init__(self, /, **written: object) -> None:
        build = BUILDS.get(parsers.word(written.get("build")), BUILDS[DEFAULT_BUILD])
        super().__init__(**build.beneath(written))
        self._check_build()
        self._check_marbles()
        self._check_one_each_seat()
        self._check_colours()
        self._check_pins(written)
        self._check_string()
        check_chain(self.board, self.chain, self.leds.die)

    @property
    def driver(self) -> Driver:
        return DRIVERS[self.leds.driver](self.leds)

    @property
    def boot_lines(self) -> tuple[str, ...]:
        """What the build needs in the Pi's config.txt, beside what its driver does."""
        return BUILDS[self.build].boot_lines

    @property
    def may_have_sensors(self) -> bool:
        """Only a scan can tell whether they were fitted."""
        return BUILDS[self.build].may_have_sensors

    @property
    def seat_colours(self) -> tuple[Colour, ...]:
        return self.colours[: self.board.seats]

    @property
    def chain(self) -> tuple[Hole, ...]:
        """Every pixel of the string, so that each frame blanks those left over and counts them."""
        listed, length = self._listed_chain, self.leds.string_pixels or 0
        if not length and BUILDS[self.build].has_uncut_string:
            length = min(string_to_buy(len(listed)), MOST_PIXELS_ON_THE_FUSE)
        return listed + (SPARE,) * (length - len(listed))

    @property
    def _listed_chain(self) -> tuple[Hole, ...]:
        chain = self.leds.chain
        if isinstance(chain, str):
            return values.NAMED_CHAINS[chain](self.board, self.leds.die)
        return chain

    @property
    def has_room_for_white(self) -> bool:
        """Whether the driver could send to this chain if its LEDs were RGBW."""
        return len("RGBW") * len(self.chain) <= self.driver.most_bytes

    @property
    def button_pins(self) -> dict[tuple[str, int | None], int]:
        """Each button's pin, by its name and its seat. A shared button's seat is None."""
        wiring: dict[tuple[str, int | None], int] = {}
        for name, pins in self.buttons.items():
            if isinstance(pins, int):
                wiring[name, None] = pins
            elif len(pins) == 1:
                wiring[name, None] = pins[0]
            else:
                wiring |= {(name, seat): pin for seat, pin in enumerate(pins[: self.board.seats])}
        return wiring

    @property
    def has_seat_buttons(self) -> bool:
        return len(self.buttons.go) > 1 and len(self.buttons.next) > 1

    def _check_build(self) -> None:
        only = BUILDS[self.build].only_board
        if only not in (None, self.board.name):
            raise KeyedError.at(
                "build",
                f"the {self.build} build is a {only} board, not {self.board.name}; "
                'leave out the board, or use build = "simple", which takes any shape',
            )

    def _check_string(self) -> None:
        length, needed = self.leds.string_pixels, len(self._listed_chain)
        if length is None:
            return
        if length < needed:
            raise KeyedError.at(
                "leds.string_pixels",
                f"this chain takes {needed} pixels on {self.board.name}, and the string has "
                f"{length}; use a string of {needed} or more",
            )
        if BUILDS[self.build].fuse_milliamps and length > MOST_PIXELS_ON_THE_FUSE:
            raise KeyedError.at(
                "leds.string_pixels",
                "pixels draw current even when dark, and the Pi's 5 V pin can feed "
                f"{MOST_PIXELS_ON_THE_FUSE}; use a string of that length or less",
            )

    def _check_marbles(self) -> None:
        """A preset is for any board, and one with more marbles than this board holds fills it."""
        try:
            self.rules.marbles_on(self.board)
        except InvalidRulesError as error:
            raise KeyedError.at("rules.marbles", str(error)) from None

    def _check_one_each_seat(self) -> None:
        seats = f"{self.board.name} has {self.board.seats} seats"
        if len(self.colours) < self.board.seats:
            raise KeyedError.at("colours", f"{seats}, so list a colour for each")
        for name, pins in (("go", self.buttons.go), ("next", self.buttons.next)):
            if len(pins) != 1 and len(pins) < self.board.seats:
                raise KeyedError.at(
                    f"buttons.{name}", f"{seats}, so list a pin for each, or one pin to share"
                )

    def _check_colours(self) -> None:
        seat_of: dict[str, int] = {}
        for seat, colour in enumerate(self.seat_colours):
            if seat_of.setdefault(colour.name, seat) != seat:
                raise KeyedError.at(
                    "colours",
                    f"seats {seat_of[colour.name]} and {seat} both look {colour.name}; "
                    "pick colours that are further apart",
                )

    def pin_uses(self) -> Iterator[PinUse]:
        yield from self.driver.pin_uses()
        if self.sound.buzzer is not None:
            yield PinUse(self.sound.buzzer, "sound.buzzer")
        for (name, seat), pin in self.button_pins.items():
            yield PinUse(pin, f"buttons.{name}", "" if seat is None else f" (seat {seat})")

    def _check_pins(self, written: dict[str, object]) -> None:
        own = BUILDS[self.build].own_pins
        used = {pin: PinUse(pin, "build", f" (its {what})") for pin, what in own.items()}
        for use in self.pin_uses():
            if first := used.get(use.pin):
                section_name, name = use.key.split(".")
                keys = written.get(section_name)
                raise KeyedError.at(
                    use.key if isinstance(keys, dict) and name in keys else first.key,
                    f"GPIO{use.pin} is used twice, by {first.key}{first.detail} and by "
                    f"{use.key}{use.detail}; move one of them to a free pin",
                )
            used[use.pin] = use
