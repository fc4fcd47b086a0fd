"""The command that runs the real board."""

import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from companion.audio.voice.clips import Clips
from companion.cli.account import AccountError, leave_root
from companion.cli.common import (
    BOARD_VOICE,
    BadInput,
    board_config_file,
    board_option,
    board_state_dir,
    config_option,
    refusing,
    rules_option,
    state_dir_option,
    stop_on_signals,
    teams_option,
)
from companion.config import Config, ConfigError, load_config
from companion.config.reading import buzzer_despite_faults
from companion.daemon.assembly import Hardware, Options, open_daemon
from companion.daemon.coach_client import CoachProcess
from companion.daemon.loop import Daemon
from companion.daemon.watchdog import Watchdog
from companion.daemon.web_backend import WebBackend
from companion.devices import pi
from companion.devices.errors import DeviceError, UnsupportedError
from companion.devices.host.machine import DEVICE_GROUPS
from companion.devices.leds.frame_writer import without_root
from companion.devices.pico.scans import Scans
from companion.devices.power import power_off
from companion.pi.bringup.beeps import BeepCode, beep, is_news
from companion.rules import Board
from companion.store.errors import StoreError
from companion.store.secret import KeysOnDisk
from companion.web.listening import PortError, listen_unattended


class PermanentFailure(BadInput):
    """After this exit status, the service is not started again."""

    exit_code = 78


@click.command()
@config_option
@state_dir_option
@board_option
@rules_option
@teams_option
def run(
    config_file: Path | None,
    state_dir: Path | None,
    board: Board | None,
    preset: str | None,
    teams: int | None,
) -> None:
    """Run the real board, on a Raspberry Pi."""
    path = board_config_file(config_file)
    with refusing(AccountError, ConfigError, DeviceError, StoreError), _sounding_faults(path):
        config = load_config(path, board)
        pi.require_pi()
        if _service_folder() is not None:
            try:
                config.driver.require_present()
            except DeviceError as error:  # The game waits for it, but no light would say so.
                _beep(error, path)
        options = Options(state_dir or board_state_dir(), preset, teams)
        with (
            _hardware(config, options.state_dir) as hardware,
            open_daemon(config, options, hardware) as daemon,
            _phone_page(config, daemon, options.state_dir),
            closing(Watchdog(time.monotonic)) as watchdog,
        ):
            daemon.after_frame.append(lambda _view: watchdog.feed())
            stop_on_signals(daemon.stop)
            click.echo(f"The board is running; games are kept in {options.state_dir}.")
            daemon.run()


@contextmanager
def _hardware(config: Config, state_dir: Path) -> Iterator[Hardware]:
    """Root is given up here, before any game or socket is opened."""
    scans = Scans()
    with without_root(config.driver, len(config.chain), scans) as open_strip:
        leave_root(state_dir, DEVICE_GROUPS)
        clips = Clips(BOARD_VOICE, state_dir)
        hardware = Hardware(
            pi.open_pins,
            open_strip,
            open_coach=CoachProcess.started,
            power_off=power_off,
            clips=clips,
        )
        if config.may_have_sensors:
            from companion.daemon.pico_sensors import PicoSensors  # Only sensors need numpy.

            open_sensors = partial(PicoSensors, config.board, state_dir, scans)
            hardware = replace(hardware, open_sensors=open_sensors)
        yield hardware


@contextmanager
def _sounding_faults(config_file: Path | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _beep(error, config_file)
        if isinstance(error, UnsupportedError):
            raise PermanentFailure(str(error)) from None
        raise


def _beep(error: Exception, config_file: Path | None) -> None:
    """Only the service beeps, since a person at a terminal can read."""
    code, folder, pin = BeepCode.of(error), _service_folder(), buzzer_despite_faults(config_file)
    if folder is not None and pin is not None and is_news(code, folder):
        beep(code, pin)


def _service_folder() -> Path | None:
    """It lasts through the service's restarts, and goes when the service stops."""
    folder = os.environ.get("RUNTIME_DIRECTORY")
    return Path(folder) if folder else None


@contextmanager
def _phone_page(config: Config, daemon: Daemon, state_dir: Path) -> Iterator[None]:
    with ExitStack() as stack:
        if config.phone.enabled:
            try:
                listener = stack.enter_context(
                    listen_unattended(config.phone.port, config.phone.address)
                )
            except PortError as error:  # The board needs no phone, so the game goes on.
                click.echo(f"There will be no phone page: {error}.", err=True)
            else:
                stack.enter_context(_serving_soon(WebBackend(config, daemon), listener, state_dir))
        yield


@contextmanager
def _serving_soon(backend: WebBackend, listener: socket.socket, state_dir: Path) -> Iterator[None]:
    """A small Pi takes seconds to import aiohttp. A phone waits for that, but the game need not."""

    def serve() -> None:
        from companion.web.server import serving

        stack.enter_context(serving(backend, listener, KeysOnDisk(state_dir)))

    with ExitStack() as stack:
        starter = threading.Thread(target=serve, name="page")
        starter.start()
        try:
            yield
        finally:
            starter.join()
