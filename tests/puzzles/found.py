"""How quick and how sound found puzzles are: `python -m tests.puzzles.found`."""

import time
from collections import Counter
from itertools import product
from statistics import median, quantiles

from companion.coach.puzzles.finding import find_puzzle
from companion.messages.puzzle import LEVELS, Theme
from companion.rules import PRESETS, Board, Rules
from tests.generators.puzzle_check import Trial, check
from tests.support.jobs import finish

GAMES = {
    "4x12h5g1": Rules(),
    "4x14h5": Rules(pass_own="anywhere"),
    "6x18": PRESETS["kids"],
    "4x10g1": Rules(stars="off", centre="off", pass_own="track"),
    "3x7g1": Rules(),
    "6x20h6": Rules(),
}
EACH = 2


def main():
    trials, seconds, as_asked = [], [], 0
    for name, rules in GAMES.items():
        for number, level, theme in product(range(EACH), LEVELS, Theme):
            began = time.process_time()
            puzzle = finish(find_puzzle(Board.named(name), rules, (level, theme), number))
            seconds.append(time.process_time() - began)
            as_asked += (puzzle.level, puzzle.theme) == (level, theme)
            trials.append(Trial(name, puzzle.turn, puzzle.best, {}))
    print(
        f"{len(trials)} puzzles, {as_asked} of the kind asked for. CPU: {median(seconds):.2f} s "
        f"(median), under {quantiles(seconds, n=10)[-1]:.2f} s nine times in ten, "
        f"at most {max(seconds):.2f} s"
    )
    list(check(trials))
    for name in GAMES:
        verdicts = Counter(trial.verdict for trial in trials if trial.preset == name)
        print(name, *(f"{verdict}: {count}" for verdict, count in verdicts.items()), sep="; ")


if __name__ == "__main__":
    main()
