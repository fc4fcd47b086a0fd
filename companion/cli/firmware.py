"""The command that puts the firmware on a Pico."""

from pathlib import Path

import click

from companion.cli.common import board_config_file, board_option, config_option, refusing
from companion.config import ConfigError, load_config
from companion.devices.errors import DeviceError
from companion.devices.leds.serial import PicoDriver
from companion.devices.pico.copying import copy_firmware, only_port, stop_firmware
from companion.rules import Board


@click.command()
@config_option
@board_option
@click.option(
    "--port",
    help="The Pico's port, as /dev/ttyACM0 or COM3, if not the one in the config or on USB.",
)
@click.option("--stop", is_flag=True, help="Copy nothing; stop it, for mpremote or Thonny.")
def firmware(config_file: Path | None, board: Board | None, port: str | None, stop: bool) -> None:
    """Copy the firmware to a Pico that has MicroPython."""
    with refusing(ConfigError, DeviceError):
        config = load_config(board_config_file(config_file), board)
        path = only_port(port or config.leds.port)
        if stop:
            state = "has stopped until it is replugged" if stop_firmware(path) else "is not running"
            click.echo(f"The firmware at {path} {state}.")
            return
        settings = PicoDriver(config.leds).settings(len(config.chain))
        if copy_firmware(path, settings):
            click.echo("The Pico's own main.py is kept on it as main.py.old.")
        click.echo(
            f"The Pico at {path} drives {settings.pixels} {settings.order} pixels "
            f"on GP{settings.pin}, within {settings.max_milliamps} mA."
        )
