"""The commands for a newly built board."""

import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random

import click

from companion.board.chain import TRIAL_HOLES
from companion.board.sensor_wiring import banks
from companion.cli.common import (
    SYSTEM_CONFIG,
    BadInput,
    board_config_file,
    board_state_dir,
    config_option,
    refusing,
    state_dir_option,
)
from companion.config import Config, ConfigError, load_config
from companion.config.writing import require_writable, with_wiring, write_wiring
from companion.devices import pi
from companion.devices.errors import DeviceError
from companion.devices.host.findings import STOP_SERVICE, Finding
from companion.devices.host.machine import Machine
from companion.devices.strip import Strip
from companion.pi.bringup.calibration import Calibration, probe
from companion.pi.bringup.doctor import examine, this_computer
from companion.pi.bringup.found_order import check_order, order_in_use
from companion.pi.bringup.keys import StoppedError, open_keys
from companion.pi.bringup.mended_chain import chain_in_use, check_chain
from companion.pi.bringup.operator import Operator, TerminalOperator
from companion.pi.bringup.selftest import SelfTest
from companion.pi.bringup.sensor_checks import check_scans, check_sensors
from companion.sensors.scan import Plan
from companion.sim.devices import ButtonPresser, CapturedWire
from companion.sim.led_chain import lights_on, miswired
from companion.sim.pi_files import simulated_pi
from companion.sim.sensor_model import SensorModel

_VERDICT_COLOURS = {"ok": "green", "fault": "red", "unchecked": "yellow"}

sim_option = click.option("--sim", is_flag=True, help="Use a simulated board, drawn here.")


@click.command()
@config_option
@state_dir_option
@click.option(
    "--sim",
    "model",
    type=click.Choice(["zero2", "pi3", "pi4", "pi5"], case_sensitive=False),
    is_flag=False,
    flag_value="pi4",
    help="Try the config on a simulated Pi; a pi4 if none is named.",
)
def doctor(config_file: Path | None, state_dir: Path | None, model: str | None) -> None:
    """Check the Pi and the config, and print the fix for each fault."""
    path = board_config_file(config_file)
    try:
        config, bad_config = load_config(path), None
        findings = [Finding("ok", "config", str(path or "no file, so the reference build"))]
    except ConfigError as error:
        config, bad_config, findings = None, error, []
    with tempfile.TemporaryDirectory() as folder:
        if model is None:
            context = this_computer()
        else:
            click.echo("This Pi is simulated, and set up as the installer leaves it.")
            context = simulated_pi(Path(folder), model, config or Config())
        findings += examine(context, config)
        if config is not None and config.may_have_sensors and context.machine.generation:
            kept, is_held = state_dir or board_state_dir(), context.machine.is_service_on
            findings += (
                _check_sensor_model(config) if model else check_sensors(config, kept, is_held)
            )
    if config is not None:
        state_dir = state_dir or (None if model else board_state_dir())
        findings += [check_order(config, state_dir), *check_chain(config, state_dir)]
    for verdict, topic, text in findings:
        click.echo(f"{click.style(f'{verdict:10}', fg=_VERDICT_COLOURS[verdict])}{topic:12}{text}")
    if bad_config is not None:
        raise BadInput(str(bad_config))
    if any(finding.verdict == "fault" for finding in findings):
        sys.exit(1)


@click.command()
@config_option
@sim_option
@click.option("--piece", is_flag=True, help="Light only the three holes of the test piece.")
def selftest(config_file: Path | None, sim: bool, piece: bool) -> None:
    """Show the game's colours, walk every LED, ask for every button and try the sensors."""
    with refusing(ConfigError, DeviceError):
        config = load_config(board_config_file(config_file))
        if not sim:
            _require_free_hardware(config)
        state_dir = None if sim else board_state_dir()
        chain = TRIAL_HOLES if piece else chain_in_use(config, state_dir)
        order = order_in_use(config, state_dir)
        simulated = (chain, order) if sim else None
        with _watched_strip(config, len(chain), order, simulated) as (strip, operator):
            test = SelfTest(config, chain, strip, operator)
            if piece:
                faults, success = list(test.check_piece()), "The test piece works."
            else:
                presser = ButtonPresser(config.button_pins) if sim else None
                with closing(presser.pin_factory if presser else pi.open_pins()) as pins:
                    tap = presser.tap if presser else None
                    faults = [*test.check_leds(), *test.check_buttons(pins, tap)]
                success = f"The LEDs and all {len(config.button_pins)} buttons work."
    if config.may_have_sensors and not piece:
        findings = _check_sensor_model(config) if sim else check_sensors(config, board_state_dir())
        for finding in findings:
            if finding.verdict == "fault":
                faults.append(finding.text)
            else:
                click.echo(f"Sensors: {finding.text}")
    click.echo("\n".join(faults) or success)
    if faults:
        sys.exit(1)


@click.command()
@config_option
@sim_option
@click.option("--order-only", is_flag=True, help="Save the colour order, and leave the chain.")
def calibrate(config_file: Path | None, sim: bool, order_only: bool) -> None:
    """Find the LEDs' colour order and wiring order, and write them to the config."""
    # A made-up wiring must not land in a real board's config unless that file is named.
    path = config_file or (None if sim else SYSTEM_CONFIG)
    with refusing(ConfigError, DeviceError):
        config = load_config(config_file if sim else board_config_file(config_file))
        if not sim:
            _require_free_hardware(config)
        if path is not None:
            require_writable(path)
        simulated = miswired(config.board, Random(1), config.leds.die) if sim else None
        with _watched_strip(config, *probe(config), simulated) as (strip, operator):
            calibration = Calibration(config, strip, operator)
            order = calibration.find_order()
            chain = None if order_only else calibration.find_chain(order)
        # Printed first, so that the work is not lost if the file cannot be written.
        click.echo(with_wiring("", config.board, order, chain))
        if path is not None:
            write_wiring(path, config.board, order, chain)
            then = "selftest" if sim else config.driver.after_calibration
            click.echo(f"Written to {path}. Next, run `aggravation {then}`.")
            in_use = order_in_use(load_config(path), None if sim else board_state_dir())
            if in_use != order:
                click.echo(
                    f"The board still uses {in_use}, which was found from its buttons: choose "
                    "Check the board in its menu, and find the colour order there."
                )


def _check_sensor_model(config: Config) -> Iterator[Finding]:
    model = SensorModel(Plan(banks(config.board)))
    return check_scans(config.board, model.calibration(), model.take_scans)


def _require_free_hardware(config: Config) -> None:
    machine = Machine.this_one()
    if not machine.model.startswith("Raspberry Pi"):
        raise BadInput("This computer is not a Raspberry Pi, so add --sim for a simulated board.")
    if machine.is_service_on:
        raise BadInput(f"The running service holds the pins: {STOP_SERVICE}.")
    config.driver.require_present()  # The game would wait for it; a user should be told.


@contextmanager
def _watched_strip(
    config: Config, length: int, order: str, simulated: tuple[Sequence[str], str] | None
) -> Iterator[tuple[Strip, Operator]]:
    """A strip and the operator watching it. `simulated` is how its LEDs are really wired."""
    if sys.stdin is None:
        raise BadInput("This command asks questions, so run it at a terminal.")
    # However the command is ended, the LEDs go dark and the terminal is put back.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with ExitStack() as stack:
        operator = TerminalOperator(
            config.board, stack.enter_context(open_keys(sys.stdin.fileno())), config.leds.die
        )
        if simulated is None:
            strip = config.driver.open(length, order)
        else:
            wire = CapturedWire(length, order)
            strip, operator.lights = wire.strip, lambda: lights_on(wire, *simulated)
        stack.callback(strip.close)
        click.clear()
        try:
            yield strip, operator
        except StoppedError:
            raise click.ClickException("Stopped before the end; nothing was changed.") from None
