"""A child at the puzzles, who asks the coach rather than look inside the table."""

from companion.coach.coach import best_move
from companion.rules import Position, Turn
from tests.support.table import GO, MENU, NEXT, UNDO


def answer_to(state, rules, teams=0):
    turn = Turn.begin(Position.parse(state["position"]), rules, teams)
    return str(best_move(turn.rolled(state["roll"])))


def best(table):
    return answer_to(table.state, table.view.rules, len(table.view.teams))


def begin(table, name="Red"):
    table.press(MENU, UNDO, UNDO, GO)
    table.step_to(lambda menu: menu["label"].endswith(name))
    table.press(GO)


def pick(table, move):
    for _ in table.state["moves"]:
        if table.state["selected"] != move:
            table.press(NEXT)
    assert table.state["selected"] == move
    table.press(GO)


def solve(table):
    pick(table, best(table))


def miss(table):
    state, right = table.state, best(table)
    pick(table, next(move for move in state["moves"] if move not in (right, state["selected"])))
