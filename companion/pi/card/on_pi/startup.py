"""What aggravation-card.service does at every start, ahead of the board.

The stamp is written last. Until it is, each start takes all the steps again, and that is how an
install outlives a power cut.
"""

import json
import os
import sys
from enum import Enum, auto

from companion.config import ConfigError
from companion.devices.host.boot import DriverNeeds
from companion.devices.host.machine import Machine
from companion.pi.card import CardError
from companion.pi.card.manifest import Manifest
from companion.pi.card.on_pi import report, settings, software, voice
from companion.pi.card.on_pi.report import ReportedChanges
from companion.pi.installer import places, service, wifi
from companion.pi.installer.changes import InstallError, execute
from companion.pi.signs.installing import InstallStep, Signs
from companion.store.errors import StoreError

_INSTALLING = "Installing. If the Pi lost power, it begins again at its next start."
_CLOUD_INIT_SECONDS = "300"
_COMMANDS_STAMP = f"{places.CARD_MEMORY}/commands-done"


class _Outcome(Enum):
    SAME = auto()
    CHANGED = auto()
    NEEDS_RESTART = auto()


def start(changes: ReportedChanges) -> int:
    """Follow the card, let the board start, and report. Returns the exit status."""
    wants_full_check = not report.last_was_clean(changes.machine)
    outcome, exit_status, sections = _Outcome.SAME, os.EX_OK, {}
    try:
        with Signs(changes.machine) as signs:
            manifest = Manifest.read(changes.machine.path(software.FOLDER))
            outcome = _follow_card(changes, manifest, signs)
        status = f"Aggravation {manifest.version} ({manifest.fingerprint[:8]}) is installed."
    except (CardError, ConfigError, InstallError, StoreError, OSError) as error:
        print(error, file=sys.stderr, flush=True)
        status = f"The Pi could not follow its card. {error}"
        exit_status = 2
        sections["What the installer printed"] = report.log(changes, "aggravation-card")

    if outcome is _Outcome.NEEDS_RESTART:
        changes.report(f"{status} The Pi restarts to use its new config.txt.")
        changes.succeeds("systemctl", "--no-block", "stop", "aggravation")
        changes.ask("systemd-notify", "--ready")
        changes.succeeds("systemctl", "--no-block", "reboot")
        return exit_status
    is_installed = changes.machine.path(places.CURRENT).exists()
    # Doctor can try the buttons and the Pico only ahead of the board, which then has to wait.
    checkup = ""
    if is_installed and (wants_full_check or outcome is _Outcome.CHANGED):
        checkup = report.doctor(changes)
    if outcome is _Outcome.CHANGED:
        changes.succeeds("systemctl", "--no-block", "restart", "aggravation")
    changes.ask("systemd-notify", "--ready")
    if is_installed:
        changes.ask("systemd-run", "--quiet", "--wait", "-pAfter=aggravation.service", "true")
        sections["Doctor"] = checkup or report.doctor(changes)
        sections["What the board printed"] = report.log(changes, "aggravation")
    changes.report(status, sections)
    return exit_status


def _follow_card(changes: ReportedChanges, manifest: Manifest, signs: Signs) -> _Outcome:
    machine = changes.machine
    generation = service.require_generation(machine)
    has_wake_button = machine.path(places.on_card(places.CARD_WAKE_BUTTON)).exists()
    machine.path(places.CARD_MEMORY).mkdir(mode=0o700, parents=True, exist_ok=True)
    choice = settings.ConfigChoice(changes, has_wake_button)
    signs.use(choice.config)
    needs = service.needs_of(choice.config, generation)
    wanted = {
        "program": f"{manifest.fingerprint} {needs.extra}",
        "system": f"{needs} wake_button={has_wake_button}",
    }
    done = _read_stamp(machine)
    if done.get("program") != wanted["program"]:
        signs.begin()
        changes.report(_INSTALLING)
        changes.remove(places.CARD_STAMP)
        if not machine.path(places.CURRENT).exists():
            _let_cloud_init_finish(changes)
        software.install(changes, manifest, needs, signs)
        signs.reach(InstallStep.SETTING_UP)
    choice.save()
    settings.follow_secret(changes)
    wifi.keep_awake(changes, choice.config.phone.enabled)
    voice.erase_forgotten_names(changes)
    _run_driver_commands(changes, needs, f"{manifest.fingerprint} {choice.fingerprint}")
    if done == wanted:
        return _Outcome.CHANGED if choice.is_new else _Outcome.SAME

    has_new_boot_file = service.set_up(changes, needs, has_wake_button)
    service.remove_old_program(changes)
    changes.run("sync")
    changes.write(places.CARD_STAMP, json.dumps(wanted).encode())
    return _Outcome.NEEDS_RESTART if has_new_boot_file else _Outcome.CHANGED


def _let_cloud_init_finish(changes: ReportedChanges) -> None:
    """It applies Imager's settings only once, so a power cut in the install must find them done."""
    changes.ask("systemd-notify", "--ready")  # Its last stage waits for this unit.
    changes.ask("timeout", _CLOUD_INIT_SECONDS, "cloud-init", "status", "--wait")
    changes.run("sync")


def _run_driver_commands(changes: ReportedChanges, needs: DriverNeeds, versions: str) -> None:
    """Tried at each start until they succeed, since their hardware may be plugged in later."""
    if changes.machine.read(_COMMANDS_STAMP) == versions:
        return
    for command in needs.commands:
        answer = report.ask_program(changes, command)
        if answer.returncode:
            changes.note(
                f"`aggravation {command}` is tried again at the next start. {answer.stderr.strip()}"
            )
            return
    changes.write(_COMMANDS_STAMP, versions.encode())


def _read_stamp(machine: Machine) -> dict[str, str]:
    try:
        return dict(json.loads(machine.read(places.CARD_STAMP)))
    except ValueError:
        return {}


def main() -> int:
    os.umask(0o022)
    return start(ReportedChanges(Machine.this_one(), execute))
