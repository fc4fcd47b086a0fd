"""Jobs in the real coach's process."""

import signal
import time
from concurrent.futures import Future
from contextlib import closing
from itertools import cycle

import pytest

from companion.daemon.coach_client import CoachProcess
from companion.messages.jobs import Job, Urgency
from companion.rules import Position, Turn
from companion.rules.conditions import USUAL

SPOTS = cycle([34, 35, 36])
PATIENCE = 60


@pytest.fixture(scope="module")
def coach():
    with closing(CoachProcess()) as process:
        yield process


def begin(coach, name, *arguments, urgency=Urgency.NOW, watch=lambda _fraction: True):
    future = Future()
    coach.work(Job(f"tests.review.some_jobs:{name}", arguments, urgency), future.set_result, watch)
    return future


def hint(coach):
    """About a new position each time, since the latest answer is kept."""
    future, position = Future(), Position.parse(f"cross4 7,{next(SPOTS)}/10,H4/-/- 0")
    coach.ask(Turn.begin(position).rolled(3), None, USUAL, future.set_result)
    return str(future.result(PATIENCE).moves[0].move)


def test_a_hint_is_answered_between_the_steps_of_a_job(coach):
    wanted = [True]
    job = begin(coach, "endless", urgency=Urgency.KEEPING_UP, watch=lambda _fraction: wanted[0])
    assert [hint(coach) for _ in range(5)] == ["7x10"] * 5
    assert not job.done()
    wanted[0] = False
    assert job.result(PATIENCE) is None


def test_urgent_work_overtakes_and_work_that_is_not_wanted_is_dropped(coach):
    heard, wanted = Future(), [True]

    def watch(fraction):
        if not heard.done():
            heard.set_result(fraction)
        return wanted[0]

    slow = begin(coach, "endless", urgency=Urgency.SOMETIME, watch=watch)
    assert heard.result(PATIENCE) == 0.5
    more_than_a_pipe_holds = b"x" * 500_000
    assert begin(coach, "echo", more_than_a_pipe_holds).result(PATIENCE) == more_than_a_pipe_holds
    wanted[0] = False
    assert slow.result(PATIENCE) is None


def test_a_fault_in_a_job_costs_only_that_job(coach):
    hint(coach)
    process = coach.process
    assert begin(coach, "fail").result(PATIENCE) is None
    assert (hint(coach), coach.process) == ("7x10", process)


def test_jobs_fail_with_their_process_and_the_next_gets_a_new_one(coach):
    job = begin(coach, "endless")
    hint(coach)
    coach.process.kill()
    assert job.result(PATIENCE) is None
    assert begin(coach, "echo", 7).result(PATIENCE) == 7


@pytest.mark.slow
def test_a_coach_that_is_started_ahead_answers_from_that_same_process():
    with closing(CoachProcess.started()) as coach:
        process = coach.process
        assert process is not None
        assert hint(coach) == "7x10"
        assert coach.process is process


def test_jobs_do_not_wait_for_ever_on_a_process_that_has_stopped():
    with closing(CoachProcess(stuck_seconds=0.05)) as coach:
        job = begin(coach, "endless")
        while coach.process is None:
            time.sleep(0.001)
        coach.process.send_signal(signal.SIGSTOP)
        assert job.result(PATIENCE) is None
        assert coach.process.wait(PATIENCE) == -signal.SIGKILL


def test_nothing_waits_on_standard_input_since_windows_could_not_then_load_numpy(coach):
    assert begin(coach, "read_standard_input").result(PATIENCE) == ""
