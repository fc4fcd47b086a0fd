"""Reviews in the daemon: for the table, for the page, and from the cache."""

from threading import Event

import pytest

from companion.daemon.coach_client import CoachProcess
from companion.daemon.store_thread import StoreThread
from companion.messages.intents import Forget
from companion.messages.review import NoSuchGameError, ReviewError
from companion.messages.tasks import RecallMistakes, RecallSummaries, ReviewGame
from companion.rules import (
    Move,
    Moved,
    Player,
    Position,
    Rolled,
    Rules,
    SeatChanged,
    Started,
    Undone,
    replay,
)
from companion.store.files import CACHE
from companion.store.store import Resume
from companion.web.game_payloads import listing_json
from tests.support.jobs import finish, review_events
from tests.support.saves import BOTH, events_of, listed, opened, save_games, short_win, sql
from tests.support.table import GO, HINT, UNDO, CoachAtHand

CROSS = 'board = "cross4"'
NEARLY_WON = "cross4 40,H4/3,H4/-/- 0"
A_HIT_TO_MISS = Position.parse("cross4 7,33/10,H4/-/- 0")


class Recording(CoachAtHand):
    """It keeps up with the game too."""

    def __init__(self):
        self.jobs = []

    def work(self, job, done, watch):
        self.jobs.append(job)
        done(finish(job.work()))

    @property
    def names(self):
        return [job.function.split(":")[1] for job in self.jobs]


class Holding(CoachAtHand):
    def __init__(self):
        self.held = []

    def work(self, job, done, watch):
        self.held.append((job, done, watch))


def with_games(board, *games, coach=CoachAtHand):
    table = board(config=CROSS, coach=coach)
    table.close()
    save_games(table.state_dir, *games)
    table.restart()
    return table


def run(table, task):
    table.sim.daemon.serve(task)
    table.finish_tasks()
    return task.result


def fetched(table, number):
    while (progress := table.sim.archive.review(number).result()).review is None:
        table.finish_tasks()
    return progress.review


def history(table):
    table.sim.archive.history().result()
    table.finish_tasks()
    return table.sim.archive.history().result()


def play_out(table):
    while table.phase != "won":
        table.press(GO)
    table.finish_tasks()


def but_for_its_name(review):
    return review._replace(summary=review.summary._replace(number=0, began=None))


def missed_hit(person):
    players = Player(person=person, colour="red"), Player(), None, None
    start = Started(A_HIT_TO_MISS, players=players)
    poor = replay([start, Rolled(3)]).turn.legal_moves[-1]
    return [start, Rolled(3), Moved(poor)]


def test_a_game_is_reviewed_as_it_goes_and_comes_out_as_if_reviewed_at_once(board):
    coach = Recording()
    table = board("cross4 20,H4/30,H4/-/- 0", dice=[2, 3, 4, 5, 1] * 40, coach=lambda: coach)
    for presses in (9, 6):
        table.press(*[GO] * presses)
        table.finish_tasks()
        table.press(UNDO, UNDO)
    play_out(table)
    assert coach.names.count("follow") > 2
    followed = [job for job in coach.jobs if ":follow" in job.function]
    assert sum(len(job.arguments[-2]) for job in followed) == len(listed(table.state_dir)[1])

    before = len(coach.jobs)
    review = run(table, ReviewGame())
    assert len(coach.jobs) == before
    assert review.summary.number == 1
    assert but_for_its_name(review) == but_for_its_name(review_events(listed(table.state_dir)[1]))


def test_a_win_that_is_undone_leaves_the_history(board):
    table = board(NEARLY_WON, dice=[2, 3, 4, 5, 1] * 20)
    play_out(table)
    assert run(table, RecallSummaries()).summaries[0].is_finished
    table.press(UNDO)
    assert not run(table, ReviewGame()).summary.is_finished
    assert run(table, RecallSummaries()) == ((), 0)


@pytest.mark.slow
def test_the_real_coach_reviews_and_is_told_everything_again_once_replaced(board):
    coach = CoachProcess()
    table = board(NEARLY_WON, dice=[2, 3, 4, 5, 1] * 20, coach=lambda: coach)
    table.press(GO, GO)
    assert len(run(table, ReviewGame()).steps) == 1
    coach.process.kill()
    coach.process.wait()
    table.press(GO, HINT, GO)
    assert len(run(table, ReviewGame()).steps) == 2


def test_a_game_that_cannot_be_saved_is_still_reviewed(board, monkeypatch):
    table = board(NEARLY_WON, dice=[2, 3, 4, 5, 1] * 20)

    def refuse(*_arguments):
        raise OSError("the card is full")

    monkeypatch.setattr("companion.store.journal.commit", refuse)
    play_out(table)
    assert run(table, ReviewGame()).summary.winners == table.moment.winners


def test_an_old_review_shows_its_progress_and_holds_nothing_up(board):
    coach = Holding()
    table = with_games(board, short_win(0), short_win(1), coach=lambda: coach)
    archive = table.sim.archive
    assert archive.review(1).result()[:2] == (0, None)
    [(job, done, watch)] = coach.held
    assert watch(0.4)
    table.press(GO)
    assert archive.review(1).result()[:2] == (0.4, None)
    done(finish(job.work()))
    assert archive.review(1).result().review.summary.number == 1


def test_a_review_that_fails_says_so_and_can_be_asked_for_again(board):
    coach = Holding()
    table = with_games(board, short_win(0), short_win(1), coach=lambda: coach)
    table.sim.archive.review(1).result()
    coach.held[0][1](None)
    with pytest.raises(ReviewError, match="not answering"):
        table.sim.archive.review(1).result()
    assert table.sim.archive.review(1).result()[:2] == (0, None)


def test_the_list_of_games_stops_waiting_for_a_summary_that_fails(board):
    coach = Holding()
    table = with_games(board, short_win(0), short_win(1), coach=lambda: coach)

    def pending():
        listings = table.sim.archive.listings(20).result()
        return [listing_json(table.sim, each)["is_pending"] for each in listings]

    assert pending() == [True, True]
    for _job, done, _watch in coach.held:
        done(None)
        table.sim.daemon.review_service.thread.wait()
    assert pending() == [False, False]


@pytest.mark.parametrize("number", [None, 7, 10**30])
def test_there_is_no_review_of_a_game_that_was_never_played(board, number):
    with pytest.raises(NoSuchGameError):
        board().sim.archive.review(number).result()


def test_a_review_from_the_cache_is_the_same_and_needs_no_evaluator(board, monkeypatch):
    table = with_games(board, events_of(3, 120), short_win())
    first = fetched(table, 1)
    assert first.mistakes
    table.restart()
    monkeypatch.setattr("companion.coach.network.forward", None)
    assert fetched(table, 1) == first


def test_summaries_are_worked_out_when_asked_for_and_only_once(board):
    coach = Recording()
    table = with_games(board, *map(short_win, range(3)), events_of(0, 9), coach=lambda: coach)
    table.finish_tasks()
    assert not coach.jobs
    assert not (table.state_dir / CACHE).exists()
    assert table.sim.archive.history().result() == ((), 3)
    summaries = history(table).summaries
    assert [job.arguments[0] for job in coach.jobs] == [3, 2, 1]

    written = (table.state_dir / CACHE).read_bytes()
    table.restart()
    assert history(table) == (summaries, 0)
    assert (len(coach.jobs), (table.state_dir / CACHE).read_bytes()) == (3, written)
    assert summaries == tuple(fetched(table, number).summary for number in (1, 2, 3))


def test_the_game_in_play_is_known_however_late_the_stores_thread_starts(board, monkeypatch):
    table = with_games(board, short_win(), events_of(0, 9))
    begin, report, may_work = StoreThread.__init__, StoreThread.report_game_to, Event()
    known = []

    def begin_late(thread, *arguments):
        begin(thread, *arguments)
        thread.after_saving(may_work.wait)

    def report_and_go_on(thread, follow):
        report(thread, follow)
        known.append(follow.__self__.history().result().missing)
        may_work.set()

    monkeypatch.setattr(StoreThread, "__init__", begin_late)
    monkeypatch.setattr(StoreThread, "report_game_to", report_and_go_on)
    table.restart()
    assert known == [1]


def test_games_are_listed_by_the_page_with_the_latest_first(board):
    table = with_games(board, *map(short_win, range(3)), events_of(0, 9))
    page = table.sim.archive.listings(2).result()
    assert [(each.number, each.is_finished) for each in page] == [(4, False), (3, True)]
    assert [each.number for each in table.sim.archive.listings(5, before=3).result()] == [2, 1]


def test_a_game_that_has_grown_since_gets_a_new_summary(board):
    events = events_of(0, 12)
    table = with_games(board, events[:5], short_win())
    before = history(table).summaries[0]
    table.close()
    with opened(table.state_dir) as store:
        store.save([Resume(1), *events[5:], Resume(2)], {})
    table.restart()
    assert history(table).summaries[0].players[0].rolls > before.players[0].rolls


@pytest.mark.slow
@pytest.mark.parametrize("ruin", ["delete", "empty", "header", "middle", "a value", "a folder"])
def test_a_ruined_cache_is_made_again(board, ruin):
    table = with_games(board, *map(short_win, range(3)))
    before, path = history(table), table.state_dir / CACHE
    table.close()
    data = path.read_bytes()
    ruined = {
        "empty": b"",
        "header": b"x" * 100 + data[100:],
        "middle": data[:4096] + b"\xff" * (len(data) - 4096),
        "a value": data.replace(b"true", b"null"),
    }
    path.unlink()
    if ruin in ruined:
        path.write_bytes(ruined[ruin])
    elif ruin == "a folder":
        path.mkdir()
    table.restart()
    assert history(table) == before


def test_a_game_counts_for_whoever_had_the_seat_last(board):
    taken_over = [*missed_hit(1), SeatChanged(0, Player(person=2))]
    table = with_games(board, missed_hit(1), taken_over, short_win())
    fetched(table, 1)
    assert [each.players[0].player.person for each in history(table).summaries[:2]] == [1, 2]


def test_past_mistakes_can_be_set_again_unless_they_were_undone(board):
    events = missed_hit(1)
    table = with_games(board, events, [*events, Undone()], short_win())
    history(table)
    [mistake] = [each for each in run(table, RecallMistakes()) if each.number < 3]
    assert (mistake.number, mistake.player.person, str(mistake.better)) == (1, 1, "7x10")
    assert (mistake.turn, mistake.played) == (replay(events[:2]).turn, events[2].move)


def test_damage_in_an_old_game_hides_only_what_it_hit(board):
    table = with_games(board, *map(short_win, range(3)))
    sql(table.state_dir, BOTH, "UPDATE events SET data = 'x' WHERE game = 1 AND number = 0")
    sql(table.state_dir, BOTH, "UPDATE events SET data = 'x' WHERE game = 2 AND number = 3")
    summaries, missing = history(table)
    assert ([(s.number, s.is_finished) for s in summaries], missing) == ([(2, False), (3, True)], 0)


@pytest.mark.parametrize("look", [history, lambda table: fetched(table, 1)])
def test_what_damage_cut_short_is_reviewed_again_once_it_is_whole(board, look):
    table = with_games(board, *map(short_win, range(2)), events_of(0, 9))
    [(data,)] = sql(table.state_dir, BOTH, "SELECT data FROM events WHERE game = 1 AND number = 3")
    sql(table.state_dir, BOTH, "UPDATE events SET data = 'x' WHERE game = 1 AND number = 3")
    look(table)
    assert not history(table).summaries[0].is_finished
    table.close()
    sql(table.state_dir, BOTH, "UPDATE events SET data = ? WHERE game = 1 AND number = 3", data)
    table.restart()
    assert history(table).summaries[0].is_finished


def test_a_mistake_in_a_run_of_extra_turns_is_not_set_again_without_the_run(board):
    rules = Rules(three_in_a_row="lose_turn", extra_turn_rolls=(3, 6))
    start = Started(Position.parse("cross4 7,27/10,H4/-/- 0"), rules)
    events = [start, Rolled(6), Moved(Move(27, 33)), Rolled(3), Moved(Move(33, 36))]
    assert review_events(events).steps[-1].grade.is_poor
    table = with_games(board, events, short_win())
    history(table)
    assert (1, 3) not in [(each.number, each.turn.roll) for each in run(table, RecallMistakes())]


def test_the_game_on_the_board_is_still_reviewed_after_an_erasure_has_failed(board, monkeypatch):
    table = board(NEARLY_WON, dice=[2, 3, 4, 5, 1] * 20)
    table.set_up(seats=[{"name": "Ava"}, {}, {}, {}])
    play_out(table)

    def refuse(*_arguments):
        raise OSError("the card is full")

    monkeypatch.setattr("companion.store.erasing.erase_old_values", refuse)
    table.offer(Forget(1))
    assert table.sim.preferences.people.is_erasing
    assert run(table, ReviewGame()).summary.is_finished


@pytest.mark.parametrize("task", [ReviewGame, RecallSummaries, RecallMistakes])
def test_a_task_that_meets_a_fault_still_ends(board, monkeypatch, task):
    table = with_games(board, short_win())
    monkeypatch.setattr("companion.coach.review.cache_entries.sealed", None)
    ended = []
    table.sim.daemon.settle()
    table.sim.archive.run(task(), ended.append)
    table.sim.archive.thread.wait()
    assert ended == [None]
