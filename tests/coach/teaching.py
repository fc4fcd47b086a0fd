"""How honest the coach's reasons are: `python -m tests.coach.teaching`.

In its 3,000 choices, none of the 3,623 moves that lose over 2 points gets encouraging words, and
every escape or chase names the right marble. That shows that the reasons are faithful to the
network, and not that the network is right.
"""

from collections import defaultdict
from itertools import islice

from companion.coach.coach import advise, win_chances
from companion.messages.advice import WARNINGS, ReasonKind
from companion.rules import BASE, Position
from companion.words.catalogue import Words
from companion.words.reasons import reason
from tests.coach.games import GAMES, choices

POSITIONS_EACH = 300
CAUSED_BY_A_MARBLE = (ReasonKind.ESCAPE, ReasonKind.CHASE, ReasonKind.KEEP_AIM)


def is_the_cause(turn, advice):
    """Whether sending the marble that the best move's reason names to Base halves its lead."""
    best, second = advice.moves[:2]
    position, hole, seat = turn.position, best.reason.cause.holes[0], best.reason.cause.who
    marbles = [list(own) for own in position.marbles]
    marbles[seat] = [BASE if position.hole_of(seat, at) == hole else at for at in marbles[seat]]
    without = turn.corrected(Position.of(position.board, marbles, position.mover, turn.setup.rules))
    wins = {(move.origin, move.target): win for move, win in win_chances(without).items()}
    mine, theirs = (wins[rated.move.origin, rated.move.target] for rated in (best, second))
    return mine - theirs <= (best.win - second.win) / 2


def observations(turn, advice):
    """Pairs of a question, and its answer in this position."""
    best = advice.moves[0]
    yield "best moves with only the generic reason", best.reason.kind is ReasonKind.GENERIC
    yield "best moves with a why after what they do", best.reason.why is not None
    yield "best moves told in over 12 words", len(reason(Words("en"), best.reason).split()) > 12
    if best.move.aggravates:
        victim = turn.position.owner(best.move.target)
        says_so = best.reason.kind in (ReasonKind.HIT, ReasonKind.COSTS_PARTNER)
        yield "best moves that hit, and say whom", says_so and best.reason.who == victim
    if (kind := best.reason.cause.kind) in CAUSED_BY_A_MARBLE:
        yield f"the marble named is the cause: {kind.name.lower()}", is_the_cause(turn, advice)
    for rated in advice.moves:
        is_untold = rated.reason.kind not in WARNINGS
        if best.win - rated.win > 0.02:
            yield "moves that lose over 2 points, not told what they cost", is_untold
        if advice.is_blunder(rated.move):
            yield "blunders not told what they cost", is_untold
            yield (
                "blunders told only that another move helps more",
                rated.reason.kind.name == "WEAKER",
            )
    following = turn.moved(best.move)
    if following.phase == "roll":
        for rolled in map(following.rolled, (1, 2, 3, 4, 5, 6)):
            if len(rolled.legal_moves) == 1:
                is_plain = advise(rolled).moves[0].reason.kind is ReasonKind.ONLY
                yield "forced moves of the kind `only`", is_plain


if __name__ == "__main__":
    answers = defaultdict(list)
    for game in GAMES:
        for turn, advice in islice(choices(*game), POSITIONS_EACH):
            for question, answer in observations(turn, advice):
                answers[question].append(answer)
    for question, each in sorted(answers.items()):
        print(f"{question:<56}{sum(each):>6} of {len(each):<6}{sum(each) / len(each):>7.1%}")
