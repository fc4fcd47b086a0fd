"""What the family has chosen at the table. It outlasts a game and a restart."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from companion.board.colour_order import FoundOrder
from companion.board.mending import MendedChain
from companion.board.string_map import StringMap
from companion.messages.labels import Entry
from companion.messages.view import OutputSettings
from companion.players.people import People, Person
from companion.players.seats import Occupant, Seat, humans
from companion.rules import PRESETS, Board, Player, Rules
from companion.rules.board import USUAL_BOARDS
from companion.rules.events import Lineup
from companion.rules.teams import NO_TEAMS, has_seats_for

HOUSE = "house"
"""What the config's rules are called when they are no preset."""
CUSTOM = "custom"
"""What rules from the Set up form are called when they are no preset."""

TEAM_COUNTS = (NO_TEAMS, 2, 3)
OUTPUT_OPTIONS: dict[Entry, tuple[Any, ...]] = {
    Entry.BRIGHTNESS: (None, 0.08, 0.2, 0.7, 1.0),
    Entry.SOUND: ("on", "tones", "off"),
    Entry.MOTION: ("lively", "calm"),
    Entry.COLOURS: ("usual", "distinct"),
}
VOLUMES = (0.2, 0.45, 1.0, None)


@dataclass(frozen=True)
class Preferences:
    board: Board
    offered: Mapping[str, Rules]
    """The presets, the family's own, and the config's rules."""
    rules_name: str
    seats: tuple[Seat, ...]
    language: str
    custom_rules: Rules | None = None
    has_shortcuts: bool = True
    """Whether this board has stars and a centre hole. If not, no rules may use them."""
    teams: int = NO_TEAMS
    is_brisk: bool = False
    """Whether the next player's GO may confirm a move as well as roll."""
    output: OutputSettings = field(default_factory=OutputSettings)
    found_order: FoundOrder | None = None
    mended_chain: MendedChain | None = None
    string_map: StringMap | None = None
    string_map_draft: StringMap | None = None
    """As far as the mapping has come."""
    people: People = field(default_factory=People)

    @staticmethod
    def configured(
        board: Board, rules: Rules, presets: Mapping[str, Rules], language: str
    ) -> "Preferences":
        offered = {name: each.fitted_to(board) for name, each in {**PRESETS, **presets}.items()}
        rules = rules.fitted_to(board)
        if rules not in offered.values():
            offered[HOUSE] = rules
        name = next(name for name, known in offered.items() if known == rules)
        # A config says that a family's own board has no shortcut holes by turning both off.
        has_shortcuts = rules.has_shortcuts or board.name in USUAL_BOARDS
        seats = (Seat(),) * board.seats
        return Preferences(board, offered, name, seats, language, has_shortcuts=has_shortcuts)

    @property
    def lineup(self) -> Lineup:
        return tuple(seat.player for seat in self.seats)

    @property
    def team_counts(self) -> tuple[int, ...]:
        """Those that this board has the seats for, and whichever was chosen on another."""
        seats = self.board.seats
        return tuple(n for n in TEAM_COUNTS if n == self.teams or has_seats_for(n, seats))

    @property
    def humans(self) -> list[Person]:
        return humans(self.people, self.seats)

    def person_at(self, seat: int, player: Player | None = None) -> Person:
        """Who this player of a game is, or with none, who is in the line-up there."""
        return self.people.at(seat, (player or self.seats[seat]).person)

    def occupant(self, seat: int, player: Player | None) -> Occupant | None:
        return None if player is None else Occupant.of(player, self.person_at(seat, player).help)

    def occupants(self, players: Lineup) -> tuple[Occupant | None, ...]:
        return tuple(self.occupant(seat, player) for seat, player in enumerate(players))

    def names(self, players: Lineup) -> tuple[str, ...]:
        return tuple(self.person_at(seat, player).name for seat, player in enumerate(players))

    def with_seat(self, number: int, seat: Seat) -> "Preferences":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    @cached_property
    def written_rule_sets(self) -> Mapping[str, Rules]:
        """With their shortcuts, which come back on a board that has the holes."""
        if self.custom_rules is None:
            return self.offered
        return {**self.offered, CUSTOM: self.custom_rules.fitted_to(self.board)}

    @cached_property
    def rule_sets(self) -> Mapping[str, Rules]:
        """As they are played on this board."""
        return {name: self.playable(rules) for name, rules in self.written_rule_sets.items()}

    def playable(self, rules: Rules) -> Rules:
        return rules if self.has_shortcuts else replace(rules, stars="off", centre="off")

    @property
    def rules(self) -> Rules:
        return self.rule_sets[self.rules_name]

    def name_of(self, rules: Rules) -> str:
        every = (*self.written_rule_sets.items(), *self.rule_sets.items())
        names = [name for name, known in every if known == rules]
        return self.rules_name if self.rules_name in names else next(iter(names), HOUSE)
