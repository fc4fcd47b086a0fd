"""The last steps, seen from the side: taping a pixel, fitting a button, and closing the board."""

from hardware.pictures import palette
from hardware.simple import body
from hardware.simple.pictures.bench import HOLES, UNDERSIDE, cut_through_sheet, taped_pixel
from hardware.simple.pictures.picture import (
    BLACK,
    BLUE,
    GREY,
    HARDBOARD,
    PLASTIC,
    RED,
    Picture,
)


def taping() -> bytes:
    picture = Picture("Taping the pixels, with the board face down", 900, 300)
    first, second, third = HOLES
    with picture.inside("g", transform="translate(400 230) scale(1 -1)"):
        picture.curve((-220, 70), (-170, 110), (first, UNDERSIDE), GREY, 5)
        picture.curve((first, UNDERSIDE), (first / 2, 220), (second, UNDERSIDE), GREY, 5)
        picture.curve((second, UNDERSIDE), (30, 190), (third, 120), GREY, 5)
        picture.curve((third, 120), (190, 90), (240, 150), GREY, 5)
        cut_through_sheet(picture)
        taped_pixel(picture, first)
        taped_pixel(picture, second)
        picture.glow((third, 120), 80, palette.LIGHT)
        picture.box(third - 20, 109, 40, 22, "white", 11)
        picture.arrow((third, 98), (third, 42))
    picture.note(
        "The lit pixel is next. Turn its\nbright side to the hole.", (630, 130), (545, 112)
    )
    picture.note("Spare wire stands\nin a loop.", (230, 70), (335, 106))
    picture.note("a 20 mm square\nof tape", (170, 195), (262, 186))
    picture.text("The face is on the table.", (400, 260))
    return picture.to_bytes()


def button() -> bytes:
    picture = Picture("Fitting a button", 900, 330)
    with picture.moved(400, 70):
        picture.box(-200, 0, 400, 30, PLASTIC)
        for x, colour in ((-22, BLUE), (22, BLACK)):
            picture.curve((x, 190), (x, 235 + x / 3), (-200, 235 + x / 3), colour, 4)
            picture.box(x - 5, 130, 10, 25, palette.METAL)
            picture.box(x - 9, 150, 18, 42, palette.FILM, 4)
        picture.box(-59, 0, 118, 130, GREY)
        picture.box(-70, -14, 140, 14, RED, 5)
        picture.box(-48, -28, 96, 14, RED, 7)
        picture.box(-80, 30, 160, 30, BLACK, 3)
        picture.note("1. The button goes in from the face.", (130, -40), (60, -8))
        picture.note("2. Its nut screws on from below.", (130, 75), (75, 48))
        picture.note("3. Its own two leads push on again.", (130, 170), (28, 172))
    return picture.to_bytes()


def closing() -> bytes:
    picture = Picture("The back and the flap", 900, 430)
    with picture.moved(80, 130):
        picture.box(0, -60, body.USUAL_BODY.side, 2 * body.BACK_THICKNESS, HARDBOARD)
        picture.box(0, body.BATTEN_HEIGHT, body.USUAL_BODY.side, body.SHEET_THICKNESS, PLASTIC)
        for x in (0, 208, 312, 520):
            picture.box(x, 0, body.BATTEN_THICKNESS, body.BATTEN_HEIGHT, palette.WOOD)
            picture.line([(x + 6, -95), (x + 14, -95), (x + 10, -93), (x + 10, -75)], GREY, 4)
            picture.arrow((x + 10, -46), (x + 10, -8))
        for x in (60, 90, 120, 150, 360, 390, 420, 450):
            picture.curve((x, 45), (x + 15, -15), (x + 30, 45), GREY, 2)
        picture.note("the back, the way round\nthat you drilled it", (590, -60), (535, -57))
        picture.note("No wire may lie\non any wood.", (590, 5), (530, 2))
    for left, is_open in ((80, False), (500, True)):
        with picture.moved(left, 340):
            _corner(picture, is_open)
    picture.text("The flap covers the gap.", (220, 412))
    picture.text("Turn it up to reach the card.", (640, 412))
    return picture.to_bytes()


def _corner(picture: Picture, is_open: bool) -> None:
    """The right side of the board from outside, face up, with the Pi's corner on the right."""
    picture.box(0, 0, 280, body.BATTEN_HEIGHT, palette.WOOD)
    picture.box(200, 0, 60, body.BATTEN_HEIGHT, "#4a4a4a")
    picture.box(218, 2, 30, 3, palette.CIRCUIT)
    picture.box(229, 6, 11, 3, "white")
    picture.box(0, -body.SHEET_THICKNESS, 280, body.SHEET_THICKNESS, PLASTIC)
    picture.box(0, body.BATTEN_HEIGHT, 280, body.BACK_THICKNESS, HARDBOARD)
    pivot = (188, body.BATTEN_HEIGHT / 2)
    with picture.inside("g", transform=f"rotate({-100 if is_open else 0} {pivot[0]} {pivot[1]})"):
        picture.box(176, 0, body.FLAP_LENGTH, body.BATTEN_HEIGHT, PLASTIC, 5)
    picture.dot(pivot, 7, palette.METAL)
