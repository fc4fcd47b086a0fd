"""Every file of the simple board, by its path."""

import tomlkit

from companion.board.simple_string import USUAL_PIXELS
from companion.config import Config
from companion.rules.board import USUAL_BOARDS
from hardware.lists import Files
from hardware.paper.pdf import PAPERS
from hardware.simple.face import face
from hardware.simple.model import Top, hex_colours
from hardware.simple.pictures import bench, closing, finished, underside, wires, workshop
from hardware.simple.shopping import parts_list
from hardware.simple.template import template, top_dxf


def board_files(top: Top) -> Files:
    files = {
        "config.toml": _config_file(top.config),
        "top.dxf": top_dxf(top),
        "holes.svg": workshop.drilling(top),
        "underside.svg": underside.pixel_map(top),
    }
    if top.board.name not in USUAL_BOARDS:  # For those, the guide is the list.
        files["parts.csv"] = parts_list(top)
    for paper in PAPERS:
        files[f"template-{paper}.pdf"] = template(top, paper)
        files[f"face-{paper}.pdf"] = face(top, paper)
    return files


def guide_pictures(top: Top) -> Files:
    """Those that serve for every board. They show the six-player one."""
    return {
        "trial.svg": bench.trial(),
        "card.svg": bench.card(),
        "wire-lights.svg": wires.lights(top.config),
        "wire-buttons.svg": wires.buttons(top.config),
        "first-light.svg": bench.first_light(),
        "saw.svg": workshop.sawing(top),
        "mark.svg": workshop.marking(top),
        "face.svg": workshop.sticking(top),
        "frame.svg": underside.frame(top),
        "parts.svg": underside.parts(top),
        "tape.svg": closing.taping(),
        "button.svg": closing.button(),
        "close.svg": closing.closing(),
        "finished.svg": finished.finished(top),
    }


def _config_file(config: Config) -> bytes:
    """For `aggravation card --config`, so that the lights match the face."""
    keys: dict[str, object] = {"build": config.build, "board": config.board.name}
    if config.colours != Config().colours:
        keys["colours"] = hex_colours(config)
    leds: dict[str, object] = {}
    if not config.leds.die:
        leds["die"] = False
    if len(config.chain) != USUAL_PIXELS:
        leds["string_pixels"] = len(config.chain)
    if leds:
        keys["leds"] = leds
    return tomlkit.dumps(keys).encode()
