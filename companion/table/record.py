"""The owner of the current game and the preferences. They change once the store has answered."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.messages.announcements import Outcome, Problem, Trouble
from companion.messages.preferences import Preferences
from companion.messages.requests import EarlierGame, Save
from companion.players.people import Person
from companion.rules import Event, Game, Helped, Noted, Phase, Position, Started, apply, replay
from companion.rules.events import Lineup
from companion.table.narration import narrate
from companion.table.outbox import Outbox


class Record:
    def __init__(self, outbox: Outbox, preferences: Preferences, game: Game | None) -> None:
        self._outbox, self._preferences, self._game = outbox, preferences, game
        self._is_saving = True
        self._unanswered: Save | None = None
        """The latest save that nobody is waiting for."""
        self._is_stalled = False
        self._notes: list[Noted | Helped] = []
        self.was_damaged = False
        """From when the saved games are mended until the next thing happens in a game."""
        self.has_begun_a_game = False
        """Since the daemon started."""

    @property
    def preferences(self) -> Preferences:
        return self._preferences

    @property
    def last_game(self) -> Game | None:
        return self._game

    @property
    def game(self) -> Game:
        """For the modes that exist only while there is one."""
        assert self._game is not None
        return self._game

    @property
    def person_up(self) -> Person:
        return self.preferences.person_at(self.game.turn.player, self.game.player)

    @property
    def is_saving(self) -> bool:
        return self._is_saving

    async def save(self, *events: Event, **changes: Any) -> None:
        """Commit events, and new values for fields of the preferences."""
        await self._save(replay(events, self._game) if events else self._game, events, changes)

    async def save_and_announce(self, *events: Event, **changes: Any) -> list[Outcome]:
        """Save as `save` does, and announce what comes of the events, which it returns."""
        game, outcomes = self.game, list[Outcome]()
        for event in events:
            met, game = game, apply(game, event)
            outcomes += narrate(met, event, game)
        self._outbox.announce(*outcomes)
        await self._save(game, events, changes)
        return outcomes

    async def start(
        self,
        position: Position,
        teams: int,
        players: Lineup,
        colours: Sequence[str],
        roll_off: bool,
        **changes: Any,
    ) -> None:
        """Begin a game under the chosen rules, with these changes to the preferences made first."""
        preferences = replace(self.preferences, **changes)
        people = preferences.people
        for person in {player.person for player in players if player and not player.computer}:
            people = people.with_another_game(person)
        seated = zip(players, colours, strict=True)
        players = tuple(player and replace(player, colour=colour) for player, colour in seated)
        started = Started(position, preferences.rules, teams, roll_off, players)
        await self.save(started, **{**changes, "people": people})
        self.has_begun_a_game = True

    async def take_up(self, earlier: EarlierGame, **changes: Any) -> None:
        await self._save(earlier.game, (), changes, earlier.number)

    async def _save(
        self,
        game: Game | None,
        events: tuple[Event, ...],
        changes: Mapping[str, Any],
        take_up: int | None = None,
    ) -> None:
        self.was_damaged = self.was_damaged and not events
        is_finished = game.turn.phase is Phase.WON if game and events else None
        await self._commit(Save((*self._take_notes(), *events), changes, take_up, is_finished))
        self._game, self._preferences = game, replace(self._preferences, **changes)

    def note(self, noted: Noted | Helped, can_wait: bool = False) -> None:
        """Nothing waits for a note to be saved. One that can wait goes with the next save."""
        self._notes.append(noted)
        if not can_wait:
            self._outbox.send(Save(self._take_notes()))

    def _take_notes(self) -> tuple[Noted | Helped, ...]:
        notes, self._notes = self._notes, []
        return tuple(notes)

    async def _commit(self, save: Save) -> None:
        """Once the store has missed a deadline, play does not wait for it until it catches up."""
        self._unanswered = save
        if self._is_stalled:
            self._outbox.send(save)
        elif (is_saved := await save) is None:
            self._is_stalled = True
            self.note_saving(False)
        else:
            self.answered(save, is_saved)

    def try_again(self) -> None:
        if not self._is_saving and self._unanswered is None:
            self._unanswered = Save()
            self._outbox.send(self._unanswered)

    def answered(self, save: Save, is_saved: bool) -> None:
        if save is self._unanswered:
            self._unanswered, self._is_stalled = None, False
            self.note_saving(is_saved)

    def note_problem(self, problem: Problem) -> None:
        self._outbox.announce(Trouble(problem))
        if problem in (Problem.GAMES_MENDED, Problem.GAMES_LOST):
            self.was_damaged = True

    def note_saving(self, is_saving: bool) -> None:
        if is_saving != self._is_saving:
            self._outbox.announce(
                Trouble(Problem.SAVING_AGAIN if is_saving else Problem.NOT_SAVING)
            )
        self._is_saving = is_saving
