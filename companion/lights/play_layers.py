"""The lights of a game: colour says whose, white where you can go, and motion what happens."""

import math

from companion.board import PIPS, layout
from companion.lights import numbers
from companion.lights.canvas import BRIGHT, DIM, FAINT, STEADY, WHITE, Canvas
from companion.lights.motion import between
from companion.messages.view import (
    NO_MOVE_SECONDS,
    Choosing,
    Highlights,
    Option,
    Rolling,
    Throw,
    View,
)
from companion.rules.teams import Team

_ALTERNATION = 0.36
_LAP_SECONDS = 3.5
_COMET_TAIL = 12


def marbles(canvas: Canvas, view: View) -> None:
    for hole, seat in view.marbles.items():
        canvas.paint((hole,), canvas.palette[seat], FAINT if view.is_away(seat) else STEADY)


def roll_now(canvas: Canvas, view: View, rolling: Rolling, now: float) -> None:
    seat, throw = rolling.player, rolling.highlights.throw
    began = view.since if throw is None else throw.at + NO_MOVE_SECONDS
    if now < began or rolling.is_stuck:
        return
    holes = canvas.board.base_holes(seat)[::-1] + canvas.board.home_holes(seat)
    for index, hole in enumerate(holes):
        low, high = (STEADY, BRIGHT) if hole in view.marbles else (0.2, 0.6)
        level = between(low, high, canvas.motion.wave(now - began, index, len(holes)))
        canvas.paint((hole,), canvas.palette[seat], level)


def next_to_roll(canvas: Canvas, view: View, choosing: Choosing) -> None:
    """Their empty Base and Home holes glow. Nothing moves, so the move keeps the eye."""
    if (seat := choosing.next_roller) is not None:
        holes = canvas.board.base_holes(seat) + canvas.board.home_holes(seat)
        canvas.paint(
            (hole for hole in holes if hole not in view.marbles), canvas.palette[seat], DIM
        )


def partner_helped(canvas: Canvas, view: View, rolling: Rolling) -> None:
    if rolling.partner is not None:
        holes = (hole for hole, seat in view.marbles.items() if seat == rolling.partner)
        canvas.paint(holes, canvas.palette[rolling.partner], BRIGHT)


def last_round(canvas: Canvas, view: View, now: float) -> None:
    """The moon's hole glows between moves."""
    if view.is_last_round:
        level = between(FAINT, STEADY, canvas.motion.pulse(now, period=3))
        canvas.paint((layout(canvas.board).menu_holes["last_round"],), WHITE, level)


def stuck(canvas: Canvas, view: View, rolling: Rolling, now: float) -> None:
    """The hole of the menu's Seats pulses, and so do the marbles of those who sit out."""
    if rolling.is_stuck:
        level = between(FAINT, BRIGHT, canvas.motion.pulse(now - view.since))
        canvas.paint((layout(canvas.board).menu_holes["seats"],), WHITE, level)
        for hole, seat in view.marbles.items():
            if view.is_away(seat):
                canvas.paint((hole,), canvas.palette[seat], level)


def rolloff_scores(canvas: Canvas, highlights: Highlights) -> None:
    """Each roll is a bar along the track, so the longest one starts."""
    for seat, score in highlights.scores.items():
        start = canvas.board.start(seat)
        bar = (str(start + step) for step in range(1, score + 1))
        canvas.paint(bar, canvas.palette[seat], STEADY)


def die(canvas: Canvas, throw: Throw, now: float) -> None:
    # Swelling in shows that a face which came twice running is a new roll.
    level = between(DIM, BRIGHT, min(1.0, (now - throw.at) / 0.15))
    numbers.show(canvas, throw.face, canvas.palette[throw.seat], level, throw.seat)


def fresh_throw(canvas: Canvas, highlights: Highlights, now: float) -> None:
    throw = highlights.throw
    # In the roll-off, the track already shows each roll as a bar.
    if throw is not None and throw.is_fresh(now) and (canvas.has_die or not highlights.scores):
        die(canvas, throw, now)


def real_die(canvas: Canvas, rolling: Rolling, now: float) -> None:
    throw = rolling.highlights.throw
    if rolling.entering:
        numbers.show(canvas, rolling.entering, WHITE, STEADY, rolling.player)
    elif rolling.entering == 0 and not (throw and throw.is_fresh(now)):
        canvas.paint(PIPS, WHITE, FAINT)


def no_move(canvas: Canvas, highlights: Highlights, now: float) -> None:
    throw = highlights.throw
    if throw is not None and throw.is_fresh(now):
        depth = math.sin(math.pi * (now - throw.at) / NO_MOVE_SECONDS)
        canvas.scale(throw.blockers, between(1, 0.3, depth))


def just_placed(canvas: Canvas, view: View, highlights: Highlights, now: float) -> None:
    """The holes that a move filled, or that an undo needs filled."""
    level = between(DIM, BRIGHT, canvas.motion.pulse(now - view.since))
    for hole in highlights.just_moved + highlights.put_back:
        canvas.paint((hole,), canvas.palette[view.marbles[hole]], level)


def sent_back(canvas: Canvas, view: View, highlights: Highlights, now: float) -> None:
    """It blinks as an aggravated marble does, until the next roll or the sensors find it gone."""
    marble = highlights.sent_back
    if marble is not None and (view.misplaced is None or marble.origin in view.misplaced.extra):
        is_white = int(canvas.motion.slowed(now - view.since) / _ALTERNATION) % 2 == 0
        canvas.paint((marble.origin,), WHITE if is_white else canvas.palette[marble.seat], BRIGHT)


def destinations(canvas: Canvas, view: View, choosing: Choosing, now: float) -> None:
    for option in choosing.lit:
        destination(canvas, option, now - view.since, option.target == choosing.selected.target)


def destination(canvas: Canvas, option: Option, elapsed: float, is_selected: bool) -> None:
    if option.victim is None or _is_white_beat(option, canvas.motion.slowed(elapsed)):
        canvas.paint((option.target,), WHITE, BRIGHT if is_selected else DIM)
    else:
        colour = canvas.palette[option.victim]
        canvas.paint((option.target,), colour, BRIGHT if is_selected else STEADY)


def _is_white_beat(option: Option, elapsed: float) -> bool:
    beat = int(elapsed / _ALTERNATION)
    return beat % 7 in (0, 2) if option.victim_is_partner else beat % 2 == 0


def victory_lap(canvas: Canvas, view: View, winners: Team, now: float) -> None:
    track = canvas.board.track
    travelled = (now - view.since) / _LAP_SECONDS * track
    for seat in winners:
        colour = canvas.palette[seat]
        home = (hole for hole in canvas.board.home_holes(seat) if hole in view.marbles)
        canvas.paint(home, colour, BRIGHT)
        if canvas.motion.is_calm:
            share = range(winners.index(seat), track, len(winners))
            dark = [str(spot) for spot in share if str(spot) not in canvas.lit]
            canvas.paint(dark, colour, FAINT)
            continue
        for behind in range(_COMET_TAIL):
            hole = str((canvas.board.start(seat) + int(travelled) - behind) % track)
            if hole not in view.marbles:
                canvas.paint((hole,), colour, 1 - (behind + travelled % 1) / (_COMET_TAIL + 1))
