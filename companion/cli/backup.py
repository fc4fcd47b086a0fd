"""The commands that keep the games elsewhere, and bring them back."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from companion.cli.common import (
    BadInput,
    existing_state_dir,
    progress_bar,
    refusing,
    state_dir_option,
)
from companion.store import unsaved_mark
from companion.store.backup import restore_backup, write_backup
from companion.store.errors import StoreError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@state_dir_option
def backup(file: Path, state_dir: Path | None) -> None:
    """Write every game, name and setting to FILE. The board may be running."""
    directory = state_dir or existing_state_dir()
    if file.exists():
        raise BadInput(f"{file} is already there, and was left alone; give a new name")
    is_behind = unsaved_mark.is_marked(directory)
    with refusing(StoreError):
        has_all = write_backup(directory, file, bar=partial(progress_bar, label="Backing up"))
    _hand_to_sudo_user(file)
    click.echo(f"The games in {directory} are backed up in {file}.")
    if not has_all:
        click.echo("The board's files are damaged, so it holds only what could be read.", err=True)
    if is_behind:
        raise click.ClickException(
            f"the running board cannot save, so {file} lacks its latest moves and choices. Free "
            "some space and back up again, or download the backup from the page, which has them"
        )


def _hand_to_sudo_user(file: Path) -> None:
    """Only its owner can read it, and they will want to copy it off the Pi."""
    with suppress(KeyError, ValueError, OSError):
        user, group = int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"])
        os.chown(file, user, group, follow_symlinks=False)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--salvage", is_flag=True, help="Take what can be read of a damaged backup.")
@state_dir_option
def restore(file: Path, salvage: bool, state_dir: Path | None) -> None:
    """Put the games in the backup FILE on the board, keeping those that they replace."""
    directory = state_dir or existing_state_dir()
    with refusing(StoreError):
        bar = partial(progress_bar, label="Restoring")
        contents, replaced = restore_backup(directory, file, salvage, bar)
    games = "1 game" if contents.games == 1 else f"{contents.games} games"
    click.echo(f"Restored {games} to {directory}.")
    if not contents.is_whole:
        click.echo(f"{file} is damaged, so some of what it held may be missing.", err=True)
    if replaced is not None:
        click.echo(f"What was there is kept as {replaced}; restore that to go back.")
