"""The command that runs the simulator."""

import threading
import webbrowser
from functools import partial
from pathlib import Path
from random import Random

import click

from companion.cli.account import AccountError, leave_root
from companion.cli.common import (
    board_option,
    config_option,
    read_position,
    refusing,
    rules_option,
    simulator_state_dir,
    state_dir_option,
    stop_on_signals,
    teams_option,
)
from companion.config import ConfigError, load_config
from companion.daemon.assembly import Options
from companion.parsers import colour_order
from companion.rules import Board, Rules
from companion.rules.errors import quoted
from companion.sim import boards
from companion.sim.faulty_string import faulty_string
from companion.sim.led_chain import scrambled
from companion.sim.simulator import open_simulator
from companion.store.errors import StoreError
from companion.web.listening import PortError, listen
from companion.web.server import serving
from companion.words.catalogue import ENGLISH, Words
from companion.words.prompts import game_elsewhere


def _parse_dice(_context: object, _parameter: object, text: str | None) -> tuple[int, ...]:
    faces = (text or "").replace(",", " ").split()
    for face in faces:
        if len(face) > 1 or face not in "123456":
            raise click.BadParameter(f"{quoted(face)} is not a roll; list faces 1 to 6, as 6,1,3")
    return tuple(map(int, faces))


def _parse_order(_context: object, _parameter: object, text: str | None) -> str | None:
    try:
        return None if text is None else colour_order(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@config_option
@state_dir_option
@board_option
@rules_option
@teams_option
@click.option("--port", type=click.IntRange(0, 65535), help="The page's port; 0 for any free one.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--position", help="Start a new game of people here, with no lobby or roll-off.")
@click.option("--dice", callback=_parse_dice, help="Rolls that come first, as 6,1,3.")
@click.option("--fast", is_flag=True, help="Never wait for the lights; for scripts and tests.")
@click.option("--as-board", is_flag=True, help="Show the real board's buttons and icons.")
@click.option("--sensors", is_flag=True, help="A board whose sensors detect the marbles.")
@click.option(
    "--strip-order",
    callback=_parse_order,
    help="The LEDs' real colour order, as RGB or GRBW, for the board's check to find.",
)
@click.option("--skipped-pixel", type=int, help="A pixel of the string that missed its hole.")
@click.option("--dead-pixel", type=int, help="A pixel of the string that stays dark.")
@click.option(
    "--scrambled-string", is_flag=True, help="Pixels in another order, for the board to map."
)
def sim(
    config_file: Path | None,
    state_dir: Path | None,
    board: Board | None,
    preset: str | None,
    teams: int | None,
    port: int | None,
    no_browser: bool,
    position: str | None,
    dice: tuple[int, ...],
    fast: bool,
    as_board: bool,
    sensors: bool,
    strip_order: str | None,
    skipped_pixel: int | None,
    dead_pixel: int | None,
    scrambled_string: bool,
) -> None:
    """Run the same board on simulated hardware, and play it in a browser.

    With --fast, no press is too quick, computers roll at once and wait for GO, and the limit on
    flashing is off. --sensors and the faults of the LEDs imply --as-board. A skipped or dead pixel
    needs build = "simple" in the config.
    """
    with refusing(AccountError, ConfigError, PortError, StoreError):
        if position is not None:
            board = read_position(position, Rules(), board).board
        state_dir = state_dir or simulator_state_dir()
        if board is None and config_file is None:
            board = boards.last_choice(state_dir)
        config = load_config(config_file, board)
        wired = scrambled(config.board, config.chain, Random(1)) if scrambled_string else None
        string = faulty_string(wired or config.chain, skipped_pixel, dead_pixel) or wired
        leave_root(state_dir)
        elsewhere = boards.games_elsewhere(state_dir, config.board)
        # Sensors and faults of the wiring mean something only on the hardware.
        as_board = as_board or sensors or strip_order is not None or string is not None
        options = Options(
            state_dir,
            preset,
            teams,
            position,
            dice,
            fast,
            sensors,
            elsewhere,
            has_real_board=as_board,
            as_board=as_board,
        )
        with (
            listen(port) as listener,
            open_simulator(config, options, strip_order) as simulator,
            serving(
                simulator, listener, guests_at=(config.phone.address, config.phone.port)
            ) as url,
        ):
            simulator.string, simulator.config_for = string, partial(load_config, config_file)
            stop_on_signals(simulator.stop)
            click.echo(f"Play at {url} (Ctrl-C stops; the game is saved)")
            for game in elsewhere:
                click.echo(game_elsewhere(Words(ENGLISH), game))
            if not no_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            simulator.run()
