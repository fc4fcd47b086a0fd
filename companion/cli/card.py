"""The command that prepares a Pi's card."""

import tempfile
from pathlib import Path

import click

from companion.audio.voice import VoiceError
from companion.audio.voice.pack import require_packs
from companion.cli.common import BadInput, board_option, config_option, progress_bar, refusing
from companion.cli.pair import host_option, print_code
from companion.cli.voice import name_option
from companion.config import Config, ConfigError
from companion.config.builds import BUILDS
from companion.devices.leds import DRIVERS
from companion.pi.card import CardError
from companion.pi.card.laptop import boot_file, drives, imager, settings, software
from companion.pi.card.laptop.natural_voice import NaturalVoice
from companion.pi.card.laptop.partition import Partition
from companion.pi.installer import places, wake_button
from companion.pi.installer.changes import InstallError
from companion.rules import Board
from companion.store.secret import is_secret, new_secret

_WAYS = "; ".join(f"{name}, {driver.summary}" for name, driver in DRIVERS.items())
_WAKE_BUTTON_NOTE = b"While this file is here, a button on GPIO3 halts and wakes the Pi.\n"


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), required=False)
@click.option(
    "--build",
    type=click.Choice(list(BUILDS), case_sensitive=False),
    help="Which board you built. It stands for all of that board's wiring.",
)
@board_option
@click.option(
    "--leds",
    type=click.Choice(list(DRIVERS), case_sensitive=False),
    help=f"How the LEDs of a board of your own are wired: {_WAYS}.",
)
@config_option
@click.option(
    "--wake-button/--no-wake-button",
    "has_wake_button",
    default=None,
    help="Whether a button on GPIO3 halts and wakes the Pi.",
)
@click.option(
    "--voice",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="The clips that `aggravation voice` rendered, in the place of the usual voice.",
)
@click.option("--no-voice", is_flag=True, help="Do not fetch or render the natural voice.")
@name_option
@click.option("--pair", is_flag=True, help="Turn the phone page on, and print its QR code.")
@host_option
def card(
    folder: Path | None,
    build: str | None,
    board: Board | None,
    leds: str | None,
    config_file: Path | None,
    has_wake_button: bool | None,
    voice: Path | None,
    no_voice: bool,
    names: list[str],
    pair: bool,
    host: str | None,
) -> None:
    """Prepare a Pi's card, so that it installs the board by itself.

    FOLDER is the card's boot partition, once Raspberry Pi Imager has written Raspberry Pi OS Lite
    (64-bit). Leave it out if that is the only Pi's card plugged in. On a used card this upgrades
    the board, and keeps its games and all that you leave out here.
    """
    if host and not pair:
        raise BadInput("--host is for the phone's code, so add --pair.")
    if no_voice and names:
        raise BadInput("--name is for the natural voice, so leave out --no-voice.")
    if folder is None:
        with refusing(CardError):
            folder = drives.find_card()
        click.echo(f"Preparing the card in {folder}.")
    flags = settings.ConfigFlags(config_file, build, board, leds, needs_phone=pair)
    try:
        with (
            refusing(CardError, ConfigError, InstallError, VoiceError),
            tempfile.TemporaryDirectory() as temp,
        ):
            partition, draft, staged = Partition(folder), Path(temp, "draft"), Path(temp, "staged")
            config = settings.draft_config(partition, flags, draft)
            is_wiring_assumed = not (flags.names_wiring or partition.has(places.CARD_CONFIG))
            if has_wake_button is None:
                has_wake_button = partition.has(places.CARD_WAKE_BUTTON)
            if has_wake_button:
                wake_button.require_free_pin(config)
            clips = require_packs(voice) if voice else []

            staged.mkdir()
            listed = software.gather(
                staged, progress_bar, lambda text: click.echo(text, err=True), config
            )
            partition.write_software(staged, listed, progress_bar)
            partition.write_clips(clips)
            if config_file and (kept := partition.keep_config_unless(draft.read_bytes())):
                click.echo(f"The card's earlier config is kept as {kept}.")
            partition.write(places.CARD_CONFIG, draft.read_bytes())
            if has_wake_button:
                partition.write(places.CARD_WAKE_BUTTON, _WAKE_BUTTON_NOTE)
            else:
                (folder / places.CARD_WAKE_BUTTON).unlink(missing_ok=True)
            boot_file.turn_spi_on(partition, config, has_wake_button)
            partition.write_hook()
            if not no_voice:
                NaturalVoice(partition, config, progress_bar, click.echo).bring(names)
            if pair:
                print_code(config, host, imager.hostname(partition), _secret(partition))
    except OSError as error:
        raise BadInput(
            f"{error.filename or folder}: {error.strerror}. See that the card is in, unlocked and "
            "yours to write to, then run this again."
        ) from None
    _say_what_is_next(folder, config)
    if pair and (warning := imager.network_warning(partition)):
        click.echo(warning, err=True)
    if is_wiring_assumed:
        click.echo(
            f"You named no build, so the card assumes LEDs on {config.driver.summary}, and a GO "
            "and a NEXT for each seat. For the simple board, run this again with --build simple."
        )


def _secret(partition: Partition) -> str:
    held = partition.text(places.CARD_SECRET).strip()
    secret = held if is_secret(held) else new_secret()
    partition.write(places.CARD_SECRET, secret.encode())
    return secret


def _say_what_is_next(folder: Path, config: Config) -> None:
    click.echo(
        f"The card is ready for a {config.board.name} board on the {config.leds.driver} driver. "
        "Eject it, put it in the Pi and plug in. "
        "It installs for some minutes, while the Pi's green light blinks slowly."
    )
    click.echo(f"The config is {folder / places.CARD_CONFIG}, and the Pi reports beside it.")
