"""The steps before the sheet is drilled: the trial, the card and the first light."""

import math

from shapely import Polygon

from hardware.pictures import palette
from hardware.simple.body import SHEET_THICKNESS, USUAL_BODY
from hardware.simple.model import Bit
from hardware.simple.pictures.pi import Pi
from hardware.simple.pictures.picture import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    PLASTIC,
    RED,
    TAPE,
    Picture,
)

_PITCH = 25
_MARBLE = 14
_ZOOM = 5
"""Of a cut through the sheet."""
UNDERSIDE = SHEET_THICKNESS * _ZOOM
HOLES = (-_PITCH * _ZOOM, 0, _PITCH * _ZOOM)


def cut_through_sheet(picture: Picture) -> None:
    """Three holes from the side, with the middle of the top face at the origin."""
    picture.box(-200, 0, 400, UNDERSIDE, PLASTIC)
    for x in HOLES:
        picture.box(x - Bit.MARBLE * _ZOOM / 2, 0, Bit.MARBLE * _ZOOM, UNDERSIDE, "white")


def taped_pixel(picture: Picture, x: float) -> None:
    picture.box(x - 20, UNDERSIDE - 10, 40, 22, "white", 11)
    low = UNDERSIDE + 15
    tape = [(x - 52, UNDERSIDE + 3), (x - 30, UNDERSIDE + 3), (x - 18, low), (x + 18, low)]
    tape += [(x + 30, UNDERSIDE + 3), (x + 52, UNDERSIDE + 3)]
    picture.line(tape, GREY, 6)
    picture.line(tape, TAPE, 4)


def _seated_marble(picture: Picture, x: float, colour: str) -> None:
    height = math.sqrt(_MARBLE**2 - Bit.MARBLE**2) / 2
    picture.marble((x, -height * _ZOOM), _MARBLE * _ZOOM, colour)


def trial() -> bytes:
    picture = Picture("The trial on three holes", 900, 400)
    with picture.moved(50, 60):
        side, kept = USUAL_BODY.bought_side / 2.2, USUAL_BODY.side / 2.2
        picture.box(0, 0, side, side, PLASTIC)
        picture.dashes([(-15, kept), (side + 15, kept)], RED, 2)
        picture.measure(f"{USUAL_BODY.side} mm", (30, 0), (30, kept), (70, kept / 2))
        picture.text("saw here", (side / 2, kept - 14), ink=RED)
        for x in (200, 211.5, 223):
            picture.dot((x, (side + kept) / 2), 5, "white")
        picture.note("three holes in the offcut", (190, side + 28), (211.5, side - 8))
    with picture.moved(640, 170):
        cut_through_sheet(picture)
        picture.glow((0, UNDERSIDE / 2), 125, palette.LIGHT)
        _seated_marble(picture, 0, RED)
        picture.box(-45, UNDERSIDE + 4, 250, 26, BLACK, 8)
        picture.box(-12, UNDERSIDE, 24, 8, palette.LIGHT, 3)
        picture.measure(f"{_PITCH} mm", (HOLES[0], -75), (0, -75), (HOLES[0] / 2, -92))
        picture.measure(f"{Bit.MARBLE} mm", (-152, 48), (-98, 48), (-125, 70))
        picture.note("the plastic glows\nround the marble", (95, -85), (42, 4))
        picture.note("a phone's torch,\nagainst the hole", (45, 110), (0, UNDERSIDE + 10))
    picture.text("From above", (186, 28), size=18)
    picture.text("The three holes, from the side", (640, 28), size=18)
    return picture.to_bytes()


def card() -> bytes:
    picture = Picture("The card goes from the computer to the Pi", 900, 400)
    picture.box(40, 80, 340, 190, "#30343a", 10)
    picture.shapes([Polygon([(40, 274), (380, 274), (405, 305), (15, 305)])], GREY)
    steps = "1. Raspberry Pi Imager writes the card.\n\n2. Unplug it, and plug it in again.\n\n"
    picture.text(f"{steps}3. aggravation card adds the game.", (55, 130), "start", 15, ink="white")
    pi = Pi(640, 110, 4.2)
    pi.draw(picture)
    pi.draw_sockets(picture)
    pi.draw_pins(picture)
    x, y = pi.card_slot
    picture.box(x - 21, y - 95, 42, 58, BLACK, 4)
    picture.arrow((x, y - 32), (x, y - 4))
    picture.arrow((400, 150), (x - 35, y - 62))
    picture.text("label up,\ncontacts first", (x + 35, y - 78), "start")
    return picture.to_bytes()


def first_light() -> bytes:
    picture = Picture("The three holes, lit by the string", 1000, 400)
    pi = Pi(290, 70, 4.2)
    pi.draw(picture)
    pi.draw_sockets(picture)
    pi.draw_pins(picture)
    (x, usb), (_, power) = pi.socket("USB"), pi.socket("PWR IN")
    picture.line([(x - 10, usb), (90, usb), (90, 160)], BLACK, 4)
    picture.box(x - 40, usb - 11, 36, 22, BLACK, 3)
    picture.box(150, usb - 13, 50, 26, GREY, 3)
    picture.text("OTG adapter", (195, usb - 28))
    picture.box(30, 110, 120, 60, BLACK, 10)
    picture.text("speaker", (90, 140), ink="white")
    picture.line([(x - 10, power), (110, power)], BLACK, 4)
    picture.box(x - 40, power - 11, 36, 22, BLACK, 3)
    picture.box(40, power - 22, 80, 60, BLACK, 6)
    picture.text("supply", (80, power + 8), ink="white")
    picture.text("Plug this in last.", (90, power + 58))
    with picture.moved(740, 170):
        picture.curve((-300, 60), (-200, 130), (HOLES[0], UNDERSIDE + 5), GREY, 5)
        for start in HOLES:
            end = start + _PITCH * _ZOOM
            picture.curve((start, UNDERSIDE), ((start + end) / 2, 170), (end, UNDERSIDE), GREY, 5)
        cut_through_sheet(picture)
        for number, (hole, colour) in enumerate(zip(HOLES, (RED, GREEN, BLUE), strict=True), 1):
            picture.glow((hole, UNDERSIDE / 2), 115, colour)
            taped_pixel(picture, hole)
            _seated_marble(picture, hole, colour)
            picture.text(f"pixel {number}", (hole, 125))
        picture.text("from the\ninput end", (-262, 20))
        picture.text("Each marble has a glow of its own colour.", (0, -95))
    return picture.to_bytes()
