"""Working out what an edit changes, from how things stand when it arrives."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from msgspec import structs

from companion.messages.announcements import Changed, Refusal
from companion.messages.intents import Edit, SeatEdit
from companion.messages.labels import (
    Counts,
    DieUsed,
    FixedLabel,
    Label,
    NextRules,
    NextSeating,
    NextTeams,
    Seating,
    StartsWith,
)
from companion.messages.preferences import CUSTOM, Preferences
from companion.players.names import key_of
from companion.rules import Game, InvalidRulesError, Player, SeatChanged
from companion.table import next_game, seating
from companion.table.context import Context
from companion.table.mode import PendingChange, RefusedError


def change_for(context: Context, game: Game | None, edit: Edit) -> PendingChange | None:
    """Players change at once, and the rest is for the next game. What is the same is not saved."""
    before = context.record.preferences
    after, events = _with_seats_edited(before, game, edit.seats)
    wanted = {"seats": after.seats, "people": after.people, **_rules(before, edit)}
    wanted |= {"teams": edit.teams, "language": edit.language, "is_brisk": edit.is_brisk}
    wanted["has_shortcuts"] = edit.has_shortcuts
    changes = {
        name: value
        for name, value in wanted.items()
        if value is not None and value != getattr(before, name)
    }
    if not changes and not events:
        return None

    after = replace(before, **changes)
    announced = [Changed(label) for label in _labels(changes)]
    seated = {event.seat: event.player for event in events}
    for seat, change in edit.seats.items():
        labels = _seat_labels(before, after, game, seat, seated.get(seat), change)
        announced += [Changed(label, seat) for label in labels]
    for seat, head_start in next_game.head_starts(after).items():
        if after.seats[seat].head_start != before.seats[seat].head_start:
            announced.append(Changed(StartsWith(seat, head_start), seat))
    return PendingChange(tuple(announced), events, changes)


def in_game(
    context: Context, game: Game, edits: Mapping[int, SeatEdit], label: Label
) -> PendingChange:
    """From the menu. A level or a die is remembered, but standing in is for this game alone."""
    edits = {seat: structs.replace(change, is_for_this_game=True) for seat, change in edits.items()}
    after, events = _with_seats_edited(context.record.preferences, game, edits)
    changed = Changed(label, next(iter(edits)) if len(edits) == 1 else None)
    return PendingChange((changed,), events, {"seats": after.seats, "people": after.people})


def _with_seats_edited(
    preferences: Preferences, game: Game | None, edits: Mapping[int, SeatEdit]
) -> tuple[Preferences, tuple[SeatChanged, ...]]:
    players = list(game.players if game else (None for _ in preferences.seats))
    for seat, change in edits.items():
        seating.check_unchanged(preferences, seat, players[seat], change)
    typed = {key_of(change.name) for change in edits.values() if change.name}
    events = []
    for seat, change in edits.items():
        preferences, player = seating.edited(preferences, seat, players[seat], change, typed)
        if player is not None and player != players[seat]:
            players[seat] = player
            events.append(SeatChanged(seat, player))
    if game is not None and not replace(game, players=tuple(players)).seats_in_play:
        raise RefusedError(Refusal.SOMEONE_MUST_STAY)
    events.sort(key=lambda event: event.player.away)  # Those who return let the others leave.
    return preferences, tuple(events)


def _seat_labels(
    before: Preferences,
    after: Preferences,
    game: Game | None,
    seat: int,
    newcomer: Player | None,
    change: SeatEdit,
) -> Iterator[Label]:
    was = before.lineup[seat] if game is None else game.players[seat]
    now = after.lineup[seat] if game is None else newcomer or was
    if was != now or before.person_at(seat, was) != after.person_at(seat, now):
        is_shown = game is None or now is not None
    elif replace(after.seats[seat], head_start=before.seats[seat].head_start) != before.seats[seat]:
        is_shown = game is None
    else:
        return
    if is_shown:
        yield Seating(seat, after.occupant(seat, now))
    else:
        yield NextSeating(seat, after.lineup[seat] is not None)
    if change.real_die is not None:
        yield DieUsed(seat, change.real_die)
    if change.counts_alone is not None:
        yield Counts(seat, change.counts_alone)


def _rules(preferences: Preferences, edit: Edit) -> dict[str, Any]:
    name = edit.preset or preferences.rules_name
    base, wanted = preferences.written_rule_sets[name], dict(edit.house_rules)
    for rule, shown in edit.shown_rules.items():
        if isinstance(wanted.get(rule), list):
            ticked, unticked = {*wanted[rule]} - {*shown}, {*shown} - {*wanted[rule]}
            wanted[rule] = sorted({*getattr(base, rule)} - unticked | ticked)
    try:
        rules = replace(base, **wanted).fitted_to(preferences.board)
    except InvalidRulesError:  # Two pages have each unticked one of the last two.
        raise RefusedError(Refusal.SET_UP_HAS_CHANGED) from None
    if rules not in preferences.written_rule_sets.values():
        return {"custom_rules": rules, "rules_name": CUSTOM}
    return {"rules_name": replace(preferences, rules_name=name).name_of(rules)}


def _labels(changes: Mapping[str, Any]) -> list[Label]:
    labels: list[Label] = []
    if "language" in changes:
        labels.append(FixedLabel.LANGUAGE)
    if "rules_name" in changes or "custom_rules" in changes:
        labels.append(NextRules(changes.get("rules_name", CUSTOM)))
    if "teams" in changes:
        labels.append(NextTeams(changes["teams"]))
    if "is_brisk" in changes:
        labels.append(FixedLabel.BRISK if changes["is_brisk"] else FixedLabel.STEADY)
    return labels
