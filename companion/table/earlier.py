"""Bringing an earlier game back to the board."""

from dataclasses import replace

from companion.rules import Phase, Position
from companion.table import editing
from companion.table.announcements import Refusal, TakenBack, Undone
from companion.table.context import Context
from companion.table.mode import Goto, RefusedError
from companion.table.requests import EarlierGame, RecallDisplaced


async def take_up(context: Context, earlier: EarlierGame) -> Goto:
    """Its players come back with it, and are the line-up for the next game too.

    Those who are known by name have today's help, rather than that game's.
    """
    game, record = earlier.game, context.record
    people, seats = record.preferences.people, []
    for number, (seat, player) in enumerate(
        zip(record.preferences.seats, game.players, strict=True)
    ):
        seat = seat.as_in(game, number)
        if player and (player.name or player.colour):
            name = people.name_of(player, context.equipment.colours)
            seat = replace(seat, name=name, person=0)
            people = people.meeting(seat)
        person = people.named(seat.name)
        seats.append(seat if person is None else person.at(seat))
    await record.take_up(earlier, seats=tuple(seats), people=people)
    named = [seat for seat, player in enumerate(game.players) if people.who(player)]
    if game.turn.phase is not Phase.WON and (events := editing.catching_up(context, game, named)):
        await record.save(*events)
    return Goto.RESUME


async def undo_new_game(context: Context) -> Goto:
    """Starting a game can be undone until a marble has moved; after a win, until the first turn."""
    turn = context.record.game.turn
    opening = Position.opening(turn.position.board, turn.position.seats, turn.setup.rules)
    earlier = await RecallDisplaced() if turn.position.marbles == opening.marbles else None
    if earlier is None or (earlier.game.turn.winners and turn.phase is not Phase.ROLLOFF):
        raise RefusedError(Refusal.NOTHING_TO_UNDO)
    context.outbox.announce(Undone(earlier.game.turn.player, TakenBack.NEW_GAME))
    return await take_up(context, earlier)
