"""What a mode may use. None of it can be assigned to."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from companion.board.colour_order import order_in_force
from companion.board.mending import Chain, Mend, mended, mends_in_force
from companion.board.string_map import chain_in_force
from companion.messages.intents import Button
from companion.messages.view import GameElsewhere
from companion.table.outbox import Outbox
from companion.table.record import Record
from companion.table.sensor_status import SensorStatus


@dataclass(frozen=True)
class Delays:
    """How long the table waits, in seconds."""

    double_press: float = 0.4
    computer_roll: float = 0.7
    computer_move: float = 1.2
    """On a screen, how long its roll and its chosen move are shown."""
    slide: float = 1.2
    """On a screen, what is allowed for a marble to slide along its path."""
    celebration: float = 3.0
    settle: float = 0.6
    """A marble that stays this long in a right hole was put there, and not tapped on its way."""
    rest: float = 2.0
    """The same for a wrong hole, where a child may only be slow to count."""
    waits_for_lights: bool = True


FAST = Delays(
    double_press=0, computer_roll=0, celebration=0, settle=0, rest=0, waits_for_lights=False
)


@dataclass(frozen=True)
class Wiring:
    """What the config says is wired to the board, for its checks."""

    order: str
    has_room_for_white: bool
    pins: Mapping[tuple[str, int | None], int]
    """By each button's name and seat."""
    buttons_down: Callable[[], Collection[tuple[str, int | None]]]
    has_buzzer: bool
    has_speech: bool
    chain: Chain
    may_have_sensors: bool = False
    has_die: bool = True


@dataclass(frozen=True)
class Equipment:
    """What the daemon gives the table, and what stays the same while it runs."""

    colours: tuple[str, ...]
    has_seat_buttons: bool
    clock: Callable[[], float]
    throw_die: Callable[[], int]
    delays: Delays
    idle_seconds: float
    wiring: Wiring
    speech_ends: Callable[[], float]
    """When the voice will have finished all that has been announced."""
    games_elsewhere: tuple[GameElsewhere, ...] = ()
    has_real_board: bool = True
    is_on_a_screen: bool = False
    """With no marbles for hands to move, the computer moves its own and none need setting."""


class DoublePressGuard:
    """Ignores a button for a moment, so that a double press does nothing unseen."""

    def __init__(self, equipment: Equipment) -> None:
        self._clock, self._seconds = equipment.clock, equipment.delays.double_press
        self._until: dict[Button, float] = {}

    def hold(self, button: Button) -> None:
        self._until[button] = self._clock() + self._seconds

    def release(self) -> None:
        self._until.clear()

    def ignores(self, button: Button) -> bool:
        return button in self._until and self._clock() < self._until[button]


@dataclass(frozen=True)
class Context:
    equipment: Equipment
    record: Record
    outbox: Outbox
    guard: DoublePressGuard
    sensors: SensorStatus

    @property
    def quiet_from(self) -> float:
        """The table does nothing of its own accord before this, so as not to talk over itself."""
        return self.equipment.speech_ends() if self.equipment.delays.waits_for_lights else -math.inf

    @property
    def now(self) -> float:
        return self.equipment.clock()

    @property
    def colour_order(self) -> str:
        wiring, found = self.equipment.wiring, self.record.preferences.found_order
        return order_in_force(found, wiring.order, wiring.has_room_for_white)

    @property
    def wired_chain(self) -> Chain:
        """The config's, or the one that was mapped in its place. Mends come on top."""
        preferences = self.record.preferences
        return chain_in_force(
            preferences.string_map, preferences.board, self.equipment.wiring.chain
        )

    @property
    def mends(self) -> tuple[Mend, ...]:
        return mends_in_force(self.record.preferences.mended_chain, self.wired_chain)

    @property
    def chain(self) -> Chain:
        return mended(self.wired_chain, self.mends)
