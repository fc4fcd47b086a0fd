"""The simple board in a family's own shape."""

import csv
import itertools
import math
from random import Random

import ezdxf
import pytest
import shapely
from scipy.spatial import KDTree

from companion.board import SPARE, simple_chain
from companion.board.simple_string import MOST_PIXELS_ON_THE_FUSE
from companion.config import Config, load_config
from companion.config_section import KeyedError
from hardware.simple.body import COIL_DIAMETER
from hardware.simple.face import artwork
from hardware.simple.model import Bit, Top
from tests.hardware.simple_files import centre, sheets, titled
from tests.support.shapes import EXTREMES, SEEN_IN_HOMES, every_outline, random_board


def assert_buildable(top):
    body, at = top.body, [pixel.at for pixel in top.route]
    assert [pixel.hole for pixel in top.route] == list(top.config.chain[: len(at)])
    assert set(top.config.chain[len(at) :]) <= {SPARE}
    assert math.dist(body.string_input, at[0]) < 200
    for a, b in itertools.pairwise(top.route):
        assert math.dist(a.at, b.at) <= (95 if SPARE in (a.hole, b.hole) else 70.5)

    wood = [batten.shape for batten in top.frame]
    nuts = shapely.buffer(shapely.points(list(top.buttons.values())), 35 / 2)
    coil = shapely.Point(body.coil).buffer(COIL_DIAMETER / 2)
    things = [shapely.union_all(wood), *nuts, coil, body.pi, body.speaker, body.connectors]
    assert not any(a.intersects(b) for a, b in itertools.combinations(things, 2))
    assert shapely.distance(shapely.LineString(at), things).min() > 5
    assert shapely.distance(shapely.MultiPoint(list(top.leds.values())), things).min() > 9.9

    printed = shapely.GeometryCollection([line for ink in artwork(top) for line in ink.lines])
    assert body.outline.contains(printed.envelope)
    for a, b in itertools.combinations(top.bores, 2):
        assert math.dist(a.at, b.at) - (a.bit + b.bit) / 2 > 4


@pytest.mark.parametrize(
    "shape",
    [
        pytest.param(shape, marks=() if shape == "4x12h5g1" else pytest.mark.slow)
        for shape in (*SEEN_IN_HOMES, *EXTREMES, "4x8h5g1", random_board(Random(1)).name)
    ],
)
def test_the_string_reaches_and_nothing_collides(shape):
    assert_buildable(Top.of(Config(board=shape, leds={"die": shape != "4x12"})))


@pytest.mark.slow
def test_every_shape_fits_the_fuse_and_one_transfer_of_spi():
    longest = max(every_outline(), key=lambda board: len(simple_chain(board)))
    config = Config(build="simple", board=longest.name)
    assert len(config.chain) == 250 <= MOST_PIXELS_ON_THE_FUSE
    config.driver.require_fit(MOST_PIXELS_ON_THE_FUSE, config.leds.order)


@pytest.mark.parametrize(("pixels", "fix"), [(100, "143 or more"), (301, "can feed 300")])
def test_a_string_that_will_not_do_is_refused(pixels, fix):
    with pytest.raises(KeyedError, match=fix):
        Config(build="simple", leds={"string_pixels": pixels})


@pytest.mark.slow
def test_a_large_board_is_made_with_what_it_said_to_buy(generate, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    advice = generate("--board=6x20h6").stderr.split("again with ")[1].split()
    assert generate("--board=6x20h6", *advice).exit_code == 0
    folder = tmp_path / "build/hardware/simple/6x20h6"
    config, side = load_config(folder / "config.toml"), int(advice[1]) - 60
    assert (config.board.name, config.build, len(config.chain)) == ("6x20h6", "simple", 250)

    drawing = ezdxf.readfile(folder / "top.dxf").modelspace()
    square = shapely.Polygon(drawing.query("LWPOLYLINE")[0].vertices())
    assert square.area == side**2
    x, y = square.centroid.coords[0]
    circles = (each.dxf for each in drawing.query("CIRCLE"))
    cut = [(each.center.x - x, y - each.center.y, 2 * each.radius) for each in circles]
    for kind in ("template", "face"):
        pages = sheets(folder / f"{kind}-letter.pdf")
        pricked = [circle for page in pages for circle in on_the_top(page, side)]
        distances, nearest = KDTree(cut).query(pricked)
        assert (distances.max() < 0.02, sorted(nearest)) == (True, list(range(len(cut))))

    rings = titled(folder / "underside.svg", "circle")
    used = [number for number, hole in enumerate(config.chain, 1) if hole != SPARE]
    mapped = [centre(rings[f"pixel {number}"]) * (-1, 1) for number in used]
    assert KDTree([circle[:2] for circle in cut]).query(mapped)[0].max() < 0.02

    with (folder / "parts.csv").open() as file:
        quantities = {row["part"]: int(row["quantity"]) for row in csv.DictReader(file)}
    screw_holes = sum(round(circle[2]) == Bit.SCREW for circle in cut)
    wanted = {"Film": len(pages), "Marbles": 36, "Screws": 2 * screw_holes + 1}
    assert quantities.items() >= wanted.items()


def on_the_top(page, side):
    """The circles of a square that is cut out and laid in its place, from the far left corner."""
    left, upper, size, _ = page.square
    row, column = ord(page.name[0]) - ord("A"), int(page.name[1]) - 1
    return [
        (x - left + column * size - side / 2, y - upper + row * size - side / 2, diameter)
        for x, y, diameter in page.circles
        if left <= x < left + size and upper <= y < upper + size
    ]


def test_a_board_with_no_die_has_no_pips_to_drill():
    top = Top.of(Config(board="cross4", leds={"die": False}))
    assert sum(bore.bit is Bit.PIP for bore in top.bores) == len(top.body.sound_holes)
