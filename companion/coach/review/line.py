"""The line of play that stands, once all that was undone has been taken out of a game.

Aid belongs to the roll, so it outlasts an undo and a restart. A hint is noted without waiting for
the disk, so a power cut in that instant can lose the note.
"""

from typing import NamedTuple

from companion.messages.review import Aid
from companion.players.people import Help
from companion.rules import (
    Declared,
    Event,
    Game,
    Helped,
    Move,
    Moved,
    Note,
    Noted,
    Phase,
    Player,
    Position,
    Rolled,
    Started,
    Turn,
    Undone,
    apply,
)
from companion.rules.conditions import USUAL, Conditions
from companion.rules.movegen import by_progress


class Standing(NamedTuple):
    """All that the chances depend on."""

    turn: Turn
    conditions: Conditions

    @staticmethod
    def of(game: Game) -> "Standing":
        conditions = game.conditions
        return Standing(game.turn, USUAL if conditions == USUAL else conditions)  # To share one.


class HelpShown(NamedTuple):
    """What the player had seen of one roll's moves, on any attempt at them."""

    is_guided: bool = False
    is_hinted: bool = False
    is_graded: bool = False
    has_compared: bool = False
    doubted: Move | None = None
    counted_right: bool | None = None
    """The first attempt, since it gives the answer away."""

    def with_note(self, noted: Noted) -> "HelpShown":
        if noted.note is Note.HINTED:
            return self._replace(is_hinted=True)
        if noted.note is Note.WARNED:
            return self._replace(doubted=self.doubted or noted.move)
        if noted.note is Note.COMPARED:
            return self._replace(has_compared=True)
        if self.counted_right is None:
            return self._replace(counted_right=noted.note is Note.COUNTED)
        return self

    def with_player(self, player: Player, help_level: int) -> "HelpShown":
        # A person who takes a computer's seat in mid-roll has seen its choice.
        if player.computer or help_level >= Help.GUIDE:
            return self._replace(is_guided=True)
        return self._replace(is_graded=True) if help_level >= Help.CAREFUL else self


_NO_HELP = HelpShown()


class Act(NamedTuple):
    event: Rolled | Moved | Declared | None
    """None for a change made at the table."""
    player: Player | None
    before: Standing
    after: Standing
    rolls: int
    """How many stand, up to and with this act."""
    help_shown: HelpShown = _NO_HELP
    help: int = Help.LIGHTS

    @property
    def seat(self) -> int:
        return self.before.turn.player

    @property
    def first_selected(self) -> Move:
        """The move that GO alone would have made, below Guide."""
        turn = self.before.turn
        return by_progress(turn.position, turn.legal_moves)[0]

    @property
    def aid(self) -> Aid:
        """By this roll alone. `GameScore.aid` has the last word on an accepted move."""
        if self.player is not None and self.player.computer:
            return Aid.COMPUTER
        if self.help_shown.is_guided:
            return Aid.GUIDED
        if self.help_shown.is_hinted:
            return Aid.HINTED
        if not isinstance(self.event, Moved) or len(self.before.turn.legal_moves) == 1:
            return Aid.NONE
        if self.help_shown.doubted not in (None, self.event.move):
            return Aid.WARNED
        if self.event.move == self.first_selected and not self.help_shown.has_compared:
            return Aid.ACCEPTED
        return Aid.NONE


class LineOfPlay:
    def __init__(self, start: Started) -> None:
        self.start = start
        self.game = apply(None, start)
        self.first = Standing.of(self.game)
        self.acts: list[Act] = []
        self.length = 1
        """How many events it has been given."""
        self._help = dict.fromkeys(start.position.seats, int(Help.LIGHTS))
        self._undo_points: list[int] = []
        self._help_shown: dict[tuple[int, Position, int | None], HelpShown] = {}

    @property
    def last(self) -> Standing:
        return self.acts[-1].after if self.acts else self.first

    @property
    def _rolls(self) -> int:
        return self.acts[-1].rolls if self.acts else 0

    def add(self, event: Event) -> None:
        met, self.game = self.game, apply(self.game, event)
        help_shown = self._help_for(met, event)
        if isinstance(event, Undone):
            del self.acts[self._undo_points.pop() :]
        elif self.game.last_choice is not met.last_choice:
            self._undo_points.append(len(self.acts))
        if isinstance(event, Helped):
            self._help[event.seat] = event.level
        self.length += 1

        before, after = self.last, Standing.of(self.game)
        if isinstance(event, Rolled | Moved | Declared):
            rolls = self._rolls + 1 if isinstance(event, Rolled) else self._rolls
            level = self._help[met.turn.player]
            self.acts.append(Act(event, met.player, before, after, rolls, help_shown, level))
        elif after.turn != before.turn or (after != before and after.turn.phase is not Phase.WON):
            self.acts.append(Act(None, None, before, after, self._rolls))

    def _help_for(self, met: Game, event: Event) -> HelpShown:
        """It outlasts an undo, as the player's memory does."""
        turn = met.turn
        if turn.phase is not Phase.CHOOSE:
            return _NO_HELP
        key = self._rolls, turn.position, turn.roll
        level = self._help[turn.player]
        help_shown = self._help_shown.get(key, _NO_HELP).with_player(met.player, level)
        if isinstance(event, Noted):
            help_shown = help_shown.with_note(event)
        if help_shown != _NO_HELP:
            self._help_shown[key] = help_shown
        return help_shown
