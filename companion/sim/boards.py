"""Which board the simulator shows, who comes along to it, and the games that wait on the others."""

from contextlib import suppress
from pathlib import Path

from companion.messages.intents import Edit, SeatEdit
from companion.messages.preferences import Preferences
from companion.messages.view import GameElsewhere
from companion.players.people import UNNAMED
from companion.players.seats import Role
from companion.rules import Board, NotationError
from companion.rules.board import USUAL_BOARDS
from companion.rules.teams import NO_TEAMS, has_seats_for
from companion.store.errors import StoreError
from companion.store.history import open_saved

_CHOICE_FILE, _OWN_FILE = "board", "own-board"


def remember_choice(state_dir: Path, board: Board) -> None:
    with suppress(OSError):  # The store tells the table of a disk that cannot be written.
        (state_dir / _CHOICE_FILE).write_text(board.name, "utf-8")
        if board.name not in USUAL_BOARDS:
            (state_dir / _OWN_FILE).write_text(board.name, "utf-8")


def last_choice(state_dir: Path) -> Board | None:
    """The board last chosen on the page."""
    return _read(state_dir / _CHOICE_FILE)


def own_board(state_dir: Path, shown: Board) -> Board | None:
    """A look at one of the usual boards must not make a family count their holes again."""
    return _read(state_dir / _OWN_FILE) if shown.name in USUAL_BOARDS else shown


def _read(path: Path) -> Board | None:
    try:
        return Board.named(path.read_text("utf-8", "replace"))
    except (OSError, NotationError):
        return None


def games_elsewhere(state_dir: Path, board: Board) -> tuple[GameElsewhere, ...]:
    """The latest first. Each board resumes only its own game, so these would seem to be lost."""
    with suppress(StoreError), open_saved(state_dir) as saved:  # The store reports any trouble.
        latest = {listed.board: listed for listed in saved.listings()}
        return tuple(
            GameElsewhere(listed.id, listed.board)
            for listed in sorted(latest.values(), key=lambda listed: -listed.taken_up)
            if listed.board != board.name and not listed.finished
        )
    return ()


def same_line_up(before: Preferences, now: Preferences) -> Edit:
    """It seats the last board's players on this one, wherever it has their seats."""
    teams = now.teams if has_seats_for(now.teams, now.board.seats) else NO_TEAMS
    if not any(before.lineup):
        return Edit(teams=teams)
    edits = {}
    for number, seat in enumerate(before.seats[: now.board.seats]):
        person = before.person_at(number)
        edits[number] = SeatEdit(
            seat.role,
            person=seat.person,
            help=person.help,
            counts_alone=person.counts_alone,
            strength=seat.strength,
            real_die=seat.real_die,
        )
    # A further seat keeps whoever last sat there, unless they now sit in another.
    seated = {seat.person for seat in before.seats if seat.role is not Role.NOBODY} - {UNNAMED}
    for number, seat in enumerate(now.seats):
        if number not in edits and seat.person in seated:
            edits[number] = SeatEdit(Role.NOBODY, person=UNNAMED)
    return Edit(edits, teams)
