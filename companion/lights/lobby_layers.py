"""The lights of the lobby."""

from companion.lights.canvas import BRIGHT, DIM, FAINT, STEADY, WHITE, Canvas
from companion.lights.motion import between
from companion.table.view import InLobby, View


def seats(canvas: Canvas, view: View, now: float) -> None:
    board = canvas.board
    for seat, player in enumerate(view.players):
        colour = canvas.palette[seat]
        canvas.paint((str(board.start(seat)),), colour, DIM)
        if player is None:
            continue
        canvas.paint(board.home_holes(seat)[: player.level], colour, STEADY)
        for index, hole in enumerate(board.base_holes(seat)):
            ripple = between(FAINT, BRIGHT, canvas.motion.wave(now - view.since, index, 4))
            canvas.paint((hole,), colour, ripple if player.computer else STEADY)


def teams(canvas: Canvas, view: View) -> None:
    """Partners' stars share a colour."""
    for team in view.teams:
        stars = (str(canvas.board.first_star(seat)) for seat in team)
        canvas.paint(stars, canvas.palette[team[0]], STEADY)


def outgrown(canvas: Canvas, view: View, lobby: InLobby, now: float) -> None:
    """The Home hole that would go dark with less help."""
    if lobby.outgrown is not None and (player := view.players[lobby.outgrown]) is not None:
        hole = canvas.board.home_holes(lobby.outgrown)[player.level - 1]
        canvas.paint((hole,), WHITE, between(DIM, BRIGHT, canvas.motion.pulse(now - view.since)))


def cursor(canvas: Canvas, lobby: InLobby) -> None:
    if lobby.cursor is not None:
        canvas.paint((lobby.cursor,), WHITE, BRIGHT)
