"""Putting a marble where it really is: first which marble, then which hole."""

from functools import partial

from companion.messages.announcements import Changed
from companion.messages.labels import Entry, FixedLabel, MarbleOf, SwapWith
from companion.messages.view import MenuItem
from companion.rules import BASE, CENTRE, Corrected, Game, RulesError, apply
from companion.rules.board import Spot
from companion.table.context import Context
from companion.table.mode import Goto, PendingChange
from companion.table.picker import Offer, Picker


def marbles(context: Context, game: Game) -> Picker:
    position, board = game.turn.position, game.turn.position.board
    placed = {seat for team in game.turn.places for seat in team}
    movable = [
        (seat, spot)
        for seat in position.seats
        if seat not in placed
        for spot in sorted(set(position.marbles[seat]), key=partial(board.progress, seat))
    ]
    offers = [
        Offer(
            MenuItem(MarbleOf(seat), marked=(position.hole_of(seat, spot),), seat=seat),
            partial(_holes, context, game, seat, spot),
        )
        for seat, spot in movable
    ]
    # The marble that is wrong is most often the one that a person has just moved.
    last = game.last_choice
    likely = last and last.move and (last.turn.position.mover, last.move.target)
    return Picker(context, Entry.CORRECT, offers, movable.index(likely) if likely in movable else 0)


def _holes(context: Context, game: Game, seat: int, origin: Spot) -> Picker:
    """Every free hole, and every other colour's marble that it can change places with."""
    position, board = game.turn.position, game.turn.position.board
    offers: list[Offer] = []
    index = 0
    for target in (BASE, *board.lap(seat), *board.home, CENTRE):
        if target == origin:
            index = len(offers)
            stays = MenuItem(FixedLabel.GOES_HERE, marked=(position.hole_of(seat, origin),))
            offers.append(Offer(stays, lambda: Goto.BACK))
            continue
        other = position.owner(target)
        correction = Corrected(seat, origin, target, swaps=other is not None)
        try:
            hole = apply(game, correction).turn.position.hole_of(seat, target)
        except RulesError:
            continue
        item = MenuItem(FixedLabel.GOES_HERE if other is None else SwapWith(other), marked=(hole,))
        changed = Changed(FixedLabel.PUT_RIGHT, seat)
        offers.append(Offer(item, partial(PendingChange, (changed,), (correction,))))
    return Picker(context, Entry.CORRECT, offers, index, of=position.hole_of(seat, origin))
