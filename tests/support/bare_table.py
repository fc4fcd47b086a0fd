"""The table alone, with no pins, lights or disk, for playing a great many moves."""

from types import SimpleNamespace

from companion.coach.worker.answers import answer
from companion.config import Config
from companion.messages.announcements import TableUpdate
from companion.messages.intents import Button, Press
from companion.messages.preferences import Preferences
from companion.messages.requests import Advise, Answer, ChooseMove, ChoosePartner, Save
from companion.table.context import Delays, Equipment, Wiring
from companion.table.table import Table
from companion.web import form
from tests.support import table as whole


class BareTable(whole.Table):
    def __init__(self, board, rng, has_seat_buttons):
        self.config, self.now = Config(board=board), 1000.0
        colours = tuple(colour.name for colour in self.config.seat_colours)
        equipment = Equipment(
            colours,
            has_seat_buttons,
            lambda: self.now,
            lambda: rng.randint(1, 6),
            Delays(),
            600,
            Wiring("GRB", False, {}, tuple, has_buzzer=False, has_speech=False, chain=("C",)),
            speech_ends=lambda: 0,
        )
        preferences = Preferences.configured(self.config.board, self.config.rules, {}, "en")
        self._table, self._has_seat_buttons = Table(equipment, preferences, None), has_seat_buttons
        self.sim = SimpleNamespace(
            latest=TableUpdate(self._table.view, ()), daemon=SimpleNamespace(table=self._table)
        )

    @property
    def view(self):
        return self._table.view

    def set_up(self, **body):
        self.offer(form.parse(body, self._table.preferences))

    def press(self, *buttons, seat=None):
        for button in buttons:
            own = (self.view.player or 0) if seat is None else seat
            self.offer(Press(Button(button), own if self._has_seat_buttons else None))

    def offer(self, intent, after=whole.A_MOMENT):
        self.wait(after)
        self._table.receive(intent)
        self._serve()

    def wait(self, seconds):
        """As the loop does, act at each moment that something falls due."""
        until = self.now + seconds
        while (due := self._table.due) is not None and due <= until:
            self.now = max(self.now, due)
            self._table.tick()
            self._serve()
        self.now = until

    def _serve(self):
        while requests := self._table.take_requests():
            for request in requests:
                match request:
                    case Save():
                        self._table.hear(Answer(request, True))
                    case Advise(turn, conditions):
                        self._table.hear(Answer(request, answer(turn, None, conditions)))
                    case ChooseMove(turn, conditions, strength) | ChoosePartner(
                        turn, conditions, strength
                    ):
                        self._table.hear(Answer(request, answer(turn, strength, conditions)))
        for update in self._table.take_updates():
            self.sim.latest = update
