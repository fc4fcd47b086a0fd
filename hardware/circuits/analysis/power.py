"""The power budget, the protection's limits, the copper's width and the volts that arrive."""

from collections.abc import Iterator

from companion.lights.current import CHANNEL_MILLIAMPS, IDLE_MILLIAMPS
from hardware.circuits import parts
from hardware.circuits.analysis import Figure
from hardware.circuits.analysis.copper import Board, Mesh
from hardware.circuits.circuit import GND, V5, V5_LIGHTS, VBUS, Circuit
from hardware.circuits.design.buttons import FILTER_OHMS, WAKE_FILTER_OHMS
from hardware.circuits.design.cable import WIRES
from hardware.circuits.design.hub import of_seat
from hardware.circuits.design.inlet import LIMIT_OHMS, OVERVOLTAGE_OHMS, UNDERVOLTAGE_OHMS
from hardware.circuits.design.pico import CONFIG
from hardware.circuits.design.sensing import EMITTER_OHMS, LOAD_OHMS
from hardware.circuits.layout import BOARD, WEDGE
from hardware.circuits.parts import Kind
from hardware.circuits.routing.grid import FUSED, MEDIUM, NECKS, THIN, TRUNK

SUPPLY_VOLTS, SUPPLY_AMPS = 5.1, 3.0
_LEAD_OHMS = 0.083
"""1.5 m of 18 AWG out and back, and 20 mΩ of plug."""
_WIRE_OHMS = 0.1 * 0.213 + 2 * 0.02
"""100 mm of 28 AWG ribbon, and a contact at each end."""
_EFUSE_OHMS = 0.045
_EFUSE_AMP_OHMS, _EFUSE_SPREAD = 3334, (0.888, 1.087)
_EFUSE_THRESHOLDS = (1.183, 1.223)
_FUSE_OHMS, _FUSE_TRIPS = 0.18, 1.95
_FUSE_HOLDS = 0.95
"""At 40 °C. It holds 1.1 A at 20."""
_PULL_UP_OHMS, _WAKE_PULL_UP_OHMS = 50_000, 1_800
_PI_WARNS = 4.63
"""The volts below which a Pi reports a low supply."""

_LIGHTS = CONFIG.leds.max_milliamps / 1000
_PI_AND_PICO = 0.65
_AMPLIFIER = 0.35
_EMITTER_VOLTS = 1.2
_PAIR = (SUPPLY_VOLTS - 2 * _EMITTER_VOLTS) / EMITTER_OHMS[2]
_EMITTERS = _PAIR * len(WEDGE.sensors) / 2
_WHITE = (3 * CHANNEL_MILLIAMPS + IDLE_MILLIAMPS) / 1000
_WEDGE = _WHITE * len(WEDGE.leds) + _EMITTERS
_RATED_WHITE = (3 * 12 + IDLE_MILLIAMPS) / 1000
"""This LED takes 12 mA a channel, where the daemon reckons on more."""
_TOTAL = _LIGHTS + _PI_AND_PICO + _AMPLIFIER + _EMITTERS


def budget() -> Iterator[Figure]:
    yield Figure("Lights", _LIGHTS, "A", "leds.max_milliamps")
    yield Figure("Pi and Pico", _PI_AND_PICO, "A", "estimate: a busy Zero 2 W, and 50 mA")
    yield Figure("Amplifier", _AMPLIFIER, "A", "estimate: a full sine into 8 ohms")
    yield Figure("Emitters", _EMITTERS, "A", "one wedge's at a time")
    yield Figure("Everything at once", _TOTAL, "A", "against the supply", most=SUPPLY_AMPS)
    dazzled = len(BOARD.holes) * 3.3 / LOAD_OHMS
    yield Figure("Sensors on 3.3 V", dazzled, "A", "all in sunlight; the Pico's limit", most=0.3)
    steady = _RATED_WHITE * len(WEDGE.leds) + _EMITTERS / BOARD.seats
    basis = "a white wedge at the LED's rating, with its turn of the emitters; what the fuse holds"
    yield Figure("Through a wedge's fuse", steady, "A", basis, most=_FUSE_HOLDS)
    per_wire = _FUSE_TRIPS / WIRES.count(V5_LIGHTS)
    basis = "the most that its fuse lets by; the wire's rating"
    yield Figure("A ribbon's 5 V wire", per_wire, "A", basis, most=1)


def protection() -> Iterator[Figure]:
    low, high = (_EFUSE_AMP_OHMS / LIMIT_OHMS * spread for spread in _EFUSE_SPREAD)
    yield Figure("Current limit, lowest", low, "A", "above everything at once", least=_TOTAL)
    yield Figure("Current limit, highest", high, "A", "below the trunk's", most=_carries(TRUNK))
    low, high = _trips(*OVERVOLTAGE_OHMS)
    yield Figure("Overvoltage cut-off, lowest", low, "V", "above what USB allows", least=5.5)
    yield Figure("Overvoltage cut-off, highest", high, "V", "the amplifier's maximum", most=6)
    _, high = _trips(*UNDERVOLTAGE_OHMS)
    yield Figure("Switches on, highest", high, "V", "below what USB allows", most=4.75)
    for name, ohms, pull_up in (
        ("A pressed button", FILTER_OHMS, _PULL_UP_OHMS),
        ("The pressed wake button", WAKE_FILTER_OHMS, _WAKE_PULL_UP_OHMS),
    ):
        basis = "through its filter; what the Pi takes as low"
        yield Figure(name, 3.3 * ohms / (ohms + pull_up), "V", basis, most=0.8)


def _trips(upper: int, lower: int) -> tuple[float, float]:
    """With 1% resistors at their worst."""
    least, most = _EFUSE_THRESHOLDS
    return least * (1 + upper / lower * 0.99 / 1.01), most * (1 + upper / lower * 1.01 / 0.99)


def _carries(width: float) -> float:
    """IPC-2221's amps for a 10 °C rise in an outer track of 35 µm."""
    square_mils = width * 0.035 / 0.0254**2
    return float(0.048 * 10**0.44 * square_mils**0.725)


def widths() -> Iterator[Figure]:
    loads = (
        (TRUNK, _TOTAL, "the hub's 5 V, with everything at once"),
        (NECKS[FUSED], _FUSE_TRIPS, "the narrowest behind a fuse, with the most that it lets by"),
        (MEDIUM, SUPPLY_VOLTS / 8, "the speaker's peak; also 3.3 V and the emitters' return"),
        (THIN, _PAIR, "signals, and one pair of emitters"),
    )
    for width, amps, what in loads:
        yield Figure(f"A {width} mm track's load", amps, "A", what, most=_carries(width))


def _references(circuit: Circuit, kind: Kind, on: str | None = None) -> list[str]:
    chosen = (part for part in circuit.parts if part.kind == kind)
    return [part.reference for part in chosen if on is None or on in part.nets.values()]


def voltages(hub: Circuit, wedge: Circuit, boards: dict[str, Board]) -> Iterator[Figure]:
    inlet, fuse = (_references(hub, kind)[0] for kind in (parts.INLET, parts.EFUSE))
    before = Mesh(boards[hub.name], VBUS, inlet).drops({fuse: _TOTAL})[fuse]
    shared = _TOTAL * (_LEAD_OHMS + _EFUSE_OHMS) + before
    to_pi, to_socket = _hub_drops(hub, boards[hub.name], inlet, fuse)
    ribbon = _WEDGE * _WIRE_OHMS * (1 / WIRES.count(V5_LIGHTS) + 1 / WIRES.count(GND))
    ribbon += _WEDGE * _FUSE_OHMS
    in_wedge = _wedge_drop(wedge, boards[wedge.name])
    worst = "out and back, with all the lights' current at the worst socket"
    yield Figure("Lost in the supply's lead and the eFuse", shared, "V", "everything at once")
    yield Figure("Lost in the hub, to the Pi", to_pi, "V", worst)
    yield Figure("Lost in the hub, to a socket", to_socket, "V", worst)
    yield Figure("Lost in a ribbon and its fuse", ribbon, "V", "a white wedge")
    yield Figure("Lost in a wedge", in_wedge, "V", "a white wedge, to its worst LED")
    left, basis = SUPPLY_VOLTS - shared, f"from {SUPPLY_VOLTS} V"
    yield Figure("At the Pi, lowest", left - to_pi, "V", basis, least=_PI_WARNS)
    yield Figure("At an LED, lowest", left - to_socket - ribbon - in_wedge, "V", basis, least=3.7)


def _hub_drops(hub: Circuit, board: Board, inlet: str, fuse: str) -> tuple[float, float]:
    out, back = Mesh(board, V5, fuse), Mesh(board, GND, inlet)
    pi, amplifier = (_references(hub, kind)[0] for kind in (parts.PI_SOCKET, parts.AMPLIFIER))
    to_pi, to_socket = [], []
    own, wedge = {pi: _PI_AND_PICO, amplifier: _AMPLIFIER}, _LIGHTS + _EMITTERS
    for seat in range(BOARD.seats):
        (seat_fuse,) = _references(hub, parts.FUSE, on=of_seat("5V", seat))
        (socket,) = _references(hub, parts.CABLE_SOCKET, on=of_seat("5V", seat))
        there, home = out.drops(own | {seat_fuse: wedge}), back.drops(own | {socket: wedge})
        to_pi.append(there[pi] + home[pi])
        to_socket.append(there[seat_fuse] + home[socket])
    return max(to_pi), max(to_socket)


def _wedge_drop(wedge: Circuit, board: Board) -> float:
    (socket,) = _references(wedge, parts.CABLE_SOCKET)
    (switch,) = _references(wedge, parts.TRANSISTOR)
    lights = dict.fromkeys(_references(wedge, parts.LED), _WHITE)
    emitters = dict.fromkeys(_references(wedge, parts.OHMS[EMITTER_OHMS[2]], on=V5_LIGHTS), _PAIR)
    there = Mesh(board, V5_LIGHTS, socket).drops(lights | emitters)
    home = Mesh(board, GND, socket).drops(lights | {switch: _EMITTERS})
    return max(there[led] + home[led] for led in lights)
