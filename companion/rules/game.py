"""A game with its history, and the one function that folds events into it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import assert_never

from companion.rules.board import FACES, H1, spot_name
from companion.rules.conditions import Conditions
from companion.rules.errors import IllegalActionError
from companion.rules.events import (
    Corrected,
    Declared,
    Event,
    Helped,
    LastRound,
    Lineup,
    Moved,
    Noted,
    Player,
    Rolled,
    SeatChanged,
    Started,
    Undone,
)
from companion.rules.move import Move
from companion.rules.movegen import check_roll
from companion.rules.position import Position
from companion.rules.turn import Phase, Turn


@dataclass(frozen=True, slots=True, eq=False)
class Played:
    """A roll or a move, with the turn that it met."""

    turn: Turn
    move: Move | None
    """None for a roll."""
    previous: "Played | None" = field(repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class UndoPoint:
    """Something that a person did. These form a linked stack, so undo costs the same all game."""

    turn: Turn
    by_computer: bool
    move: Move | None
    """None for a correction, or a real die's roll."""
    is_correction: bool
    rolls_before: tuple[int, ...]
    previous: "UndoPoint | None" = field(repr=False)
    history: Played | None = field(repr=False)


@dataclass(frozen=True, slots=True)
class Game:
    turn: Turn
    players: Lineup
    tally: tuple[tuple[int, ...], ...]
    """By seat and face: the electronic die's rolls. One that comes again counts once."""
    starter: int
    is_last_round: bool = False
    owed_rolls: tuple[int, ...] = ()
    """Rolls that were undone. They must come again, in this order."""
    last_choice: UndoPoint | None = field(default=None, compare=False, repr=False)
    rolls_since_choice: tuple[int, ...] = ()
    called_after: UndoPoint | None = field(default=None, compare=False, repr=False)
    """The last choice before the last round was called."""
    cut_short: Turn | None = field(default=None, compare=False, repr=False)
    """In a game that was decided on points, the turn that would have come next."""
    benched: Mapping[int, Player] = field(default_factory=dict, compare=False, repr=False)
    """By seat: the person whom the computer stands in for, or the other way round."""
    history: Played | None = field(default=None, compare=False, repr=False)
    """The latest of the rolls and moves that stand, back to the roll-off or a correction."""

    @property
    def player(self) -> Player:
        """Who is to act."""
        player = self.players[self.turn.player]
        assert player is not None
        return player

    @property
    def conditions(self) -> Conditions:
        away = (seat for seat, player in enumerate(self.players) if player and player.away)
        return Conditions(frozenset(away), self.starter if self.is_last_round else None)

    @property
    def is_call_the_last_act(self) -> bool:
        """Whether no choice stands since the last round was called."""
        return self.is_last_round and self.called_after is self.last_choice

    @property
    def seats_in_play(self) -> list[int]:
        """Those that have not placed, and are not sitting out."""
        placed = {seat for team in self.turn.places for seat in team}
        here = (seat for seat, player in enumerate(self.players) if player and not player.away)
        return [seat for seat in here if seat not in placed]


def apply(game: Game | None, event: Event) -> Game:
    """The game after one more event. `Started` opens a new one, whatever came before."""
    if isinstance(event, Started):
        return _started(event)
    if game is None:
        raise IllegalActionError("a game begins with the event Started")
    match event:
        case Rolled(face, by_hand):
            dealt = _remember(game, None) if by_hand else _count_roll(game, face)
            return _go_on(_with_played(dealt, None), game.turn.rolled(face))
        case Declared(partner):
            return replace(game, turn=game.turn.declared(partner))
        case Moved(move):
            turn = game.turn.moved(move)
            chosen = game if game.player.computer else _remember(game, move)
            return _go_on(_with_played(chosen, move), turn)
        case Undone():
            return _undone(game)
        case Corrected():
            turn = game.turn.corrected(_corrected(game.turn, event))
            return _go_on(replace(_remember(game, None, is_correction=True), history=None), turn)
        case SeatChanged(seat, player):
            return _seat_changed(game, seat, player)
        case LastRound(is_called):
            return _last_round(game, is_called)
        case Noted() | Helped():
            return game
        case _:
            assert_never(event)


def replay(events: Iterable[Event], game: Game | None = None) -> Game:
    """Apply each event in turn, to `game` if one is given."""
    for event in events:
        game = apply(game, event)
    if game is None:
        raise IllegalActionError("a game begins with the event Started")
    return game


def _started(event: Started) -> Game:
    marbles = event.position.marbles
    players = event.lineup
    if [player is not None for player in players] != [bool(own) for own in marbles]:
        raise IllegalActionError("the players must sit in exactly the seats that have marbles")
    turn = Turn.begin(event.position, event.rules, event.teams, event.roll_off)
    return _go_on(Game(turn, players, ((0,) * len(FACES),) * len(players), turn.player), turn)


def _go_on(game: Game, turn: Turn) -> Game:
    """Move on to this turn, and past any seat that is sitting out or the end of a last round."""
    roller = game.turn.player
    if game.turn.phase is Phase.ROLLOFF:
        while turn.phase is Phase.ROLLOFF and turn.player in game.conditions.away:
            turn = turn.passed()
        roller = turn.player
        game = replace(game, starter=roller)
    turn, is_over = game.conditions.next_turn(roller, turn)
    if is_over:
        return replace(game, turn=turn.ended(), cut_short=turn)
    return replace(game, turn=turn)


def _last_round(game: Game, is_called: bool) -> Game:
    if is_called:
        return replace(game, is_last_round=True, called_after=game.last_choice)
    called_off = replace(game, is_last_round=False, cut_short=None)
    return called_off if game.cut_short is None else _go_on(called_off, game.cut_short)


def _count_roll(game: Game, face: int) -> Game:
    check_roll(face)
    since = (*game.rolls_since_choice, face) if game.last_choice else ()
    if game.owed_rolls:
        if face != game.owed_rolls[0]:
            raise IllegalActionError(f"the undone roll {game.owed_rolls[0]} comes next, not {face}")
        return replace(game, owed_rolls=game.owed_rolls[1:], rolls_since_choice=since)
    tally, seat = list(game.tally), game.turn.player
    counts = list(tally[seat])
    counts[face - 1] += 1
    tally[seat] = tuple(counts)
    return replace(game, tally=tuple(tally), rolls_since_choice=since)


def _with_played(game: Game, move: Move | None) -> Game:
    if game.turn.phase is Phase.ROLLOFF:
        return game
    return replace(game, history=Played(game.turn, move, game.history))


def _remember(game: Game, move: Move | None, is_correction: bool = False) -> Game:
    rolls = game.rolls_since_choice
    point = UndoPoint(
        game.turn, game.player.computer, move, is_correction, rolls, game.last_choice, game.history
    )
    return replace(game, last_choice=point, rolls_since_choice=())


def _undone(game: Game) -> Game:
    choice = game.last_choice
    if choice is None:
        raise IllegalActionError("no person has made a move yet, so there is nothing to undo")
    game = replace(
        game,
        turn=choice.turn,
        cut_short=None,
        owed_rolls=game.rolls_since_choice + game.owed_rolls,
        last_choice=choice.previous,
        rolls_since_choice=choice.rolls_before,
        history=choice.history,
    )
    if choice.is_correction:
        return _go_on(game, game.turn)
    # Whoever made the move gets the turn back, even if they have left since.
    seat, now = game.turn.player, game.player
    back = now if now.computer == choice.by_computer else game.benched[seat]
    return _seated(game, seat, replace(now, computer=back.computer, level=back.level, away=False))


def _corrected(turn: Turn, event: Corrected) -> Position:
    position = turn.position
    if turn.phase in (Phase.ROLLOFF, Phase.WON):
        raise IllegalActionError(f"no marble is corrected in the phase '{turn.phase}'")
    if event.seat not in position.seats or event.origin not in position.marbles[event.seat]:
        raise IllegalActionError(f"seat {event.seat} has no marble on {spot_name(event.origin)}")
    if any(event.seat in team for team in turn.places):
        raise IllegalActionError(f"seat {event.seat} has placed, so its marbles stay")
    marbles = [list(own) for own in position.marbles]
    marbles[event.seat].remove(event.origin)
    marbles[event.seat].append(event.target)
    if event.swaps:
        other = position.owner(event.target)
        if other is None or other == event.seat or event.origin >= H1:
            raise IllegalActionError("a swap takes two colours, and neither marble in Home")
        marbles[other].remove(event.target)
        marbles[other].append(event.origin)
    return Position.of(position.board, marbles, position.mover, turn.setup.rules)


def _seated(game: Game, seat: int, player: Player) -> Game:
    leaving, benched = game.players[seat], game.benched
    if leaving is not None and leaving.computer != player.computer:
        benched = {**benched, seat: leaving}
    players = (*game.players[:seat], player, *game.players[seat + 1 :])
    return replace(game, players=players, benched=benched)


def _seat_changed(game: Game, seat: int, player: Player) -> Game:
    if seat not in game.turn.position.seats:
        raise IllegalActionError(f"seat {seat} is not in this game")
    changed = _seated(game, seat, player)
    if not changed.seats_in_play and game.turn.phase is not Phase.WON:
        raise IllegalActionError("somebody has to stay in the game")
    return _go_on(changed, game.turn)
