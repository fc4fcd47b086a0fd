"""The board's shape and wiring, for the lights, the page and drawings alike."""

from companion.board.chain import SPARE, circuit_chain, leds, reference_chain
from companion.board.menu import MENU_ICONS
from companion.board.places import FACE_PIPS, PIPS, Layout, layout
from companion.board.point import Point
from companion.board.simple_string import simple_chain

__all__ = [
    "FACE_PIPS",
    "MENU_ICONS",
    "PIPS",
    "SPARE",
    "Layout",
    "Point",
    "circuit_chain",
    "layout",
    "leds",
    "reference_chain",
    "simple_chain",
]
