"""One list of options."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from companion.messages.announcements import Offered, Refusal
from companion.messages.intents import Button, PickItem, Press
from companion.messages.labels import Entry, Label
from companion.messages.view import InMenu, MenuItem, View
from companion.rules import Board
from companion.table.context import Context
from companion.table.mode import Mode, Next, RefusedError

_LONG_LIST = 16
_LONG_STEP = 7


class Offer(NamedTuple):
    """An item of a list, and what picking it does."""

    item: MenuItem
    pick: Callable[[], "Next | Awaitable[Next]"]
    preview: Callable[[View], View] = lambda view: view
    """Changes the view to show what this item means."""


def seat_item(board: Board, seat: int, label: Label) -> MenuItem:
    """A seat is shown by its Base and Home, in its colour."""
    return MenuItem(label, marked=board.base_holes(seat) + board.home_holes(seat), seat=seat)


class Picker(Mode):
    is_in_menu = True

    def __init__(
        self, context: Context, entry: Entry, offers: Sequence[Offer], index: int = 0, of: str = ""
    ) -> None:
        """`of` tells apart the lists that one entry leads to."""
        super().__init__(context)
        self._entry, self._key = entry, f"{entry}/{of}"
        self._show(offers, index)

    def _show(self, offers: Sequence[Offer], index: int) -> None:
        self._offers, self._index = offers, index
        self._items = tuple(offer.item for offer in offers)

    async def enter(self) -> None:
        self.context.outbox.announce(Offered(self._items[self._index].label))

    async def press(self, press: Press) -> Next:
        if press.button is Button.GO:
            return await self._pick(self._index)
        if press.button is Button.HINT:
            return await self._hint()
        await self._step(1 if press.button is Button.NEXT else -1)
        return None

    async def _hint(self) -> Next:
        if len(self._offers) <= _LONG_LIST:
            raise RefusedError(Refusal.NO_HINT_HERE)
        await self._step(_LONG_STEP)
        return None

    async def _step(self, steps: int) -> None:
        self._index = (self._index + steps) % len(self._offers)
        await self.enter()

    async def pick(self, intent: PickItem) -> Next:
        if intent.menu != self._key or intent.index not in range(len(self._offers)):
            raise RefusedError(Refusal.MENU_HAS_MOVED_ON)
        return await self._pick(intent.index)

    async def _pick(self, index: int) -> Next:
        picked = self._offers[index].pick()
        return await picked if isinstance(picked, Awaitable) else picked

    def moment(self) -> InMenu:
        return InMenu(self._key, self._entry, self._items, self._index)

    def preview(self, view: View) -> View:
        return self._offers[self._index].preview(view)
