"""Moments with six long names, for the tests that measure the page."""

import json
from typing import NamedTuple

NAMES = [f"{name} Wandermann"[:19] + str(n) for n, name in enumerate(["Maximiliana"] * 6)]
GAME = "classic6 B,B,5,H4/B,B,23,C/B,21,36,H4/B,44,58,H3/B,B,B,66/B,2,73,H4 0"
HELPER = "classic6 H3,H4/B,20/B,30/B,50/60,H4/B,B 0"
GRADED = "classic6 14,75/B,B/49,H2/50,53/5,H4/B,18 0"
NEARLY_WON = "classic6 82,H4/B,20/B,30/B,44/B,61/B,70 0"


class Crowded(NamedTuple):
    position: str | None
    steps: tuple[str, ...] = ()
    """Buttons, entries of the menu, moves by their destination, and routes with an empty body."""
    seat: dict | None = None
    """What Set up changes of the first seat."""
    dice: tuple[int, ...] = ()
    teams: int | None = None


MOMENTS = {
    "saved": Crowded(None),
    "who gets a hand": Crowded(None, ("/fair",), {"help": 4}),
    "fair": Crowded(None, ("/fair", "go"), {"help": 4}),
    "roll": Crowded(GAME, teams=3),
    "hint": Crowded(GAME, ("go", "hint"), dice=(3,), teams=3),
    "moved": Crowded(GAME, ("go", "hint", "go"), dice=(3,)),
    "sure": Crowded(GRADED, ("go", "to 6", "go"), {"help": 3}, (2,), 2),
    "declare": Crowded(HELPER, teams=2),
    "real die": Crowded(GAME, seat={"real_die": True}),
    "counting": Crowded(GAME, ("go", "go", "next"), {"counts_alone": True}, (3,)),
    "menu": Crowded(GAME, ("menu",)),
    "seats": Crowded(GAME, ("menu", "seats")),
    "correct": Crowded(GAME, ("menu", "correct")),
    "puzzle": Crowded(GAME, ("/puzzles", "next")),
    "won": Crowded(NEARLY_WON, ("go", "go"), dice=(3,)),
}


def take(board, step):
    board.table.now += 1  # Or a press would count as half of a double one.
    menu = board.state["menu"]
    if step.startswith("/"):
        route, body = step[1:], {}
    elif menu and step in menu["entries"]:
        route, body = "pick", {"menu": menu["key"], "index": menu["entries"].index(step)}
    elif step.startswith("to "):
        move = next(each for each in board.state["options"] if each["path"][-1] == step[3:])
        route, body = "select", {"move": move["move"]}
    else:
        route, body = "press", {"button": step, "seat": "up"}
    status, answer = board.request(f"api/{route}", json.dumps(body).encode())
    assert status == 200, answer


def reach(served, name, language="en", **options):
    moment = MOMENTS[name]
    board = served(moment.position, dice=moment.dice, teams=moment.teams, **options)
    seats = [{"name": name} for name in NAMES]
    seats[0] |= moment.seat or {}
    assert board.set_up({"seats": seats, "language": language})[0] == 200
    for step in moment.steps:
        take(board, step)
    return board
