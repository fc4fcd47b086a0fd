"""The command that lets a phone in."""

import re
import socket
import sys
from pathlib import Path

import click
import segno

from companion.cli.common import (
    BadInput,
    board_config_file,
    board_state_dir,
    config_option,
    refusing,
    state_dir_option,
)
from companion.config import Config, ConfigError, load_config
from companion.store.errors import StoreError
from companion.store.secret import KeysOnDisk, keeping_secrets_in, make_secret, read_secret


def _require_host(
    _context: click.Context, _option: click.Parameter, host: str | None
) -> str | None:
    if host is not None and not re.fullmatch(r"[A-Za-z0-9.-]{1,253}", host):
        raise BadInput("--host is a name or an address alone, as 192.168.1.20")
    return host


host_option = click.option(
    "--host",
    callback=_require_host,
    help="The board's name or address, if a phone cannot find NAME.local.",
)


@click.command()
@config_option
@state_dir_option
@host_option
@click.option("--new", is_flag=True, help="Make a new secret, which unpairs every phone.")
@click.option("--seat", type=int, help="Print the link that plays only this seat, counted from 0.")
def pair(
    config_file: Path | None, state_dir: Path | None, host: str | None, new: bool, seat: int | None
) -> None:
    """Print the QR code that opens the board's page on a phone."""
    directory = state_dir or board_state_dir()
    with refusing(ConfigError, StoreError):
        config = load_config(board_config_file(config_file))
        if not config.phone.enabled:
            raise BadInput(
                "the phone page is off; put `enabled = true` under [phone] in the config, "
                "and restart the board"
            )
        if seat is not None and seat not in range(config.board.seats):
            seats = (f"{n} for {colour.name}" for n, colour in enumerate(config.seat_colours))
            raise BadInput(f"this board has no seat {seat}; --seat is {', '.join(seats)}")
        if new or not read_secret(directory):
            make_secret(directory)
        with keeping_secrets_in(directory):
            key = KeysOnDisk(directory).issue(seat)
    print_code(config, host, socket.gethostname().split(".")[0], key, seat)


def print_code(
    config: Config, host: str | None, hostname: str, key: str, seat: int | None = None
) -> None:
    if host is None:
        host = f"{hostname}.local" if config.phone.address == "0.0.0.0" else config.phone.address
    link = f"http://{host}:{config.phone.port}/?key={key}"
    # The compact code is drawn in block characters, which Windows' older encodings lack.
    segno.make(link, error="l").terminal(compact=sys.stdout.encoding.lower() == "utf-8")
    click.echo(f"Scan this on the board's own network, or open {link}")
    if seat is None:
        click.echo("Anyone who has the link can press the board's buttons.")
    else:
        click.echo(f"Anyone who has the link can play for {config.seat_colours[seat].name}.")
