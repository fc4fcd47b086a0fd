"""The flags and the error handling that the commands share."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from companion.cli.account import own_state_dir
from companion.config.house_rules import read_rules, with_house_rule
from companion.pi.installer import places
from companion.rules import PRESETS, Board, NotationError, Position, Rules, RulesError
from companion.store.files import DATABASE, GOOD_COPY

SYSTEM_CONFIG = Path(places.CONFIG)
SERVICE_STATE = Path(places.GAMES)
BOARD_VOICE = Path(places.on_card(places.CARD_VOICE))


class BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def refusing(*errors: type[Exception]) -> Iterator[None]:
    """Report these errors, and the rules' own, as bad input."""
    refused: tuple[type[Exception], ...] = (RulesError, *errors)
    try:
        yield
    except refused as error:
        raise BadInput(str(error)) from None


board_option = click.option(
    "--board",
    type=Board.named,
    metavar="NAME",
    help="The board: classic6, cross4, or a shape such as 4x12h5g1.",
)
rules_option = click.option(
    "--rules", "preset", metavar="PRESET", help=f"House rules: {', '.join(PRESETS)}."
)
rule_option = click.option(
    "--rule",
    "house_rules",
    metavar="NAME=VALUE",
    multiple=True,
    help="One house rule on top of the preset, as three_in_a_row=to_base or start_rolls=1,5,6.",
)
teams_option = click.option(
    "--teams",
    type=click.Choice(["0", "2", "3"]),
    callback=lambda _context, _parameter, count: count and int(count),
    help="The number of teams; 0 for none.",
)


def chosen_rules(preset: str | None, house_rules: Sequence[str]) -> Rules:
    with refusing():
        rules = read_rules("standard" if preset is None else preset)
        for written in house_rules:
            rules = with_house_rule(rules, written)
        return rules


def require_quotes(
    _context: click.Context, _parameter: click.Parameter, position: str | None
) -> str | None:
    """Without quotes, the shell cuts a position off after the board's name."""
    try:
        Board.named((position or "").lstrip("\u201c\u2018"))
    except NotationError:
        return position
    raise click.BadParameter('put all of it in straight quotes, as "cross4 B,3/B,8/-/- 0"')


def read_position(text: str, rules: Rules, board: Board | None) -> Position:
    position = Position.parse(text, rules)
    if board not in (None, position.board):
        raise RulesError(f"the position is on {position.board.name}, so leave out --board")
    return position


config_option = click.option(
    "--config", "config_file", type=click.Path(path_type=Path), help="A TOML file of settings."
)
state_dir_option = click.option(
    "--state-dir", type=click.Path(path_type=Path), help="Where games and choices are kept."
)


def stop_on_signals(stop: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda _number, _frame: stop())


@contextmanager
def progress_bar(length: int, label: str) -> Iterator[Callable[[int], None]]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=length, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield bar.update


def board_config_file(given: Path | None) -> Path | None:
    return given or (SYSTEM_CONFIG if SYSTEM_CONFIG.exists() else None)


def board_state_dir() -> Path:
    """The service's directory where it is installed, and otherwise this user's own."""
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given)
    return SERVICE_STATE if SERVICE_STATE.exists() else own_state_dir("board")


def simulator_state_dir() -> Path:
    return own_state_dir("simulator")


def existing_state_dir() -> Path:
    """The board's games if it has any, and otherwise the simulator's."""
    board = board_state_dir()
    # The service's directory may be closed to this user, who should be told so.
    has_games = board == SERVICE_STATE or any(
        os.path.exists(board / name)  # noqa: PTH110
        for name in (DATABASE, GOOD_COPY)
    )
    return board if has_games else simulator_state_dir()
