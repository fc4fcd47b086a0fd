"""The command that records a voice."""

import sqlite3
from pathlib import Path

import click

from companion.audio.voice import FOLDER, VoiceError, pack, piper, rendering
from companion.audio.voice.script import colour_names, script
from companion.cli.common import (
    BadInput,
    config_option,
    progress_bar,
    refusing,
    simulator_state_dir,
    state_dir_option,
)
from companion.config import Config, ConfigError, load_config
from companion.messages.languages import LANGUAGES
from companion.messages.preferences import Preferences
from companion.players.names import LONGEST_NAME, is_control, tidy
from companion.store import choices
from companion.store.errors import StoreError
from companion.store.history import stored_preferences


def _parse_names(_context: object, _parameter: object, typed: tuple[str, ...]) -> list[str]:
    names = list(map(tidy, typed))
    for name in names:
        if not 0 < len(name) <= LONGEST_NAME or any(map(is_control, name)):
            raise click.BadParameter(
                f"{name!r} is not a name; give 1 to {LONGEST_NAME} letters, once for each person"
            )
    return names


name_option = click.option(
    "--name",
    "names",
    multiple=True,
    callback=_parse_names,
    help="A player's name, as it is typed in Set up. Give it once for each person.",
)


@click.command()
@name_option
@click.option("--forget-names", is_flag=True, help="Drop the names of earlier runs.")
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="Left out, it is the one that the simulator speaks.",
)
@click.option("--voice", "wanted", help="A Piper voice, as en_GB-cori-high, or its .onnx file.")
@click.option("--threads", type=click.IntRange(1, 256), help="Left out, one for each core.")
@config_option
@state_dir_option
def voice(
    names: list[str],
    forget_names: bool,
    language: str | None,
    wanted: str | None,
    threads: int | None,
    config_file: Path | None,
    state_dir: Path | None,
) -> None:
    """Fetch a natural voice, and render all that the board says to clips.

    The simulator then speaks with them, and `card --voice` takes them to the Pi in the place of
    the usual voice. Run it again for a new name or after an upgrade: it renders only what is new.
    """
    state_dir = state_dir or simulator_state_dir()
    folder = state_dir / FOLDER
    with refusing(ConfigError, StoreError, VoiceError):
        config = load_config(config_file)
        remembered = _remembered(config, state_dir)
        language = language or remembered.language
        path = pack.path_of(folder, language)
        earlier = rendering.earlier(path)
        if earlier and not forget_names:
            names += earlier.about.names
        names += [person.name for person in remembered.people.everyone]
        family = sorted(set(names))
        colours = colour_names(language, (colour.name for colour in config.seat_colours))

        wanted = wanted or (earlier.about.voice if earlier else piper.USUAL[language].name)
        clips = script(language, [*colours, *family])
        try:
            with piper.open_voice(wanted, language, progress_bar, threads or 0) as reader:
                rendered = rendering.render(path, clips, family, reader, progress_bar)
        except (OSError, sqlite3.Error) as error:
            raise BadInput(
                f"{path} cannot be written ({error}): free some space, or give another --state-dir."
            ) from None
    click.echo(f"{len(clips)} clips, {rendered} of them new, for {', '.join(colours + family)}.")
    click.echo(f"The voice is {reader.name}. {reader.credit}")
    click.echo("The simulator speaks with it from its next start.")
    click.echo(f'For a Pi, give `aggravation card` or the installer: --voice "{folder}"')


def _remembered(config: Config, state_dir: Path) -> Preferences:
    configured = Preferences.configured(config.board, config.rules, config.presets, config.language)
    return choices.restored(configured, stored_preferences(state_dir))
