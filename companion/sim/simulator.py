"""The real daemon on mock pins and a captured LED wire, joined to the web page."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from companion.audio import voice
from companion.audio.announcer import Sound
from companion.audio.voice.clips import Clips
from companion.board.chain import trial_chain
from companion.board.mending import Chain
from companion.config import Config
from companion.daemon.assembly import Hardware, Options, open_daemon
from companion.daemon.loop import Daemon
from companion.daemon.web_backend import WebBackend
from companion.devices.buttons import DEBOUNCE_SECONDS, ButtonId
from companion.devices.strip import Frame
from companion.messages.view import View
from companion.rules.board import BOARDS, Hole
from companion.sim.devices import ButtonPresser, CapturedWire
from companion.sim.marbles import LooseMarbles, SimulatedMarbles

if TYPE_CHECKING:
    from companion.sim.sensors import SimulatedSensors

_LONGEST_PRESS_SECONDS = 30


class Simulator(WebBackend):
    """Its presses go through the mock pins, and its frames are decoded from the wire."""

    def __init__(
        self,
        config: Config,
        options: Options,
        daemon: Daemon,
        presser: ButtonPresser,
        wire: CapturedWire,
    ) -> None:
        super().__init__(config, daemon)
        self.build = replace(
            self.build,
            has_real_board=options.has_real_board,
            as_board=options.as_board,
            boards=() if options.as_board else tuple(BOARDS),
        )
        self.presser = presser
        self.wire = wire
        self.string: Chain | None = None
        """Where the pixels really are, if that may not be where the board believes."""
        self.loose: LooseMarbles | None = None
        self.sensors = cast("SimulatedSensors", daemon.sensors) if options.sensors else None
        if self.sensors is not None:
            self.loose = LooseMarbles(self.build.layout, self.sensors.set)
            self.movable_marbles = SimulatedMarbles(self.loose, lambda: self.view, self._by_hand)
        self._hand = ThreadPoolExecutor(1, thread_name_prefix="presser")
        self._lift_seconds = 0 if options.fast else 1.2 * DEBOUNCE_SECONDS
        self._lifted_at = 0.0

    def frame(self) -> Frame:
        return self.wire.decode(self.wire.sent)

    def chain(self) -> Sequence[Hole]:
        believed = super().chain()
        is_loose = believed == trial_chain(len(believed))
        return believed if self.string is None or is_loose else self.string

    def press(self, button_id: ButtonId) -> Future[View]:
        return self._hand.submit(self._press, button_id)

    def _press(self, button_id: ButtonId) -> View:
        # No real finger presses twice within the debounce time, so this one waits too.
        time.sleep(max(0.0, self._lifted_at + self._lift_seconds - time.monotonic()))
        self.presser.tap(button_id)
        self._lifted_at = time.monotonic()
        return self.daemon.settled().result(_LONGEST_PRESS_SECONDS)

    def _by_hand(self, change: Callable[[], None]) -> Future[View]:
        def changed() -> View:
            change()
            self.on_change()  # A marble may have gone from one spot on the table to another.
            return self.daemon.settled().result(_LONGEST_PRESS_SECONDS)

        return self._hand.submit(changed)

    def close(self) -> None:
        self._hand.shutdown(wait=False, cancel_futures=True)
        self.daemon.settle()  # A press in flight is waiting for the loop.


@contextmanager
def open_simulator(
    config: Config, options: Options, strip_order: str | None = None, **parts: Any
) -> Iterator[Simulator]:
    """`parts` replace fields of `Hardware`, such as its clock.

    Without a `strip_order`, the LEDs really are in the order that the board believes.
    """
    presser = ButtonPresser(config.button_pins, parts.get("clock", time.monotonic))
    wire = CapturedWire(len(config.chain), config.leds.order)

    def play(sound: Sound) -> None:
        simulator.sound = sound.tune, sound.words
        simulator.on_change()
        for pin in presser.pin_factory.pins.values():
            pin.clear_states()

    if options.sensors:
        from companion.sim import sensors

        parts["open_sensors"] = partial(sensors.SimulatedSensors, config.board)
    clips = Clips(options.state_dir / voice.FOLDER)
    hardware = Hardware(
        lambda: presser.pin_factory, wire.open, play_elsewhere=play, clips=clips, **parts
    )
    with open_daemon(config, options, hardware) as daemon:
        wire.order = strip_order or daemon.table.colour_order
        simulator = Simulator(config, options, daemon, presser, wire)
        simulator.clips = clips
        view = daemon.settle()
        if simulator.loose is not None:
            simulator.loose.tidy(view)
            daemon.settle()
        yield simulator
        simulator.close()
