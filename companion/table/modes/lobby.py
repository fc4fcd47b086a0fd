"""The lobby: who sits where."""

from companion.messages.announcements import Changed, Invited, Refusal, TeamsDoNotFit
from companion.messages.intents import Button, Edit, PlayComputer, Press, SeatEdit
from companion.messages.labels import Seating
from companion.messages.preferences import Preferences
from companion.messages.view import InLobby, Moment, View
from companion.players.seats import Occupant, Role, levels
from companion.rules.teams import deal_teams
from companion.table import next_game, seating
from companion.table.context import Context
from companion.table.mode import BaseMode, Goto, Next, PendingChange, RefusedError
from companion.table.modes.less_help import LessHelp
from companion.table.starting import start_game

_NEXT_ROLE = {Role.NOBODY: Role.PERSON, Role.PERSON: Role.COMPUTER, Role.COMPUTER: Role.NOBODY}


class Lobby(BaseMode):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._has_cursor = not context.equipment.has_seat_buttons
        self._joined_at = float("-inf")
        self._less_help = LessHelp(context)
        self._length = next_game.LengthAnnouncer(context)
        # With shared buttons this is the cursor, and None is the centre. It waits there when
        # the line-up is remembered, so that the same game again takes one press.
        self._seat = 0 if self._has_cursor and len(self._seated) < 2 else None

    @property
    def _preferences(self) -> Preferences:
        return self.context.record.preferences

    @property
    def _seated(self) -> list[int]:
        return [seat for seat, player in enumerate(self._preferences.lineup) if player]

    @property
    def _occupants(self) -> tuple[Occupant | None, ...]:
        return self._preferences.occupants(self._preferences.lineup)

    @property
    def _teams(self) -> int:
        return next_game.teams(self._preferences)

    async def enter(self) -> None:
        self._announce(Invited(self._seat, self.moment()))
        self._less_help.prepare()

    @property
    def due(self) -> float | None:
        if self._may_suggest:
            return max(self.since, self.context.quiet_from)
        return self._length.due if self._outgrown is None else None  # One thing at a time.

    @property
    def _may_suggest(self) -> bool:
        return self._seat is None and self._less_help.is_ready

    async def act(self) -> Next:
        if self._may_suggest:
            await self._less_help.suggest()
        else:
            self._length.announce()
        return None

    @property
    def _outgrown(self) -> int | None:
        """Once a seat is chosen, HINT is that seat's."""
        return self._less_help.seat if self._seat is None else None

    def cover(self) -> None:
        self._joined_at = float("-inf")

    async def make_change(self, change: PendingChange) -> bool:
        self.context.outbox.announce(*change.changed)
        await self.context.record.save(**change.preferences)
        self._length.reconsider()
        return False

    async def press(self, press: Press) -> Next:
        if press.button is Button.UNDO:
            return self._go_back()
        if press.button is Button.HINT and self._outgrown is not None:
            return self._less_help.question(self._outgrown)
        if press.button is Button.HINT:
            await self._step_level()
        elif not self._has_cursor and press.seat is not None:
            return await self._press_at_seat(press.button, press.seat)
        elif press.button is Button.NEXT:
            following = 0 if self._seat is None else self._seat + 1
            self._seat = following if following < self._preferences.board.seats else None
            await self.enter()
        elif self._seat is None:
            return await self._begin()
        else:
            await self._step_role(self._seat)
        return None

    def _go_back(self) -> Next:
        if self.context.record.last_game is None:
            raise RefusedError(Refusal.NOTHING_TO_UNDO)
        self.context.guard.hold(Button.UNDO)
        return Goto.RESUME

    async def _press_at_seat(self, button: Button, seat: int) -> Next:
        waited = self.context.now - self._joined_at
        just_joined = seat == self._seat and waited < self.context.equipment.delays.double_press
        self._seat, self._joined_at = seat, float("-inf")
        if button is Button.NEXT:
            await self._step_role(seat)
        elif seat not in self._seated:
            await self._step_role(seat)
            self._joined_at = self.context.now
        elif not just_joined:  # A double press to join must not start without the others.
            return await self._begin()
        return None

    async def _step_role(self, seat: int) -> None:
        await self._edit(seat, SeatEdit(_NEXT_ROLE[self._preferences.seats[seat].role]))

    async def _step_level(self) -> None:
        occupant = None if self._seat is None else self._occupants[self._seat]
        if self._seat is None or occupant is None:
            raise RefusedError(Refusal.JOIN_FIRST)
        level = occupant.level % len(levels(occupant.computer)) + 1
        await self._edit(self._seat, SeatEdit.of_level(level, occupant.computer))

    async def _edit(self, seat: int, edit: SeatEdit) -> None:
        after, _ = seating.edited(self._preferences, seat, None, edit)
        await self.context.record.save(seats=after.seats, people=after.people)
        self._announce(Changed(Seating(seat, self._occupants[seat]), seat))

    def _announce(self, announcement: Invited | Changed) -> None:
        self.context.outbox.announce(announcement)
        self._length.reconsider()
        if self._teams != self._preferences.teams and len(self._seated) > 1:
            self.context.outbox.announce(TeamsDoNotFit(self._preferences.teams))

    async def play_computer(self, intent: PlayComputer) -> Next:
        for role in (Role.PERSON, Role.COMPUTER):
            seats = self._preferences.seats
            empty = [number for number, seat in enumerate(seats) if seat.role is Role.NOBODY]
            if empty and all(seat.role is not role for seat in seats):
                opposite = [(number + len(seats) // 2) % len(seats) for number in self._seated]
                number = next(number for number in opposite + empty if number in empty)
                await self._edit(number, SeatEdit(role))
        return await self._begin()

    async def _begin(self) -> Next:
        return await start_game(self.context, Edit())

    def moment(self) -> InLobby:
        hole = "C" if self._seat is None else str(self._preferences.board.start(self._seat))
        cursor, minutes = hole if self._has_cursor else None, next_game.minutes(self._preferences)
        context, teams = self.context, self._preferences.teams
        elsewhere = () if context.record.has_begun_a_game else context.equipment.games_elsewhere
        return InLobby(self._seat, cursor, teams, self._outgrown, minutes, elsewhere)

    def scene(self, moment: Moment, since: float) -> View:
        preferences, seated = self._preferences, self._seated
        return View(
            moment,
            since,
            preferences.board,
            self._occupants,
            preferences.names(preferences.lineup),
            self.context.equipment.colours,
            preferences.language,
            preferences.output,
            preferences.rules,
            preferences.rules_name,
            teams=deal_teams(seated, self._teams) if self._teams else (),
            marbles=next_game.marbles(preferences),
        )
