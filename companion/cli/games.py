"""The command that lists past games."""

from collections.abc import Iterator
from pathlib import Path

import click

from companion.cli.common import BadInput, existing_state_dir, refusing, state_dir_option
from companion.players.names import printable
from companion.players.people import Help, People
from companion.rules import (
    Corrected,
    Declared,
    Event,
    Game,
    Helped,
    LastRound,
    Move,
    Moved,
    Note,
    Noted,
    Phase,
    Player,
    Rolled,
    SeatChanged,
    Started,
    Undone,
    apply,
    replay,
)
from companion.store import choices
from companion.store.errors import StoreError
from companion.store.history import PastGame, past_games, stored_preferences

_NOTES = {
    Note.HINTED: "is given the hint",
    Note.WARNED: "is asked to think again about",
    Note.COMPARED: "looks at another move, and comes back to",
    Note.COUNTED: "counts alone:",
    Note.MISCOUNTED: "is helped to count",
}


@click.command()
@click.argument("number", type=click.IntRange(1, 10**9), required=False)
@click.option(
    "--last", type=click.IntRange(1, 10**9), default=20, show_default=True, help="How many to list."
)
@state_dir_option
def games(number: int | None, last: int, state_dir: Path | None) -> None:
    """List past games, or print game NUMBER move by move."""
    directory = state_dir or existing_state_dir()
    with refusing(StoreError):
        found = [game_in(directory, number)] if number else past_games(directory, last)
        if not found:
            click.echo(f"There are no games in {directory} yet.")
        people = known_people(directory)
        for past in found:
            click.echo(_summary(past, people))
            if number is not None:
                click.echo("\n".join(_story(past.events, people)))


def game_in(directory: Path, number: int) -> PastGame:
    if found := past_games(directory, 1, number):
        return found[0]
    if directory.is_dir():
        raise BadInput(f"{directory} has no game {number}; `aggravation games` lists them")
    raise BadInput(
        f"{directory} has no game {number}, as it is not a folder; "
        "give --state-dir the folder that holds games.sqlite3"
    )


def known_people(directory: Path) -> People:
    return choices.people_in(stored_preferences(directory))


def _name(people: People, game: Game, seat: int) -> str:
    player = game.players[seat]
    name = (
        player and (people.name_of(player.person) or player.colour.capitalize())
    ) or f"Seat {seat}"
    return printable(name)


def _summary(past: PastGame, people: People) -> str:
    game = replay(past.events)
    position = game.turn.position
    players = ", ".join(_name(people, game, seat) for seat in position.seats)
    rolls = sum(isinstance(event, Rolled) for event in past.events)
    winners = " and ".join(_name(people, game, seat) for seat in game.turn.winners)
    result = f"won by {winners}" if game.turn.phase is Phase.WON else "unfinished"
    if past.is_cut_short:
        result += "; damaged after this point"
    length = "1 roll" if rolls == 1 else f"{rolls} rolls"
    when = f"{past.began:%Y-%m-%d %H:%M}"
    return f"{past.number:>4}  {when}  {position.board.name}  {players}; {length}; {result}"


def _story(events: list[Event], people: People) -> Iterator[str]:
    game = apply(None, events[0])
    yield f"From {game.turn.position}"
    levels: dict[int, int] = {}
    for event in events[1:]:
        if isinstance(event, Helped):
            if levels.get(event.seat, Help.LIGHTS) == event.level:
                continue
            levels[event.seat] = event.level
        before, game = game, apply(game, event)
        yield f"  {_line(event, before, game, people)}"
    yield f"To {game.turn.position}"


def _line(event: Event, before: Game, after: Game, people: People) -> str:
    name = _name(people, before, before.turn.player)
    match event:
        case Rolled(face, by_hand):
            said = f"{name} {'throws' if by_hand else 'rolls'} {face}"
            if before.turn.phase is Phase.ROLLOFF:
                return f"{said} to see who starts"
            return said if after.turn.legal_moves else f"{said} and cannot move"
        case Moved(move):
            return f"{name} moves {move}"
        case Declared(partner):
            return f"{name} helps {_name(people, before, partner)}"
        case Undone():
            return f"Undo, back to {after.turn.position}"
        case Corrected(seat, origin, target, swaps):
            how = "changes places with another" if swaps else "is put right"
            return f"A marble of {_name(people, before, seat)} {how}: {Move(origin, target)}"
        case SeatChanged(seat, player):
            return f"{_name(people, after, seat)} {_playing(player)}"
        case LastRound(is_called):
            return "This is the last round" if is_called else "The last round is called off"
        case Noted(note, move):
            return f"{name} {_NOTES[note]} {move}"
        case Helped(seat, level):
            return f"{_name(people, before, seat)} has help level {level}"
        case Started(position):
            return f"A new game from {position}"


def _playing(player: Player) -> str:
    if player.away:
        return "sits out"
    if player.computer:
        return f"is played by the computer, at strength {player.level}"
    return "plays, with a real die" if player.real_die else "plays"
