"""What the rules say is true of each move. Which of it matters is for `reasons` to find."""

from collections.abc import Iterable, Iterator
from functools import partial

from companion.messages.advice import Reason, ReasonKind
from companion.rules import BASE, CENTRE, Move, Phase, Position, Turn
from companion.rules.board import BIT, FACES, H1, Spot
from companion.rules.conditions import Conditions
from companion.rules.threats import Threat, threats, threats_by
from companion.rules.turn import LONGEST_RUN

_MISSED = {
    ReasonKind.WIN: ReasonKind.MISSES_WIN,
    ReasonKind.HIT: ReasonKind.MISSES_HIT,
    ReasonKind.HOME: ReasonKind.MISSES_HOME,
    ReasonKind.POINTS: ReasonKind.MISSES_POINTS,
    ReasonKind.SHORTCUT: ReasonKind.MISSES_SHORTCUT,
    ReasonKind.CENTRE: ReasonKind.MISSES_CENTRE,
    ReasonKind.WAIT_IN_CENTRE: ReasonKind.MISSES_CENTRE,
    ReasonKind.STAR: ReasonKind.MISSES_STAR,
    ReasonKind.START: ReasonKind.MISSES_START,
    ReasonKind.CLEAR_START: ReasonKind.BLOCKS_START,
    ReasonKind.CHASE: ReasonKind.MISSES_CHASE,
    ReasonKind.KEEP_AIM: ReasonKind.MISSES_CHASE,
}
_DEEDS = (
    ReasonKind.WIN,
    ReasonKind.HIT,
    ReasonKind.HIT_PARTNER,
    ReasonKind.HOME,
    ReasonKind.START,
    ReasonKind.CENTRE,
    ReasonKind.WAIT_IN_CENTRE,
    ReasonKind.SHORTCUT,
    ReasonKind.STAR,
    ReasonKind.MAKE_ROOM,
    ReasonKind.MOVE_UP,
)
"""What a child can see a move do, the most striking first."""
_NEAR_HOME = 2 * len(FACES)
"""Steps. On a long arm, even the home star may be further off."""


class Facts:
    def __init__(self, turn: Turn, conditions: Conditions) -> None:
        assert turn.roll is not None
        self._turn, self._roll, self._conditions = turn, turn.roll, conditions
        self._setup, self._position, self._seat = turn.setup, turn.position, turn.position.mover
        self._board = turn.position.board
        self._idle = conditions.idle(turn)
        self._progress = partial(self._board.progress, self._seat)
        self._aims = {
            (threat.origin, threat.path[-1])
            for threat in threats_by(turn.setup, turn.position, self._seat)
        }
        self._origins = sorted({move.origin for move in turn.legal_moves})
        self._behind = {spot: self._threats(turn.position, spot) for spot in self._origins}
        self._dangers = {
            move: self._threats(turn.position.after(move), move.target) for move in turn.legal_moves
        }
        passed = ((move, self._passed_shortcut(move)) for move in turn.legal_moves)
        self._passed = {move: spot for move, spot in passed if spot is not None}
        self.about = {move: _in_order(self._about(move)) for move in turn.legal_moves}

    def plain(self, kind: ReasonKind, move: Move) -> Reason:
        return Reason(kind, (self._hole(move.target),))

    def first(self, kinds: Iterable[ReasonKind], move: Move) -> Reason | None:
        return next(
            (fact for kind in kinds for fact in self.about[move] if fact.kind is kind), None
        )

    def deed(self, move: Move) -> Reason | None:
        """What the move can be seen to do, unless it is a plain walk."""
        deed = self.first(_DEEDS, move)
        if deed is None or deed.kind is not ReasonKind.SHORTCUT:
            return deed
        if self._is_near_home(move.target):
            return self.plain(ReasonKind.SHORTCUT_NEAR_HOME, move)
        if move.target in self._board.stars:
            return self.plain(ReasonKind.SHORTCUT_TO_STAR, move)
        return deed

    def earns_a_turn(self, move: Move) -> bool:
        """Whether the move itself does, under `extra_turn_for`, when the roll would not."""
        if self._roll in self._setup.rules.extra_turn_rolls or not self._turn.feat(move):
            return False
        return not self._wins(move) and self._has_another_roll(move)

    def at_stake(self, kind: ReasonKind, move: Move) -> Reason | None:
        """After a second extra-turn face, the marble that a third would send back."""
        after = self._turn.moved(move)
        spot = after.at_stake if after.run == LONGEST_RUN else None
        if spot is None:
            return None
        return Reason(kind, (self._board.hole(after.position.mover, spot),))

    def missed(self, move: Move, best: Move) -> list[Reason]:
        """What the best move does and this one does not."""
        return _in_order(self._missed(move, best))

    def _missed(self, move: Move, best: Move) -> Iterator[Reason]:
        has = {(_MISSED.get(fact.kind), fact.who) for fact in self.about[move]}
        for fact in self.about[best]:
            if fact.kind in _MISSED and (_MISSED[fact.kind], fact.who) not in has:
                holes = (
                    (self._hole(best.origin),)
                    if fact.kind is ReasonKind.CLEAR_START
                    else fact.holes
                )
                yield Reason(_MISSED[fact.kind], holes, fact.who)
        are_shortcuts = self._is_shortcut(move) and self._is_shortcut(best)
        if are_shortcuts and self._gain(best) > self._gain(move):
            yield self.plain(ReasonKind.SMALL_SHORTCUT, best)
        if best.origin != move.origin and not self._dangers[best]:
            for threat in self._threats(self._position.after(move), best.origin):
                yield _threat(ReasonKind.LEAVES_IN_DANGER, threat)

    def _about(self, move: Move) -> Iterator[Reason]:
        yield from (self.plain(kind, move) for kind, is_true in self._travel(move) if is_true)
        yield from self._danger(move)
        victim = self._position.owner(move.target)
        if victim is not None:
            is_partner = victim in self._setup.team_of[self._seat]
            kind = ReasonKind.HIT_PARTNER if is_partner else ReasonKind.HIT
            yield Reason(kind, (self._hole(move.target),), victim)
        if self._has_another_roll(move):
            yield from self._next_roll(move)
            yield from self._aiming(move)
        if self._wastes_a_star(move):
            yield Reason(ReasonKind.WASTED_STAR, (self._hole(move.origin),))

    def _hole(self, spot: Spot) -> str:
        return self._board.hole(self._seat, spot)

    def _gain(self, move: Move) -> int:
        return self._progress(move.target) - self._progress(move.origin)

    def _is_near_home(self, spot: Spot) -> bool:
        """At the home star or past it, and within two rolls of Home."""
        home_star = self._board.home_star(self._seat)
        return self._progress(spot) >= max(
            self._progress(home_star), self._progress(H1) - _NEAR_HOME
        )

    def _saves_by_the_centre(self, move: Move, roll: int) -> bool:
        """From near the home star, the wait for a 1 costs all that the centre would save."""
        return move.target == CENTRE and self._gain(move) > roll

    def _threats(self, position: Position, spot: Spot) -> list[Threat]:
        return threats(self._setup, position, spot, self._idle)

    def _has_another_roll(self, move: Move) -> bool:
        if not self._conditions.is_last_round:
            return True
        after = self._conditions.go_on(self._turn.player, self._turn.moved(move))
        return after.phase is not Phase.WON and after.player == self._turn.player

    def _wins(self, move: Move) -> bool:
        return all(map(self._position.after(move).is_finished, self._setup.team_of[self._seat]))

    def _is_shortcut(self, move: Move) -> bool:
        if move.origin == CENTRE:
            return move.target == self._board.home_star(self._seat)
        return move.origin != BASE and move.target != CENTRE and self._gain(move) > self._roll

    def _next_moves(self, position: Position, origin: Spot) -> list[tuple[int, Move]]:
        moves = self._setup.generator.moves
        return [(f, move) for f in FACES for move in moves(position, f) if move.origin == origin]

    def _hops_from(self, position: Position, spot: Spot) -> list[Spot]:
        """The stars, nearer Home, that the marble here is free to hop to."""
        if spot not in self._board.stars:
            return []
        hops = (move for face, move in self._next_moves(position, spot) if self._gain(move) > face)
        return sorted({move.target for move in hops}.intersection(self._board.stars))

    def _wastes_a_star(self, move: Move) -> bool:
        walks = move.target != CENTRE and self._gain(move) == self._roll
        return walks and bool(self._hops_from(self._position, move.origin))

    def _is_way_in(self, spot: Spot) -> bool:
        """Whether this is a star with a hop to offer, under these rules."""
        is_last = spot == self._board.home_star(self._seat)
        return spot in self._board.stars and not is_last and self._setup.rules.stars != "off"

    def _shortcut_ahead(self, position: Position, spot: Spot) -> Spot | None:
        """The star, or else the centre, that the marble here could walk to with one roll."""
        if spot in (BASE, CENTRE, *self._board.stars):
            return None
        for face, move in self._next_moves(position, spot):
            if self._is_way_in(move.target) or self._saves_by_the_centre(move, face):
                return move.target
        return None

    def _passed_shortcut(self, move: Move) -> Spot | None:
        ahead = self._shortcut_ahead(self._position, move.origin)
        if ahead is None or move.target == CENTRE:
            return None
        path = self._setup.generator.path(self._seat, self._roll, move)
        return ahead if set(path[:-1]).intersection(self._board.stars) else None

    def _travel(self, move: Move) -> Iterator[tuple[ReasonKind, bool]]:
        origin, target, _ = move
        gain = self._gain(move)
        others = [other for other in self._turn.legal_moves if other != move]
        gains_most = all(gain > self._gain(other) for other in others)
        ends_nearest = all(self._progress(target) > self._progress(o.target) for o in others)
        own = self._position.marbles[self._seat]
        leading = max(self._progress(spot) for spot in own if spot < H1)
        yield ReasonKind.WIN, self._wins(move)
        yield ReasonKind.HOME, move.comes_home
        yield ReasonKind.POINTS, self._conditions.is_last_round and gains_most
        yield ReasonKind.START, origin == BASE
        yield ReasonKind.SHORTCUT, self._is_shortcut(move)
        yield ReasonKind.BEST_SHORTCUT, self._is_shortcut(move) and gains_most and ends_nearest
        is_in_the_way = self._setup.rules.pass_own != "anywhere"
        yield ReasonKind.MAKE_ROOM if is_in_the_way else ReasonKind.MOVE_UP, origin >= H1
        yield ReasonKind.ALREADY_HOME, origin >= H1 and any(other.origin < H1 for other in others)
        yield ReasonKind.LONG_WAY, origin != CENTRE and gain < 0
        yield ReasonKind.FRONT, self._progress(origin) == leading and gain > 0

    def _next_roll(self, move: Move) -> Iterator[Reason]:
        """Promises, so each is checked against the marbles that could be in the way."""
        origin, target, _ = move
        after = self._position.after(move)
        reach = {onward.target for _, onward in self._next_moves(after, target)}
        if self._saves_by_the_centre(move, self._roll):
            way_out = self._board.home_star(self._seat)
            leads_home = way_out in reach and self._is_near_home(way_out)
            yield self.plain(ReasonKind.CENTRE if leads_home else ReasonKind.WAIT_IN_CENTRE, move)
        if target < H1 <= max(reach, default=BASE):
            yield self.plain(ReasonKind.NEAR_HOME, move)
        if origin == self._board.start(self._seat) and BASE in after.marbles[self._seat]:
            yield self.plain(ReasonKind.CLEAR_START, move)
        if hops := self._hops_from(after, target):
            yield Reason(ReasonKind.STAR, tuple(map(self._hole, (target, *hops))))
        if move in self._passed:
            yield Reason(
                ReasonKind.PASSES_SHORTCUT, (self._hole(origin), self._hole(self._passed[move]))
            )
        if origin != BASE and (ahead := self._shortcut_ahead(after, target)) is not None:
            yield Reason(ReasonKind.NEAR_SHORTCUT, (self._hole(target), self._hole(ahead)))
        for spot in self._origins:
            if spot != origin and self._hops_from(after, spot):
                yield Reason(ReasonKind.KEEP_SHORTCUT, (self._hole(spot),))
        for other, passed in self._passed.items():
            if other.origin != origin and self._shortcut_ahead(after, other.origin) == passed:
                yield Reason(
                    ReasonKind.KEEP_NEAR_SHORTCUT, (self._hole(other.origin), self._hole(passed))
                )

    def _danger(self, move: Move) -> Iterator[Reason]:
        if danger := self._dangers[move]:
            yield from (_threat(ReasonKind.DANGER, threat) for threat in danger)
            return
        for threat in self._behind[move.origin]:
            is_from_base = threat.origin in self._board.base_holes(threat.seat)
            yield _threat(ReasonKind.LEAVE_START if is_from_base else ReasonKind.ESCAPE, threat)
        if self._setup.generator.safe_mask(self._position.after(move)) & BIT[move.target]:
            yield self.plain(ReasonKind.SHELTER, move)
        if move.origin < H1 and any(self._dangers.values()):
            yield self.plain(ReasonKind.OUT_OF_REACH, move)

    def _aiming(self, move: Move) -> Iterator[Reason]:
        after, hole_of = self._position.after(move), partial(self._position.hole_of, self._seat)
        marbles, origin, target = after.holes(), hole_of(move.origin), self._hole(move.target)
        left_alone = {hole_of(spot) for spot in self._origins if spot != move.origin}
        for threat in threats_by(self._setup, after, self._seat):
            prey = threat.path[-1]
            if threat.origin == target and (origin, prey) not in self._aims:
                yield Reason(ReasonKind.CHASE, (prey, target), marbles[prey])
            elif threat.origin in left_alone and (threat.origin, prey) in self._aims:
                yield Reason(ReasonKind.KEEP_AIM, (prey, threat.origin), marbles[prey])


def _threat(kind: ReasonKind, threat: Threat) -> Reason:
    return Reason(kind, (threat.origin, threat.path[-1]), threat.seat)


def _in_order(facts: Iterator[Reason]) -> list[Reason]:
    return sorted(dict.fromkeys(facts), key=lambda fact: fact.kind.value)
