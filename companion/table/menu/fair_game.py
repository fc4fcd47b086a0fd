"""Make it fair: asking who should get a hand, and proposing head starts for them."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.coach.forecast import model
from companion.coach.forecast.balancing import made_fair
from companion.coach.forecast.planned_game import Entrant, PlannedGame
from companion.messages.announcements import (
    Announcement,
    AskedWhoGetsAHand,
    Changed,
    Proposed,
    Refusal,
)
from companion.messages.intents import Edit, SeatEdit
from companion.messages.labels import Entry, FixedLabel, GetsAHand
from companion.messages.preferences import Preferences
from companion.messages.requests import RecallSkills
from companion.messages.view import MenuItem, Proposing, SeatForecast, View, WhoGetsAHand
from companion.players.people import Help
from companion.players.seats import Role
from companion.rules.head_start import NO_HEAD_START, HeadStart
from companion.table import editing, next_game
from companion.table.context import Context
from companion.table.mode import Goto, Next, RefusedError
from companion.table.picker import Offer, Picker

_CHOICES_A_LEVEL_IS_WORTH = 10
"""A record is mixed with the guess from a level, so that a few lucky choices count for little."""
_CLEARLY_WEAKER = 0.1


def head_start_offer(
    context: Context, item: MenuItem, head_starts: Mapping[int, HeadStart]
) -> Offer:
    preferences = context.record.preferences
    seated = next_game.head_starts(preferences)
    edit = Edit({seat: SeatEdit(head_start=each) for seat, each in head_starts.items()})

    def preview(view: View) -> View:
        tried = {seat: each for seat, each in head_starts.items() if seat in seated}
        return replace(view, marbles=next_game.marbles(preferences, tried))

    def pick() -> Next:
        made = editing.change_for(context, None, edit)
        return (
            Goto.BACK if made is None else replace(made, changed=(Changed(item.label, item.seat),))
        )

    return Offer(item, pick, preview)


async def who_gets_a_hand(context: Context) -> Picker:
    planned = next_game.planned(context.record.preferences)
    if len(planned.entrants) < 2:
        raise RefusedError(Refusal.TOO_FEW_PLAYERS)
    by_record = await _by_record(context, planned.entrants)
    planned = planned._replace(entrants=tuple(by_record.get(e.seat, e) for e in planned.entrants))
    if not model.can_tell_chances(planned):
        raise RefusedError(Refusal.CANNOT_TELL_CHANCES)
    return _HandQuestion(context, planned, by_record.keys())


def _suggested(preferences: Preferences, entrants: Sequence[Entrant]) -> set[int]:
    """The children. If that is everyone or nobody, the people who are weaker than someone."""
    people = [each for each in entrants if preferences.seats[each.seat].role is not Role.COMPUTER]
    children = {each.seat for each in people if preferences.person_at(each.seat).is_child}
    if 0 < len(children) < len(entrants):
        return children
    strongest = max(each.skill for each in entrants)
    return {each.seat for each in people if strongest - each.skill > _CLEARLY_WEAKER}


async def _by_record(context: Context, entrants: Sequence[Entrant]) -> dict[int, Entrant]:
    """The people whose past games say how they play. With the guide on, those say little."""
    preferences = context.record.preferences
    seated = ((each, preferences.person_at(each.seat)) for each in entrants)
    known = [
        (each, person.number)
        for each, person in seated
        if preferences.seats[each.seat].role is Role.PERSON
        and person.name
        and person.help < Help.GUIDE
    ]
    records = (await RecallSkills(preferences.people) if known else None) or {}
    found = {}
    for entrant, person in known:
        if (record := records.get(person)) is not None and record.at_stake > 0:
            shown = min(1.0, max(0.0, 1 - record.lost / record.at_stake))
            trust = record.choices / (record.choices + _CHOICES_A_LEVEL_IS_WORTH)
            skill = entrant.skill + trust * (shown - entrant.skill)
            found[entrant.seat] = entrant._replace(skill=skill)
    return found


class _IntroducedPicker(Picker):
    """It opens with an introduction, which HINT says again."""

    _is_told = False

    @abstractmethod
    def _introduction(self) -> Announcement: ...

    async def enter(self) -> None:
        if not self._is_told:
            self._is_told = True
            self.context.outbox.announce(self._introduction())
        await super().enter()

    async def _hint(self) -> Next:
        self._is_told = False
        await self.enter()
        return None


class _HandQuestion(_IntroducedPicker):
    """A seat's item ticks or unticks it. The list opens on the last item, which goes on."""

    def __init__(
        self, context: Context, planned: PlannedGame, with_record: Collection[int]
    ) -> None:
        self._planned, self._with_record = planned, with_record
        self._seats = [each.seat for each in planned.entrants]
        self._helped = _suggested(context.record.preferences, planned.entrants)
        key = "hands/" + " ".join(map(str, self._seats))
        super().__init__(context, Entry.SEATS, self._ticked_offers(), len(self._seats), of=key)

    def _ticked_offers(self) -> list[Offer]:
        board, offers = self._planned.board, []
        for seat in self._seats:
            label, base = GetsAHand(seat, seat in self._helped), board.base_holes(seat)
            offers.append(Offer(MenuItem(label, None, base, seat), partial(self._tick, seat)))
        return [*offers, Offer(MenuItem(FixedLabel.WORK_IT_OUT, marked=("C",)), self._proposal)]

    def _tick(self, seat: int) -> Next:
        self._helped ^= {seat}
        self._show(self._ticked_offers(), self._seats.index(seat))
        return Goto.NEXT_MOMENT

    def _proposal(self) -> Picker:
        context, planned = self.context, self._planned
        fair = made_fair(planned, self._helped)
        chances = zip(fair.entrants, model.chances(planned), model.chances(fair), strict=True)
        forecasts = tuple(
            SeatForecast(
                each.seat,
                each.head_start,
                before,
                after,
                has_record=each.seat in self._with_record,
                gets_a_hand=each.seat in self._helped,
            )
            for each, before, after in chances
        )
        proposed = {each.seat: each.head_start for each in forecasts}
        if fair == planned:
            offers = [head_start_offer(context, MenuItem(FixedLabel.LEAVE_AS_IT_IS, 1), {})]
        else:
            is_level = set(proposed.values()) == {NO_HEAD_START}
            agreeing = FixedLabel.NO_HEAD_STARTS if is_level else FixedLabel.AGREE
            offers = [
                head_start_offer(context, MenuItem(agreeing, 1), proposed),
                head_start_offer(context, MenuItem(FixedLabel.LEAVE_AS_IT_IS, 2), {}),
            ]
        return _Proposal(context, offers, forecasts)

    def _introduction(self) -> AskedWhoGetsAHand:
        return AskedWhoGetsAHand(self.moment().helped)

    def moment(self) -> WhoGetsAHand:
        menu, helped = super().moment(), tuple(sorted(self._helped))
        return WhoGetsAHand(menu.key, menu.entry, menu.items, menu.index, helped)


class _Proposal(_IntroducedPicker):
    def __init__(
        self, context: Context, offers: Sequence[Offer], forecasts: tuple[SeatForecast, ...]
    ) -> None:
        # Another page may open another proposal, and a click on this one must not accept that.
        key = " ".join(f"{each.head_start.home}{each.head_start.on_start:d}" for each in forecasts)
        super().__init__(context, Entry.SEATS, offers, of=f"fair/{key}")
        self._forecasts = forecasts

    def _introduction(self) -> Proposed:
        return Proposed(self._forecasts)

    def moment(self) -> Proposing:
        menu = super().moment()
        return Proposing(menu.key, menu.entry, menu.items, menu.index, self._forecasts)
