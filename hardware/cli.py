"""The `python -m hardware` command."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from companion.board.simple_string import MOST_PIXELS_ON_THE_FUSE, USUAL_PIXELS
from companion.cli.common import BadInput, board_option, config_option, refusing
from companion.config import Config, ConfigError, load_config
from companion.config_section import KeyedError
from companion.rules import Board
from companion.rules.board import USUAL_BOARDS
from hardware.case.model import DIAMETER, Case
from hardware.case.outputs import case_files
from hardware.circuits import layout as circuits
from hardware.freshness import stale
from hardware.lists import Files
from hardware.model.design import DesignError, Sizes
from hardware.paper.card import lid_cards
from hardware.simple.body import USUAL_BODY
from hardware.simple.model import Top
from hardware.simple.outputs import board_files, guide_pictures
from hardware.simple.shopping import require_enough

COMMITTED = Path(__file__).with_name("files")
_OWN = Path("build/hardware")
_LENGTH = r"\s*(\d*[.,]?\d+)\s*(?:mm)?\s*"

Command = Callable[..., None]


class _Folder(NamedTuple):
    name: str
    files: Files
    summary: str


class _Bought(NamedTuple):
    """None stands for what the guide lists."""

    sheet: int | None
    string_pixels: int | None


def _size_option(name: str, least: float, most: float, text: str) -> Callable[[Command], Command]:
    def parse(_context: click.Context, _parameter: click.Parameter, value: str) -> float:
        number = re.fullmatch(_LENGTH, value.lower())
        if number is None or not least <= (size := float(number[1].replace(",", "."))) <= most:
            raise click.BadParameter(f"give millimetres from {least:g} to {most:g}, not {value!r}")
        return size

    default = f"{getattr(Sizes, name):g}"
    return click.option(
        f"--{name.replace('_', '-')}",
        metavar="MM",
        default=default,
        show_default=True,
        callback=parse,
        help=text,
    )


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--build",
    type=click.Choice(["simple", "circuit"], case_sensitive=False),
    help="Only this build's files.",
)
@board_option
@config_option
@click.option(
    "--sheet",
    metavar="MM",
    type=click.IntRange(100, 3000),
    help=f"For the simple board: your sheet's side, if not {USUAL_BODY.bought_side}.",
)
@click.option(
    "--string-pixels",
    metavar="N",
    type=click.IntRange(1, MOST_PIXELS_ON_THE_FUSE),
    help=f"For the simple board: your string's length, if not {USUAL_PIXELS}.",
)
@_size_option("thickness", 2, 6.5, "For the circuit boards' case: the sheet, as measured.")
@_size_option("kerf", 0, 0.5, "For the case: the laser's cut; 0 if the cutter allows for it.")
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    help=f"Where to write. By default hardware/files, or {_OWN} for your own choices.",
)
@click.option("--check", is_flag=True, help="Write nothing, and exit with 1 if a file is stale.")
def main(
    build: str | None,
    board: Board | None,
    config_file: Path | None,
    sheet: int | None,
    string_pixels: int | None,
    out: Path | None,
    check: bool,
    **lengths: float,
) -> None:
    """Generate the templates, cut files and pictures for building a board.

    With no options they are for both simple boards and the circuit-board build's case. The
    daemon's --config gives the build, the board, the seats' colours, the die and the string.
    A simple board may have any shape.
    """
    sizes = Sizes(**lengths)
    bought = _Bought(sheet, string_pixels)
    is_usual_board = board is None or board.name in USUAL_BOARDS
    is_stock = is_usual_board and sizes == Sizes() and not any(bought) and config_file is None
    with refusing(ConfigError, DesignError, KeyedError):
        config = load_config(config_file, board)
        if is_stock and not build and not board:
            folders = [*_both_simple_boards(sizes, bought), _case(config, sizes), _cards()]
        elif (build or config.build) == "circuit":
            if any(bought):
                raise DesignError(
                    "--sheet and --string-pixels are for the simple board; leave them out, or "
                    "use --build simple"
                )
            folders = [_case(config, sizes)]
        elif board or config_file:
            folders = [_simple_board(config, sizes, bought)]
        else:
            folders = _both_simple_boards(sizes, bought)
    out = out or (COMMITTED if is_stock else _OWN)
    if check:
        _check([path for folder in folders for path in stale(out / folder.name, folder.files)])
        return
    for name, files, summary in folders:
        _write(out / name, files)
        click.echo(f"{out / name}: {len(files)} files. {summary}")
        _warn_of_leftovers(out / name, files)


def _simple_board(config: Config, sizes: Sizes, bought: _Bought) -> _Folder:
    if sizes != Sizes():
        raise DesignError(
            "--thickness and --kerf are for the circuit boards' case; leave them out, or add "
            "--build circuit"
        )
    string_pixels = bought.string_pixels or config.leds.string_pixels or USUAL_PIXELS
    require_enough(Top.of(config), bought.sheet or USUAL_BODY.bought_side, string_pixels)
    top = Top.of(config, string_pixels)
    summary = f"{len(top.bores)} holes to drill, and {len(top.leds)} pixels to tape."
    return _Folder(f"simple/{top.board.name}", board_files(top), summary)


def _both_simple_boards(sizes: Sizes, bought: _Bought) -> list[_Folder]:
    boards = [_simple_board(Config(board=name), sizes, bought) for name in USUAL_BOARDS]
    pictures = guide_pictures(Top.of(Config()))
    return [*boards, _Folder("simple/pictures", pictures, "The guide's pictures.")]


def _case(config: Config, sizes: Sizes) -> _Folder:
    if config.board != circuits.BOARD:
        raise DesignError(
            f"the circuit boards are a {circuits.BOARD.name} board; leave out the board, or use "
            "--build simple"
        )
    case = Case(config, replace(sizes, pitch=circuits.PITCH))
    return _Folder("case", case_files(case), f"{DIAMETER:g} mm across, {case.height:.1f} mm high.")


def _cards() -> _Folder:
    return _Folder("cards", lid_cards(), "The rules and the buttons on one page.")


def _check(paths: list[Path]) -> None:
    if paths:
        raise click.ClickException(
            "these files are stale; run this again without --check, and delete any that it "
            "no longer writes:" + "".join(f"\n  {path}" for path in paths)
        )
    click.echo("The files are up to date.")


def _write(folder: Path, files: Files) -> None:
    try:
        # Sheets from an earlier run would not fit these, and look just like them.
        for path in folder.glob("nested/*"):
            if path.suffix in (".svg", ".dxf"):
                path.unlink()
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise BadInput(
            f"cannot write {error.filename}: {error.strerror}; choose another --out"
        ) from None


def _warn_of_leftovers(folder: Path, files: Files) -> None:
    written = {Path(name).parts[0] for name in files}
    for path in sorted(folder.glob("[!.]*")):
        if path.name not in written:
            click.echo(
                f"Warning: {path} is not from this run, and may not fit these files. "
                "Delete it, or generate it again with the same sizes.",
                err=True,
            )
