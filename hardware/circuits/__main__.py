"""The `python -m hardware.circuits` command.

`make circuits` writes the boards again, and with `--check` in `ARGS` only checks them. It needs
KiCad 9 and ngspice, which `.ci/check-circuits` installs. A board gets no order files unless KiCad
finds no error or warning in it.
"""

from collections.abc import Iterable
from pathlib import Path

import click

from companion.cli.common import refusing
from hardware.circuits import outputs
from hardware.circuits.circuit import CircuitError
from hardware.circuits.design import CIRCUITS
from hardware.circuits.kicad.program import require_kicad

COMMITTED = Path(__file__).parents[1] / "files" / "circuits"


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("boards", nargs=-1, type=click.Choice(list(CIRCUITS)))
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    default=COMMITTED,
    help="Where the files go. By default hardware/files/circuits.",
)
@click.option(
    "--check", is_flag=True, help="Write nothing; exit with 1 on a fault or a stale file."
)
def main(boards: tuple[str, ...], out: Path, check: bool) -> None:
    """Draw, route and check the circuit boards, and write the files to order them from.

    With no board named it does all three, and works out their power and sensing too.

    Off Debian, set KICAD9_SYMBOL_DIR, KICAD9_FOOTPRINT_DIR, and KICAD_PYTHON to a Python that can
    import pcbnew. The renders show KiCad's models only with kicad-packages3d.
    """
    do_board = outputs.check_board if check else outputs.write_board
    do_figures = outputs.check_figures if check else outputs.write_figures
    with refusing(CircuitError, OSError):
        require_kicad()
        passed = [_report(name, do_board(CIRCUITS[name](), out)) for name in boards or CIRCUITS]
        if all(passed) and not boards:
            tables = outputs.figures(out).items()
            passed = [_report(name, do_figures(out / name, figures)) for name, figures in tables]
    if not all(passed):
        raise click.ClickException(
            "do not order from these files. Mend any broken rule in hardware/circuits, "
            "and run this without --check to write them again."
        )


def _report(name: str, found: Iterable[str]) -> bool:
    faults = list(found)
    click.echo(f"{name}: {'fails' if faults else 'passes'}")
    for fault in faults:
        click.echo(f"  {fault}")
    return not faults


if __name__ == "__main__":
    main()
