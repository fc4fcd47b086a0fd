"""What one seat's link may do. It is decided here, since the turn may change on the way."""

from companion.messages.announcements import Refusal
from companion.messages.intents import (
    Button,
    Edit,
    EnterFace,
    FromSeat,
    MakeMove,
    PointAt,
    Press,
    SeatEdit,
    SelectMove,
)
from companion.messages.preferences import Preferences
from companion.players.names import key_of
from companion.players.seats import Role
from companion.rules import Game
from companion.table import editing
from companion.table.context import Context
from companion.table.mode import ForbiddenError, Next
from companion.table.mode_stack import ModeStack
from companion.table.modes.game.play import Play
from companion.table.modes.lobby import Lobby
from companion.table.modes.sleep import Sleep


async def answer(context: Context, modes: ModeStack, sent: FromSeat) -> Next:
    """Whatever is not allowed here is forbidden."""
    front, seat, intent = modes.front, sent.seat, sent.intent
    if seat >= context.record.preferences.board.seats:  # The board was changed on the way.
        raise ForbiddenError(Refusal.ONLY_THE_TABLE)
    if isinstance(intent, Press) and (intent.button is Button.MENU or intent.seat != seat):
        raise ForbiddenError(Refusal.ONLY_THE_TABLE)
    if modes.is_covered and not isinstance(front, Sleep):
        raise ForbiddenError(Refusal.TABLE_IS_BUSY)
    match front, intent:
        case _, Edit():
            return _join(context, modes.game_in_play, seat, _own_part(intent, seat))
        case Sleep(), Press() as press:
            return await front.press(press)
        case Lobby(), Press(Button.GO) if context.record.preferences.lineup[seat] is None:
            return _join(context, None, seat, SeatEdit(Role.PERSON))
        case Play() as play, Press() | SelectMove() | MakeMove() | PointAt() | EnterFace() as act:
            return await play.act_for_phone(seat, act)
    raise ForbiddenError(Refusal.ONLY_THE_TABLE)


def _own_part(edit: Edit, seat: int) -> SeatEdit:
    """It may ask only that a person play this seat, and under what name."""
    own = edit.seats.get(seat, SeatEdit())
    allowed = SeatEdit(own.role and Role.PERSON, own.name, shown_name=own.shown_name)
    if edit != Edit({seat: allowed}):
        raise ForbiddenError(Refusal.ONLY_THE_TABLE)
    return allowed


def _join(context: Context, game: Game | None, seat: int, edit: SeatEdit) -> Next:
    preferences = context.record.preferences
    player = None if game is None else game.players[seat]
    is_taken = preferences.seats[seat].role is Role.PERSON or (player and not player.computer)
    if not is_taken:
        # The seat remembers who last sat there, whom this phone has neither seen nor meant.
        if player is not None and edit.role is None:
            raise ForbiddenError(Refusal.ONLY_THE_TABLE)
        edit = SeatEdit(Role.PERSON, edit.name or "", is_newcomer=True)
    elif player is not None and edit.name is not None:
        playing = preferences.person_at(seat, player)
        if playing.games > 1 and key_of(edit.name) != key_of(playing.name):
            raise ForbiddenError(Refusal.ONLY_THE_TABLE)  # This game is part of their record.
    if edit.name and key_of(edit.name) in _names_at_other_seats(preferences, game, seat):
        raise ForbiddenError(Refusal.ALREADY_SEATED)
    return editing.change_for(context, game, Edit({seat: edit}))


def _names_at_other_seats(preferences: Preferences, game: Game | None, own: int) -> set[str]:
    players = preferences.lineup if game is None else game.players
    others = ((seat, player) for seat, player in enumerate(players) if player and seat != own)
    return {key_of(preferences.person_at(seat, player).name) for seat, player in others}
