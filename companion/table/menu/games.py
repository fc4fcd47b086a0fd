"""The entries about a game as a whole: its rolls, its end, and earlier ones."""

from dataclasses import replace
from functools import partial

from companion.messages.announcements import Changed, Problem, Trouble
from companion.messages.labels import Entry, FaceCount, FixedLabel, OldGame, SixCount
from companion.messages.requests import EarlierGame, RecallUnfinished
from companion.messages.view import MenuItem
from companion.rules import Game, LastRound
from companion.rules.board import FACES
from companion.table import earlier
from companion.table.context import Context
from companion.table.mode import Goto, PendingChange
from companion.table.picker import Offer, Picker
from companion.table.scene import game_view

_MOST_EARLIER_GAMES = 6


def tally(context: Context, game: Game) -> Picker:
    """Everyone's rolls face by face, and then each seat's."""
    totals = tuple(map(sum, zip(*game.tally, strict=True)))
    items = [
        MenuItem(FaceCount(face, count, sum(totals)), face, tally=totals)
        for face, count in zip(FACES, totals, strict=True)
    ]
    for seat in game.turn.position.seats:
        counts = game.tally[seat]
        items.append(MenuItem(SixCount(seat, counts[-1], sum(counts)), 6, seat=seat, tally=counts))
    return Picker(context, Entry.TALLY, [Offer(item, lambda: Goto.BACK) for item in items])


def recap(context: Context) -> Goto:
    """After a restart the review may take a while, so the board says that it has heard."""
    context.outbox.announce(Changed(Entry.RECAP))
    return Goto.RECAP


def last_round(context: Context, game: Game) -> Picker:
    def offer(number: int, label: FixedLabel, is_called: bool) -> Offer:
        events = () if is_called == game.is_last_round else (LastRound(is_called),)
        return Offer(MenuItem(label, number), partial(PendingChange, (Changed(label),), events))

    offers = [
        offer(1, FixedLabel.PLAY_TO_THE_END, False),
        offer(2, FixedLabel.END_AFTER_THIS_ROUND, True),
    ]
    return Picker(context, Entry.LAST_ROUND, offers, 1 if game.is_last_round else 0)


async def earlier_games(context: Context, with_current: bool) -> Picker | None:
    found = await RecallUnfinished(_MOST_EARLIER_GAMES, with_current)
    if found is None:
        problem = Problem.CANNOT_RECALL if context.record.is_saving else Problem.NOT_SAVING
        context.outbox.announce(Trouble(problem))
        return None
    offers = [_earlier_game(context, saved, number) for number, saved in enumerate(found, 1)]
    nothing = Offer(MenuItem(FixedLabel.NO_EARLIER_GAME), lambda: Goto.BACK)
    return Picker(context, Entry.OLD_GAME, offers or [nothing])


def _earlier_game(context: Context, saved: EarlierGame, number: int) -> Offer:
    game = saved.game
    everyone = context.record.preferences.names(game.players)
    names = tuple((seat, everyone[seat]) for seat in game.turn.position.seats)
    rules_name = context.record.preferences.name_of(game.turn.setup.rules)

    async def take_up() -> Goto:
        context.outbox.announce(Changed(FixedLabel.EARLIER_GAME_IS_BACK))
        return await earlier.take_up(context, saved)

    return Offer(
        MenuItem(OldGame(names, saved.began, rules_name, saved.number), number),
        take_up,
        lambda view: replace(
            game_view(context, game, view.moment, view.since), is_another_game=True
        ),
    )
