"""At a brisk pace, one GO both confirms a move and rolls for the next player."""

from companion.rules import Game, Moved, Phase, apply
from companion.table.context import Context
from companion.table.counting import CountingSelection
from companion.table.modes.game import deadlock
from companion.table.selection import Selection


def needs_no_confirming(context: Context, game: Game, selection: Selection) -> bool:
    """Whether nothing is left to choose or to count, so that it need not wait for its owner."""
    if not context.record.preferences.is_brisk:
        return False
    is_forced = len(selection.moves) == 1 and not isinstance(selection, CountingSelection)
    return is_forced or game.player.computer or selection.awaits_hand


def next_roller(game: Game, selection: Selection) -> int | None:
    """Whose GO would throw the board's die once the selected move is made."""
    after = apply(game, Moved(selection.move))
    if after.turn.phase is not Phase.ROLL or deadlock.is_stuck(after):
        return None
    return None if after.player.computer or after.player.real_die else after.turn.player


def also_rolls(context: Context, game: Game, selection: Selection, seat: int | None) -> bool:
    """Whether this seat's GO does both. A shared GO, which is no seat's, may be anyone's."""
    if seat is None:
        return context.record.preferences.is_brisk and next_roller(game, selection) is not None
    return needs_no_confirming(context, game, selection) and next_roller(game, selection) == seat
