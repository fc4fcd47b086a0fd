"""Each person's win and aggravations in one game, by the rules alone."""

from collections import Counter

from companion.coach.review.line import LineOfPlay
from companion.messages.results import SeatResult
from companion.rules import Moved


def seat_results(line: LineOfPlay) -> tuple[SeatResult, ...]:
    """As under Wins, a seat is its person's unless the computer made most of the choices."""
    winners = line.game.turn.winners
    if not winners:
        return ()
    played_by_people = set()
    given, taken, choices_ahead = Counter[int](), Counter[int](), Counter[int]()
    for act in line.acts:
        is_person = act.player is not None and not act.player.computer
        if is_person:
            played_by_people.add(act.seat)
        if not isinstance(act.event, Moved):
            continue
        turn = act.before.turn
        if len(turn.legal_moves) > 1:
            choices_ahead[act.seat] += 1 if is_person else -1
        if (victim := turn.position.owner(act.event.move.target)) is not None:
            taken[victim] += 1
            if is_person:
                given[act.seat] += 1
    return tuple(
        SeatResult(player.person, seat in winners, given[seat], taken[seat])
        for seat, player in enumerate(line.game.players)
        if player is not None and seat in played_by_people and choices_ahead[seat] >= 0
    )
