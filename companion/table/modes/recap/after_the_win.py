"""The recap: the game again in a few seconds of light, and then an award for everyone."""

from collections.abc import Sequence

from companion.coach.review.awarding import awards
from companion.messages.announcements import (
    Announcement,
    Awarded,
    GameOver,
    Problem,
    ReplayBegan,
    Trouble,
    Won,
)
from companion.messages.intents import Button, Press
from companion.messages.review import Review
from companion.messages.tasks import ReviewGame
from companion.messages.view import Awarding, Highlights, Over, Replaying, View
from companion.table import narration, scene
from companion.table.context import Context
from companion.table.mode import Goto, Mode, Next
from companion.table.modes.recap.film import film

_PAUSE_SECONDS = 1.0
_AWARD_SECONDS = 4.0
_SLOW_SECONDS = 5.0
"""A review that takes longer is explained. It needs no deadline, since it comes or it fails."""


def recap_due(context: Context, announced: Sequence[Announcement], since: float) -> float | None:
    """Only a win that has just been announced has one, and a script at full speed wants none."""
    delays = context.equipment.delays
    if not delays.waits_for_lights or not any(isinstance(each, Won) for each in announced):
        return None
    return max(since + delays.celebration, context.quiet_from) + _PAUSE_SECONDS


class Recap(Mode):
    """The victory lap goes on until the review has come."""

    is_passing = True

    def __init__(self, context: Context, is_over_lobby: bool = False) -> None:
        super().__init__(context)
        game = context.record.game
        self._is_over_lobby = is_over_lobby
        self.passes_on = () if is_over_lobby else (Button.UNDO,)
        self._task = ReviewGame()
        self._showing: Over | Replaying | Awarding = Over(
            game.turn.winners, narration.standings(game), Highlights()
        )
        self._to_come: list[Awarding] = []
        self._has_explained = False

    async def enter(self) -> None:
        self.context.outbox.send(self._task)

    async def press(self, press: Press) -> Next:
        if press.button in (Button.GO, Button.UNDO):
            return Goto.LOBBY
        if press.button is Button.NEXT and not isinstance(self._showing, Over):
            return self._go_on()
        if isinstance(self._showing, Awarding):
            self._give(self._showing)
        return None

    @property
    def due(self) -> float | None:
        match self._showing:
            case Over() if self._task.is_done:
                return self.since
            case Over():
                return None if self._has_explained else self.since + _SLOW_SECONDS
            case Replaying(pictures, seconds_each):
                return self.since + len(pictures) * seconds_each
            case Awarding():
                return max(self.since + _AWARD_SECONDS, self.context.quiet_from + _PAUSE_SECONDS)

    async def act(self) -> Next:
        if not isinstance(self._showing, Over):
            return self._go_on()
        if not self._task.is_done:
            self._has_explained = True
            self.context.outbox.announce(Trouble(Problem.SLOW_RECAP))
            return None
        if self._task.result is None:
            self.context.outbox.announce(Trouble(Problem.NO_RECAP))
            return self._end()
        self._begin(self._task.result)
        return None

    def _begin(self, review: Review) -> None:
        self._to_come = list(map(Awarding, awards(review)))
        self._showing = film(review, self.context.record.preferences.output.motion == "calm")
        self.since = self.context.now
        self.context.outbox.announce(ReplayBegan())

    def _go_on(self) -> Next:
        if not self._to_come:
            return self._end()
        self._give(self._to_come.pop(0))
        return None

    def _give(self, awarding: Awarding) -> None:
        self._showing, self.since = awarding, self.context.now
        self.context.outbox.announce(Awarded(awarding.award.seat, awarding.award))

    def _end(self) -> Next:
        if self._is_over_lobby:
            return Goto.LOBBY
        self.context.outbox.announce(GameOver())
        return Goto.BACK

    def moment(self) -> Over | Replaying | Awarding:
        return self._showing

    def preview(self, view: View) -> View:
        if not self._is_over_lobby:
            return view
        return scene.game_view(self.context, self.context.record.game, view.moment, view.since)
