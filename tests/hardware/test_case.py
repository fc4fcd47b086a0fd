"""The case of the circuit-board build, read back from its files."""

import math
import re
from collections import Counter

import numpy
import pytest
import shapely
from shapely import Point, affinity

from companion.board import MENU_ICONS
from companion.config import Config
from hardware.circuits import layout as circuits
from hardware.cli import main
from hardware.sheets.lettering import icon
from tests.circuits import ordered
from tests.hardware.case_solids import BUTTONS, SWITCH_BODY, TRAVEL, Assembly, material, solid
from tests.hardware.reading import FILES, Build, diameter, read_svg, rows
from tests.hardware.sight import measured
from tests.hardware.solids import collisions

DOCS = FILES.parents[1] / "docs"


@pytest.fixture(
    scope="module", params=["committed", pytest.param("thin sheet", marks=pytest.mark.slow)]
)
def case(request, tmp_path_factory):
    config = Config(build="circuit")
    if request.param == "committed":
        return Assembly(Build(FILES / "case", config, pitch=22))
    out = tmp_path_factory.mktemp("case")
    main(
        ["--build=circuit", "--thickness=2.7", "--kerf=0.3", f"--out={out}"], standalone_mode=False
    )
    assert [path.name for path in out.iterdir()] == ["case"]
    return Assembly(Build(out / "case", config, pitch=22, thickness=2.7, kerf=0.3))


def listed(case):
    return {row["file"]: int(row["copies"]) for row in rows(case.build.folder / "cut/list.csv")}


def wood(case):
    return case.sheets() + case.walls_and_rails() + case.sill()


def test_it_is_at_most_450_across_and_39_thick_with_its_feet_and_caps(case):
    plans = shapely.GeometryCollection([each.plan for each in wood(case) + case.drawer()])
    assert 2 * shapely.minimum_bounding_radius(plans) <= 450
    assert max(each.top for each in case.electronics()) + case.sheet + 3 <= 39


def test_every_part_lies_once_on_a_600_by_450_sheet(case):
    cut = []
    for row in rows(case.build.folder / "nested/list.csv"):
        size, layers = read_svg(case.build.folder / f"nested/{row['file']}.svg")
        outlines = list(map(shapely.Polygon, layers["outline"]))
        assert size == [600, 450]
        assert shapely.box(0, 0, *size).contains(shapely.union_all(outlines))
        assert len(shapely.get_parts(shapely.union_all(outlines))) == len(row["parts"].split())
        cut += row["parts"].split()
    wanted = {name: copies for name, copies in listed(case).items() if "coupon" not in name}
    assert {name: cut.count(name) for name in cut} == wanted


def test_no_cut_leaves_a_sliver_and_no_engraving_meets_a_cut_or_a_screw(case):
    for name in listed(case):
        piece = case.build.piece(name)
        assert all(map(piece.outline.contains, piece.holes)), name
        assert piece.least_web() > 1.49, name
        assert material(piece).contains(shapely.MultiLineString(piece.marks)) or not piece.marks
    heads = shapely.union_all(shapely.buffer(case.build.sized("top", 3.2), 1.2))
    assert not shapely.intersects(heads, case.build.piece("top").marks).any()


def test_nothing_touches_anything_that_it_should_not(case):
    parts = wood(case) + case.fixings() + case.on_the_base() + case.drawer()
    assert collisions(parts, parts + case.electronics()) == []


def test_a_board_that_sat_a_millimetre_aside_would_be_found(case):
    moved = [each._replace(plan=affinity.translate(each.plan, 1)) for each in case.electronics()]
    assert {("amplifier", "baffle"), ("go cap", "top")} <= set(collisions(moved, wood(case)))


def test_each_wall_has_both_tabs_in_slots_above_and_below(case):
    tabs = [each for each in case.walls_and_rails() if each.top > case.board_top + 1]
    assert len(tabs) == 24
    assert all(each.bottom < -1 for each in tabs)


def test_each_light_has_a_closed_cell(case):
    cells = [len(case.build.sized("baffle", size)) for size in (17, 10)]
    assert cells == [133, 7]


def test_the_guard_covers_every_pad_in_the_holes_but_the_sensors_own(case):
    guard, cells = material(case.build.piece("guard")), case.build.sized("baffle", 17)
    cells = shapely.union_all(cells)
    others = (part for part in ordered.assembled() if part.number != ordered.SENSOR)
    pads = shapely.MultiPoint([at for part in others for _, at in part.pads]) & cells
    assert len(pads.geoms) > 133 * 8
    assert guard.contains(pads.buffer(0.6))
    sensors = shapely.union_all([each.plan for each in case.electronics() if each.name == "sensor"])
    assert sensors.buffer(0.45, join_style="mitre").contains(cells.difference(guard))


def test_a_cap_goes_in_from_below_and_can_be_pressed_but_not_pulled_out(case):
    sheets = case.sheets()
    for button in (body for board in case.boards for body in board.bodies if body.name in BUTTONS):
        flange, rest = case.cap(button, -TRAVEL)
        assert collisions([flange._replace(bottom=case.board_top), rest], sheets) == []
        assert flange.bottom >= case.board_top + SWITCH_BODY
        assert rest.top > case.surface + 1
        assert flange.plan.contains(case.build.piece("top").hole_at(button.at).buffer(1.2))
        assert (flange.name, "top") in collisions(list(case.cap(button, 1)), sheets)


def test_the_cap_is_a_closed_solid_with_its_faces_outwards(case):
    triangles = case.cap_triangles
    edges = Counter((tuple(each[n - 1]), tuple(each[n])) for each in triangles for n in range(3))
    assert all(count == edges[end, start] == 1 for (start, end), count in edges.items())
    assert 600 < numpy.linalg.det(triangles).sum() / 6 < 900


def test_the_cards_hatch_has_a_cover_that_is_screwed_down_on_every_side(case):
    card = circuits.HUB.body("card").at
    cover, screws = case.card_cover()
    assert cover.contains(case.build.piece("base").hole_at(card).buffer(4))
    assert screws.convex_hull.contains(Point(card))


def test_the_wake_button_is_reached_only_by_a_small_hole_in_the_base(case):
    wake = circuits.HUB.body("wake").at
    assert material(case.build.piece("top")).contains(Point(wake).buffer(5))
    assert diameter(case.build.piece("base").hole_at(wake)) < 4.1
    matchstick = solid("matchstick", Point(wake).buffer(1.5), -20, case.board_under - 7)
    everything = wood(case) + case.fixings() + case.electronics()
    assert collisions([matchstick], everything) == [("matchstick", "wake")]


def test_a_marble_rests_just_over_its_sensor(case):
    cradle = case.build.piece("cradle")
    for board in case.boards:
        for at in board.sensors.values():
            rest = cradle.hole_at(at).exterior.distance(Point(at))
            lowest = case.cradle_top + math.sqrt(7**2 - rest**2) - 7
            assert lowest - case.board_top - circuits.SENSOR_HEIGHT == pytest.approx(1, abs=0.1)
            assert case.build.piece("diffuser").hole_at(at).contains(Point(at).buffer(rest))


def test_the_drawer_holds_every_marble_and_opens_only_when_lifted(case):
    left, top, right, bottom = case.build.piece("drawer-ring").holes[0].bounds
    assert ((right - left) // 14.2) * ((bottom - top) // 14.2) >= 24
    rest = wood(case) + case.fixings() + case.electronics()
    assert collisions(case.drawer(drawn_out=2), rest) == [("drawer", "sill")]
    for drawn_out in range(0, 70, 10):
        assert collisions(case.drawer(0.8, drawn_out), rest) == []


def test_the_card_can_be_drawn_out_and_down_with_only_its_cover_off(case):
    left, top, right, bottom = circuits.HUB.body("card").outline.bounds
    way_out = shapely.box(left - 9, top - 3, right, bottom + 3)
    fingers = solid("fingers", way_out, -20, case.board_under - 8)
    everything = wood(case) + case.fixings() + case.on_the_base() + case.electronics()
    assert collisions([fingers], everything) == [("fingers", "card")]


def test_a_plug_reaches_the_inlet_and_a_finger_the_switch(case):
    inlet, lever = circuits.HUB.body("inlet"), circuits.HUB.body("switch lever")
    mouth = inlet.outline.bounds[2]
    plug = shapely.box(mouth, inlet.at.y - 6.5, 260, inlet.at.y + 6.5)
    finger = shapely.box(lever.outline.bounds[2] - 2, lever.at.y - 6, 260, lever.at.y + 6)
    reaching = [
        solid("plug", plug, case.board_top - 1.9, case.board_top + 5.2),
        solid("finger", finger, case.board_top - 12, case.board_top),
    ]
    assert collisions(reaching, wood(case) + case.fixings()) == []


def test_the_supply_light_shows_through_the_wood(case):
    light = Point(circuits.HUB.body("supply light").at).buffer(1.4)
    assert [each.name for each in case.sheets() if each.plan.intersects(light)] == [
        "base",
        "diffuser",
    ]


def test_the_coupon_has_the_boards_own_holes_and_room_for_its_parts(case):
    coupon = circuits.COUPON
    middle = coupon.outline.envelope.centroid
    for name in ("top", "diffuser", "cradle", "guard", "spacer", "baffle"):
        piece, real = case.build.piece(f"coupon-{name}"), case.build.piece(name).hole_at((0, 0))
        plan = affinity.translate(material(piece), middle.x, middle.y)
        for x, y in coupon.sensors.values():
            hole = affinity.translate(
                piece.hole_at((x - middle.x, y - middle.y)), middle.x - x, middle.y - y
            )
            assert hole.hausdorff_distance(real) < 0.02
        assert not plan.intersects(shapely.MultiPoint(coupon.screws).buffer(1.5))
    baffle = solid("baffle", plan, case.guard_top, case.guard_top + case.sheet)
    assert collisions([baffle], list(case.on_board(coupon))) == []


def test_each_menu_icon_is_engraved_alone_beside_its_hole(case):
    marks = case.build.piece("top").marks
    for entry, place in case.build.icons.items():
        drawn = affinity.translate(icon(MENU_ICONS[entry], 22), *place)
        near = [mark for mark in marks if mark.intersects(drawn.convex_hull.buffer(0.3))]
        assert shapely.MultiLineString(near).hausdorff_distance(drawn) < 0.02, entry


def test_the_published_light_is_what_rays_find(case):
    table = rows(case.build.folder / "sight.csv")
    published = {row["light"]: int(row["from_20_degrees_mm2"]) for row in table}
    assert published["round a marble"] > 30
    assert measured(case.build, 20) == pytest.approx(published, abs=1.5)


def test_the_parts_list_counts_what_the_drawings_hold(case):
    count = {row["part"]: row["quantity"] for row in rows(case.build.folder / "parts.csv")}
    screws, posts = (len(case.build.sized(name, 3.2)) for name in ("top", "base"))
    wanted = {
        "Top screw": screws + 4,
        "Standoff": posts + 4,
        "Base screw": posts,
        "Nut": screws - posts,
    }
    wanted["Button cap"] = len(case.build.sized("top", 13.5))
    assert {part: int(count[part]) for part in wanted} == wanted


def test_the_manual_has_the_figures_of_what_a_child_sees():
    manual = (DOCS / "reference/hardware.md").read_text()
    for row in rows(FILES / "case/sight.csv"):
        assert f"| {row['from_above_mm2']} | {row['from_20_degrees_mm2']} |" in manual


def test_the_guide_states_the_cost_of_the_whole_list_with_a_spare_wedge():
    listed = {row["part"]: row for row in rows(FILES / "case/parts.csv")}
    assert listed["Wedge"]["quantity"] == "7"
    guide = (DOCS / "building/circuit-boards.md").read_text()
    *shares, total = map(int, re.findall(r"(?m)^\|.*\| \**\$(\d+)\** \|$", guide))
    assert total == pytest.approx(float(listed["Total"]["estimated_usd"]), abs=1)
    assert total == pytest.approx(sum(shares), abs=1)


def test_each_step_of_the_guide_has_a_picture():
    _, *steps = re.split(r"\n## \d+\. ", (DOCS / "building/circuit-boards.md").read_text())
    assert steps
    for step in steps:
        pictures = re.findall(r"!\[.*?\]\((.*?)\)", step)
        assert pictures, step
        assert all((DOCS / "building" / picture).is_file() for picture in pictures)
