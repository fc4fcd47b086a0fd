"""A sitting of puzzles, at the buttons."""

from contextlib import closing

import pytest

from companion.coach.puzzles import stock_files
from companion.messages.intents import Forget, Learn, MakeMove, StartPuzzles
from companion.players.people import People, Person
from companion.players.seats import Occupant
from companion.rules import PRESETS, Move, Moved, Player, Position, Rolled, Started
from companion.store.store import Store
from companion.web.puzzles import solvers_json
from tests.support.hands import Hands
from tests.support.jobs import finish
from tests.support.solving import begin, best, miss, pick, solve
from tests.support.table import FIVE_BUTTONS, GO, HINT, MENU, NEXT, UNDO, CoachAtHand

GAME = "cross4 B,7/B,20/-/- 0"


def standing(table, name=""):
    found = next(each for each in solvers_json(table.sim.preferences) if each["name"] == name)
    return found["level"], found["solved"], found["tried"]


def step(table):
    return table.state["puzzle"]["step"]


def at_level(table, level):
    while table.state["puzzle"]["level"] < level:
        solve(table)
        table.press(GO)


@pytest.mark.parametrize("name", ["classic6", "cross4"])
def test_the_lights_show_every_marble_the_die_and_each_choice_alike(either_build, name):
    table = either_build(config=f'board = "{name}"')
    begin(table, "Yellow")
    state = table.state
    assert f"You are Yellow. You rolled a {state['roll']}. Which move is best?" in table.said
    table.wait(0.75)  # The press has faded, and a marble that could be hit is white.
    targets = {option["path"][-1] for option in state["options"]}
    shown = {hole: table.seat_shown(rgb) for hole, rgb in table.lit_holes.items()}
    assert shown == state["marbles"] | dict.fromkeys(targets)
    assert len({table.lit[hole] for hole in targets}) == 1
    assert table.die == state["roll"]
    assert {table.seat_shown(rgb) for led, rgb in table.lit.items() if "D" in led} == {2}
    assert all(table.moves_at(option["from"]) for option in state["options"])

    table.press(NEXT, seat=3)
    brightest = max(targets, key=lambda hole: max(frame[hole] for frame in table.watch(0.8)))
    assert brightest == table.moment.choosing.selected.target


def test_a_right_answer_is_played_cheered_and_explained(either_build):
    table = either_build()
    begin(table)
    before = Position.parse(table.position)
    move = best(table)
    solve(table)
    assert table.position == str(before.after(Move.parse(move, before.board)))
    assert table.said.startswith("That was the best move! ")
    assert table.said.endswith(" Press GO for another, or MENU to stop.")
    assert len(table.said.split(". ")) > 1
    lap = {hole for frame in table.watch(3.5) for hole in frame}
    assert lap >= set(map(str, range(before.board.track)))
    table.press(MENU)
    assert (table.phase, standing(table)) == ("lobby", (1, 1, 1))
    assert table.said.startswith("You solved 1 puzzle by yourself!")


def test_nothing_gives_the_answer_away(board):
    table = board()
    begin(table)
    places = []
    for _ in range(30):
        state, right = table.state, best(table)
        assert (state["selected"], state["grades"], state["coaching"]) == (None, {}, "")
        assert state["puzzle"]["theme"] is None
        for move in state["moves"]:
            table.press(NEXT)
            assert (table.state["selected"], table.state["coaching"], table.said) == (move, "", "")
        places.append(state["moves"].index(right) / (len(state["moves"]) - 1))
        pick(table, right)
        table.press(GO)
    assert 0.35 < sum(places) / len(places) < 0.65


def test_go_alone_never_answers(board):
    table = board()
    begin(table)
    table.press(GO, GO)
    assert (table.said, standing(table)) == (
        "Press NEXT until your move is bright, then GO.",
        (1, 0, 0),
    )


def test_a_miss_gets_another_try_and_then_the_answer(board):
    table = board()
    begin(table)
    at_level(table, 5)
    right, (_, solved, tried) = best(table), standing(table)
    miss(table)
    wrong = table.state["selected"]
    assert table.said.startswith("Good try, but there is a better move. ")
    table.press(GO)
    table.offer(MakeMove(Move.parse(wrong, table.config.board)))
    assert (table.said, step(table)) == ("Try another move.", "missed")
    miss(table)
    assert table.said.startswith("Let's look at the best move together. ")
    assert table.state["moves"] == [right]
    table.press(GO)
    assert (step(table), standing(table)) == ("followed", (4, solved, tried + 1))


def test_hint_gives_the_theme_and_then_the_move(board):
    table = board()
    begin(table)
    right = best(table)
    table.press(HINT)
    theme = table.state["puzzle"]["theme"]
    assert (table.state["selected"], "?" in table.said, standing(table)) == (None, True, (1, 0, 0))
    table.press(HINT)
    assert (table.state["selected"], standing(table)) == (right, (1, 0, 1))
    table.press(GO, GO)
    solve(table)
    table.press(GO, HINT)
    assert table.state["puzzle"]["theme"] == theme


def test_undo_asks_again_and_only_the_first_answer_counts(board):
    table = board(GAME, dice=[2])
    table.press(GO, GO)
    played = table.position
    begin(table)
    asked = table.position
    table.press(NEXT, UNDO)
    assert (table.state["selected"], "Which move is best?" in table.said) == (None, True)
    solve(table)
    table.press(UNDO)
    assert table.position == asked
    solve(table)
    table.press(MENU, NEXT)
    assert (table.position, standing(table)) == (played, (1, 1, 1))


def test_a_game_waits_untouched_through_puzzles_sleep_and_a_restart(seated):
    table = seated(GAME, Occupant(computer=True), dice=[2])
    begin(table)
    solve(table)
    table.press(GO, NEXT)
    asked = table.state
    table.wait(601)
    assert table.lit == {}
    table.press(GO)
    assert table.state == asked
    table.press(MENU)
    assert (table.phase, table.position) == ("set_marbles", GAME)
    table.press(NEXT)
    table.wait_for_the_computer()
    assert table.die == 2

    begin(table)
    table.restart(fast=True)
    assert (table.position, table.die) == (GAME, 2)
    begin(table)
    assert (table.position, standing(table)) == (asked["position"], (1, 1, 1))


@pytest.mark.parametrize(("is_put_back", "phase"), [(True, "choose"), (False, "set_marbles")])
def test_detected_marbles_answer_no_puzzle_and_make_no_move(board, is_put_back, phase):
    table = board(GAME, dice=[2])
    hands = Hands(table)
    table.press(GO)
    begin(table)
    asked = table.state
    hands.move("7", "9", then=3)
    assert table.state == asked
    if is_put_back:
        hands.move("9", "7")
    table.press(MENU)
    table.wait(3)
    assert (table.phase, table.position) == (phase, GAME)


def test_progress_follows_a_name_to_another_seat_and_colours_have_their_own(board):
    table = board(config='board = "cross4"')
    table.set_up(seats=[{"name": "Ava", "player": "person"}, {}, {}, {}])
    begin(table, "Ava")
    at_level(table, 2)
    table.set_up(seats=[{"name": ""}, {}, {"name": "Ava"}, {}])
    assert table.phase == "puzzle"
    table.press(MENU)
    table.restart()
    begin(table, "Ava")
    assert (table.state["focus"], table.state["names"][2]) == (2, "Ava")
    assert (standing(table, "Ava"), standing(table)) == ((2, 3, 3), (1, 0, 0))


def test_a_child_who_is_forgotten_meanwhile_goes_on_as_a_colour(board):
    table = board(config='board = "cross4"')
    table.set_up(seats=[{"name": "Ava"}, {}, {}, {}])
    begin(table, "Ava")
    table.offer(Forget(1))
    at_level(table, 2)
    assert (table.state["names"][0], standing(table)) == ("Red", (2, 3, 3))


def test_a_page_starts_them_from_any_moment_and_one_menu_leaves(board):
    table = board()
    for before in (Learn(), StartPuzzles(seat=1)):
        table.offer(before)
        table.offer(StartPuzzles(seat=2))
        assert table.state["focus"] == 2
        table.press(MENU)
        assert table.phase == "lobby"


def test_a_family_that_plays_without_star_hops_gets_puzzles_without_them(board):
    table = board(config='[rules]\npreset = "wahoo"')
    begin(table)
    assert table.view.rules.stars == "off"


def test_a_stock_that_cannot_be_read_is_told_and_the_board_goes_on(board, monkeypatch, caplog):
    monkeypatch.setattr(stock_files, "STOCK", stock_files.STOCK / "gone")
    table = board()
    table.offer(StartPuzzles())
    assert (table.phase, table.said.split(".")[0]) == ("lobby", "The puzzles cannot be read")
    assert "install the program again" in caplog.text


@pytest.fixture
def after_a_blunder(board):
    """Green, who is Ava unless `name` says otherwise, once missed a hit in a game of teams."""

    def make(name="Ava"):
        table = board(config='board = "cross4"')
        table.close()
        start = Position.parse("cross4 B,B/16,41/B,43/B,B 1")
        players = (Player(), Player(person=1 if name else 0), Player(), Player())
        events = [
            Started(start, PRESETS["1965"], teams=2, players=players),
            Rolled(2),
            Moved(Move(16, 18)),
        ]
        with closing(Store(table.state_dir, start.board)) as store:
            store.save(events, {"people": People((Person(1, name),), 1) if name else People()})
            store.save([Started(Position.parse(GAME))], {})
        table.restart(fast=True)
        return table

    return make


def own_puzzles(table, count=6):
    found = []
    for _ in range(count):
        table.finish_tasks()
        if table.state["puzzle"]["is_own"]:
            found.append((table.position, table.state["rules"], table.said))
        solve(table)
        table.finish_tasks()
        table.press(GO)
    return found


def test_a_mistake_comes_back_once_turned_to_the_childs_seat(after_a_blunder):
    table = after_a_blunder()
    table.set_up(seats=[{"name": "Ava"}, {}, {}, {}])
    begin(table, "Ava")
    [(position, rules, said)] = own_puzzles(table)
    assert (position, rules) == ("cross4 2,27/B,29/B,B/B,B 0", "1965")
    assert said.startswith("Here is a tricky one from a game that you played. Yellow is your part")


@pytest.mark.parametrize(
    ("played_as", "solver", "count"), [("", "Green", 1), ("", "Red", 0), ("Ava", "Green", 0)]
)
def test_a_colour_has_only_its_own_nameless_mistakes(after_a_blunder, played_as, solver, count):
    table = after_a_blunder(played_as)
    begin(table, solver)
    assert len(own_puzzles(table)) == count


@pytest.mark.parametrize("restarts", [False, True])
def test_a_puzzle_that_was_left_after_its_clue_comes_back_with_it(board, restarts):
    table = board()
    begin(table)
    table.press(HINT)
    position = table.position
    table.press(MENU)
    if restarts:
        table.restart()
    begin(table)
    assert (table.position, step(table)) == (position, "clued")
    solve(table)
    assert (step(table), standing(table)) == ("found", (1, 0, 1))
    table.press(GO)
    assert step(table) == "asked"


def test_on_a_board_with_no_stock_the_coach_finds_them_and_a_restart_loses_nothing(board):
    table = board(config=f'board = "3x9h5"\n{FIVE_BUTTONS}')
    begin(table, "Green")
    asked = []
    for _ in range(3):
        asked.append(table.position)
        assert table.said.count("Which move is best?") == 1
        pick(table, best(table))
        assert step(table) == "solved"
        table.press(GO)
    table.press(HINT)
    asked.append(table.position)
    table.restart()
    begin(table, "Green")
    assert (table.position, step(table), table.state["puzzle"]["level"]) == (asked[-1], "clued", 2)
    assert (len(set(asked)), table.state["focus"]) == (4, 1)


def test_a_family_that_passes_its_own_gets_puzzles_under_that_rule(board):
    table = board(config='[rules]\npass_own = "track"')
    begin(table)
    assert (table.view.rules.pass_own, step(table)) == ("track", "asked")


@pytest.fixture
def waiting(board):
    """A child who waits for a first puzzle, and the searches, which end when a test says so."""
    searches = []

    class HeldSearches(CoachAtHand):
        def work(self, job, done, watch):
            if job.function.endswith("find_puzzle"):
                searches.append(HeldSearch(job, done, watch))
            else:
                super().work(job, done, watch)

    table = board("3x9h5 B,7/B,20/- 0", coach=HeldSearches)
    begin(table)
    return table, searches


class HeldSearch:
    def __init__(self, job, done, watch):
        self._job, self.end_with, self._watch = job, done, watch

    def end(self, table):
        self.end_with(finish(self._job.work()))
        table.wait(0.1)

    @property
    def is_wanted(self):
        return self._watch(0)


def test_the_board_says_that_it_is_looking_and_finds_the_next_while_this_one_is_solved(waiting):
    table, searches = waiting
    table.press(GO, NEXT, HINT, UNDO)
    assert (step(table), table.said) == ("awaited", "I am looking for a puzzle.")
    assert (table.state["marbles"], table.moves_at("0H5")) == ({}, True)
    searches[0].end(table)
    assert "Which move is best?" in table.said
    searches[1].end(table)
    solve(table)
    table.press(GO)
    assert (step(table), len(searches)) == ("asked", 3)


def test_a_wait_keeps_the_stars_and_a_miss_stops_the_search_for_a_harder_one(waiting):
    table, searches = waiting
    for stars in (1, 2):
        searches[-1].end(table)
        solve(table)
        table.press(GO)
        assert (step(table), table.state["puzzle"]["stars"]) == ("awaited", stars)
    searches[-1].end(table)
    miss(table)
    assert [search.is_wanted for search in searches[3:]] == [False, True]


@pytest.mark.parametrize("has_a_puzzle", [False, True])
def test_leaving_stops_the_search(waiting, has_a_puzzle):
    table, searches = waiting
    if has_a_puzzle:
        searches[0].end(table)
    table.press(MENU)
    assert (table.phase, searches[-1].is_wanted) == ("set_marbles", False)


def test_the_board_says_so_if_no_puzzle_is_found(waiting):
    table, [search] = waiting
    search.end_with(None)
    table.wait(0.1)
    assert table.said.startswith("I could not find a puzzle with one clear answer.")
    assert table.phase == "set_marbles"
