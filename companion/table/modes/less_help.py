"""Suggesting less help in the lobby. It asks nothing of the table: GO still starts the game."""

from functools import partial

from companion.coach.review import growth
from companion.coach.review.growth import Suggestion
from companion.messages.announcements import Suggested
from companion.messages.intents import LessHelpReply
from companion.messages.labels import Entry, FixedLabel, TryHelp
from companion.messages.tasks import RecallSummaries
from companion.messages.view import MenuItem
from companion.players.seats import Role
from companion.rules import Phase
from companion.table import people_changes
from companion.table.context import Context
from companion.table.picker import Offer, Picker


class LessHelp:
    """For one visit to the lobby, and one child at most."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._task: RecallSummaries | None = None
        self._has_looked = False
        self._made: Suggestion | None = None

    def _helped(self) -> dict[int, int]:
        """The first seat of each person who has help to outgrow, by their number."""
        preferences, helped = self._context.record.preferences, dict[int, int]()
        for number, seat in enumerate(preferences.seats):
            person = preferences.person_at(number)
            if seat.role is Role.PERSON and person.name and person.help in growth.OUTGROWN_LEVELS:
                helped.setdefault(person.number, number)
        return helped

    def prepare(self) -> None:
        """Only after a finished game, and so not when one has just been given up."""
        game = self._context.record.last_game
        if self._task is None and game and game.turn.phase is Phase.WON and self._helped():
            self._task = RecallSummaries()
            self._context.outbox.send(self._task)

    @property
    def is_ready(self) -> bool:
        return self._task is not None and self._task.is_done and not self._has_looked

    async def suggest(self) -> None:
        self._has_looked = True
        if self._task is None or self._task.result is None:
            return
        people, seats = self._context.record.preferences.people, self._helped()
        games = growth.games_by_person(people, self._task.result.summaries)
        for person in people.everyone:
            own = games[person.number]
            if person.number not in seats or growth.was_asked_lately(person, own):
                continue
            if (found := growth.suggestion(person, own)) is not None:
                await self._context.record.save(
                    people=people.with_person(person.asked(found.after_game))
                )
                self._made = found
                self._context.outbox.announce(Suggested(seats[person.number]))
                return

    @property
    def seat(self) -> int | None:
        """Whose the suggestion is, for as long as it wants an answer."""
        if self._made is None:
            return None
        person = self._context.record.preferences.people.get(self._made.person)
        if person is None or person.has_answered or person.help != self._made.offered + 1:
            return None
        return self._helped().get(self._made.person)

    def question(self, seat: int) -> Picker:
        """As in the lobby, the lit Home holes are the level."""
        assert self._made is not None
        made, context = self._made, self._context
        home = context.record.preferences.board.home_holes(seat)

        def offer(item: MenuItem, is_yes: bool) -> Offer:
            reply = LessHelpReply(made.person, made.offered, made.after_game, is_yes)
            return Offer(item, partial(people_changes.change_for, context, reply))

        offers = [
            offer(MenuItem(TryHelp(made.offered), 1, home[: made.offered], seat), True),
            offer(MenuItem(FixedLabel.NOT_YET, 2, home[: made.offered + 1], seat), False),
        ]
        return Picker(context, Entry.SEATS, offers, of=f"{seat}/less_help")
