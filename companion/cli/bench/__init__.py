"""The command that measures this machine. Each of its parts yields `Figure`s."""

import pkgutil
import platform
import tempfile
from pathlib import Path

import click

from companion.cli.account import AccountError, leave_root
from companion.cli.bench.figures import CannotMeasureError
from companion.cli.common import BadInput, refusing

# Each part, and the function in this package that measures it.
_PARTS = {
    "latency": "latency:measure",
    "feel": "sensors:measure",
    "frame": "work:frame",
    "hint": "work:hint",
    "review": "reviewing:measure",
    "long-game": "work:long_game",
    "rolls": "work:rolls",
    "idle": "process:idle",
    "start": "process:start",
    "memory": "process:memory",
    "years": "years:measure",
    "slow-pi": "slow_pi.evening:measure",
}
_NEED_PROC = ("idle", "memory", "years", "slow-pi")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
@click.option("--quick", is_flag=True, help="A twentieth of the work, for a first look.")
def bench(parts: tuple[str, ...], quick: bool) -> None:
    """Measure speed and memory on simulated hardware. Saved games and pins are not touched."""
    if platform.system() != "Linux" and set(parts or _PARTS) & set(_NEED_PROC):
        raise BadInput(f"{', '.join(_NEED_PROC)} need Linux; name the other parts instead")
    with refusing(AccountError):
        leave_root()
    click.echo(
        f"{platform.machine()}, Python {platform.python_version()}{', quick' if quick else ''}"
    )
    for part in parts or _PARTS:
        try:
            _measure(part, 0.05 if quick else 1)
        except CannotMeasureError as error:
            if parts:
                raise BadInput(f"{part} was not measured: {error}") from None
            click.echo(f"{part} was not measured: {error}", err=True)


def _measure(part: str, scale: float) -> None:
    measure = pkgutil.resolve_name(f"{__name__}.{_PARTS[part]}")
    with tempfile.TemporaryDirectory() as folder:
        for name, value, unit, target in measure(Path(folder), scale):
            number = f"{value:,.0f}" if value >= 100 or isinstance(value, int) else f"{value:.2f}"
            click.echo(f"{name:<46}{number:>9} {unit:<13}{target and f'target {target}'}".rstrip())
