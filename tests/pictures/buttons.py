"""Where the simple board's five buttons are, drawn from its build files' model."""

from companion.config import Config
from hardware.simple import model
from hardware.simple.pictures.picture import BLUE, GREEN, GREY, PLASTIC, Picture
from hardware.simple.pictures.workshop import draw_face

_JOBS = {
    "go": "GO\nrolls, and says\n“I moved it”",
    "next": "NEXT\nshows another move",
    "hint": "HINT\nshows the best move",
    "undo": "UNDO\ntakes a move back",
    "menu": "MENU\nopens the menu",
}
_MARGIN = 210


def five_buttons():
    top = model.Top.of(Config())
    edge = top.body.half + 10
    corner = (-edge - _MARGIN, -edge)
    picture = Picture("The five buttons", 2 * (edge + _MARGIN), 2 * edge, corner)
    picture.shapes([top.body.outline], PLASTIC, GREY)
    draw_face(picture, top)
    for name, at in top.buttons.items():
        picture.dot(at, model.BUTTON_RIM, {"go": GREEN, "next": BLUE}.get(name, GREY))
        picture.note(_JOBS[name], (edge if at.x > 0 else -edge, at.y), at)
    return picture.to_bytes()
