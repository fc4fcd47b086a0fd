"""Starting the next game, from the lobby's buttons or the page's first screen."""

from dataclasses import replace

from companion.messages.announcements import Changed, HeadStartsGiven, Refusal
from companion.messages.intents import Edit
from companion.messages.labels import FixedLabel
from companion.table import editing, next_game
from companion.table.context import Context
from companion.table.mode import Goto, RefusedError


async def start_game(context: Context, edit: Edit) -> Goto:
    """The edit and the game are one save, so a refusal or a power cut leaves neither."""
    change = editing.change_for(context, None, edit)
    changes = {} if change is None else change.preferences
    preferences = replace(context.record.preferences, **changes)
    if sum(player is not None for player in preferences.lineup) < 2:
        raise RefusedError(Refusal.TOO_FEW_PLAYERS)
    if given := next_game.given(preferences):
        context.outbox.announce(HeadStartsGiven(given), Changed(FixedLabel.SET_HEAD_STARTS))
    await context.record.start(
        next_game.opening(preferences),
        next_game.teams(preferences),
        preferences.lineup,
        context.equipment.colours,
        roll_off=True,
        **changes,
    )
    return Goto.PLAY
