"""Putting the marbles in place: only those that differ if there are sensors, or else by colour."""

from dataclasses import replace

from companion.messages.announcements import MarblesToSet
from companion.messages.intents import Button, Press
from companion.messages.marble_advice import OutOfPlace
from companion.messages.view import SettingMarbles, View
from companion.table.context import Context
from companion.table.marble_tracking.differences import Expected
from companion.table.mode import Goto, Mode, Next


class SetMarbles(Mode):
    def __init__(self, context: Context, is_in_menu: bool) -> None:
        super().__init__(context)
        self.is_in_menu = is_in_menu
        self._seats_left = list(context.record.game.turn.position.seats)
        # Sensors cannot see colour, so whoever asks while every hole is right is shown the colours.
        self._uses_sensors = not is_in_menu or not self._is_matched
        self._announced = self._seat

    @property
    def _expected(self) -> Expected:
        return Expected(self.context.record.game.turn.position)

    @property
    def _is_matched(self) -> bool:
        state = self.context.sensors.state
        return state is not None and not self._expected.differences(state)

    @property
    def _seat(self) -> int | None:
        has_sensors = self._uses_sensors and self.context.sensors.state is not None
        return None if has_sensors else self._seats_left[0]

    async def enter(self) -> None:
        self._announced = self._seat
        if self._seat is not None:
            self.context.outbox.announce(MarblesToSet(self._seat))
        elif not self._is_matched:
            self.context.outbox.announce(OutOfPlace())

    async def press(self, press: Press) -> Next:
        if press.button is Button.GO and self._seat is not None and len(self._seats_left) > 1:
            del self._seats_left[0]
            return Goto.NEXT_MOMENT
        if press.button is Button.UNDO:
            self.context.guard.hold(Button.UNDO)
        return Goto.BACK

    def sensors_changed(self) -> Next:
        """The sensors may come or go, and they come a moment after a start."""
        return None if self._seat == self._announced else Goto.NEXT_MOMENT

    @property
    def due(self) -> float | None:
        if self._seat is None and self._is_matched:
            return self.context.sensors.changed_at + self.context.equipment.delays.settle
        return None

    async def act(self) -> Next:
        return Goto.BACK

    def moment(self) -> SettingMarbles:
        return SettingMarbles(self._seat)

    def preview(self, view: View) -> View:
        state = self.context.sensors.state
        if state is None:
            return view
        advice = None if self._is_matched else OutOfPlace()
        return replace(view, misplaced=self._expected.misplaced(state, self._seat is None, advice))
