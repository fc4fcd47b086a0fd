"""The end of the hub's tail: the USB-C inlet, its protection and its switch.

The surge diode is for 15 V, because a 5 V one would burn on a 12 V supply that the eFuse can simply
refuse. The switch only grounds the eFuse's enable pin, and gives the Pi no time to shut down. The
green LED lights if the supply offers 3 A. A weaker one still switches the board on.
"""

import shapely
from shapely import LineString, Polygon, affinity

from companion.board import Point
from hardware.circuits import parts
from hardware.circuits.circuit import GND, V5, VBUS, Circuit, Drawn, Page, Placed, Pour, near
from hardware.circuits.layout import HUB, TAIL, TAIL_WIDTH
from hardware.circuits.parts import C_1U, C_4N7, C_22U, OHMS

LIMIT_OHMS = 1_000
OVERVOLTAGE_OHMS = (56_000, 15_000)
UNDERVOLTAGE_OHMS = (470_000, 220_000)

_INLET = Point(211.9, HUB.body("inlet").at.y)
_FUSE = Point(196, _INLET.y)
_TO_THE_PI = LineString(
    [(66, 10), (52.5, -3), (52.5, -22), (45, -30), (45, -52), (39, -56), (-9, -56)]
)


def inlet(circuit: Circuit) -> None:
    page = circuit.page("Power")
    _socket(page)
    _protection(page)
    _supply_check(page)
    block = page.block("Reservoir", 24, 16)
    at = HUB.body("bulk capacitors").at
    for index in range(2):
        block.join(C_22U, V5, GND, Drawn(7 + 8 * index, 9), near(at, 4 * index - 2, 3.5, 90))
    circuit.pours += _pours()


def _socket(page: Page) -> None:
    note = "The diode stands 15 V, so a wrong supply is cut off by the eFuse and burns nothing."
    block = page.block("USB-C inlet, 5 V 3 A", 42, 32, note)
    nets = {"VBUS": VBUS, "GND": GND, "SHIELD": GND, "CC1": "CC1", "CC2": "CC2"}
    block.add(parts.INLET, nets, Drawn(8, 14), near(_INLET, turn=90))
    block.join(parts.SURGE_DIODE, VBUS, GND, Drawn(26, 14, 270), near(_FUSE, 8, -3.75, 90))
    block.join(C_1U, VBUS, GND, Drawn(35, 14), near(_FUSE, 5.5, 3.4, 270))


def _protection(page: Page) -> None:
    note = (
        "Limits at 3.3 A, cuts off above 5.7 V and below 3.8 V, and rises at 0.4 V a millisecond. "
        "The switch carries no load: it grounds EN."
    )
    block = page.block("eFuse and switch", 58, 39, note)
    nets = {"IN": VBUS, "OUT": V5, "GND": GND, "EN/UVLO": "POWER_ON", "OVLO": "OVERVOLTAGE"}
    nets |= {"ILM": "LIMIT", "DVDT": "RISE", "ITIMER": "BLANKING"}
    block.add(parts.EFUSE, nets, Drawn(34, 7), near(_FUSE, turn=270))
    upper, lower = (OHMS[ohms] for ohms in UNDERVOLTAGE_OHMS)
    block.join(upper, VBUS, "POWER_ON", Drawn(21, 8.5), near(_FUSE, 3.25, -4.5, 180))
    block.join(lower, "POWER_ON", GND, Drawn(21, 13.5), near(_FUSE, 3.25, -6.5))
    switch = Placed(*HUB.body("switch").at, 270, "under")
    block.add(parts.SLIDE_SWITCH, {"B": "POWER_ON", "A": GND}, Drawn(12, 11, 180), switch)
    upper, lower = (OHMS[ohms] for ohms in OVERVOLTAGE_OHMS)
    block.join(upper, VBUS, "OVERVOLTAGE", Drawn(21, 24.5), near(_FUSE, -1.5, -6.5, 180))
    block.join(lower, "OVERVOLTAGE", GND, Drawn(21, 29.5), near(_FUSE, -2.25, -4.5, 180))
    block.join(C_4N7, "OVERVOLTAGE", GND, Drawn(14, 29.5), near(_FUSE, -5.5, -6.5, 180))
    block.join(OHMS[LIMIT_OHMS], "LIMIT", GND, Drawn(44, 15, 90), near(_FUSE, 0.75, 5.25, 270))
    block.join(C_4N7, "RISE", GND, Drawn(44, 20, 90), near(_FUSE, -2, 5.25, 270))
    block.join(C_4N7, "BLANKING", GND, Drawn(44, 25, 90), near(_FUSE, 3, 5.25, 270))
    block.join(C_22U, V5, GND, Drawn(53, 9), near(_FUSE, -5.5, 3.4, 270))


def _supply_check(page: Page) -> None:
    note = (
        "5.1k on each CC pin asks for 5 V. A supply that offers 3 A lifts one above 1.31 V, "
        "and any other leaves it under 1.16 V; the references switch at 1.24 V and light the LED. "
        "10k keeps their leakage from making it glow."
    )
    block = page.block("Is it a 3 A supply?", 62, 38, note)
    light = HUB.body("supply light").at
    block.join(parts.GREEN_LED, "STRONG_N", "LIGHT", Drawn(34, 13.5, 90), near(light))
    block.join(OHMS[1_000], V5, "LIGHT", Drawn(34, 8.5), near(light, 0, -3))
    block.join(OHMS[10_000], V5, "STRONG_N", Drawn(44, 13.5), near(light, 0, 3, 180))
    for index, pin in enumerate(("CC1", "CC2")):
        x, sensed = 23 + 29 * index, f"{pin}_SENSED"
        nets = {"K": "STRONG_N", "A": GND, "REF": sensed}
        block.add(parts.REFERENCE, nets, Drawn(x, 23, 90), near(_FUSE, -3.5 - 4.5 * index, 9.5))
        row = 8.5 + 2 * index
        block.join(OHMS[10_000], pin, sensed, Drawn(x - 7, 23, 90), near(_FUSE, 3, row, 180))
        block.join(OHMS[5_100], pin, GND, Drawn(x - 12, 25.5), near(_FUSE, 7.5, row))
        block.labels[pin] = Drawn(x - 14, 23, 180)


def _pours() -> list[Pour]:
    """Each of the eFuse's two bars is reached from one end, between its other pins."""
    funnel = [(0.9, 0.45), (1.5, 0.45), (4, 3)]
    # The inlet's VBUS pads are either side of its CC pads, and its ground pads are outside those.
    fingers = [(10.5, 3), (10.5, 3.8), (12.2, 3.8), (12.2, 2.75), (14, 2.75), (14, 2.15)]
    before = _both_sides([*funnel, *fingers, (10.5, 2.15), (10.5, 0)])
    after = _both_sides([*((-x, y) for x, y in funnel), (-18, 3)])
    tail = TAIL.buffer(TAIL_WIDTH / 2 - 0.5)
    bend = shapely.box(172, 7, 185, 21)
    root = shapely.box(62, 4, 76, 15)
    ground = Polygon([(12.7, 3), (14.2, 3), (14.2, 3.8), (16, 3.8), (16, 5.5), (12.7, 5.5)])
    grounds = (ground, affinity.scale(ground, yfact=-1, origin=(0, 0)))
    # This leaves the wake button's track a lane at one edge, where it cannot cut the ground.
    way_back = TAIL.offset_curve(-0.6).buffer(TAIL_WIDTH / 2 - 1.1)
    return [
        Pour(GND, way_back, "under"),
        Pour(VBUS, before),
        Pour(V5, shapely.union_all([after, bend, tail, root, _TO_THE_PI.buffer(4)]).buffer(0)),
        *(Pour(GND, affinity.translate(each, *_FUSE)) for each in grounds),
    ]


def _both_sides(corners: list[tuple[float, float]]) -> Polygon:
    """From half an outline about the eFuse."""
    mirrored = [(x, -y) for x, y in reversed(corners)]
    return affinity.translate(Polygon([*corners, *mirrored]), *_FUSE)
