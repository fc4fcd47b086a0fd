"""What is engraved or printed on the top, so that colour is never the only cue."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from companion.board import MENU_ICONS, Point, layout
from companion.rules.board import Hole
from hardware.model.shapes import ORIGIN, arrowhead, bearing, disc, placed, stepped, strokes
from hardware.model.surface import Surface
from hardware.sheets.lettering import icon, lettering

SEAT_SYMBOLS = {
    "circle": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0 -2 0",
    "triangle": "M0 -1L1.1 .9H-1.1Z",
    "square": "M-.85 -.85H.85V.85H-.85Z",
    "heart": "M0 1C-2 -.4 -.6 -1.5 0 -.5C.6 -1.5 2 -.4 0 1",
    "hourglass": "M-.8 -1H.8L-.8 1H.8Z",
    "lightning": "M.4 -1.1L-.7 .2H-.1L-.4 1.1L.7 -.2H.1Z",
}
_BORDER = 1.5
_ROOM_FOR_AN_ARROW = 1.6
"""Beside a ringed hole, in pitches."""
_ICON_SIZES = (1, 0.8, 0.65, 0.5)
_CLEAR_OF_A_HOLE = 14
_BLUNT = 0.16
"""The length of a short point of a star, in pitches."""


def top_marks(surface: Surface, controls: Sequence[BaseGeometry] = ()) -> tuple[LineString, ...]:
    """Words keep clear of `controls`: the buttons and screws that crowd a small board.

    A word, a symbol or an arrow that has no room is left out.
    """
    holes = [disc(at, surface.window.opening) for at in surface.leds.values()]
    marks = [*_stars(surface, controls), *_menu_icons(surface), *_die_frame(surface)]
    taken = shapely.union_all([*controls, *holes, *fixed_marks(surface)])
    icons = (surface.scaled(*at) for at in layout(surface.board).icons.values())
    by_icons = shapely.union_all([taken, *(disc(at, 1.3 * surface.sizes.pitch) for at in icons)])
    for seat in range(surface.board.seats):
        marks += [_at_seat(surface, seat, ring) for ring in _start_rings(surface)]
        for choices, to_avoid in (
            ([_at_seat(surface, seat, _start_arrow(surface))], taken),
            (_base_words(surface, seat), taken),
            (_words(surface, seat, "HOME", _home_word_places(surface)), by_icons),
            (_words(surface, seat, "START", _start_word_places(surface)), by_icons),
            ([seat_symbol(surface, seat, 5, at) for at in _symbol_places(surface)], taken),
        ):
            marks += islice((shape for shape in choices if _is_clear(shape, to_avoid, marks)), 1)
    return tuple(strokes(marks))


def fixed_marks(surface: Surface) -> list[BaseGeometry]:
    """The room that is taken by the marks which can be neither moved nor left out."""
    squared_off = (shape.convex_hull for shape in (*_menu_icons(surface), *_die_frame(surface)))
    return [*squared_off, *_ringed(surface)]


def _ringed(surface: Surface) -> list[BaseGeometry]:
    """The stars, the Starts, the Bases and the Homes."""
    board, border = surface.board, _border(surface)
    seats, blunt = range(board.seats), border + _BLUNT * surface.sizes.pitch
    rows = (row(seat) for seat in seats for row in (board.base_holes, board.home_holes))
    return [
        *(disc(surface.holes[str(spot)], 2 * blunt) for spot in (*board.stars, "C")),
        *(_at_seat(surface, seat, _start_rings(surface)[-1]) for seat in seats),
        *(spanning(surface, row).buffer(border) for row in rows),
    ]


def spanning(surface: Surface, holes: Sequence[Hole]) -> BaseGeometry:
    """The line through the holes, or the area between those of a Base that lies in pairs."""
    places = [surface.holes[hole] for hole in holes]
    hull = shapely.MultiPoint(places).convex_hull
    return hull if hull.area > 1 else LineString([places[0], places[-1]])


def _is_clear(shape: BaseGeometry, taken: BaseGeometry, marks: Sequence[BaseGeometry]) -> bool:
    return not shape.dwithin(taken, 1) and not shapely.dwithin(shape.convex_hull, marks, 1).any()


def top_guides(surface: Surface) -> tuple[LineString, ...]:
    guides = list(_track_arrows(surface))
    for seat in range(surface.board.seats):
        guides += [_row(surface, surface.board.base_holes(seat)), *_home_row(surface, seat)]
    return tuple(strokes(guides))


def _border(surface: Surface) -> float:
    return surface.window.opening / 2 + _BORDER


def _stars(surface: Surface, controls: Sequence[BaseGeometry]) -> Iterator[BaseGeometry]:
    """Each is turned so that the holes beside it lie in its valleys."""
    points, length, turn = (6, 0.32, 0) if surface.board.seats == 6 else (8, 0.22, 22.5)
    inner, pitch, icons = _border(surface), surface.sizes.pitch, list(_menu_icons(surface))
    for spot in surface.board.stars:
        at = surface.holes[str(spot)]
        shapes = (_star(points, inner, inner + size * pitch) for size in (length, _BLUNT))
        pointed, blunt = (placed(shape, at, bearing(at) + turn) for shape in shapes)
        others = (disc(other, _CLEAR_OF_A_HOLE) for other in surface.leds.values() if other != at)
        in_the_way = [*controls, *others, *icons]
        yield blunt if shapely.intersects(pointed, in_the_way).any() else pointed
    yield _star(12, inner, inner + _BLUNT * pitch)


def _star(points: int, inner: float, outer: float) -> BaseGeometry:
    step = 180 / points
    corners = (Point(0, inner if n % 2 else outer).turned(n * step) for n in range(2 * points))
    return Polygon(corners).union(disc(ORIGIN, 2 * inner - 0.2))


def _arrow_between(surface: Surface, origin: Hole, target: Hole) -> BaseGeometry:
    a, b = surface.holes[origin], surface.holes[target]
    return arrowhead(Point((a.x + b.x) / 2, (a.y + b.y) / 2), b, 2.2)


def _track_arrows(surface: Surface) -> Iterator[BaseGeometry]:
    board = surface.board
    ringed = {*board.stars, *map(board.start, range(board.seats))}
    for spot in range(board.track):
        following = (spot + 1) % board.track
        gap = math.dist(surface.holes[str(spot)], surface.holes[str(following)])
        if ringed.isdisjoint((spot, following)) or gap > _ROOM_FOR_AN_ARROW * surface.sizes.pitch:
            yield _arrow_between(surface, str(spot), str(following))


def _menu_icons(surface: Surface) -> Iterator[BaseGeometry]:
    """In a narrow arm, each is shrunk until it fits."""
    ringed = shapely.GeometryCollection(_ringed(surface))
    for entry, at in layout(surface.board).icons.items():
        for size in _ICON_SIZES:
            shape = placed(icon(MENU_ICONS[entry], size * surface.sizes.pitch), surface.scaled(*at))
            if not shape.dwithin(ringed, 1.5):
                break
        yield shape


def _die_frame(surface: Surface) -> Iterator[BaseGeometry]:
    if surface.pips:
        yield shapely.MultiPoint(list(surface.pips.values())).envelope.buffer(6.5, quad_segs=4)


def _at_seat(surface: Surface, seat: int, shape: BaseGeometry) -> BaseGeometry:
    """From where it lies at seat 0."""
    return placed(shape, ORIGIN, layout(surface.board).seat_angle(seat))


def _start_rings(surface: Surface) -> list[BaseGeometry]:
    return [disc(surface.holes["0"], 2 * _border(surface) + wider) for wider in (0, 2.5)]


def _start_arrow(surface: Surface) -> BaseGeometry:
    start = surface.holes["0"]
    tip = Point(start.x - _border(surface) - 6, start.y - 0.8 * surface.sizes.pitch)
    head = arrowhead(Point(tip.x, tip.y + 1.5), tip, 3)
    return shapely.GeometryCollection([LineString([(tip.x, start.y + 2), tip]), head])


def _row(surface: Surface, holes: tuple[Hole, ...]) -> BaseGeometry:
    return spanning(surface, holes).buffer(_border(surface), quad_segs=8).exterior


def _by_the_base(surface: Surface, seat: int, across: float, beyond: float = 0) -> Point:
    """From the outer end of a Base. `across` is from its holes, towards Start."""
    if across and spanning(surface, surface.board.base_holes(0)).area:
        across += math.copysign(surface.sizes.pitch / 2, across)
    end = _base_end(surface, seat)
    return stepped(end, Point(across, beyond), bearing(end))


def _base_end(surface: Surface, seat: int) -> Point:
    """Its last hole, or the middle of its last pair."""
    *_, before, last = (surface.holes[hole] for hole in surface.board.base_holes(seat))
    is_pair = math.isclose(math.hypot(*before), math.hypot(*last))
    return Point((before.x + last.x) / 2, (before.y + last.y) / 2) if is_pair else last


def _base_words(surface: Surface, seat: int) -> list[BaseGeometry]:
    aside, angle = _border(surface) + 4.5, bearing(_base_end(surface, seat))
    return [
        lettering("BASE", 4, _by_the_base(surface, seat, -aside), angle + 90),
        lettering("BASE", 4, _by_the_base(surface, seat, 0, aside), angle),
    ]


def _symbol_places(surface: Surface) -> list[Point]:
    aside = _border(surface) + 9
    return [
        _by_the_base(surface, 0, aside),
        *(_by_the_base(surface, 0, 0, aside + n) for n in (0, 8)),
    ]


def _home_row(surface: Surface, seat: int) -> Iterator[BaseGeometry]:
    homes = surface.board.home_holes(seat)
    way_in = _arrow_between(surface, str(surface.board.gate(seat)), homes[0])
    yield way_in
    yield shapely.line_merge(_row(surface, homes).difference(way_in.buffer(1.5)))


def _home_word_places(surface: Surface) -> list[tuple[Point, float]]:
    """Beside the row, or where both its sides have menu icons, at one of its ends."""
    reach, aside = layout(surface.board).reach, _border(surface) + 5
    middle = surface.scaled(0, reach - (surface.board.homes + 1) / 2).y
    return [
        (Point(aside, middle), -90),
        (Point(-aside, middle), 90),
        (Point(0, surface.scaled(0, reach).y + aside + 0.5), 0),
        (Point(0, surface.holes[surface.board.home_holes(0)[-1]].y - aside - 3), 0),
    ]


def _start_word_places(surface: Surface) -> list[tuple[Point, float]]:
    x, y = surface.holes["0"]
    beneath = _border(surface) + 5.5
    beyond_the_icons = beneath + surface.sizes.pitch
    return [
        (Point(x - aside, y + down), 0)
        for down in (beneath, beyond_the_icons)
        for aside in (0, 9, 18)
    ]


def _words(
    surface: Surface, seat: int, text: str, places: Iterable[tuple[Point, float]]
) -> list[BaseGeometry]:
    """Each place is where it would lie at seat 0, with its angle."""
    return [_at_seat(surface, seat, lettering(text, 4, at, turn)) for at, turn in places]


def seat_symbol(surface: Surface, seat: int, size: float, at: Point) -> BaseGeometry:
    """`at` is where it would lie at seat 0."""
    path = list(SEAT_SYMBOLS.values())[seat]
    return _at_seat(surface, seat, placed(icon(path, size), at))
