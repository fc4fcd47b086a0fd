"""The announcements that each event of a game makes."""

from collections.abc import Iterator
from itertools import chain

from companion import rules
from companion.messages.announcements import (
    ActUndone,
    Again,
    Aggravated,
    CameHome,
    DieRolled,
    GoesFirst,
    MarbleMoved,
    NoMove,
    Outcome,
    Placed,
    Rewarded,
    Scored,
    TakenBack,
    ThreeInARow,
    Tied,
    TwoInARow,
    Won,
)
from companion.messages.view import SentBack
from companion.rules import BASE, CENTRE, Event, Game, Move, Phase, Turn, legal_moves
from companion.rules.board import Hole
from companion.rules.house import Feat
from companion.rules.movegen import usable_faces
from companion.rules.teams import Team
from companion.rules.turn import LONGEST_RUN, points
from companion.table import story


def narrate(met: Game, event: Event, left: Game) -> Iterator[Outcome]:
    """Takes the game that the event met, for who acted, and the one it left, for what is next."""
    turn = met.turn
    match event:
        case rules.Rolled(face) if turn.phase is Phase.ROLLOFF:
            return _opening_roll(turn, face, left.turn)
        case rules.Rolled(face):
            return chain(_roll(met, face, left.turn), _result(left), _again(turn.player, left.turn))
        case rules.Moved(move):
            placing = _placing(turn.player, left)
            feat = None if turn.roll in turn.setup.rules.extra_turn_rolls else turn.feat(move)
            again = _again(turn.player, left.turn, feat)
            moved = chain(_move(turn, move, left.turn), _story(met, move, left))
            return chain(moved, placing, _result(left), again)
        case rules.Corrected(seat):
            return chain(_placing(seat, left), _spoilt_roll(met, seat, left.turn), _result(left))
        case rules.SeatChanged():
            return _result(left)
        case _:
            return iter(())


def undoing(met: Game, left: Game, still_to_put_back: tuple[Hole, ...]) -> ActUndone:
    point = met.last_choice
    assert point is not None
    on_the_board, seat = met.turn.position.holes(), point.turn.player
    put_back = tuple(
        hole
        for hole, owner in left.turn.position.holes().items()
        if on_the_board.get(hole) != owner or hole in still_to_put_back
    )
    if point.is_correction:
        return ActUndone(seat, TakenBack.CORRECTION, put_back)
    what = TakenBack.THROW if point.move is None else TakenBack.MOVE
    return ActUndone(seat, what, put_back, is_reseated=seat not in _people_present(met))


def standings(game: Game) -> tuple[tuple[Team, int], ...]:
    """If the game was cut short: the points of each side still playing, the highest first."""
    if game.cut_short is None:
        return ()
    playing = (team for team in game.turn.setup.teams if team not in game.cut_short.places)
    scores = [(team, points(game.turn.position, team)) for team in playing]
    return tuple(sorted(scores, key=lambda scored: -scored[1]))


def _people_present(game: Game) -> list[int]:
    seated = enumerate(game.players)
    return [seat for seat, player in seated if player and not (player.away or player.computer)]


def _opening_roll(turn: Turn, face: int, following: Turn) -> Iterator[Outcome]:
    yield DieRolled(
        turn.player, face, dict(zip(turn.contenders, (*turn.scores, face), strict=False))
    )
    if following.phase is not Phase.ROLLOFF:
        yield GoesFirst(following.player)
    elif not following.scores:
        yield Tied()


def _roll(game: Game, face: int, following: Turn) -> Iterator[Outcome]:
    turn = game.turn
    yield DieRolled(turn.player, face)
    if turn.is_third_in_a_row(face):
        yield ThreeInARow(
            turn.player, turn.setup.rules.extra_turn_rolls, _sent_back(turn, following)
        )
    elif not legal_moves(turn.position, face, turn.setup.rules):
        yield _no_move(turn, face, game.player.computer)


def _sent_back(turn: Turn, following: Turn) -> SentBack | None:
    if (spot := turn.at_stake) is None:
        return None
    mover, after = turn.position.mover, following.position
    return SentBack(mover, turn.position.hole_of(mover, spot), after.hole_of(mover, BASE))


def _no_move(turn: Turn, face: int, is_computer: bool) -> NoMove:
    needs = None if is_computer else tuple(usable_faces(turn.position, turn.setup.rules))
    partner = None if turn.position.mover == turn.player else turn.position.mover
    return NoMove(turn.player, face, _blockers(turn, face), needs, partner)


def _blockers(turn: Turn, face: int) -> tuple[Hole, ...]:
    """The marbles in the way, or else those that cannot use the roll."""
    position, seat = turn.position, turn.position.mover
    if in_the_way := turn.setup.generator.blockers(position, face):
        return tuple(position.board.hole(seat, spot) for spot in sorted(in_the_way))
    home = position.board.home_holes(seat)
    return tuple(
        hole for hole, owner in position.holes().items() if owner == seat and hole not in home
    )


def _spoilt_roll(met: Game, corrected: int, following: Turn) -> Iterator[Outcome]:
    """A correction keeps the roll, which may then allow no move."""
    turn = met.turn
    has_placed = any(corrected in team for team in following.places)
    if turn.roll is not None and not following.legal_moves and not has_placed:
        position = following.position.with_mover(turn.position.mover)
        yield _no_move(turn._replace(position=position), turn.roll, met.player.computer)


def _move(turn: Turn, move: Move, following: Turn) -> Iterator[Outcome]:
    position, mover = turn.position, turn.position.mover
    assert turn.roll is not None
    spots = turn.setup.generator.path(mover, turn.roll, move)
    path = tuple(position.board.hole(mover, spot) for spot in spots)
    before, after = (position.board.progress(mover, spot) for spot in (move.origin, move.target))
    is_shortcut = move.origin != BASE and after - before > len(path)
    yield MarbleMoved(turn.player, position.hole_of(mover, move.origin), path, mover, is_shortcut)
    if (victim := position.owner(move.target)) is not None:
        base = following.position.hole_of(victim, BASE)
        yield Aggravated(turn.player, victim, path[-1], base, victim in turn.setup.team_of[mover])
    if move.comes_home:
        yield CameHome(mover)


def _story(met: Game, move: Move, left: Game) -> Iterator[Outcome]:
    if (noticed := story.notice(met, move, left)) is not None:
        yield noticed


def _again(roller: int, following: Turn, feat: Feat | None = None) -> Iterator[Outcome]:
    if following.player != roller or following.phase not in (Phase.ROLL, Phase.DECLARE):
        return
    house = following.setup.rules
    if feat is not None:
        yield Rewarded(roller, feat)
    yield Again(roller, house.tries_in_base - following.tries if following.tries else None)
    if following.run == LONGEST_RUN:
        yield TwoInARow(roller, house.extra_turn_rolls, following.at_stake is not None)


def _placing(seat: int, game: Game) -> Iterator[Outcome]:
    """Nobody moves for a team that has placed, so if this seat's has, it was just now."""
    turn = game.cut_short or game.turn
    team = turn.setup.team_of[seat]
    if turn.setup.rules.play_for_places and team in turn.places:
        first = turn.places.index(team)
        for place, placed in enumerate(turn.places[first:], first + 1):
            yield Placed(placed[0], placed, place)


def _result(game: Game) -> Iterator[Outcome]:
    turn = game.turn
    if turn.phase is Phase.WON:
        yield Won(turn.winners[0], turn.winners)
        if game.cut_short is not None:
            yield Scored(standings(game), turn.position.owner(CENTRE) is not None)
