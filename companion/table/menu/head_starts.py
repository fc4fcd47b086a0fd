"""The lobby's Seats: each seat's head start, and making the next game fair."""

from functools import partial

from companion.messages.labels import Entry, FixedLabel, StartsWith, Who
from companion.messages.view import MenuItem
from companion.rules.head_start import NO_HEAD_START, head_starts_under
from companion.table import next_game
from companion.table.context import Context
from companion.table.menu.fair_game import head_start_offer, who_gets_a_hand
from companion.table.menu.people import who_sits
from companion.table.picker import Offer, Picker, seat_item


def seats(context: Context) -> Picker:
    preferences = context.record.preferences
    board, seated = preferences.board, next_game.head_starts(preferences)
    offers = [
        Offer(seat_item(board, seat, Who(seat)), partial(_one_seat, context, seat))
        for seat in seated
    ]
    if next_game.given(preferences):
        nobody = dict.fromkeys(range(board.seats), NO_HEAD_START)
        offers.append(head_start_offer(context, MenuItem(FixedLabel.NO_HEAD_STARTS), nobody))
    # Last, so that one UNDO reaches it.
    fair = MenuItem(FixedLabel.MAKE_IT_FAIR, marked=("C",))
    offers.append(Offer(fair, partial(who_gets_a_hand, context)))
    return Picker(context, Entry.SEATS, offers, of="lobby")


def _one_seat(context: Context, seat: int) -> Picker:
    preferences = context.record.preferences
    board, offers = preferences.board, []
    choices = head_starts_under(board, preferences.rules)
    for number, choice in enumerate(choices, 1):
        marked = choice.holes(board, seat) or board.base_holes(seat)
        item = MenuItem(StartsWith(seat, choice), number, marked, seat)
        offers.append(head_start_offer(context, item, {seat: choice}))
    if preferences.humans:
        who = MenuItem(FixedLabel.WHO_SITS_HERE, marked=board.base_holes(seat), seat=seat)
        offers.append(Offer(who, partial(who_sits, context, None, seat)))
    chosen = choices.index(next_game.head_starts(preferences)[seat])
    return Picker(context, Entry.SEATS, offers, chosen, of=f"{seat}/head_start")
