"""What the circuit-board build's parts list is made of. Prices are guesses in US dollars."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hardware.model import stock
from hardware.model.surface import Surface
from hardware.sheets.bed import Bed
from hardware.sheets.part import Material

_A_SQUARE_METRE = {Material.PLYWOOD: 20, Material.VENEER: 45, Material.FILM: 20, Material.CLEAR: 15}


class Item(NamedTuple):
    name: str
    quantity: float
    each: float
    specification: str
    needed: str = "always"


class Blanks(NamedTuple):
    """The sheets to buy, of each material."""

    size: Bed
    counts: Counter[Material]


def priced(items: list[Item]) -> list[dict[str, object]]:
    total = sum(item.quantity * item.each for item in items if item.needed == "always")
    rows: list[dict[str, object]] = [
        {
            "part": item.name,
            "quantity": f"{item.quantity:g}",
            "specification": item.specification,
            "needed": item.needed,
            "estimated_usd": f"{item.quantity * item.each:.2f}",
        }
        for item in items
        if item.quantity
    ]
    note = "Of the parts always needed. Estimates, not quotes; without cutting or duty"
    return [*rows, {"part": "Total", "specification": note, "estimated_usd": f"{total:.2f}"}]


def sheet_items(blanks: Blanks, thickness: float) -> Iterator[Item]:
    (width, height), counts = blanks
    kinds = {
        Material.PLYWOOD: ("Plywood sheet", f"{thickness:g} mm, opaque, laser grade"),
        Material.VENEER: ("Veneer sheet", f"{stock.VENEER:g} mm birch aircraft plywood"),
        Material.FILM: ("Diffuser", f"{stock.FILM:g} mm or less, matt white polyester film"),
        Material.CLEAR: ("Guard", f"{stock.CLEAR_FILM:g} mm clear polyester film, never PVC"),
    }
    for material, (name, kind) in kinds.items():
        price = _A_SQUARE_METRE[material] * width * height / 1e6
        yield Item(name, counts[material], price, f"{width:g} x {height:g} x {kind}")
    yield Item("Offcuts", 1, 5, "About 300 x 200 mm of each of those, for the first trial")
    yield Item("Finish", 1, 10, "Clear water-based varnish, safe for toys, and 240-grit paper")


def marble_item(surface: Surface, *notes: str) -> Item:
    colours = ", ".join(colour.name for colour in surface.config.seat_colours)
    marbles = surface.board.homes
    kind = "; ".join([f"{surface.sizes.marble:g} mm", *notes, f"{marbles} each of {colours}"])
    return Item("Marble", marbles * surface.board.seats, 0.25, kind)
