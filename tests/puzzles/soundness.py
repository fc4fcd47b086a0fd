"""Whether puzzles' answers hold and their levels differ: `python -m tests.puzzles.soundness`."""

from itertools import product
from random import Random
from statistics import fmean

from companion.coach.puzzles.confirming import candidate, deepen
from companion.coach.puzzles.stock_files import STOCKED_PRESETS, read_stock
from companion.messages.puzzle import LEVELS, MARGIN, gain
from companion.rules import PRESETS
from companion.rules.board import USUAL_BOARDS
from tests.coach.duel import duels
from tests.support.jobs import finish


def whole_stock():
    return [
        stocked.puzzle(PRESETS[preset])
        for board, preset in product(USUAL_BOARDS.values(), STOCKED_PRESETS)
        for stocked in read_stock(board, preset)
    ]


def exact_margins():
    """For each duel that makes a puzzle: its answer's exact lead over the next move, in points."""
    for turn, exact in duels():
        found = candidate(turn)
        if found and finish(deepen(found)):
            yield exact[found.best] - max(win for move, win in exact.items() if move != found.best)


def chance_of(prefer):
    """For a player who takes any of the moves that it likes most."""

    def chance(puzzle):
        likes = {move: prefer(puzzle.turn, move) for move in puzzle.turn.legal_moves}
        favourites = [move for move in likes if likes[move] == max(likes.values())]
        return favourites.count(puzzle.best) / len(favourites)

    return chance


SIMPLE_PLAYERS = {
    "any move": chance_of(lambda turn, move: 0),
    "furthest": chance_of(gain),
    "eager": chance_of(lambda turn, move: (move.aggravates, move.comes_home, gain(turn, move))),
}


def solved_by(players, stock):
    """The share of each level, on average."""
    return [
        fmean(
            SIMPLE_PLAYERS[player](each)
            for each in stock
            if each.level == level
            for player in players
        )
        for level in LEVELS
    ]


def main():
    stock, rng = whole_stock(), Random(0)
    for players in (*([player] for player in SIMPLE_PLAYERS), list(SIMPLE_PLAYERS)):
        print(players, *(f"{share:.0%}" for share in solved_by(players, stock)))
    for level in LEVELS:
        turns = [each.turn for each in stock if each.level == level]
        marbles = fmean(len(turn.position.holes()) for turn in turns)
        choices = fmean(len(turn.legal_moves) for turn in turns)
        print(f"level {level}: {len(turns)} puzzles, {marbles:.1f} marbles, {choices:.1f} choices")

    margins = list(exact_margins())
    held = sum(margin >= 100 * MARGIN for margin in margins)
    print(f"{len(margins)} duels: least exact lead {min(margins):.1f}, {held} by the margin")

    sample = rng.sample(stock, 100)
    held = sum(finish(deepen(puzzle, depth=3)) is not None for puzzle in sample)
    print(f"three rolls ahead, {held} of {len(sample)} keep their answer and the margin")


if __name__ == "__main__":
    main()
