"""The lights of the lobby."""

from companion.lights.canvas import BRIGHT, DIM, FAINT, STEADY, WHITE, Canvas
from companion.lights.motion import between
from companion.messages.view import InLobby, View


def seats(canvas: Canvas, view: View, now: float) -> None:
    board = canvas.board
    for seat, player in enumerate(view.players):
        colour = canvas.palette[seat]
        canvas.paint((str(board.start(seat)),), colour, DIM)
        if player is None:
            continue
        canvas.paint(board.home_holes(seat)[: player.level], colour, STEADY)
        for index, hole in enumerate(board.base_holes(seat)):
            wave = canvas.motion.wave(now - view.since, index, board.homes)
            ripple = between(FAINT, BRIGHT, wave)
            canvas.paint((hole,), colour, ripple if player.computer else STEADY)


def head_starts(canvas: Canvas, view: View, now: float) -> None:
    """Their holes pulse. One that also shows the level never sinks below that."""
    board, swell = canvas.board, canvas.motion.pulse(now - view.since)
    for hole, seat in view.marbles.items():
        is_out = hole == str(board.start(seat)) and not view.rules.head_start
        if is_out or hole in board.home_holes(seat):
            player = view.players[seat]
            is_level = player is not None and hole in board.home_holes(seat)[: player.level]
            canvas.paint(
                (hole,), canvas.palette[seat], between(STEADY if is_level else FAINT, BRIGHT, swell)
            )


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
