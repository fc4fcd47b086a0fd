"""Each reason is checked against its sentence, using nothing but the public rules."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from companion.messages.advice import WARNINGS, Reason, ReasonKind
from companion.rules import BASE, CENTRE, HOME, Board, legal_moves
from companion.words import reasons
from companion.words.catalogue import Words
from tests.coach.games import GAMES, choices, random_game_on
from tests.coach.teaching import CAUSED_BY_A_MARBLE, is_the_cause
from tests.support.shapes import EXTREMES, random_board

POSITIONS_EACH = 400
MOST_WORDS = 16
TWO_ROLLS = 12
# What a poor move misses must be true of the best one.
MISSED = {
    ReasonKind.MISSES_WIN: [ReasonKind.WIN],
    ReasonKind.MISSES_HIT: [ReasonKind.HIT],
    ReasonKind.MISSES_HOME: [ReasonKind.HOME],
    ReasonKind.MISSES_SHORTCUT: [ReasonKind.SHORTCUT],
    ReasonKind.MISSES_CENTRE: [ReasonKind.CENTRE, ReasonKind.WAIT_IN_CENTRE],
    ReasonKind.MISSES_STAR: [ReasonKind.STAR],
    ReasonKind.MISSES_START: [ReasonKind.START],
    ReasonKind.MISSES_CHASE: [ReasonKind.CHASE, ReasonKind.KEEP_AIM],
}
# The rules cannot confirm these, which rest on the evaluator alone.
JUDGEMENTS = (
    ReasonKind.LIE_IN_WAIT,
    ReasonKind.RISKY_FOR_OTHERS,
    ReasonKind.SLOWER,
    ReasonKind.WEAKER,
)


class Claims:
    """Whether each kind of reason is true of a move, and for which hole and colour."""

    def __init__(self, turn, move):
        self.turn, self.move, self.rules = turn, move, turn.setup.rules
        self.before, self.after = turn.position, turn.position.after(move)
        self.board, self.seat = turn.position.board, turn.position.mover
        self.team = turn.setup.team_of[self.seat]

    def all_moves(self, position, seat):
        position = position.with_mover(seat)
        return [move for roll in range(1, 7) for move in legal_moves(position, roll, self.rules)]

    def attackers(self, position, spot):
        return {
            (position.hole_of(seat, move.origin), seat)
            for seat in position.seats
            if seat not in self.team
            for move in self.all_moves(position, seat)
            if move.aggravates and move.target == spot
        }

    def prey(self, position, origin):
        hits = [m for m in self.all_moves(position, self.seat) if m.aggravates]
        found = {
            (self.hole(m.target), position.owner(m.target)) for m in hits if m.origin == origin
        }
        return {(hole, seat) for hole, seat in found if seat not in self.team}

    def hole(self, spot):
        return self.board.hole(self.seat, spot)

    def walk_left(self, spot):
        if spot in HOME:
            return HOME[0] - spot - 1
        if spot == CENTRE:  # Waiting for a 1 takes about as long as seven steps.
            return self.walk_left(self.board.home_star(self.seat)) + 7
        if spot == BASE:
            return self.walk_left(self.board.start(self.seat)) + 7
        return (self.board.gate(self.seat) - spot) % self.board.track

    def saves(self, move):
        return self.walk_left(move.origin) - self.walk_left(move.target)

    def is_near_home(self, spot):
        is_past_the_stars = self.walk_left(spot) <= self.walk_left(self.board.home_star(self.seat))
        return is_past_the_stars and self.walk_left(spot) < TWO_ROLLS

    def saves_by_the_centre(self, move, roll):
        return move.target == CENTRE and self.saves(move) > roll

    def is_shortcut(self, move):
        if move.origin == CENTRE:
            return move.target == self.board.home_star(self.seat)
        hops = move.origin in self.board.stars and move.target != CENTRE
        return hops and self.saves(move) > self.turn.roll

    def can_hop(self, spot):
        stars = set(self.board.stars) - {self.board.home_star(self.seat)}
        return spot in stars and self.rules.stars != "off"

    @property
    def stars_ahead(self):
        return (*self.board.stars, self.board.track + self.board.stars[0])

    def reach(self, position, spot):
        return {move.target for move in self.all_moves(position, self.seat) if move.origin == spot}

    def reaches_shortcut(self, position, spot):
        return any(
            self.saves_by_the_centre(move, roll) or self.can_hop(move.target)
            for roll in range(1, 7)
            for move in legal_moves(position.with_mover(self.seat), roll, self.rules)
            if move.origin == spot
        )

    def must_begin_with(self):
        """The kinds that name what this move can be seen to do. A walk may have any."""
        if self.move.aggravates:
            return {ReasonKind.HIT, ReasonKind.COSTS_PARTNER}
        if self.move.comes_home:
            return {ReasonKind.HOME, ReasonKind.WIN}
        if self.move.origin == BASE:
            return {ReasonKind.START}
        if self.saves_by_the_centre(self.move, self.turn.roll):
            return {ReasonKind.CENTRE, ReasonKind.WAIT_IN_CENTRE}
        if self.is_shortcut(self.move):
            return {ReasonKind.SHORTCUT, ReasonKind.SHORTCUT_TO_STAR, ReasonKind.SHORTCUT_NEAR_HOME}
        return set(ReasonKind)

    def supports(self, reason, best):
        """`best` has the claims of the best move."""
        subject = reason.holes[0], reason.who
        match reason.kind:
            case ReasonKind.SAFER:
                return self.move.target in HOME or not self.attackers(self.after, self.move.target)
            case ReasonKind.RISKY:
                return self.move.target not in HOME
            case kind if kind in JUDGEMENTS:
                return True
            case kind if kind in MISSED:
                return any(
                    subject in best.about(each) and subject not in self.about(each)
                    for each in MISSED[kind]
                )
            case ReasonKind.LEAVES_IN_DANGER:
                return subject in self.attackers(self.after, best.move.origin)
            case ReasonKind.SMALL_SHORTCUT:
                is_smaller = self.saves(self.move) < self.saves(best.move)
                return is_smaller and self.is_shortcut(self.move) and self.is_shortcut(best.move)
            case ReasonKind.BLOCKS_START:
                own = self.after.marbles[self.seat]
                return self.board.start(self.seat) in own and BASE in own
        return subject in self.about(reason.kind)

    def about(self, kind):
        """The pairs of a first hole and a colour that make this reason true."""
        origin, target, _ = move = self.move
        others = [other for other in self.turn.legal_moves if other != move]
        left_alone = {other.origin for other in others} - {origin}
        victim = self.before.owner(target)
        match kind:
            case ReasonKind.HIT | ReasonKind.HIT_PARTNER | ReasonKind.COSTS_PARTNER:
                is_true = move.aggravates and (victim in self.team) != (kind is ReasonKind.HIT)
                return {(self.hole(target), victim)} if is_true else set()
            case ReasonKind.DANGER:
                return self.attackers(self.after, target)
            case ReasonKind.ESCAPE | ReasonKind.LEAVE_START:
                is_safe = not self.attackers(self.after, target)
                found = self.attackers(self.before, origin) if is_safe else set()
                return {
                    each for each in found if ("B" in each[0]) == (kind is ReasonKind.LEAVE_START)
                }
            case ReasonKind.CHASE:
                return self.prey(self.after, target) - self.prey(self.before, origin)
            case ReasonKind.KEEP_AIM:
                kept = (self.prey(self.before, at) & self.prey(self.after, at) for at in left_alone)
                return set().union(*kept)
            case ReasonKind.KEEP_SHORTCUT:
                return {(self.hole(spot), None) for spot in left_alone if self.can_hop(spot)}
            case ReasonKind.WASTED_STAR:
                walks = target != CENTRE and self.saves(move) == self.turn.roll
                return {(self.hole(origin), None)} if self.can_hop(origin) and walks else set()
            case ReasonKind.KEEP_NEAR_SHORTCUT:
                near = (spot for spot in left_alone if self.reaches_shortcut(self.after, spot))
                return {(self.hole(spot), None) for spot in near}
            case ReasonKind.PASSES_SHORTCUT:
                passes = any(origin < star < origin + self.turn.roll for star in self.stars_ahead)
                had = self.reaches_shortcut(self.before, origin)
                return {(self.hole(origin), None)} if had and passes else set()
        return {(self.hole(target), None)} if self.is_plainly(kind, others) else set()

    def is_plainly(self, kind, others):
        origin, target, _ = move = self.move
        start = self.board.start(self.seat)
        return {
            ReasonKind.GENERIC: lambda: True,
            ReasonKind.ONLY: lambda: not others,
            ReasonKind.WIN: lambda: self.team in self.turn.moved(move).places,
            ReasonKind.HOME: lambda: target in HOME and origin not in HOME,
            ReasonKind.MAKE_ROOM: lambda: origin in HOME and self.rules.pass_own != "anywhere",
            ReasonKind.MOVE_UP: lambda: origin in HOME and target > origin,
            ReasonKind.START: lambda: origin == BASE,
            ReasonKind.CLEAR_START: lambda: (
                origin == start and BASE in self.before.marbles[self.seat]
            ),
            ReasonKind.CENTRE: lambda: (
                self.saves_by_the_centre(move, self.turn.roll)
                and self.is_near_home(self.board.home_star(self.seat))
                and self.board.home_star(self.seat) in self.reach(self.after, CENTRE)
            ),
            ReasonKind.WAIT_IN_CENTRE: lambda: self.saves_by_the_centre(move, self.turn.roll),
            ReasonKind.ALREADY_HOME: lambda: (
                origin in HOME and any(o.origin not in HOME for o in others)
            ),
            ReasonKind.NEAR_SHORTCUT: lambda: self.reaches_shortcut(self.after, target),
            ReasonKind.FRONT: lambda: (
                self.saves(move) > 0
                and origin not in HOME
                and all(
                    spot in HOME or self.walk_left(spot) >= self.walk_left(origin)
                    for spot in self.before.marbles[self.seat]
                )
            ),
            ReasonKind.STAR: lambda: self.can_hop(target),
            ReasonKind.SHORTCUT: lambda: self.is_shortcut(move),
            ReasonKind.SHORTCUT_TO_STAR: lambda: (
                self.is_shortcut(move) and target in self.board.stars
            ),
            ReasonKind.SHORTCUT_NEAR_HOME: lambda: (
                self.is_shortcut(move) and self.is_near_home(target)
            ),
            ReasonKind.BEST_SHORTCUT: lambda: (
                self.is_shortcut(move)
                and all(self.saves(o) < self.saves(move) for o in others)
                and all(self.walk_left(o.target) > self.walk_left(target) for o in others)
            ),
            ReasonKind.LONG_WAY: lambda: origin != CENTRE and self.saves(move) < 0,
            ReasonKind.SHELTER: lambda: (
                (self.rules.safe_start and target == start)
                or (self.rules.safe_stars and target in self.board.stars)
            ),
            ReasonKind.OUT_OF_REACH: lambda: not self.attackers(self.after, target),
            ReasonKind.NEAR_HOME: lambda: (
                target not in HOME
                and any(
                    m.origin == target and m.target in HOME
                    for m in self.all_moves(self.after, self.seat)
                )
            ),
        }[kind]()


def check_reasons(turn, advice):
    best = Claims(turn, advice.moves[0].move)
    for rated in advice.moves:
        reason, context = rated.reason, (turn.position, turn.setup.rules, turn.roll, rated)
        assert 0 <= rated.win <= 1
        claims = Claims(turn, rated.move)
        for part in {reason, reason.cause}:
            assert claims.supports(part, best), context
        assert rated.grade.is_poor or reason.kind in claims.must_begin_with(), context
        assert len(reasons.reason(Words("en"), reason).split()) <= MOST_WORDS, context
        assert (reason.kind in WARNINGS) == rated.grade.is_poor, context


@pytest.mark.parametrize(
    "game",
    [*GAMES[:2], *(pytest.param(game, marks=pytest.mark.slow) for game in GAMES[2:])],
    ids=lambda game: f"{game[0]}-{len(game[1])}-{game[2]}",
)
def test_every_reason_is_true_fits_its_grade_and_few_are_generic(game):
    best_kinds, causes = Counter(), []
    for turn, advice in islice(choices(*game), POSITIONS_EACH):
        best = advice.moves[0]
        best_kinds[best.reason.kind] += 1
        if best.reason.cause.kind in CAUSED_BY_A_MARBLE:
            causes.append(is_the_cause(turn, advice))
        check_reasons(turn, advice)
    assert best_kinds[ReasonKind.GENERIC] <= POSITIONS_EACH / 4
    assert sum(causes) >= 0.85 * len(causes) > 0


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20))]
)
def test_every_reason_is_true_on_other_boards(seed):
    rng = Random(seed)
    board = Board.named(EXTREMES[seed]) if seed < len(EXTREMES) else random_board(rng)
    for turn, advice in islice(choices(*random_game_on(board, rng)), 150):
        check_reasons(turn, advice)


def test_every_sentence_is_short():
    only_ever_a_why = ReasonKind.BEST_SHORTCUT
    found = [Reason(kind, (), 0) for kind in ReasonKind if kind is not only_ever_a_why]
    assert max(len(reasons.reason(Words("en"), each).split()) for each in found) <= 12


@pytest.mark.parametrize(
    ("faces", "sentence"),
    [
        ([1, 6], "You need a 1 or a 6."),
        ([2], "You need a 2."),
        ([1, 2, 3], "You need a 1, 2 or 3."),
        ([1, 2, 4, 6], "You need a 1, 2, 4 or 6."),
        ([1, 2, 3, 4, 5], "You need anything but a 6."),
    ],
)
def test_what_would_help(faces, sentence):
    assert reasons.needs(Words("en"), None, faces) == sentence
