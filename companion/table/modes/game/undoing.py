"""Taking back the last thing that a person did in a game, however small or large."""

from msgspec.structs import replace

from companion import rules
from companion.messages.announcements import ActUndone, TakenBack
from companion.rules import Game, LastRound, Move
from companion.table import earlier, narration
from companion.table.context import Context
from companion.table.mode import Goto
from companion.table.modes.game.turn_state import TurnState


async def undo(context: Context, turn_state: TurnState) -> TurnState | Goto | None:
    """The turn's new state, or the way to another game. None if nothing saved was undone."""
    record, selection = context.record, turn_state.selection
    if turn_state.roller.has_face:
        turn_state.roller.clear_face()
        return None
    if selection is not None and selection.awaits_hand:
        return TurnState(context, kept=selection.move)
    if selection is not None and selection.has_count:
        selection.start_again()
        if turn_state.move_tracker is not None:
            turn_state.move_tracker.withdraw()
        return None
    if record.game.is_call_the_last_act:
        await record.save(LastRound(is_called=False))
        undone = ActUndone(record.game.turn.player, TakenBack.LAST_ROUND)
        return _after(context, undone, None if selection is None else selection.move)
    if record.game.last_choice is not None:
        return await take_back(context, turn_state, is_by_hand=False)
    return await earlier.undo_new_game(context)


def whose(game: Game, turn_state: TurnState) -> int | None:
    """The seat whose act `undo` would take back. None if it is the table's, or there is none."""
    selection, choice = turn_state.selection, game.last_choice
    if turn_state.roller.has_face or (selection and (selection.awaits_hand or selection.has_count)):
        return game.turn.player
    if game.is_call_the_last_act or choice is None or choice.is_correction:
        return None
    return choice.turn.player


async def take_back(context: Context, turn_state: TurnState, is_by_hand: bool) -> TurnState:
    """The last choice. By hand, the marbles have already been put back."""
    game = context.record.game
    await context.record.save(rules.Undone())
    undone = narration.undoing(game, context.record.game, turn_state.highlights.put_back)
    if is_by_hand:
        undone = replace(undone, put_back=(), is_by_hand=True)
    return _after(context, undone, None if game.last_choice is None else game.last_choice.move)


def _after(context: Context, undone: ActUndone, kept: Move | None) -> TurnState:
    context.outbox.announce(undone)
    return TurnState(context, [undone], kept)
