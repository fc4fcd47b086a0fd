"""The Games screen and its routes."""

import json
import re
import shutil
import time
from functools import reduce
from pathlib import Path
from queue import Queue

import pytest
from playwright.sync_api import expect

from companion.messages.jobs import Urgency
from companion.players.people import People, Person
from companion.rules import Helped, Moved, Player, Position, Rolled, Rules, Started, apply
from companion.web.games import GAMES_A_PAGE
from tests.support.browser import LAPTOP, PHONE, expect_phase
from tests.support.saves import events_of, opened, save_games, short_win
from tests.support.table import CoachAtHand

GAME = "cross4 B,B,7,30/B,B,B,20/-/- 0"
MARKUP = "<img src=x>{name}"


def whole_game():
    start, *rest = events_of(4, position="cross4 B,B/B,B/-/- 0")
    players = (Player(person=1, colour="red"), Player(colour="green"), None, None)
    return [Started(start.position, players=players), Helped(1, 4), *rest]


@pytest.fixture
def with_games(served, tmp_path):
    """A board with a game in play, after these earlier ones."""

    def serve(*games, position=GAME, **options):
        (tmp_path / "0").mkdir()
        save_games(tmp_path / "0" / "state", *games)
        with opened(tmp_path / "0" / "state") as store:
            store.save([], {"people": People((Person(1, MARKUP),), 1)})
        return served(position, **options)

    return serve


def legal_after(events, written):
    turn = reduce(apply, events, None).turn
    return next(move for move in turn.legal_moves if str(move) == written)


def report_of(board, game):
    while (answer := board.request(f"api/games/{game}")[1])["report"] is None:
        assert 0 <= answer["progress"] <= 1
        time.sleep(0.02)
    return answer["report"]


def post(board, route, body):
    return board.request(f"api/{route}", json.dumps(body).encode())


def test_a_game_has_its_own_board_before_its_review_is_ready(with_games):
    board = with_games(whole_game(), position="classic6 B,3/B,20/-/-/-/- 0")
    first, report = board.request("api/games/1")[1], report_of(board, 1)
    assert (first["report"], report["board"]["board"]) == (None, "cross4")
    assert first["ending"]["board"] == report["board"]
    assert first["ending"]["moments"][0]["marbles"] == report["moments"][-1]["marbles"]


def test_a_report_tells_aided_from_unaided_in_finished_sentences(with_games):
    report = report_of(with_games(whole_game()), 1)
    alone, guided = report["players"]
    assert (alone["name"], guided["name"]) == (MARKUP, "Green")
    assert alone["skill"]["lines"][0].startswith("On their own: the best move in ")
    assert guided["skill"]["verdict"] == "Played with help"
    assert guided["skill"]["lines"][0].startswith("With help: the best move in ")
    assert sorted(side["chances"][-1] for side in report["sides"]) == [0, 1]
    assert {len(side["chances"]) for side in report["sides"]} == {len(report["captions"])}
    for point in report["turning_points"]:
        before, after = report["moments"][point["step"] - 1 : point["step"] + 1]
        assert before["marbles"][point["better"][0]] == point["seat"]
        assert after["marbles"][after["path"][-1]] == point["seat"]
        assert point["better"] != after["path"]
    assert len(report["turning_points"]) == 3
    assert not re.search(r"hole \d", json.dumps(report))
    assert sum(report["dice"][0]["counts"]) == len(report["captions"]) - 1


def test_games_are_listed_a_page_at_a_time(with_games):
    board = with_games(*[short_win()] * (GAMES_A_PAGE + 2))
    first = board.request("api/games")[1]
    assert [game["number"] for game in first["games"]] == list(range(23, 3, -1))
    assert (first["games"][0]["result"], first["has_older"]) == ("Not finished", True)
    last = board.request("api/games?before=4")[1]
    assert ([game["number"] for game in last["games"]], last["has_older"]) == ([3, 2, 1], False)


def test_the_game_in_play_has_a_report_but_no_awards(served):
    report = report_of(served(GAME), "current")
    assert report["notes"] == ["This is the game so far. Awards come at the end."]
    assert [player["award"] for player in report["players"]] == [None, None]


@pytest.mark.parametrize(("name", "scrubs"), [("classic6", (True, 200)), ("cross4", (False, 409))])
def test_every_game_of_format_1_opens_but_stays_off_the_other_boards_lights(
    served, tmp_path, name, scrubs
):
    (tmp_path / "0" / "state").mkdir(parents=True)
    old = Path(__file__).parents[1] / "data" / "format-1.sqlite3"
    shutil.copy(old, tmp_path / "0" / "state" / "games.sqlite3")
    board = served(config=f'board = "{name}"')
    seen = set()
    for game in board.request("api/games")[1]["games"]:
        report = report_of(board, game["number"])
        assert any("before hints were recorded" in note for note in report["notes"])
        assert all(player["seat"] < len(report["seats"]) for player in report["players"])
        status, _ = post(board, "replay", {"game": game["number"], "step": 0})
        seen.add((report["is_this_board"], status))
    assert seen == {scrubs}


def test_bad_requests_say_why_and_leave_the_game_alone(with_games):
    board = with_games(short_win())
    report_of(board, 1)
    assert board.request("api/games/99") == (404, {"error": "There is no such game."})
    assert board.request("api/games/-1")[0] == 404
    assert board.request("api/games?before=x")[0] == 400
    for body in ([], {"game": 1}, {"game": True, "step": 0}, {"game": 10**30, "step": -1}):
        assert post(board, "replay", body)[0] == post(board, "end-replay", body)[0] == 400
    for body in ({"step": 10**6}, {"step": 0, "is_turning_point": True}):
        assert post(board, "replay", {"game": 1} | body)[0] == 409
    assert (board.state["phase"], board.state["position"]) == ("roll", GAME)


def test_an_unpaired_phone_sees_no_games(served):
    board = served(GAME, paired=True)
    assert board.request("api/games")[0] == post(board, "replay", {})[0] == 401
    assert board.request("api/games", headers=board.paired)[0] == 200


def open_first_game(page):
    page.get_by_role("button", name="Games").click()
    page.get_by_role("button", name="Game 1 ·").click()
    expect(page.locator(".band")).to_have_count(2)


@pytest.mark.parametrize(
    "device", [pytest.param(LAPTOP, marks=pytest.mark.slow), PHONE], ids=["laptop", "phone"]
)
@pytest.mark.slow
def test_the_chart_scrubs_the_board_and_the_game_comes_back(with_games, visit, device):
    board = with_games(whole_game())
    page = visit(board, device)
    open_first_game(page)
    expect(page.locator(".player-card bdi").first).to_have_text(MARKUP)
    assert page.locator("#screen img").count() == 0
    assert board.state["phase"] == "roll"

    page.get_by_role("slider").focus()
    for key in ("Home", "ArrowRight", "u"):
        page.keyboard.press(key)
    expect(page.locator(".happened")).to_contain_text(f"{MARKUP} rolled")
    expect(page.locator(".past-table .past-marble")).to_have_count(4)
    chart = page.locator(".chart > svg")
    chart.tap() if device is PHONE else chart.click()
    middle = int(page.get_by_role("slider").get_attribute("max")) / 2
    assert abs(int(page.get_by_role("slider").input_value()) - middle) <= 1

    page.get_by_role("button", name="Show the better move").first.click()
    expect(page.get_by_role("log")).to_contain_text("The bright light was better.")
    expect(page.locator(".past-table")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.keyboard.press("Escape")
    expect_phase(page, "roll")
    assert board.state["position"] == GAME


@pytest.mark.slow
def test_a_second_page_follows_the_board_and_closing_it_ends_nothing(with_games, visit):
    board = with_games(whole_game())
    mine, yours = visit(board), visit(board)
    for page in (mine, yours):
        open_first_game(page)
    yours.get_by_role("slider").fill("5")
    expect(mine.get_by_role("slider")).to_have_value("5")
    mine.get_by_role("slider").fill("20")
    expect(yours.get_by_role("slider")).to_have_value("20")
    with yours.expect_response("**/api/end-replay"):
        yours.get_by_role("button", name="Close").click()
    assert board.state["replay"]["step"] == 20
    mine.get_by_role("button", name="End the replay").click()
    expect_phase(yours, "roll")


@pytest.mark.slow
def test_a_win_offers_its_recap_and_only_correcting_speaks_of_dragging(served, visit):
    board = served("cross4 52/20/-/- 0", dice=[3])
    page = visit(board, PHONE)
    page.get_by_text("What the lights mean").click()
    dragging = page.get_by_text("Click a marble and then its hole")
    board.press("menu")
    expect_phase(page, "menu")
    expect(dragging).to_be_hidden()
    page.get_by_role("button", name="Put a marble right").click()
    expect(dragging).to_be_visible()
    for button in ("menu", "go", "go"):
        board.press(button, 0)
    page.get_by_role("button", name="Who was lucky?").click()
    expect(page.locator(".award")).to_have_count(2)


@pytest.mark.slow
def test_an_old_game_shows_its_progress_and_a_failed_review_says_why(with_games, visit):
    jobs = Queue()

    class SlowCoach(CoachAtHand):
        def work(self, job, done, watch):
            if job.urgency is Urgency.NOW:
                watch(0.4)
                jobs.put(done)

    page = visit(with_games(short_win(), coach=SlowCoach))
    page.get_by_role("button", name="Games").click()
    page.get_by_role("button", name="Game 1 ·").click()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.4")
    jobs.get()(None)
    expect(page.locator("#screen-error")).to_contain_text("there is no review")
    page.get_by_role("button", name="All games").click()
    expect(page.locator("#screen-error")).to_be_empty()


def test_a_report_follows_a_rename_and_forgets_the_forgotten(with_games):
    board = with_games(whole_game())
    [person] = board.table.sim.preferences.people.everyone
    for body, name in (({"name": "Ava"}, "Ava"), ({"forget": True}, "Red")):
        assert post(board, "players", {"person": person.number} | body)[0] == 200
        assert MARKUP not in json.dumps([report_of(board, 1), board.request("api/games")])
        assert post(board, "replay", {"game": 1, "step": 3})[1]["names"][0] == name


@pytest.mark.slow
def test_open_screens_follow_a_name_that_is_changed_elsewhere(with_games, visit):
    board = with_games(whole_game())
    [person] = board.table.sim.preferences.people.everyone
    page = visit(board)
    page.get_by_role("button", name="Puzzles").click()
    expect(page.locator("#screen")).to_contain_text(MARKUP)
    post(board, "players", {"person": person.number, "name": "Ava"})
    expect(page.locator("#screen")).to_contain_text("Ava")
    open_first_game(page)
    post(board, "players", {"person": person.number, "forget": True})
    expect(page.locator(".player-card bdi").first).to_have_text("Red")


@pytest.mark.slow
def test_an_open_report_of_the_game_in_play_follows_its_win(served, visit):
    board = served("cross4 52/20/-/- 0", dice=[3])
    page = visit(board)
    open_first_game(page)
    expect(page.locator(".result")).to_have_text("Not finished")
    for _ in range(2):
        board.press("go", 0)
    expect(page.locator(".result")).to_have_text("Red wins!")


@pytest.mark.slow
def test_a_team_reads_left_to_right_whatever_the_script_of_its_first_name(served, visit):
    board = served("cross4 1/15/29/43 0", teams=2)
    board.set_up({"seats": [{"name": "محمد"}, {}, {}, {}]})
    page = visit(board)
    open_first_game(page)
    expect(page.locator(".shares bdi").first).to_have_text("محمد and Yellow")
    expect(page.locator(".shares bdi").first).to_have_css("direction", "ltr")


def test_captions_tell_the_roll_off_and_every_marble_that_goes_back(with_games):
    position, rules = Position.parse("cross4 B,1/B,7/-/- 0"), Rules(three_in_a_row="to_base")
    events = [Started(position, rules, roll_off=True), Rolled(5), Rolled(2)]
    for move in ("1x7", "7-13"):
        events += [Rolled(6), Moved(legal_after([*events, Rolled(6)], move))]
    assert report_of(with_games([*events, Rolled(6)]), 1)["captions"][1:] == [
        "Red rolled 5, to see who goes first.",
        "Green rolled 2, to see who goes first.",
        "Red rolled 6. Green goes back to Base.",
        "Red rolled 6.",
        "Red rolled 6. Red goes back to Base.",
    ]
