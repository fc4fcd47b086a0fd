"""Doing what the table asks, away from its loop."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import assert_never

from companion.coach.puzzles.stock_files import read_stock, stock_file
from companion.coach.review.growth import skills
from companion.daemon.coach_client import CoachClient
from companion.daemon.loop import Inbox
from companion.daemon.reviews.service import ReviewService
from companion.daemon.sensors import Sensors
from companion.daemon.store_thread import StoreThread
from companion.devices.errors import DeviceError
from companion.messages.requests import (
    Advise,
    Answer,
    Asked,
    ChooseMove,
    ChoosePartner,
    Erase,
    FetchPuzzles,
    KeepCalibration,
    MeasureEmpty,
    MeasureMarbles,
    PowerOff,
    Prepare,
    RecallDisplaced,
    RecallSkills,
    RecallUnfinished,
    Request,
    ResumeSaving,
    Save,
)
from companion.messages.review import History
from companion.messages.tasks import AnyTask, RecallMistakes, RecallSummaries, ReviewGame, RunJob
from companion.players.people import GAMES_RECALLED
from companion.rules.conditions import USUAL

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    inbox: Inbox
    store_thread: StoreThread
    coach: CoachClient
    power_off: Callable[[], None]
    sensors: Sensors | None
    review_service: ReviewService

    def serve(self, request: Request) -> None:
        match request:
            case Save() | RecallUnfinished() | RecallDisplaced() | Erase():
                self.store_thread.ask(request)
            case ResumeSaving():
                self.store_thread.resume_saving()
            case Advise(turn, conditions):
                self.coach.ask(turn, None, conditions, partial(self._answer, request))
            case ChooseMove(turn, conditions, strength) | ChoosePartner(turn, conditions, strength):
                self.coach.ask(turn, strength, conditions, partial(self._answer, request))
            case Prepare(turn):
                self.coach.ask(turn, None, USUAL, lambda _: None)
            case MeasureEmpty() | MeasureMarbles() | KeepCalibration():
                assert self.sensors is not None  # The menu offers no calibration without them.
                self.sensors.serve(request)
            case ReviewGame() | RecallSummaries() | RecallMistakes():
                done = partial(self._answer, request)
                self.store_thread.after_saving(partial(self.review_service.run, request, done))
            case RecallSkills():
                history = self.review_service.history(GAMES_RECALLED)
                history.add_done_callback(partial(self._answer_with_skills, request))
            case RunJob() as task:
                done = partial(self._answer, task)
                self.coach.work(task.job, done, lambda _fraction: not task.is_cancelled)
            case FetchPuzzles():
                threading.Thread(target=self._read_puzzles, args=(request,), daemon=True).start()
            case PowerOff():
                self.store_thread.after_saving(self._switch_off)
            case _:
                assert_never(request)

    def _answer(self, question: Asked | AnyTask, result: object) -> None:
        self.inbox.put(Answer(question, result))

    def _answer_with_skills(self, question: RecallSkills, history: Future[History]) -> None:
        is_read = history.exception() is None
        self._answer(
            question, skills(question.people, history.result().summaries) if is_read else None
        )

    def _read_puzzles(self, request: FetchPuzzles) -> None:
        try:
            self._answer(request, read_stock(request.board, request.preset))
        except (OSError, ValueError, TypeError) as error:
            path = stock_file(request.board, request.preset)
            log.warning("Cannot read %s (%s); install the program again.", path, error)
            self._answer(request, None)

    def _switch_off(self) -> None:
        try:
            self.power_off()
        except DeviceError as error:
            log.warning("%s", error)
