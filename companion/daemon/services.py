"""Doing what the table asks, away from its loop."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, assert_never

from companion.daemon.archivist import Archivist
from companion.daemon.keeper import Keeper
from companion.daemon.loop import Inbox
from companion.daemon.sensors import Sensors
from companion.daemon.thinker import Thinker
from companion.devices.errors import DeviceError
from companion.rules.conditions import USUAL
from companion.table.errands import AnyErrand, RecallMistakes, RecallSummaries, ReviewGame, Think
from companion.table.people import GAMES_RECALLED
from companion.table.requests import (
    Advise,
    Answer,
    Asked,
    ChooseMove,
    ChoosePartner,
    Erase,
    FetchPuzzles,
    KeepSurvey,
    PowerOff,
    Prepare,
    RecallDisplaced,
    RecallSkills,
    RecallUnfinished,
    Request,
    Save,
    SurveyEmpty,
    SurveyMarbles,
)

if TYPE_CHECKING:
    from companion.review.findings import History

log = logging.getLogger(__name__)


class Services:
    def __init__(
        self,
        inbox: Inbox,
        keeper: Keeper,
        coach: Thinker,
        power_off: Callable[[], None],
        sensors: Sensors | None,
        archivist: Archivist,
    ) -> None:
        self._inbox, self._keeper, self._coach, self._power_off = inbox, keeper, coach, power_off
        self._sensors, self._archivist = sensors, archivist

    def serve(self, request: Request) -> None:
        match request:
            case Save() | RecallUnfinished() | RecallDisplaced() | Erase():
                self._keeper.ask(request)
            case Advise(turn, conditions):
                self._coach.ask(turn, None, conditions, partial(self._answer, request))
            case ChooseMove(turn, conditions, strength) | ChoosePartner(turn, conditions, strength):
                self._coach.ask(turn, strength, conditions, partial(self._answer, request))
            case Prepare(turn):
                self._coach.ask(turn, None, USUAL, lambda _: None)
            case SurveyEmpty() | SurveyMarbles() | KeepSurvey():
                assert self._sensors is not None  # The menu offers no calibration without them.
                self._sensors.serve(request)
            case ReviewGame() | RecallSummaries() | RecallMistakes():
                done = partial(self._answer, request)
                self._keeper.after_saving(partial(self._archivist.run, request, done))
            case RecallSkills():
                history = self._archivist.history(GAMES_RECALLED)
                history.add_done_callback(partial(self._answer_with_skills, request))
            case Think() as errand:
                done = partial(self._answer, errand)
                self._coach.work(errand.job, done, lambda _fraction: not errand.is_cancelled)
            case FetchPuzzles():
                from companion.daemon.puzzles import fetch

                fetch(request, partial(self._answer, request))
            case PowerOff():
                self._keeper.after_saving(self._switch_off)
            case _:
                assert_never(request)

    def _answer(self, question: Asked | AnyErrand, result: object) -> None:
        self._inbox.put(Answer(question, result))

    def _answer_with_skills(self, question: RecallSkills, history: "Future[History]") -> None:
        from companion.table.growth import skills

        is_read = history.exception() is None
        self._answer(
            question, skills(question.people, history.result().summaries) if is_read else None
        )

    def _switch_off(self) -> None:
        try:
            self._power_off()
        except DeviceError as error:
            log.warning("%s", error)
