"""Which layers each moment shows, from the bottom up."""

from collections.abc import Sequence
from typing import assert_never

from companion.lights import check_layers as checks
from companion.lights import coach_layers as coach
from companion.lights import lobby_layers as lobby
from companion.lights import menu_layers as menu
from companion.lights import numbers
from companion.lights import play_layers as play
from companion.lights import puzzle_layers as puzzles
from companion.lights import recap_layers as recap
from companion.lights import sensor_layers as sensors
from companion.lights import show_layers as shows
from companion.lights import sign_layers as signs
from companion.lights.canvas import Canvas, shares
from companion.lights.motion import Motion
from companion.lights.output import Output, Pixel
from companion.lights.palettes import palettes
from companion.messages.view import (
    Asleep,
    AwaitingPuzzle,
    Awarding,
    Checking,
    Choosing,
    Counting,
    InLobby,
    InMenu,
    InPuzzle,
    Over,
    Proposing,
    Replaying,
    Revisiting,
    Rolling,
    SettingMarbles,
    View,
    WhoGetsAHand,
)
from companion.rules import Board, Phase


class Painter:
    def __init__(
        self,
        board: Board,
        colours: Sequence[tuple[str, Pixel]],
        output: Output,
        has_die: bool = True,
    ) -> None:
        self._board, self._has_die = board, has_die
        self.output = output
        self._palettes = {name: list(map(shares, each)) for name, each in palettes(colours).items()}

    def frame(self, view: View, now: float) -> list[Pixel]:
        """One pixel for each place in the chain."""
        output = view.output
        motion = Motion(is_calm=output.motion == "calm")
        canvas = Canvas(self._board, self._palettes[output.colours], motion, self._has_die)
        if not self._has_die:
            numbers.prepare(canvas, view, now)
        _paint(canvas, view, now)
        return self.output.pixels(canvas, now, output.brightness)


def _paint(canvas: Canvas, view: View, now: float) -> None:
    moment = view.moment
    match moment:
        case Asleep():
            return
        case InLobby():
            lobby.seats(canvas, view, now)
            lobby.head_starts(canvas, view, now)
            lobby.teams(canvas, view)
            lobby.outgrown(canvas, view, moment, now)
            lobby.cursor(canvas, moment)
        case Rolling():
            shows.show(canvas, view, moment.highlights, now)
            play.marbles(canvas, view)
            play.last_round(canvas, view, now)
            play.stuck(canvas, view, moment, now)
            play.rolloff_scores(canvas, moment.highlights)
            play.roll_now(canvas, view, moment, now)
            if moment.phase is Phase.ROLLOFF:
                lobby.head_starts(canvas, view, now)
            play.partner_helped(canvas, view, moment)
            play.just_placed(canvas, view, moment.highlights, now)
            sensors.differences(canvas, view, now)
            play.sent_back(canvas, view, moment.highlights, now)
            play.no_move(canvas, moment.highlights, now)
            if not moment.entering:
                play.fresh_throw(canvas, moment.highlights, now)
            play.real_die(canvas, moment, now)
        case Choosing(counting=Counting() as counting):
            play.marbles(canvas, view)
            play.just_placed(canvas, view, moment.highlights, now)
            coach.counting_alone(canvas, view, moment, counting)
            play.destinations(canvas, view, moment, now)
            sensors.differences(canvas, view, now, canvas.palette[moment.mover])
            play.die(canvas, moment.throw, now)
        case Choosing():
            shows.show(canvas, view, moment.highlights, now)
            play.marbles(canvas, view)
            play.just_placed(canvas, view, moment.highlights, now)
            play.next_to_roll(canvas, view, moment)
            coach.selected_move(canvas, view, moment, now)
            coach.reason(canvas, view, moment, now)
            play.destinations(canvas, view, moment, now)
            coach.grades(canvas, moment, now)
            coach.danger(canvas, view, moment, now)
            sensors.differences(canvas, view, now, canvas.palette[moment.mover])
            coach.question(canvas, moment, now)
            play.die(canvas, moment.throw, now)
        case Over():
            shows.show(canvas, view, moment.highlights, now)
            play.marbles(canvas, view)
            play.victory_lap(canvas, view, moment.winners, now)
            play.sent_back(canvas, view, moment.highlights, now)
            play.just_placed(canvas, view, moment.highlights, now)
            play.fresh_throw(canvas, moment.highlights, now)
        case Replaying() | Awarding() | Revisiting():
            recap.paint(canvas, view, moment, now)
        case InPuzzle():
            puzzles.puzzle(canvas, view, moment, now)
        case AwaitingPuzzle(seat):
            puzzles.awaited(canvas, seat, now - view.since)
        case Checking():
            checks.check(canvas, moment, now - view.since)
        case WhoGetsAHand():
            menu.backdrop(canvas, view, moment)
            menu.ticks(canvas, moment.helped)
            menu.options(canvas, moment)
        case Proposing():
            menu.backdrop(canvas, view, moment)
            lobby.head_starts(canvas, view, now)
            menu.options(canvas, moment)
        case InMenu():
            menu.backdrop(canvas, view, moment)
            menu.tally(canvas, moment.item)
            menu.options(canvas, moment)
        case SettingMarbles(seat):
            if seat is not None:
                menu.marbles_to_set(canvas, view, seat, now)
            sensors.differences(canvas, view, now)
        case _:
            assert_never(moment)
    signs.press_glow(canvas, view, now)
    signs.refusal(canvas, view, now)
    signs.disk_trouble(canvas, view, now)
