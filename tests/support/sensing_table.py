"""The whole daemon on the shipped firmware, with only the Pico's pins and ADC faked."""

from functools import partial
from random import Random

from companion.board.sensor_wiring import banks
from companion.daemon.assembly import Options
from companion.daemon.pico_sensors import PicoSensors
from companion.devices.pico.link import Link
from companion.devices.pico.scans import Scans
from companion.messages.intents import SensorState
from companion.rules import Board
from companion.sensors.scan import Plan
from companion.sim.sensor_model import SensorModel
from companion.sim.simulator import open_simulator
from tests.support.pico import Cable, shine, wire_sensors
from tests.support.table import A_MOMENT, Table

BOARD = Board.named("classic6")
STEP = 0.067
"""Just over a scan's period, so that each step brings one."""


class SensingTable(Table):
    """Time passes in steps, and in each the Pico is sent the lights and scans the model."""

    def __init__(self, folder, seed=0, **options):
        folder.mkdir(exist_ok=True)
        self.model = SensorModel(Plan(banks(BOARD)), seed)
        self.states, self.fingers, self._rng = [], 0, Random(seed)
        wire_sensors(folder, self.model.plan)
        self.cable = Cable(folder)
        super().__init__(folder, 'build = "circuit"', **options)

    def _power_on(self, **options):
        self.scans = Scans()
        self.cable.link = Link(str(self.cable.folder / "tty"), lambda: self.cable.now, self.scans)
        opened = open_simulator(
            self.config,
            Options(self.state_dir, **options),
            clock=lambda: self.now,
            open_coach=self._coach,
            open_sensors=self._open_sensors,
        )
        self._follow(self._stack.enter_context(opened))
        self._stack.callback(self.cable.link.close)

    def _open_sensors(self, tell):
        return PicoSensors(BOARD, self.state_dir, self.scans, partial(self._overhear, tell))

    def _overhear(self, tell, message):
        if isinstance(message, SensorState):
            self.states.append(message)
        tell(message)

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / STEP))):
            self.now += STEP
            if self._rng.random() < self.fingers * STEP:
                self.model.pass_finger(self._rng.choice(BOARD.holes), self.now)
            shine(self.cable.folder, self.model, self.now)
            self.cable.show(self.sim.wire.sent)
            self.cable.run(STEP, step=STEP)
            if self._waits_for_scans:
                self.sim.daemon.step()
            else:
                self.settle()

    @property
    def _waits_for_scans(self):
        """`settle` would wait for ever for a look at the empty board."""
        part = getattr(getattr(self.moment, "step", None), "part", None)
        return part is not None and part.name == "MEASURE"

    def press(self, *buttons, seat=None, after=A_MOMENT):
        for button in buttons:
            self.wait(after)
            super().press(button, seat=seat, after=0)

    def sense(self, full):
        """Returns once the table has been told, and fails if that takes half a second."""
        self.model.put(full)
        for _ in range(8):
            self.wait(STEP)
            if self.states[-1].full == set(full) or not self.states[-1].is_connected:
                return
        raise AssertionError(f"misread: {self.states[-1].full ^ set(full)}")
