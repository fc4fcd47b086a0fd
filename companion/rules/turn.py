"""The order of play: who rolls, declares or moves next, and who has won."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from companion.rules.board import BASE, H1, WAIT, Board, Spot
from companion.rules.errors import IllegalActionError, ImpossiblePositionError
from companion.rules.house import STANDARD, Feat, Rules
from companion.rules.move import Move
from companion.rules.movegen import MoveGenerator, check_roll, move_generator
from companion.rules.position import Position
from companion.rules.teams import NO_TEAMS, Team, deal_teams


class Phase(StrEnum):
    ROLLOFF = "rolloff"
    DECLARE = "declare"
    ROLL = "roll"
    CHOOSE = "choose"
    WON = "won"


# Looking a member up on its enum is slow, and these two are needed for every roll.
_ROLL, _CHOOSE = Phase.ROLL, Phase.CHOOSE
_build = tuple.__new__  # As in `Position`, for the two turns that every roll makes.
LONGEST_RUN = 2
"""The most extra-turn faces in a row that are played, where `three_in_a_row` sets a limit."""


@dataclass(frozen=True)
class Setup:
    """What stays the same for a whole game."""

    board: Board
    rules: Rules
    teams: tuple[Team, ...]
    """With no teams, each seat is a team of one."""
    generator: MoveGenerator = field(init=False, compare=False, repr=False)
    team_of: dict[int, Team] = field(init=False, compare=False, repr=False)
    left_of: dict[int, int] = field(init=False, compare=False, repr=False)
    has_plain_turns: bool = field(init=False, compare=False, repr=False)
    """The face alone says who rolls after a move, so moves can take the quick way."""

    def __post_init__(self) -> None:
        team_of = {seat: team for team in self.teams for seat in team}
        seats = sorted(team_of)
        left_of = dict(zip(seats, seats[1:] + seats[:1], strict=True))
        object.__setattr__(self, "generator", move_generator(self.board, self.rules))
        object.__setattr__(self, "team_of", team_of)
        object.__setattr__(self, "left_of", left_of)
        is_plain = self.rules.three_in_a_row == "play" and not self.rules.extra_turn_for
        object.__setattr__(self, "has_plain_turns", is_plain)

    def __reduce__(self) -> tuple[type["Setup"], tuple[Board, Rules, tuple[Team, ...]]]:
        # The route tables are large, and another process can look up its own.
        return Setup, (self.board, self.rules, self.teams)


class Turn(NamedTuple):
    """Where play stands, without any history. Each action returns a new `Turn`."""

    setup: Setup
    position: Position
    phase: Phase
    player: int
    """The seat that acts. For a helper, `position.mover` is the partner being moved."""
    places: tuple[Team, ...] = ()
    """The teams that have placed, the winner first."""
    tries: int = 0
    """Tries in Base already spent this turn."""
    roll: int | None = None
    legal_moves: tuple[Move, ...] = ()
    contenders: tuple[int, ...] = ()
    """The seats in this round of the roll-off."""
    scores: tuple[int, ...] = ()
    """What the first contenders have rolled."""
    run: int = 0
    """Extra-turn faces in a row, not counting `roll`. Always 0 under `three_in_a_row = "play"`."""

    @staticmethod
    def begin(
        position: Position, rules: Rules = STANDARD, teams: int = NO_TEAMS, roll_off: bool = False
    ) -> "Turn":
        """Begin at a position, with its mover to play or else with a roll-off."""
        seats = position.seats
        setup = Setup(position.board, rules, deal_teams(seats, teams))
        places = tuple(team for team in setup.teams if all(map(position.is_finished, team)))
        if len(places) == len(setup.teams):
            raise ImpossiblePositionError("every marble is Home, but a game ends before that")
        if roll_off and not places:
            return Turn(setup, position, Phase.ROLLOFF, seats[0], contenders=seats)
        if places:
            return _after_placing(setup, position, position.mover, places)
        return _hand_to(setup, position, position.mover, places)

    @property
    def winners(self) -> Team:
        return self.places[0] if self.places else ()

    @property
    def partners_to_help(self) -> Team:
        """The unfinished partners of a finished player."""
        if not self.position.is_finished(self.player):
            return ()
        return _unfinished(self.position, self.setup.team_of[self.player])

    @property
    def at_stake(self) -> Spot | None:
        """The mover's marble that a third extra-turn face in a row would send back to Base."""
        if self.setup.rules.three_in_a_row != "to_base":
            return None
        board, mover = self.position.board, self.position.mover
        out = (spot for spot in self.position.marbles[mover] if BASE < spot < H1)
        return max(out, key=lambda spot: (board.progress(mover, spot), spot), default=None)

    def is_third_in_a_row(self, face: int) -> bool:
        """Whether rolling this face now would lose the turn."""
        return self.run == LONGEST_RUN and face in self.setup.rules.extra_turn_rolls

    def feat(self, move: Move) -> Feat | None:
        """What this move does that earns another turn under `extra_turn_for`, if anything."""
        rewarded = self.setup.rules.extra_turn_for
        if move.aggravates and "aggravation" in rewarded:
            is_partner = self.position.owner(move.target) in self.setup.team_of[self.player]
            return None if is_partner else "aggravation"
        return "home" if move.comes_home and "home" in rewarded else None

    def declared(self, partner: int) -> "Turn":
        if self.phase is not Phase.DECLARE:
            raise IllegalActionError(f"nobody declares a partner in the phase '{self.phase}'")
        if partner not in self.partners_to_help:
            raise IllegalActionError(
                f"seat {self.player} can help seats {self.partners_to_help}, not {partner}"
            )
        return self._replace(position=self.position.with_mover(partner), phase=_ROLL)

    def rolled(self, face: int) -> "Turn":
        """Take a roll. One that allows no move hands the die on at once."""
        if type(face) is not int or not 0 < face < 7:  # Asking here first saves a call.
            check_roll(face)
        setup, position, phase, player, places, tries = self[:6]
        if phase is not _ROLL:
            if phase is Phase.ROLLOFF:
                return self._rolled_off(self.contenders, (*self.scores, face))
            raise IllegalActionError(f"nobody rolls in the phase '{phase}'")
        run = self.run
        if run and self.is_third_in_a_row(face):
            return self._forfeited()
        moves = setup.generator.moves(position, face)
        if moves:
            fields = setup, position, _CHOOSE, player, places, tries, face, moves, (), (), run
            return _build(Turn, fields)
        rules = setup.rules
        if face in rules.extra_turn_rolls and not rules.extra_turn_needs_move:
            return _hand_to(setup, position, player, places, 0, self._run_after(face))
        if tries + 1 < rules.tries_in_base and _is_stuck_in_base(position):
            return _hand_to(setup, position, player, places, tries + 1, self._run_after(face))
        return _hand_to(setup, position, setup.left_of[player], places)

    def moved(self, move: Move) -> "Turn":
        setup, position, phase, player, places, _, roll, legal_moves = self[:8]
        if move not in legal_moves:
            choices = ", ".join(map(str, legal_moves)) or f"none in the phase '{phase}'"
            raise IllegalActionError(f"{move} is not legal; the legal moves are {choices}")
        following = player if roll in setup.rules.extra_turn_rolls else setup.left_of[player]
        run = 0
        if not setup.has_plain_turns:
            run = self._run_after(roll)
            if self.feat(move):
                following = player
        if move.target < H1 and position.marbles[following][0] < H1:  # Nearly every move.
            position = position.after(move, following)
            fields = setup, position, _ROLL, following, places, 0, None, (), (), (), run
            return _build(Turn, fields)
        position = position.after(move)
        if move.target >= H1 and not _unfinished(position, setup.team_of[player]):
            return _after_placing(setup, position, following, (*places, setup.team_of[player]))
        return _hand_to(setup, position, following, places, 0, run)

    def passed(self) -> "Turn":
        """The player gives up the rest of the turn, or drops out of the roll-off."""
        if self.phase is Phase.ROLLOFF:
            others = tuple(seat for seat in self.contenders if seat != self.player)
            if others[1:]:
                return self._rolled_off(others, self.scores)
            return _hand_to(self.setup, self.position, others[0], self.places)
        return _hand_to(self.setup, self.position, self.setup.left_of[self.player], self.places)

    def corrected(self, position: Position) -> "Turn":
        """The same turn, and the same roll, with the marbles somewhere else."""
        setup, places = self.setup, self.places
        done = [
            team for team in setup.teams if team not in places and not _unfinished(position, team)
        ]
        if done:
            return _after_placing(setup, position, self.player, (*places, *done), self.run)
        turn = _hand_to(setup, position, self.player, places, self.tries, self.run)
        if self.phase is Phase.DECLARE:
            return turn
        if turn.phase is Phase.DECLARE:
            declared = self.position.mover
            if declared not in turn.partners_to_help:
                return turn
            turn = turn.declared(declared)
        return turn if self.roll is None else turn.rolled(self.roll)

    def ended(self) -> "Turn":
        """Stop here, and place the teams by how far they have come. Level teams share a place."""
        by_points: dict[int, Team] = {}
        for team in self.setup.teams:
            if team not in self.places:
                scored = points(self.position, team)
                by_points[scored] = by_points.get(scored, ()) + team
        ranked = (by_points[scored] for scored in sorted(by_points, reverse=True))
        return Turn(self.setup, self.position, Phase.WON, self.player, (*self.places, *ranked))

    def _run_after(self, face: int | None) -> int:
        """For a roller who keeps the die."""
        rules = self.setup.rules
        is_counted = rules.three_in_a_row != "play" and face in rules.extra_turn_rolls
        return self.run + 1 if is_counted else 0

    def _forfeited(self) -> "Turn":
        spot = self.at_stake
        position = self.position if spot is None else self.position.after(Move(spot, BASE))
        return _hand_to(self.setup, position, self.setup.left_of[self.player], self.places)

    def _rolled_off(self, contenders: tuple[int, ...], scores: tuple[int, ...]) -> "Turn":
        if len(scores) < len(contenders):
            return self._rolling_off(contenders, scores)
        results = zip(contenders, scores, strict=True)
        best = tuple(seat for seat, score in results if score == max(scores))
        if len(best) > 1:
            return self._rolling_off(best, ())
        return _hand_to(self.setup, self.position, best[0], self.places)

    def _rolling_off(self, contenders: tuple[int, ...], scores: tuple[int, ...]) -> "Turn":
        player = contenders[len(scores)]
        position = self.position.with_mover(player)
        return self._replace(position=position, player=player, contenders=contenders, scores=scores)


def points(position: Position, team: Team) -> int:
    """How far a team has come, with a marble in Base scoring nothing."""
    marbles = ((seat, spot) for seat in team for spot in position.marbles[seat])
    return sum(position.board.progress(seat, spot) + WAIT for seat, spot in marbles)


def _hand_to(
    setup: Setup,
    position: Position,
    player: int,
    places: tuple[Team, ...],
    tries: int = 0,
    run: int = 0,
) -> Turn:
    """Give the die to this player, or to the next one whose team has not placed."""
    board, marbles, _, taken = position[:]
    if marbles[player][0] < H1:
        position = _build(Position, (board, marbles, player, taken))
        return _build(Turn, (setup, position, _ROLL, player, places, tries, None, (), (), (), run))
    partners = _unfinished(position, setup.team_of[player])
    if not partners:
        return _hand_to(setup, position, setup.left_of[player], places)
    phase = Phase.DECLARE if len(partners) > 1 else _ROLL
    return Turn(setup, position.with_mover(partners[0]), phase, player, places, tries, run=run)


def _after_placing(
    setup: Setup, position: Position, player: int, places: tuple[Team, ...], run: int = 0
) -> Turn:
    left = tuple(team for team in setup.teams if team not in places)
    if not setup.rules.play_for_places:
        return Turn(setup, position, Phase.WON, position.mover, places)
    if len(left) == 1:
        return Turn(setup, position, Phase.WON, position.mover, places + left)
    return _hand_to(setup, position, player, places, run=run)


def _unfinished(position: Position, team: Team) -> Team:
    return tuple(seat for seat in team if not position.is_finished(seat))


def _is_stuck_in_base(position: Position) -> bool:
    return all(spot == BASE or spot >= H1 for spot in position.marbles[position.mover])
