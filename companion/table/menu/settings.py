"""The entries that change a preference, and the one that switches off."""

from dataclasses import replace
from functools import partial
from typing import Any

from companion.messages.announcements import Changed
from companion.messages.labels import Entry, FixedLabel, NextRules, NextTeams, Setting
from companion.messages.preferences import OUTPUT_OPTIONS, VOLUMES
from companion.messages.requests import PowerOff
from companion.messages.view import MenuItem
from companion.table.context import Context
from companion.table.mode import Goto, PendingChange
from companion.table.picker import Offer, Picker


def _offer(item: MenuItem, **preferences: Any) -> Offer:
    return Offer(item, partial(PendingChange, (Changed(item.label),), (), preferences))


def rules(context: Context) -> Picker:
    preferences = context.record.preferences
    names = list(preferences.rule_sets)
    offers = [
        _offer(MenuItem(NextRules(name), n), rules_name=name) for n, name in enumerate(names, 1)
    ]
    other_pace = FixedLabel.STEADY if preferences.is_brisk else FixedLabel.BRISK
    # The rules may take every number that the die can show, so the pace has the centre.
    pace = MenuItem(other_pace, marked=("C",))
    offers.append(_offer(pace, is_brisk=not preferences.is_brisk))
    # Last, so that one UNDO reaches it.
    offers.append(Offer(MenuItem(FixedLabel.LEARN), lambda: Goto.LEARN))
    return Picker(context, Entry.RULES, offers, names.index(preferences.rules_name))


def teams(context: Context) -> Picker:
    counts = context.record.preferences.team_counts
    offers = [
        _offer(MenuItem(NextTeams(count), n), teams=count) for n, count in enumerate(counts, 1)
    ]
    return Picker(context, Entry.TEAMS, offers, counts.index(context.record.preferences.teams))


def output(context: Context, entry: Entry) -> Picker:
    return _output(context, entry, getattr(context.record.preferences.output, entry))


def muting(context: Context) -> Picker:
    """Sound, opened where one GO silences the board, or gives it back the sound that it had."""
    now = context.record.preferences.output
    return _output(context, Entry.SOUND, now.unmuted if now.sound == "off" else "off")


def _output(context: Context, entry: Entry, first: object) -> Picker:
    now = context.record.preferences.output

    def offer(number: int, value: Any, changes: dict[str, Any]) -> Offer:
        tried = replace(now, **changes)
        if tried.sound == "off" and now.sound != "off":
            tried = replace(tried, unmuted=now.sound)
        offered = _offer(MenuItem(Setting(entry, value), number), output=tried)
        return offered._replace(preview=lambda view: replace(view, output=tried))

    options = [(value, {entry.value: value}) for value in OUTPUT_OPTIONS[entry]]
    if entry is Entry.SOUND:
        options += [(volume, {"sound": "on", "volume": volume}) for volume in VOLUMES]
    offers = [offer(number, *option) for number, option in enumerate(options, 1)]
    return Picker(context, entry, offers, OUTPUT_OPTIONS[entry].index(first))


def power(context: Context) -> Picker:
    def switch_off() -> Goto:
        context.outbox.send(PowerOff())
        return Goto.SLEEP

    offers = [
        Offer(MenuItem(FixedLabel.KEEP_PLAYING, 1), lambda: Goto.BACK),
        Offer(MenuItem(FixedLabel.GO_DARK, 2), lambda: Goto.SLEEP),
    ]
    if context.record.is_saving:  # While the disk is behind, switching off would lose the game.
        offers.append(Offer(MenuItem(FixedLabel.SWITCH_OFF, 3), switch_off))
    return Picker(context, Entry.POWER_OFF, offers)
