"""The middle board: the Pi, the Pico, power, sound, the die and the centre hole.

The eFuse passes more than a wedge's tracks can carry, so each ribbon has a fuse, and so have the
hub's own lights. The Pico takes power only from its USB cable, and its 3.3 V feeds the sensors, so
nothing brings 5 V to a signal pin.
"""

from companion.board import Point
from companion.board.sensor_wiring import ADC_PINS, banks
from hardware.circuits import parts
from hardware.circuits.circuit import (
    GND,
    V5,
    V5_LIGHTS,
    VBUS,
    Circuit,
    Drawn,
    Page,
    Placed,
    in_body,
    near,
)
from hardware.circuits.design.buttons import buttons, filtered, filters
from hardware.circuits.design.cable import cable_socket
from hardware.circuits.design.inlet import inlet
from hardware.circuits.design.lights import level_shifter, lights
from hardware.circuits.design.pico import CONFIG, pico, sense_pins
from hardware.circuits.design.sensing import bank_control, multiplexers, sensors
from hardware.circuits.layout import BOARD, HUB
from hardware.circuits.parts import C_22U, C_100N, OHMS

_AMPLIFIER_PINS = {4: "AMP_ON", 18: "BIT_CLOCK", 19: "WORD_CLOCK", 21: "SOUND_DATA"}
_WAKE_PIN = 3
"""Where the Pi's max98357a and gpio-shutdown overlays expect them."""
_BUTTONS = ("hint", "undo", "menu", "wake")


def hub() -> Circuit:
    circuit = Circuit(HUB, fed=(VBUS, V5_LIGHTS, GND))
    inlet(circuit)
    _fuses(circuit.pages[-1])

    page = circuit.page("Pi, buttons and sound")
    _pi(page)
    buttons(page, HUB, *_BUTTONS)
    _buzzer(page)
    _amplifier(page)

    page = circuit.page("Pico and cables")
    _pico(page)
    _cables(page)

    _filters(circuit.page("Button filters"))

    page, small = circuit.page("Centre hole and die"), HUB.body("small parts").at
    chain = CONFIG.chain[: len(HUB.leds)]
    level_shifter(page, chain[0], Point(small.x + 5, small.y))
    lights(page, HUB, chain, of_seat("DATA", 0))
    sensors(page, HUB, banks(BOARD)[-1].holes)
    multiplexers(page, HUB, banks(BOARD)[-1].holes)
    bank_control(page, Point(small.x - 7, small.y))
    _legends(circuit)
    return circuit


def of_seat(net: str, seat: int | None) -> str:
    return net if seat is None else f"SEAT{seat}_{net}"


def _pi(page: Page) -> None:
    pins = CONFIG.button_pins | {("wake", None): _WAKE_PIN}
    signals = {pin: filtered(of_seat(name.upper(), seat)) for (name, seat), pin in pins.items()}
    nets = {f"GPIO{pin}": net for pin, net in (signals | _AMPLIFIER_PINS).items()}
    nets |= {f"GPIO{CONFIG.sound.buzzer}": "BUZZER", "5V": V5, "GND": GND}
    block = page.block(
        "Raspberry Pi Zero 2 W", 46, 34, "The hub powers the Pi through pins 2 and 4."
    )
    block.add(parts.PI_SOCKET, nets, Drawn(23, 7), Placed(*HUB.body("pi pins").at, 270, "under"))


def _buzzer(page: Page) -> None:
    block = page.block("Buzzer", 30, 18, "A passive piezo, driven by the pin itself.")
    placed = Placed(*HUB.body("buzzer").at, 0, "under")
    block.join(parts.BUZZER, "PIEZO", GND, Drawn(22, 9), placed)
    at = HUB.body("amplifier").at
    block.join(OHMS[220], "BUZZER", "PIEZO", Drawn(12, 8, 90), near(at, -6, 5, 270))


def _amplifier(page: Page) -> None:
    note = "For an 8 ohm speaker. GAIN is open, for 9 dB; SD_MODE high plays the left channel."
    block, at = page.block("Amplifier", 70, 24, note), HUB.body("amplifier").at
    nets = {"DIN": "SOUND_DATA", "BCLK": "BIT_CLOCK", "LRCLK": "WORD_CLOCK", "SD_MODE": "AMP_MODE"}
    nets |= {"VDD": V5, "GND": GND, "PAD": GND, "OUTP": "SPEAKER_P", "OUTN": "SPEAKER_N"}
    block.add(parts.AMPLIFIER, nets, Drawn(26, 7), near(at, 0, -2))
    block.join(OHMS[4_700], "AMP_ON", "AMP_MODE", Drawn(13, 14, 90), near(at, -5.5, -1))
    placed = Placed(*HUB.body("speaker socket").at, 0, "under")
    block.join(parts.SPEAKER_SOCKET, "SPEAKER_P", "SPEAKER_N", Drawn(44, 10), placed)
    block.join(C_100N, V5, GND, Drawn(54, 11), near(at, -0.25, 1.5, 180))
    block.join(C_22U, V5, GND, Drawn(62, 11), near(at, -0.5, 4, 180))


def _pico(page: Page) -> None:
    *wedges, centre = banks(BOARD)
    own = {centre.enable_pin: "ENABLE_N", centre.emitter_pin: "EMIT"} | sense_pins(len(ADC_PINS))
    for seat, bank in enumerate(wedges):
        own[bank.enable_pin] = of_seat("ENABLE_N", seat)
        own[bank.emitter_pin] = of_seat("EMIT", seat)
    note = "Its USB cable from the Pi brings its power and its frames. Its 3.3 V feeds the sensors."
    pico(page, HUB, own, note, usb_volts=None)


def _cables(page: Page) -> None:
    for seat in range(BOARD.seats):
        renamed = {wire: of_seat(wire, seat) for wire in ("GO", "NEXT", "EMIT", "ENABLE_N")}
        renamed[V5_LIGHTS] = of_seat("5V", seat)
        renamed["DATA_IN"] = of_seat("DATA", seat)
        renamed["DATA_OUT"] = of_seat("DATA", seat + 1) if seat + 1 < BOARD.seats else ""
        cable_socket(
            page.block(f"Cable to seat {seat}", 29, 30), HUB.body(f"cable {seat}"), renamed
        )


def _fuses(page: Page) -> None:
    note = "Each holds 1.1 A, trips by 1.95 A, and resets when it has cooled."
    block = page.block("A fuse for each board's lights", 146, 14, note)
    feeds = {f"fuse {seat}": of_seat("5V", seat) for seat in range(BOARD.seats)}
    for index, (name, net) in enumerate((feeds | {"own fuse": V5_LIGHTS}).items()):
        block.join(
            parts.FUSE, V5, net, Drawn(9 + 20 * index, 8, 90), in_body(HUB.body(name), turn=180)
        )


def _filters(page: Page) -> None:
    for seat in range(BOARD.seats):
        nets = [of_seat(name, seat) for name in ("GO", "NEXT")]
        filters(page, f"Seat {seat}'s buttons", HUB.body(f"filters {seat}"), nets)
    filters(page, "The hub's buttons", HUB.body("own filters"), [name.upper() for name in _BUTTONS])


def _legends(circuit: Circuit) -> None:
    for seat in range(BOARD.seats):
        socket = HUB.body(f"cable {seat}")
        inwards = Point(8, -7).turned(socket.angle)
        x, y = socket.at.x + inwards.x, socket.at.y + inwards.y
        circuit.print_under(f"SEAT {seat}", x, y, -socket.angle)
    circuit.print_under("AGGRAVATION HUB 2", 0, 55)
    circuit.print_under("PI ZERO 2 W COVERS THIS", 14, -40)
    circuit.print_under("CARD", -26, -40)
    x, y, turn, _ = in_body(HUB.body("pico"), 12)
    circuit.print_under("PICO: USB THIS END", x, y, turn)
    circuit.print_under("8 OHM", 53, 11)
    circuit.print_under("5 V 3 A", 198, 11)
    circuit.print_under("OFF", 207.5, 33)
    circuit.print_under("ON", 207.5, 42)
