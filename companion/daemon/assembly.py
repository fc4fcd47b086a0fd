"""Building the daemon round a set of pins and a strip, real or simulated."""

import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import gpiozero

from companion.audio.announcer import Announcer, Sound
from companion.audio.timing import seconds_to_say
from companion.audio.voice.clips import Clips
from companion.config import Config
from companion.daemon.coach_client import CoachClient, CoachProcess
from companion.daemon.dice import Die
from companion.daemon.holds import HoldDetector
from companion.daemon.loop import Daemon, Inbox
from companion.daemon.reviews.service import ReviewService
from companion.daemon.sensors import Sensors, Tell
from companion.daemon.services import Services
from companion.daemon.store_thread import StoreThread
from companion.devices.buttons import DEBOUNCE_SECONDS, ButtonId, Buttons
from companion.devices.leds.reordering import ReorderingStrip
from companion.devices.sound import Buzzer, Voice
from companion.devices.strip import Strip
from companion.lights.output import Output
from companion.lights.painter import Painter
from companion.messages.announcements import TableUpdate
from companion.messages.intents import Button, Hold, Press
from companion.messages.preferences import Preferences
from companion.messages.view import GameElsewhere, View
from companion.parsers import preset_name
from companion.rules import Board, Game, Phase, Position
from companion.rules.teams import deal_teams, has_seats_for
from companion.store import choices
from companion.store.store import Store
from companion.table.context import FAST, Delays, Equipment, Wiring
from companion.table.table import Opening, Table
from companion.words import catalogue

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    """What the command line adds to the config."""

    state_dir: Path
    preset: str | None = None
    teams: int | None = None
    position: str | None = None
    dice: tuple[int, ...] = ()
    fast: bool = False
    sensors: bool = False
    """Whether the simulator has sensors."""
    games_elsewhere: tuple[GameElsewhere, ...] = ()
    has_real_board: bool = True
    """Whether there are marbles for hands to move, or the simulator is to act as if there were."""
    as_board: bool = False
    """Whether the page copies the hardware."""


@dataclass(frozen=True)
class Hardware:
    open_pins: Callable[[], gpiozero.Factory]
    open_strip: Callable[[str], Strip]
    """Takes the colour order."""
    clock: Callable[[], float] = time.monotonic
    open_coach: Callable[[], CoachClient] = CoachProcess
    open_store: Callable[[Path, Board], Store] = Store
    play_elsewhere: Callable[[Sound], None] | None = None
    """Takes each sound, in place of this computer's own voice."""
    power_off: Callable[[], None] = lambda: None
    open_sensors: Callable[[Tell], Sensors] | None = None
    clips: Clips = field(default_factory=Clips)


@contextmanager
def open_daemon(config: Config, options: Options, hardware: Hardware) -> Iterator[Daemon]:
    inbox: Inbox = SimpleQueue()
    with ExitStack() as stack:
        coach = stack.enter_context(closing(hardware.open_coach()))
        # The state directory's lock comes next, so that a second daemon touches no pin.
        store = hardware.open_store(options.state_dir, config.board)
        game = store.replay_current()
        store_thread = StoreThread(inbox, store, hardware.clips.forget)
        stack.callback(store_thread.close)
        review_service = stack.enter_context(closing(ReviewService(options.state_dir, coach)))
        sensors = None
        if hardware.open_sensors is not None:
            sensors = stack.enter_context(closing(hardware.open_sensors(inbox.put)))
        services = Services(inbox, store_thread, coach, hardware.power_off, sensors, review_service)
        preferences = _preferences(config, options, store)
        store_thread.report_game_to(review_service.follow)
        # From here on the store is its thread's alone.
        catalogue.load(preferences.language)

        def seconds_to_play(words: str) -> float:
            return hardware.clips.seconds(words, table.preferences.language, seconds_to_say)

        announcer = Announcer(
            seconds_to_play if config.sound.speech else lambda _words: 0,
            lambda name: hardware.clips.lacks_name(name, table.preferences.language),
        )
        equipment = Equipment(
            tuple(colour.name for colour in config.seat_colours),
            config.has_seat_buttons,
            hardware.clock,
            Die(options.dice).throw,
            FAST if options.fast else Delays(),
            60 * config.idle_minutes,
            _wiring(config, lambda: buttons.down, sensors),
            speech_ends=lambda: announcer.speech_ends,
            games_elsewhere=options.games_elsewhere,
            has_real_board=options.has_real_board,
            # Under --fast a program confirms every move, and must not race the computer for it.
            is_on_a_screen=not options.has_real_board and not options.fast,
        )
        if options.position is None and (options.preset or options.teams is not None):
            _note_resuming(game)
        opening = _opening(options, preferences)
        table = Table(equipment, preferences, game, store.is_saving, opening)

        def on_press(button_id: ButtonId) -> None:
            inbox.put(Press(Button(button_id[0]), button_id[1]))

        pin_factory = stack.enter_context(closing(hardware.open_pins()))
        debounce = 0 if options.fast else DEBOUNCE_SECONDS
        buttons = Buttons(config.button_pins, pin_factory, on_press, debounce)
        stack.callback(buttons.close)
        strip = ReorderingStrip(hardware.open_strip, table.colour_order)
        stack.callback(strip.close)
        painter = _painter(config, options)
        daemon = Daemon(
            inbox,
            table,
            painter,
            strip,
            hardware.clock,
            services.serve,
            review_service,
            options.state_dir,
            store_thread.write_backup,
            partial(store_thread.restore, _configured(config), review_service.forget_games),
            sensors,
        )
        daemon.after_frame.append(lambda _view: buttons.check())
        daemon.listeners.append(lambda _update: review_service.keep_up())
        _add_holds(daemon, buttons)
        _add_sound(daemon, announcer, stack, config, hardware, pin_factory)
        yield daemon


def _wiring(
    config: Config, buttons_down: Callable[[], Collection[ButtonId]], sensors: Sensors | None
) -> Wiring:
    return Wiring(
        config.leds.order,
        config.has_room_for_white,
        config.button_pins,
        buttons_down,
        has_buzzer=config.sound.buzzer is not None,
        has_speech=config.sound.speech,
        chain=config.chain,
        may_have_sensors=sensors is not None,
        has_die=config.leds.die,
    )


def _add_holds(daemon: Daemon, buttons: Buttons) -> None:
    holds = HoldDetector()

    def notice(_view: View) -> None:
        if holds.has_new(buttons.down, daemon.clock()):
            daemon.inbox.put(Hold())

    daemon.after_frame.append(notice)


def _add_sound(
    daemon: Daemon,
    announcer: Announcer,
    stack: ExitStack,
    config: Config,
    hardware: Hardware,
    pin_factory: gpiozero.Factory,
) -> None:
    buzzer = stack.enter_context(closing(Buzzer(config.sound.buzzer, pin_factory)))
    speaks = config.sound.speech and hardware.play_elsewhere is None
    voice = (
        stack.enter_context(closing(Voice(passages=hardware.clips.passages))) if speaks else None
    )

    def play(sound: Sound, view: View) -> None:
        buzzer.play(sound.tune, hardware.clock())
        if voice is not None and sound.words is not None:
            voice.say(sound.words, view.language, view.output.volume or config.sound.volume)
        if hardware.play_elsewhere is not None:
            hardware.play_elsewhere(sound if config.sound.speech else Sound(sound.tune))

    def keep_time(view: View) -> None:
        if sound := announcer.keep_time(view, hardware.clock()):
            play(sound, view)
        buzzer.update(hardware.clock())

    def announce(update: TableUpdate) -> None:
        play(announcer.announce(update, hardware.clock()), update.view)

    daemon.listeners.append(announce)
    daemon.after_frame.append(keep_time)


def _note_resuming(game: Game | None) -> None:
    if game is not None and game.turn.phase is not Phase.WON:
        log.warning("Resuming the saved game; --rules and --teams apply from the next one.")


def _configured(config: Config) -> Preferences:
    usual = Preferences.configured(config.board, config.rules, config.presets, config.language)
    return replace(usual, is_brisk=config.pace == "brisk")


def _preferences(config: Config, options: Options, store: Store) -> Preferences:
    """Flags beat what was chosen at the table, which beats the file."""
    preferences = choices.restored(_configured(config), store.preferences)
    if options.teams is not None:
        if not has_seats_for(options.teams, config.board.seats):
            deal_teams(range(config.board.seats), options.teams)  # It says why not.
        preferences = replace(preferences, teams=options.teams)
    if options.preset is not None:
        name = preset_name(options.preset, preferences.rule_sets)
        preferences = replace(preferences, rules_name=name)
    return preferences


def _opening(options: Options, preferences: Preferences) -> Opening | None:
    if options.position is None:
        return None
    position = Position.parse(options.position, preferences.rules)
    # Teams remembered from the menu might not fit this position, so only the flag counts.
    return Opening(position, options.teams or 0)


def _painter(config: Config, options: Options) -> Painter:
    # Under --fast a program is pressing, and limited lights would lag behind its presses.
    leds = config.leds
    output = Output(config.chain, leds.brightness, leds.max_milliamps, not options.fast)
    return Painter(config.board, config.seat_colours, output, leds.die)
