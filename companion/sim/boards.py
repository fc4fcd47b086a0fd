"""Which board the simulator shows, and the games that wait on the others."""

from contextlib import suppress
from pathlib import Path

from companion.messages.view import GameElsewhere
from companion.rules import Board, NotationError
from companion.rules.board import USUAL_BOARDS
from companion.store.errors import StoreError
from companion.store.history import open_saved

_FILE = "board"


def remember_choice(state_dir: Path, board: Board) -> None:
    with suppress(OSError):  # The store tells the table of a disk that cannot be written.
        (state_dir / _FILE).write_text(board.name, "utf-8")


def last_choice(state_dir: Path) -> Board | None:
    """The board last chosen on the page."""
    try:
        return Board.named((state_dir / _FILE).read_text("utf-8", "replace"))
    except (OSError, NotationError):
        return None


def game_elsewhere(state_dir: Path, board: Board) -> GameElsewhere | None:
    """Each board resumes only its own game, so the other's would seem to be lost."""
    [other] = set(USUAL_BOARDS) - {board.name}
    with suppress(StoreError), open_saved(state_dir) as saved:  # The store reports any trouble.
        game = saved.current_game(Board.named(other))
        if game is not None and not game.is_finished:
            return GameElsewhere(game.number, other)
    return None
