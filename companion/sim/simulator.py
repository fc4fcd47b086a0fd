"""The real daemon on mock pins and a captured LED wire, joined to the web page."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from companion.audio import voice
from companion.audio.announcer import Sound
from companion.audio.voice.clips import Clips
from companion.board.chain import trial_chain
from companion.board.mending import Chain
from companion.config import Config, ConfigError, load_config
from companion.daemon.assembly import Hardware, Options, open_daemon
from companion.daemon.loop import Daemon
from companion.daemon.web_backend import WebBackend
from companion.devices.buttons import DEBOUNCE_SECONDS, ButtonId
from companion.devices.strip import Frame
from companion.messages.check_steps import Check
from companion.messages.view import Checking, View
from companion.rules import Board
from companion.rules.board import USUAL_BOARDS, Hole
from companion.sim.boards import games_elsewhere, own_board, remember_choice, same_line_up
from companion.sim.devices import ButtonPresser, CapturedWire
from companion.sim.marbles import LooseMarbles, SimulatedMarbles
from companion.web.backend import BoardSwitchError

if TYPE_CHECKING:
    from companion.sim.sensors import SimulatedSensors

_LONGEST_PRESS_SECONDS = 30


class Simulator(WebBackend):
    """Its presses go through the mock pins, and its frames are decoded from the wire."""

    def __init__(
        self, config: Config, options: Options, strip_order: str | None, parts: Mapping[str, Any]
    ) -> None:
        self._options, self._strip_order, self._parts = options, strip_order, parts
        self._hand = ThreadPoolExecutor(1, thread_name_prefix="presser")
        self._lift_seconds = 0 if options.fast else 1.2 * DEBOUNCE_SECONDS
        self._lifted_at = 0.0
        self._switch: tuple[Config, Future[None]] | None = None
        self._is_stopping = False
        self.config_for: Callable[[Board], Config] = partial(load_config, None)
        self.string: Chain | None = None
        """Where the pixels really are, if that may not be where the board believes."""
        self.loose: LooseMarbles | None = None
        clips = Clips(options.state_dir / voice.FOLDER)
        super().__init__(config, self._power_on(config, options, clips))
        self.clips = clips
        self.sensors = cast("SimulatedSensors", self.daemon.sensors) if options.sensors else None
        if self.sensors is not None:
            self.loose = LooseMarbles(self.build.layout, self.sensors.set)
            self.movable_marbles = SimulatedMarbles(self.loose, lambda: self.view, self._by_hand)

    def _power_on(self, config: Config, options: Options, clips: Clips) -> Daemon:
        parts = dict(self._parts)
        presser = ButtonPresser(config.button_pins, parts.get("clock", time.monotonic))
        wire = CapturedWire(len(config.chain), config.leds.order)
        if options.sensors:
            from companion.sim import sensors

            parts["open_sensors"] = partial(sensors.SimulatedSensors, config.board)
        hardware = Hardware(
            lambda: presser.pin_factory, wire.open, play_elsewhere=self._play, clips=clips, **parts
        )
        self._powered = ExitStack()
        daemon = self._powered.enter_context(open_daemon(config, options, hardware))
        wire.order = self._strip_order or daemon.table.colour_order
        self.presser, self.wire = presser, wire
        return daemon

    def _follow(self, config: Config, daemon: Daemon) -> None:
        super()._follow(config, daemon)
        self._configured_chain = config.chain
        self.build = replace(
            self.build,
            has_real_board=self._options.has_real_board,
            as_board=self._options.as_board,
            boards=() if self._options.as_board else tuple(USUAL_BOARDS),
            own_board=own_board(self._options.state_dir, config.board),
        )

    def _play(self, sound: Sound) -> None:
        self.sound = sound.tune, sound.words
        self.on_change()
        for pin in self.presser.pin_factory.pins.values():
            pin.clear_states()

    def run(self) -> None:
        """Until `stop`, with a new daemon for each board that the page asks for."""
        while not self._is_stopping:
            self.daemon.run()
            if self._switch is not None:
                (config, switched), self._switch = self._switch, None
                try:
                    self._start_again(config)
                finally:
                    switched.set_result(None)

    def stop(self) -> None:
        """Safe to call from any thread or a signal handler."""
        self._is_stopping = True
        self.daemon.stop()

    def switch_board(self, board: Board) -> None:
        if not self.build.boards:
            super().switch_board(board)
        if board == self.build.layout.board:
            return
        try:
            config = self.config_for(board)
        except ConfigError as error:
            raise BoardSwitchError(f"the config does not suit {board.name}: {error}") from None
        switched: Future[None] = Future()

        def after_earlier_presses() -> None:
            self._switch = config, switched
            self.daemon.stop()

        self._hand.submit(after_earlier_presses)
        switched.result(_LONGEST_PRESS_SECONDS)

    def _start_again(self, config: Config) -> None:
        self.daemon.settle()
        before = self.preferences
        self._powered.close()
        state_dir = self._options.state_dir
        remember_choice(state_dir, config.board)
        # The flags that begin a game were meant for the first board.
        options = replace(self._options, position=None, preset=None, teams=None, dice=())
        options = replace(options, games_elsewhere=games_elsewhere(state_dir, config.board))
        self._follow(config, self._power_on(config, options, self.clips))
        self.daemon.settle()
        if self.game_in_play is None:  # A game that is taken up again keeps its own players.
            self.daemon.inbox.put(same_line_up(before, self.preferences))
            self.daemon.settle()

    def frame(self) -> Frame:
        return self.wire.decode(self.wire.sent)

    def chain(self) -> Sequence[Hole]:
        believed = super().chain()
        is_loose = believed == trial_chain(len(believed))
        if self.string is None and isinstance(self.view.moment, Checking):
            # Otherwise every guess of the mapping would look right.
            return self._configured_chain if self.view.moment.check is Check.MAPPING else believed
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

    def finish_presses(self) -> None:
        self._hand.shutdown(wait=False, cancel_futures=True)
        self.daemon.settle()  # A press in flight is waiting for the loop.

    def close(self) -> None:
        self._powered.close()


@contextmanager
def open_simulator(
    config: Config, options: Options, strip_order: str | None = None, **parts: Any
) -> Iterator[Simulator]:
    """`parts` replace fields of `Hardware`, such as its clock.

    Without a `strip_order`, the LEDs really are in the order that the board believes.
    """
    with closing(Simulator(config, options, strip_order, parts)) as simulator:
        view = simulator.daemon.settle()
        if simulator.loose is not None:
            simulator.loose.tidy(view)
            simulator.daemon.settle()
        yield simulator
        simulator.finish_presses()
