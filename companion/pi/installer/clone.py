"""Install, upgrade or remove the board's service on 64-bit Raspberry Pi OS.

Saved games and an existing config are never changed.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from companion.audio.voice import VoiceError
from companion.audio.voice.pack import require_packs
from companion.config import Config, ConfigError, load_config
from companion.devices.host import boot
from companion.devices.host.machine import Machine
from companion.devices.leds import DEFAULT_DRIVER, DRIVERS
from companion.pi.installer import packages, places, service, wake_button, wifi
from companion.pi.installer.changes import Changes, Execute, InstallError

_PROJECT = Path(__file__).resolve().parents[3]
# lgpio is Debian's, because pip may pick an empty release of it.
_PACKAGES = ("python3-venv", "python3-lgpio", *packages.WANTED)
_DECODER = "python3-charset-normalizer"


def install(
    changes: Changes, asked_driver: str | None, has_wake_button: bool | None, voice: Path | None
) -> None:
    machine = changes.machine
    generation = service.require_generation(machine)
    config = _config(changes, asked_driver)
    if has_wake_button is None:
        has_wake_button = wake_button.is_set_up(machine)
    if has_wake_button:
        wake_button.require_free_pin(config)
    needs = service.needs_of(config, generation)
    clips = require_packs(voice) if voice else []

    def build(folder: str) -> None:
        changes.run("/usr/bin/python3", "-m", "venv", "--system-site-packages", folder)
        project = f"{_PROJECT}[{needs.extra}]"
        changes.run(f"{folder}/bin/pip", "install", "--quiet", project, fix="check the network")

    tools = [packages.COMPILER, "python3-dev"] if needs.is_compiled else []
    packages.install_from_network(changes, (*_PACKAGES, *tools))
    service.replace_program(changes, build)
    for path in clips:
        changes.write(places.on_card(f"{places.CARD_VOICE}/{path.name}"), path.read_bytes())
    if not machine.path(places.CONFIG).exists():
        changes.write(places.CONFIG, service.new_config(config.leds.driver))
    service.stop_following_card(changes)
    wifi.keep_awake(changes, config.phone.enabled)
    has_new_boot_file = service.set_up(changes, needs, has_wake_button)
    must_reboot = has_new_boot_file or boot.awaits_restart(machine, needs)
    if must_reboot:
        changes.run("systemctl", "stop", "aggravation")
    else:
        changes.run("systemctl", "restart", "aggravation", fix="do what `aggravation doctor` says")
    service.remove_old_program(changes)
    if not changes.is_dry:
        print("Installed." + (" Run `sudo reboot` to light the board." if must_reboot else ""))


def uninstall(changes: Changes) -> None:
    service.uninstall(changes)
    if not changes.is_dry:
        print(
            f"Removed. {places.CONFIG}, the games in {places.GAMES} "
            "and the user who owns them are kept."
        )


def _config(changes: Changes, asked_driver: str | None) -> Config:
    machine = changes.machine
    if not machine.path(places.CONFIG).exists():
        return Config(leds={"driver": asked_driver or DEFAULT_DRIVER})
    if find_spec("charset_normalizer") is None:  # Raspberry Pi OS usually has it.
        if changes.is_dry:
            raise InstallError(f"To read the config, first run `sudo apt install {_DECODER}`.")
        packages.install_from_network(changes, [_DECODER])
    config = load_config(machine.path(places.CONFIG))
    if asked_driver not in (None, config.leds.driver):
        raise InstallError(
            f'{places.CONFIG} has driver = "{config.leds.driver}": '
            "change it there, and leave out --leds."
        )
    return config


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    task = parser.add_mutually_exclusive_group()
    ways = "; ".join(f"{name}, {driver.summary}" for name, driver in DRIVERS.items())
    task.add_argument(
        "--leds",
        type=str.lower,
        choices=list(DRIVERS),
        help=f"how the LEDs are wired, for a new config: {ways}. The first is the default",
    )
    task.add_argument("--uninstall", action="store_true", help="remove all but games and config")
    parser.add_argument(
        "--wake-button",
        action=argparse.BooleanOptionalAction,
        help="whether a button on GPIO3 halts and wakes the Pi; left out, it stays as it is",
    )
    parser.add_argument(
        "--voice", type=Path, metavar="FOLDER", help="the clips that `aggravation voice` rendered"
    )
    parser.add_argument("--dry-run", action="store_true", help="list the changes and make none")
    return parser


def main(arguments: Sequence[str], machine: Machine, execute: Execute) -> int:
    options = _parser().parse_args(arguments)
    changes = Changes(machine, execute, options.dry_run)
    try:
        if not (machine.is_root or options.dry_run):
            raise InstallError("This needs root: put sudo in front, or add --dry-run.")
        if options.uninstall:
            uninstall(changes)
        else:
            install(changes, options.leds, options.wake_button, options.voice)
    except (InstallError, ConfigError, VoiceError) as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error}: mend that, then run the installer again.", file=sys.stderr)
    except KeyboardInterrupt:
        print("Stopped. It is safe to run the installer again.", file=sys.stderr)
    else:
        return 0
    return 2
