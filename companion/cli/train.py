"""The command that trains the coach."""

import tempfile
from pathlib import Path

import click

from companion.cli.common import BadInput, progress_bar
from companion.coach import network, training
from companion.coach.network import is_weights
from companion.coach.training import OTHER_BOARDS_PLAN, USUAL_PLAN


def _may_replace(path: Path) -> bool:
    return path.is_file() and (path.stat().st_size == 0 or is_weights(path))


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--other-boards",
    is_flag=True,
    help="Train for other shapes and for pass_own, starting from the usual boards' weights.",
)
@click.option("--rounds", type=click.IntRange(1), default=1500, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def train(output: Path, other_boards: bool, rounds: int, seed: int) -> None:
    """Train the coach by self-play, and write its weights to OUTPUT."""
    plan = OTHER_BOARDS_PLAN if other_boards else USUAL_PLAN
    try:
        if output.exists() and not _may_replace(output):
            raise BadInput(f"{output} holds something other than weights; name another file")
        # Made first, and moved last: a bad path must not cost the run, nor Ctrl-C the old file.
        with tempfile.TemporaryDirectory(dir=output.resolve().parent) as scratch:
            with progress_bar(rounds, "Training") as advance:
                weights = training.train(plan, rounds, seed, advance)
            (fresh := Path(scratch, "weights")).write_bytes(network.to_bytes(weights))
            fresh.replace(output.resolve())
    except OSError as error:
        raise BadInput(f"cannot write {output} ({error.strerror}); name another file") from None
    click.echo(f"The weights are in {output}.")
