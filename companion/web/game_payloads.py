"""The JSON of the Games screen. Every sentence in it is finished, so the page only lays it out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.board import layout
from companion.board.colours import SEAT_COLOURS
from companion.coach.review.awarding import awards
from companion.messages.review import Chances, GameListing, Mistake, Review, SeatStats
from companion.players.people import UNNAMED
from companion.rules import Board, Move, Position, Rules
from companion.rules.board import Hole
from companion.rules.movegen import move_generator
from companion.web.backend import Backend, Rgb
from companion.web.payloads import board_json, shows_stars
from companion.words import game_report, recap, welcome_page
from companion.words.catalogue import Words
from companion.words.labels import rules_title


def _words(backend: Backend, board: str, players: Mapping[int, Any]) -> Words:
    """With today's names for a game's players. Another board's seats have the usual colours."""
    view = backend.view
    colours = view.colours if board == backend.build.layout.board.name else SEAT_COLOURS
    numbers = {seat: player.person for seat, player in players.items() if player is not None}
    names = [
        backend.preferences.people.name_of(numbers.get(seat, UNNAMED))
        for seat in range(len(colours))
    ]
    return Words(view.language, colours, names)


def listing_json(backend: Backend, listing: GameListing) -> dict[str, Any]:
    summary = listing.summary
    players = dict(enumerate(listing.players))
    words = _words(backend, listing.board, players)
    facts = [words.date_and_time(listing.began)]
    if listing.board != backend.build.layout.board.name:
        facts.append(welcome_page.board_title(words, listing.board))
    return {
        "number": listing.number,
        "names": words.team(seat for seat, player in players.items() if player is not None),
        "facts": facts,
        "result": game_report.result(words, listing.is_finished, summary),
        "is_pending": listing.is_finished and listing.is_pending,
    }


def _palette(backend: Backend, board: Board) -> Sequence[Rgb]:
    build = backend.build
    palettes = build.palettes if board == build.layout.board else build.usual_palettes
    return palettes[backend.view.output.colours][: board.seats]


def picture_json(backend: Backend, board: Board) -> dict[str, Any]:
    return board_json(layout(board), _palette(backend, board), _words(backend, board.name, {}))


def ending_json(backend: Backend, position: Position) -> dict[str, Any]:
    return {
        "board": picture_json(backend, position.board),
        "moments": [{"marbles": position.holes(), "path": []}],
    }


def report_json(backend: Backend, review: Review) -> dict[str, Any]:
    summary, build = review.summary, backend.build
    words = _words(backend, summary.board, {each.seat: each.player for each in summary.players})
    board = review.opening.board
    is_this_board = summary.board == build.layout.board.name
    palette = _palette(backend, board)
    given = awards(review) if summary.is_finished else []
    praise = {award.seat: recap.award(words, award) for award in given}
    chances = list(_chances_to_win(review))
    return {
        "number": summary.number,
        "result": game_report.result(words, summary.is_finished, summary),
        "facts": [
            words.date_and_time(summary.began),
            rules_title(words, backend.preferences.name_of(summary.rules)),
        ],
        "notes": list(game_report.notes(words, review, is_this_board)),
        "is_finished": summary.is_finished,
        "is_this_board": is_this_board,
        "seats": [{"colour": rgb} for rgb in palette],
        "board": board_json(layout(board), palette, words, shows_stars(board, summary.rules)),
        "moments": list(_moments(review)),
        "sides": [
            {
                "seats": side,
                "name": words.team(side),
                "chances": [round(each[side[0]], 3) for each in chances],
            }
            for side in game_report.sides(summary)
        ],
        "captions": list(game_report.captions(words, review)),
        "players": [_player_json(words, each, praise.get(each.seat)) for each in summary.players],
        "turning_points": [_turning_json(words, each) for each in review.turning_points],
        "dice": [
            {"verdict": game_report.fairness(words, each), "counts": each.counts}
            for each in review.dice
        ],
    }


def _moments(review: Review) -> Iterator[dict[str, Any]]:
    """The marbles at the opening, and after each step with the way that its move went."""
    before = review.opening
    yield {"marbles": before.holes(), "path": []}
    for step in review.steps:
        path = _path(review.summary.rules, before, step.mover, step.roll, step.move)
        yield {"marbles": step.position.holes(), "path": path}
        before = step.position


def _path(
    rules: Rules, before: Position, mover: int, roll: int | None, move: Move | None
) -> list[Hole]:
    if roll is None or move is None:
        return []
    spots = move_generator(before.board, rules).path(mover, roll, move)
    return [before.hole_of(mover, move.origin), *(before.board.hole(mover, at) for at in spots)]


def _turning_json(words: Words, mistake: Mistake) -> dict[str, Any]:
    turn, position = mistake.turn, mistake.turn.position
    return {
        "step": mistake.step + 1,
        "seat": mistake.seat,
        "lines": game_report.turning(words, mistake),
        "better": _path(turn.setup.rules, position, position.mover, turn.roll, mistake.better.move),
    }


def _chances_to_win(review: Review) -> Iterator[Chances]:
    """At the opening, and after each step. They stand still while later places are played for."""
    chances = review.first_chances
    yield chances
    for step in review.steps:
        chances = chances if step.placed else step.chances
        yield chances


def _player_json(words: Words, figures: SeatStats, award: str | None) -> dict[str, Any]:
    return {
        "seat": figures.seat,
        "name": words.name(figures.seat),
        "is_computer": figures.player.computer,
        "award": award,
        "luck": game_report.luck(words, figures)._asdict(),
        "skill": game_report.skill(words, figures)._asdict(),
    }
