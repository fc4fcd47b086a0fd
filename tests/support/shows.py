"""A move for each light show, and a plain step to compare them with."""

from tests.support.table import GO, NEXT

_RIVALS = "B,B,21,40/-/B,B,B,50/B,B,66,H4/-"
MOVES = {
    "step": (f"classic6 B,B,8,H4/{_RIVALS} 0", 1, "8-9"),
    "shortcut": (f"classic6 B,B,5,H4/{_RIVALS} 0", 3, "5-47"),
    "aggravation": (f"classic6 B,B,37,H4/{_RIVALS} 0", 3, "37x40"),
    "home": (f"classic6 B,B,81,H4/{_RIVALS} 0", 3, "81-H2"),
    "win": (f"classic6 82,H2,H3,H4/{_RIVALS} 0", 1, "82-H1"),
}
"""The position, the roll and the move."""


def make_the_move(table, move):
    table.press(GO)
    assert move in table.state["moves"]
    while table.selected != move:
        table.press(NEXT)
    table.press(GO)


def changed(frames):
    """The LEDs that are not the same in every frame."""
    return {led for led in set().union(*frames) if len({frame.get(led) for frame in frames}) > 1}
