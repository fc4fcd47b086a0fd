"""`aggravation run` with mock pins and an SPI bus that leads nowhere, as a program.

Each line of its input, such as `go down`, works a button. Its output is `reports`.
"""

import os
import sys
import threading
import time
from collections.abc import Callable

import msgspec

from companion.cli import main
from companion.cli.bench.slow_pi.reports import Complained, Report, Reviewed, Shown
from companion.config import Config
from companion.daemon.loop import Daemon
from companion.devices import pi
from companion.devices.leds import spi
from companion.devices.strip import Frame
from companion.lights.output import Pixel
from companion.messages.announcements import TableUpdate, Trouble, Won
from companion.messages.tasks import ReviewGame
from companion.messages.view import Choosing, InMenu, View
from companion.sim.devices import ButtonPresser, CapturedBus

_REPORTS = os.dup(sys.stdout.fileno())


def _report(report: Report) -> None:
    os.write(_REPORTS, msgspec.json.encode(report) + b"\n")


class _FrameOfView(list[Pixel]):
    """It carries its view to the strip's thread."""

    view: View


class _Probe:
    def __init__(self) -> None:
        self.presser = ButtonPresser(Config(build="simple").button_pins)
        self.encoding: View | None = None
        self._reported: View | None = None
        self._cpu_at_edge = 0.0

    def attach(self, daemon: Daemon) -> None:
        paint = daemon.painter.frame

        def paint_with_view(view: View, now: float) -> list[Pixel]:
            frame = _FrameOfView(paint(view, now))
            frame.view = view
            return frame

        def hear(update: TableUpdate) -> None:
            for announcement in update.announcements:
                if isinstance(announcement, Trouble):
                    _report(Complained(announcement.problem.name))
                elif isinstance(announcement, Won):
                    # The recap asks the same, but only once the celebration is over.
                    daemon.review_service.run(ReviewGame(), _report_review)

        daemon.painter.frame = paint_with_view  # type: ignore[method-assign]
        daemon.listeners.append(hear)
        threading.Thread(target=self._work_buttons, args=(daemon.stop,), daemon=True).start()

    def _work_buttons(self, stop: Callable[[], None]) -> None:
        # Not `sys.stdin`, whose lock Python needs in order to exit.
        for line in os.fdopen(sys.stdin.fileno(), closefd=False):
            name, way = line.split()
            pin = self.presser.pin((name, None))
            if way == "down":
                self._cpu_at_edge = time.process_time()
                pin.drive_low()
            else:
                pin.drive_high()
        stop()

    def sending(self) -> None:
        view = self.encoding
        if view is not None and view is not self._reported:
            self._reported = view
            _report(_shown(view, time.process_time() - self._cpu_at_edge))


def _report_review(review: object) -> None:
    _report(Reviewed(time.monotonic(), review is None))


def _shown(view: View, cpu_since_edge: float) -> Shown:
    moment, pressed_at = view.moment, 0.0 if view.pressed is None else view.pressed.latest
    name = type(moment).__name__
    shown = Shown(
        time.monotonic(), cpu_since_edge, pressed_at, view.since, name, view.is_last_round
    )
    if isinstance(moment, Choosing):
        shown.selected_at, shown.choices = moment.selected_at, len(moment.options)
        shown.is_explained = moment.coaching.reason is not None
    elif isinstance(moment, InMenu):
        shown.menu_entry = moment.entry.name
    return shown


def _stand_in_for_the_pi() -> None:
    probe, run = _Probe(), Daemon.run

    class TimedBus(CapturedBus):
        def write(self, data: bytes) -> None:
            probe.sending()
            time.sleep(8 * len(data) / self.hertz)

    class TimedStrip(spi.SpiStrip):
        def show(self, frame: Frame) -> None:
            probe.encoding = frame.view if isinstance(frame, _FrameOfView) else None
            super().show(frame)

    def run_with_probe(self: Daemon) -> None:
        probe.attach(self)
        run(self)

    os.environ["BLINKA_OS_AGNOSTIC"] = os.environ["BLINKA_SKIP_DEPENDENCY_CHECK"] = "1"
    import board

    board.SPI = TimedBus
    spi.SpiStrip = TimedStrip  # type: ignore[misc]
    pi.require_pi = lambda: None
    pi.open_pins = lambda: probe.presser.pin_factory
    Daemon.run = run_with_probe  # type: ignore[method-assign]


if __name__ == "__main__":
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    _stand_in_for_the_pi()
    main(["run", *sys.argv[1:]])
