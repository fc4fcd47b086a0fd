"""The simple board, read back from its files."""

import itertools
import math
from collections import Counter

import ezdxf
import numpy
import pytest
import shapely
from gpiozero.pins.pi import PiBoardInfo
from scipy.spatial import KDTree

from companion.board import PIPS, SPARE
from companion.config import Config, load_config
from hardware.simple.body import COIL_DIAMETER, USUAL_BODY
from hardware.simple.model import Top
from tests.hardware.simple_files import SIMPLE, centre, joined, labels, places, sheets, titled

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
SPACING = 100
BUTTON_NUT = 35
LEAD = 500
ZERO_2 = 0x902120
HEADER = {n: pin.name for n, pin in PiBoardInfo.from_revision(ZERO_2).headers["J8"].pins.items()}


@pytest.fixture(params=["classic6", "cross4"])
def board(request):
    return request.param


def drilled(board):
    return joined(SIMPLE / board / "template-a4.pdf")


def frame(board):
    return Top.of(Config(board=board)).frame


def of_size(board, diameter):
    return [(x, y) for x, y, size in drilled(board) if round(size) == diameter]


def assert_same_circles(these, those):
    distances, nearest = KDTree(those).query(these)
    assert distances.max() < 0.02
    assert sorted(nearest) == list(range(len(those)))


def route(board):
    """Where the map puts each pixel, turned back to be seen from above."""
    rings = titled(SIMPLE / board / "underside.svg", "circle")
    return [centre(rings[f"pixel {number}"]) * (-1, 1) for number in range(1, len(rings) + 1)]


@pytest.mark.parametrize("paper", PAPERS)
def test_the_template_has_every_hole_at_its_place_and_size(board, paper):
    circles = joined(SIMPLE / board / f"template-{paper}.pdf")
    wanted = [(*at, 8 if name in PIPS else 11) for name, at in places(board).items()]
    distances, nearest = KDTree(circles).query(wanted)
    assert distances.max() < 0.02
    others = numpy.delete(circles, nearest, axis=0)
    assert Counter(others[:, 2].round(2)) == {24: 5, 8: 4, 4: 16}


@pytest.mark.parametrize("kind", ["template", "face"])
@pytest.mark.parametrize("paper", PAPERS)
def test_each_sheet_has_a_true_ruler_and_a_square_that_a_printer_reaches(board, kind, paper):
    pages = sheets(SIMPLE / board / f"{kind}-{paper}.pdf")
    assert [page.name for page in pages] == [a + b for a in "ABC" for b in "123"]
    for page in pages:
        left, top, width, height = page.square
        assert page.size == pytest.approx(PAPERS[paper], abs=0.01)
        assert (width, height) == pytest.approx((180, 180), abs=0.01)
        assert min(left, top, page.size[0] - left - width, page.size[1] - top - height) > 14
        assert page.level_lines[:2] == pytest.approx([100, 4 * 25.4], abs=0.01)


def test_no_centre_is_so_near_a_cut_that_it_cannot_be_pricked(board):
    assert abs(abs(drilled(board)[:, :2]) - 90).min() > 1.5


@pytest.mark.parametrize("paper", PAPERS)
def test_the_face_lies_over_the_same_holes(board, paper):
    assert_same_circles(joined(SIMPLE / board / f"face-{paper}.pdf"), drilled(board))


def test_the_dxf_has_the_same_holes_in_a_540_mm_square(board):
    document = ezdxf.readfile(SIMPLE / board / "top.dxf")
    assert document.units == ezdxf.units.MM
    (outline,) = document.modelspace().query("LWPOLYLINE")
    square = shapely.Polygon(outline.vertices())
    assert (square.area, square.length) == (540**2, 4 * 540)
    x, y = square.centroid.coords[0]
    circles = [each.dxf for each in document.modelspace().query("CIRCLE")]
    cut = [(each.center.x - x, y - each.center.y, 2 * each.radius) for each in circles]
    assert_same_circles(cut, drilled(board))


def test_a_familys_own_colours_reach_the_face(generate, tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('board = "cross4"\ncolours = ["#00c8c8", "green", "yellow", "blue"]')
    assert generate(f"--config={config}", f"--out={tmp_path}").exit_code == 0
    assert (0, 170, 170) in sheets(tmp_path / "simple/cross4/face-a4.pdf")[0].colours
    assert (
        load_config(tmp_path / "simple/cross4/config.toml").colours == load_config(config).colours
    )


def test_the_config_for_the_card_is_the_simple_build(board):
    loaded = load_config(SIMPLE / board / "config.toml")
    assert repr(loaded) == repr(Config(build="simple", board=board))


def test_the_map_is_the_daemons_chain_seen_from_below(board):
    chain, mapped = Config(build="simple", board=board).chain, route(board)
    assert set(chain[len(mapped) :]) == {SPARE}
    for hole, at in zip(chain, mapped, strict=False):
        if hole == SPARE:
            assert min(math.dist(at, other) for other in places(board).values()) > 15
        else:
            assert at == pytest.approx(places(board)[hole], abs=0.01)


def test_each_pixels_number_is_printed_in_its_ring(board):
    printed = dict(labels(SIMPLE / board / "underside.svg"))
    for number, (x, y) in enumerate(route(board), 1):
        assert math.dist(printed[str(number)], (-x, y)) < 4


def test_every_hop_leaves_30_mm_of_the_wire_slack(board):
    assert max(itertools.starmap(math.dist, itertools.pairwise(route(board)))) <= SPACING - 30


def test_the_frame_the_buttons_and_the_parts_keep_clear_of_the_string_and_of_each_other(board):
    wood = shapely.union_all([batten.shape for batten in frame(board)])
    nuts = shapely.buffer(shapely.points(of_size(board, 24)), BUTTON_NUT / 2)
    coil = shapely.Point(USUAL_BODY.coil).buffer(COIL_DIAMETER / 2)
    things = [wood, *nuts, coil, USUAL_BODY.pi, USUAL_BODY.speaker, USUAL_BODY.connectors]
    assert not any(a.intersects(b) for a, b in itertools.combinations(things, 2))
    assert shapely.distance(shapely.LineString(route(board)), things).min() > 5
    tapes = shapely.buffer(shapely.points(list(places(board).values())), 10)
    assert not shapely.intersects(shapely.union_all(tapes), things).any()


def test_every_screw_meets_the_middle_of_a_batten_and_every_batten_has_one(board):
    screws = shapely.points(of_size(board, 4))
    held = [shapely.contains(batten.shape.buffer(-9), screws).sum() for batten in frame(board)]
    assert (sum(held), min(held)) == (len(screws), 1)


def test_the_card_faces_the_gap_in_the_frame():
    _, top, right, bottom = USUAL_BODY.pi.bounds
    fingers = shapely.box(right, top - 10, USUAL_BODY.side / 2, bottom + 10)
    assert not any(batten.shape.intersects(fingers) for batten in USUAL_BODY.frame)
    assert fingers.bounds[2] - right <= 20


def test_each_buttons_leads_reach_it(board):
    header = USUAL_BODY.pi.centroid.coords[0]
    assert max(math.dist(header, at) for at in of_size(board, 24)) < 0.9 * LEAD


def wired(picture):
    """What the pin at the start of each wire is, by the part that the wire is named for."""
    path = SIMPLE / "pictures" / picture
    pins = {tuple(centre(dot)): int(name[4:]) for name, dot in titled(path, "circle").items()}
    found = {}
    for name, wire in titled(path, "polyline").items():
        start = tuple(map(float, wire.get("points").split()[0].split(",")))
        if start in pins:
            found.setdefault(name.partition(" to ")[2], set()).add(HEADER[pins[start]])
    return found


def test_the_lights_are_wired_to_the_drivers_pin_and_fed_through_the_fuse():
    assert wired("wire-lights.svg") == {
        "the shifter's DAT": {f"GPIO{Config(build='simple').driver.data_pin()}"},
        "the shifter's V": {"3V3"},
        "the shifter's G": {"GND"},
        "connector A": {"5V"},
        "connector C": {"GND"},
    }


def test_each_button_and_the_piezo_is_wired_between_its_pin_and_a_ground():
    config = Config(build="simple")
    gpios = {name.upper(): gpio for (name, _), gpio in config.button_pins.items()}
    gpios["piezo"] = config.sound.buzzer
    assert wired("wire-buttons.svg") == {name: {f"GPIO{n}", "GND"} for name, n in gpios.items()}


def test_no_pin_takes_two_wires():
    pictures = [SIMPLE / f"pictures/wire-{name}.svg" for name in ("lights", "buttons")]
    names = [name for path in pictures for name in titled(path, "polyline")]
    pins = [name.split()[1] for name in names if name.startswith("pin")]
    assert len(set(pins)) == len(pins) == 17
