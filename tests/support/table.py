"""The whole daemon on mock pins and a fake clock, for tests that read like play.

Presses are only ever mock pins, and lights are only ever read from the bytes on the wire.
"""

import re
from contextlib import ExitStack

from companion.board import FACE_PIPS, PIPS
from companion.coach.worker.answers import answer
from companion.config import load_config
from companion.daemon.assembly import Options
from companion.messages.jobs import Urgency
from companion.messages.tasks import BackgroundTask
from companion.rules import Position
from companion.sim.simulator import open_simulator
from companion.web.form import describe, parse
from companion.web.payloads import announcement_json, state_json
from companion.words.wordings import Routine
from tests.support.jobs import finish

GO, NEXT, HINT, UNDO, MENU = "go", "next", "hint", "undo", "menu"
FIVE_BUTTONS = "[buttons]\ngo = 4\nnext = 13\n"
FRAME = 0.025
A_MOMENT = 0.45


def is_white(rgb):
    return rgb[0] == rgb[1] == rgb[2] > 0


def luminance(rgb):
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2]


class CoachAtHand:
    """The real coach without its process, which would take longer to start than most tests run."""

    def ask(self, turn, strength, conditions, done):
        done(answer(turn, strength, conditions))

    def work(self, job, done, watch):
        """Reviewing every test's game as it goes would take too long."""
        done(None if job.urgency is Urgency.KEEPING_UP else finish(job.work()))

    def close(self):
        pass


class Table:
    def __init__(self, folder, config="", position=None, dice=(), coach=CoachAtHand, **options):
        self._coach = coach
        folder.mkdir(exist_ok=True)
        self._config_file = folder / "config.toml"
        self._configure(config, position and Position.parse(position).board)
        self.state_dir = folder / "state"
        self.now = 1000.0
        self._stack = ExitStack()
        self._power_on(position=position, dice=tuple(dice), **options)

    def _configure(self, text, board=None):
        self._config_file.write_text(text)
        self.config = load_config(self._config_file, board)

    def _power_on(self, strip_order=None, **options):
        options = Options(self.state_dir, **options)
        opened = open_simulator(
            self.config, options, strip_order, clock=lambda: self.now, open_coach=self._coach
        )
        self._follow(self._stack.enter_context(opened))

    def _follow(self, sim):
        self.sim = sim
        self._tasks, serve = [], sim.daemon.serve
        self._store_thread = serve.__self__.store_thread._thread

        def serve_and_note(request):
            if isinstance(request, BackgroundTask):
                self._tasks.append(request)
            serve(request)

        self.sim.daemon.serve = serve_and_note
        self.wait_for_threads()

    def wait_for_threads(self):
        """Until the store and the reviews have nothing left to do. A failing disk may be hung."""
        if self.view.saving:
            self._store_thread.wait()
        self.sim.daemon.review_service.thread.wait()

    def settle(self):
        """The table does not wait for notes or reviews, so a test would otherwise race them."""
        daemon = self.sim.daemon
        daemon.settle()
        self.wait_for_threads()
        while not daemon.inbox.empty() and not all(task.is_done for task in self._tasks):
            daemon.settle()
            self.wait_for_threads()

    def finish_tasks(self):
        """And, with the coach at hand, all that is being worked out in the background."""
        self.sim.daemon.settle()
        while not all(task.is_done for task in self._tasks):
            self.sim.daemon.step(wait=FRAME)
        self.sim.daemon.review_service.thread.wait()
        self.sim.daemon.settle()

    def restart(self, dice=(), config=None, **options):
        self.close()
        if config is not None:
            self._configure(config)
        self._power_on(dice=tuple(dice), **options)

    def close(self):
        self._stack.close()

    def _button_id(self, button, seat):
        if (button, None) in self.config.button_pins:
            return button, None
        return button, (self.view.player or 0) if seat is None else seat

    def pin(self, button, seat=None):
        return self.sim.presser.pin(self._button_id(button, seat))

    def hold(self, button, seat=None):
        """Press, and do not let go."""
        self.pin(button, seat).drive_low()
        self.wait(0.002)
        self.wait(0)  # The pin is read after a frame, and the press is handled in the next.

    def touch(self, button, seat=None):
        """Press and let go, without giving the daemon a turn."""
        self.sim.presser.tap(self._button_id(button, seat))

    def press(self, *buttons, seat=None, after=A_MOMENT):
        """Press at a person's pace. With no seat, the buttons are those of whoever is up."""
        for button in buttons:
            self.now += after
            self.touch(button, seat)
            self.settle()

    def wait(self, seconds):
        self.now += seconds
        self.settle()

    def wait_for_the_computer(self):
        """Until it has rolled, which it does once the board has finished speaking."""
        self.wait(self.sim.daemon.table.due - self.now + 0.001)

    def watch(self, seconds):
        """The lit LEDs of each frame as time passes."""
        frames = [self.lit]
        for _ in range(round(seconds / FRAME)):
            self.wait(FRAME)
            frames.append(self.lit)
        return frames

    def listen(self, seconds):
        """The tunes and words that begin as time passes."""
        heard = [self.sim.sound]
        for _ in range(round(seconds / FRAME)):
            self.wait(FRAME)
            if self.sim.sound is not heard[-1]:
                heard.append(self.sim.sound)
        return heard[1:]

    @property
    def said(self):
        return self.sim.sound[1]

    @property
    def gist(self):
        """What was said, with each English line that varies in its plainest wording."""
        said = self.said
        for plainest, *others in (routine.value for routine in Routine):
            for wording in others:
                pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>\\w+)", re.escape(wording))
                said = re.sub(pattern, re.sub(r"{(\w+)}", r"\\g<\1>", plainest), said)
        return said

    def join(self, *seats):
        for seat in seats:
            self._point_at(seat)
            self.press(GO, seat=seat)

    def start(self):
        self._point_at(None)
        self.press(GO, seat=self.view.seated[0])

    def _point_at(self, seat):
        """Shared buttons have a cursor in the lobby, and None is the centre."""
        while not self.config.has_seat_buttons and self.moment.seat != seat:
            self.press(NEXT)

    def correct(self, origin, target):
        self.pick_from_menu("correct")
        for hole in (origin, target):
            self.step_to(lambda menu, hole=hole: hole in menu["marked"])
            self.press(GO)

    def pick_from_menu(self, entry, *labels):
        self.press(MENU)
        self.press(*[NEXT] * self.moment.entries.index(entry), GO)
        for label in labels:
            self.step_to(lambda menu, label=label: label.lower() in menu["label"].lower())
            self.press(GO)

    def step_to(self, is_wanted):
        for _ in range(100):
            if is_wanted(self.state["menu"]):
                return
            self.press(NEXT)
        raise AssertionError(f"the menu never came to it: {self.state['menu']}")

    @property
    def view(self):
        return self.sim.view

    @property
    def phase(self):
        return self.moment.phase

    @property
    def moment(self):
        return self.view.moment

    @property
    def state(self):
        """As the API gives it."""
        return state_json(self.view, self.sim.latest)

    @property
    def events(self):
        return [announcement_json(told) for told in self.sim.announcements_after(0)]

    @property
    def kinds(self):
        """What the last intent announced."""
        return [announcement.kind for announcement in self.sim.latest.announcements]

    def offer(self, intent, after=A_MOMENT):
        """As the page does."""
        self.now += after
        self.sim.submit(intent)
        self.settle()

    @property
    def form(self):
        """As Set up shows it."""
        return describe(self.sim.preferences, self.sim.game_in_play)

    def read_form(self, body):
        return parse(body, self.sim.preferences)

    def set_up(self, **form):
        self.offer(self.read_form(form))

    @property
    def position(self):
        return self.view.position

    @property
    def selected(self):
        return self.moment.selected.move

    @property
    def lit(self):
        data = self.sim.wire.sent
        assert len(data) == 3 * len(self.config.chain)
        pixels = zip(self.config.chain, data[1::3], data[0::3], data[2::3], strict=True)
        return {led: (r, g, b) for led, r, g, b in pixels if r or g or b}

    @property
    def lit_holes(self):
        return {led: rgb for led, rgb in self.lit.items() if led not in PIPS}

    @property
    def die(self):
        """The face on the die, or None."""
        pips = set(self.lit) & set(PIPS)
        return next((face for face, lit in FACE_PIPS.items() if set(lit) == pips), None)

    def seat_shown(self, rgb):
        """The seat whose colour this is nearest to, or None for white."""
        if is_white(rgb):
            return None
        seen = [(value / max(rgb)) ** (1 / 2.2) for value in rgb]
        gaps = [
            sum(abs(a - b / 255) for a, b in zip(seen, colour.rgb, strict=True))
            for colour in self.config.seat_colours
        ]
        return gaps.index(min(gaps))

    def flags_aggravation_at(self, hole):
        shown = {self.seat_shown(frame[hole]) for frame in self.watch(1)}
        return shown == {None, self.view.marbles[hole]}

    def moves_at(self, hole, seconds=1.5):
        """Whether a hole's light changes by itself, once any press has faded."""
        self.wait(0.7)
        return len({frame.get(hole) for frame in self.watch(seconds)}) > 1
