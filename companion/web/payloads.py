"""The JSON that the API and the page's socket carry."""

import base64
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from companion.board import FACE_PIPS, MENU_ICONS, PIPS, Layout, layout
from companion.board.marks import ARROW, NAME, WORD, Mark, marks
from companion.messages.announcements import (
    Aggravated,
    Announcement,
    MarbleMoved,
    TableUpdate,
    ThreeInARow,
)
from companion.messages.check_steps import Taping
from companion.messages.labels import Entry, FixedLabel, Seating
from companion.messages.restoring import MOST_BACKUP_MEGABYTES
from companion.messages.view import (
    AwaitingPuzzle,
    Awarding,
    Checking,
    Choosing,
    Highlights,
    InLobby,
    InMenu,
    InPuzzle,
    MenuItem,
    Moment,
    Option,
    Over,
    Proposing,
    Replaying,
    Revisiting,
    Rolling,
    SeatForecast,
    SentBack,
    SettingMarbles,
    View,
    WhoGetsAHand,
)
from companion.players.seats import Occupant
from companion.rules import Board, Rules
from companion.rules.board import USUAL_BOARDS
from companion.web.backend import BoardInfo, Leds, NumberedAnnouncement, Rgb, Speech
from companion.words import fair_page, head_starts, prompts
from companion.words.actions import actions
from companion.words.announcements import sentence
from companion.words.catalogue import Words
from companion.words.labels import label
from companion.words.rulebook import how_to_play


def shows_stars(board: Board, rules: Rules) -> bool:
    """A family's own board may have none, and then their rules make no use of any."""
    return board.name in USUAL_BOARDS or rules.has_shortcuts or rules.safe_stars


def board_json(
    layout: Layout,
    palette: Sequence[Rgb],
    words: Words,
    has_stars: bool = True,
    as_board: bool = False,
) -> dict[str, Any]:
    board = layout.board
    drawn = marks(board, as_board)
    return {
        "board": board.name,
        "holes": layout.holes,
        "pips": layout.pips,
        "faces": list(FACE_PIPS.values()),
        "icons": [{"at": at, "path": MENU_ICONS[entry]} for entry, at in layout.icons.items()],
        "edge": drawn.edge,
        "wood": drawn.wood._asdict(),
        "die_half_width": drawn.die_half_width,
        "arrow": _mark_json(drawn.arrow, ARROW.length),
        "base_word": _mark_json(drawn.base_word, WORD.length),
        "buttons": drawn.buttons,
        "occupant": _mark_json(drawn.name, NAME.length),
        "track": [str(spot) for spot in range(board.track)],
        "stars": [str(star) for star in board.stars] if has_stars else [],
        "seats": [
            {
                "name": words.colour(seat),
                "colour": rgb,
                "angle": layout.seat_angle(seat),
                "start": str(board.start(seat)),
                "base": board.base_holes(seat),
                "home": board.home_holes(seat),
                "home_word": _mark_json(drawn.home_words[seat], WORD.length),
            }
            for seat, rgb in enumerate(palette)
        ],
    }


def _mark_json(mark: Mark | None, length: float) -> dict[str, Any] | None:
    return None if mark is None else {**mark._asdict(), "length": length}


def build_json(build: BoardInfo, view: View) -> dict[str, Any]:
    palette, has_stars = build.palettes[view.output.colours], shows_stars(view.board, view.rules)
    return {
        **board_json(build.layout, palette, Words.of(view), has_stars, build.as_board),
        "shared": [name for name, seat in build.buttons if seat is None],
        "brightness": build.brightness,
        "gamma": build.gamma,
        "has_real_board": build.has_real_board,
        "as_board": build.as_board,
        "has_die": build.has_die,
        "boards": build.boards,
        "most_backup_megabytes": MOST_BACKUP_MEGABYTES,
    }


def state_json(view: View, latest: TableUpdate, as_board: bool = True) -> dict[str, Any]:
    """`as_board` is whether the page has the board's own buttons at every moment."""
    words, seats = Words.of(view), range(len(view.players))
    is_tapped = not as_board and _has_controls_of_its_own(view.moment)
    return {
        "phase": view.moment.phase,
        "position": view.position,
        "player": view.player,
        "winners": view.places[0] if view.places else [],
        "places": view.places,
        "players": [_player_json(words, view, seat) for seat in seats],
        "names": [words.name(seat) for seat in seats],
        "teams": view.teams,
        "rules": view.rules_name,
        "last_round": view.is_last_round,
        "marbles": dict(view.marbles),
        "misplaced": {
            "missing": [] if view.misplaced is None else list(view.misplaced.missing),
            "extra": [] if view.misplaced is None else list(view.misplaced.extra),
        },
        "saving": view.saving,
        "damaged": view.damaged,
        "language": view.language,
        "output": asdict(view.output),
        "prompt": prompts.prompt(replace(view, is_on_a_screen=True) if is_tapped else view, latest),
        "coaching": prompts.coaching(view),
        "actions": actions(view),
        "names_buttons": not view.is_on_a_screen,
        "die": _die_json(view),
        "summary": prompts.summary(view),
        "standings": prompts.standings(view),
        "how_to_play": how_to_play(words, view.rules, bool(view.teams)),
        **_NOTHING_TO_SHOW,
        **_moment_json(words, view),
    }


def _has_controls_of_its_own(moment: Moment) -> bool:
    """The page then lacks a button that the board would name, and no marble needs a hand."""
    if isinstance(moment, Rolling):
        return moment.entering is not None
    return isinstance(moment, Proposing | InPuzzle)


_NOTHING_TO_SHOW: dict[str, Any] = {
    "entering": None,
    "roll": None,
    "moves": [],
    "selected": None,
    "options": [],
    "is_counting": False,
    "grades": {},
    "focus": None,
    "cursor": None,
    "menu": None,
    "has_recap": False,
    "is_recapping": False,
    "replay": None,
    "replayed_move": None,
    "minutes": None,
    "length": "",
    "lobby_note": "",
    "elsewhere": [],
    "puzzle": None,
}


def _moment_json(words: Words, view: View) -> dict[str, Any]:
    moment = view.moment
    match moment:
        case InLobby():
            return {
                "focus": moment.seat,
                "cursor": moment.cursor,
                "minutes": moment.minutes,
                "length": fair_page.brief_length(words, moment.minutes),
                "lobby_note": prompts.lobby_note(words, view, moment),
                "elsewhere": [
                    {"board": game.board, "label": prompts.offer_to_resume(words, game)}
                    for game in moment.elsewhere
                ],
            }
        case Rolling():
            focus = moment.player if moment.partner is None else moment.partner
            return {"focus": focus, "entering": moment.entering}
        case Choosing():
            return {
                "focus": moment.mover,
                "is_counting": moment.counting is not None,
                "roll": moment.throw.face,
                "moves": [option.move for option in moment.options],
                "selected": moment.selected.move,
                "grades": moment.grades,
                "options": list(map(_option_json, moment.options)),
            }
        case WhoGetsAHand(helped=helped):
            title = label(words, FixedLabel.WHO_GETS_A_HAND)
            return {
                "menu": {**_menu_json(words, view.board, moment), "title": title, "ticked": helped}
            }
        case Proposing():
            proposal = [_forecast_json(words, view, each) for each in moment.forecasts]
            title = label(words, FixedLabel.MAKE_IT_FAIR)
            return {
                "menu": {
                    **_menu_json(words, view.board, moment),
                    "title": title,
                    "proposal": proposal,
                }
            }
        case Checking(step=Taping(hole=hole, taped=taped)):
            underside = {"hole": hole, "taped": taped}
            return {"menu": {**_menu_json(words, view.board, moment), "underside": underside}}
        case InPuzzle():
            return _puzzle_json(moment)
        case AwaitingPuzzle(seat, stars, level):
            facts = {"step": "awaited", "is_over": False, "theme": None, "is_own": False}
            return {"focus": seat, "puzzle": {**facts, "stars": stars, "level": level}}
        case InMenu():
            return {"menu": _menu_json(words, view.board, moment)}
        case SettingMarbles():
            return {"focus": moment.seat}
        case Over():
            return {"has_recap": moment.has_recap}
        case Replaying():
            return {"has_recap": True, "is_recapping": True}
        case Awarding(award):
            return {"has_recap": True, "is_recapping": True, "focus": award.seat}
        case Revisiting(bookmark, seat, _, choice):
            move = None if choice is None else _option_json(choice.selected)
            return {"replay": bookmark._asdict(), "replayed_move": move, "focus": seat}
        case _:
            return {}


def _die_json(view: View) -> dict[str, int] | None:
    match view.moment:
        case Rolling(player=seat, entering=int(face)) if face:
            return {"seat": seat, "face": face}
        case Revisiting(seat=int(seat), face=int(face)):
            return {"seat": seat, "face": face}
        case (
            Rolling(highlights=Highlights(throw=throw))
            | Choosing(throw=throw)
            | InPuzzle(throw=throw)
        ) if throw:
            return {"seat": throw.seat, "face": throw.face}
        case _:
            return None


def _option_json(option: Option) -> dict[str, Any]:
    return {"move": option.move, "from": option.origin, "path": option.path}


def _puzzle_json(puzzle: InPuzzle) -> dict[str, Any]:
    return {
        "focus": puzzle.throw.seat,
        "roll": puzzle.throw.face,
        "moves": [option.move for option in puzzle.options],
        "selected": puzzle.choosing and puzzle.choosing.selected.move,
        "options": list(map(_option_json, puzzle.options)),
        "puzzle": {
            "step": puzzle.step,
            "is_over": puzzle.step.is_over,
            "theme": puzzle.theme,
            "is_own": puzzle.is_own,
            "stars": puzzle.stars,
            "level": puzzle.level,
        },
    }


def _menu_json(words: Words, board: Board, menu: InMenu) -> dict[str, Any]:
    menu_holes = layout(board).menu_holes

    def item_json(item: MenuItem) -> dict[str, Any]:
        entry = item.label if isinstance(item.label, Entry) else None
        return {
            "label": label(words, item.label),
            "holes": item.marked if entry is None else [menu_holes[entry]],
            "icon": None if entry is None else MENU_ICONS[entry],
            "seat": item.seat,
            "help": _help_offered(item),
        }

    title = menu.check if isinstance(menu, Checking) else menu.entry
    return {
        "entry": menu.entry,
        "label": label(words, menu.item.label),
        "title": None if menu.entries else label(words, title),
        "is_check": isinstance(menu, Checking),
        "key": menu.key,
        "index": menu.index,
        "items": list(map(item_json, menu.items)),
        "entries": menu.entries,
        "marked": menu.item.marked,
        "is_on_board": menu.entry is Entry.CORRECT and not menu.entries,
        "tally": menu.item.tally,
    }


def _help_offered(item: MenuItem) -> int | None:
    """The level of help that picking it would give."""
    match item.label:
        case Seating(player=Occupant(computer=False, level=level)):
            return level
    return None


def _forecast_json(words: Words, view: View, forecast: SeatForecast) -> dict[str, Any]:
    return {
        "seat": forecast.seat,
        "name": words.name(forecast.seat),
        "basis": fair_page.basis(words, view, forecast),
        "head_start": forecast.head_start._asdict(),
        "why_none": head_starts.why_none(words, view, forecast),
        "before": head_starts.percent(forecast.chance_before),
        "chance": head_starts.percent(forecast.chance),
    }


def _player_json(words: Words, view: View, seat: int) -> dict[str, Any] | None:
    player = view.players[seat]
    if player is None:
        return None
    return {
        "computer": player.computer,
        "level": player.level,
        "away": player.away,
        "real_die": player.real_die,
        "name": words.name(seat),
    }


def announcement_json(numbered: NumberedAnnouncement) -> dict[str, Any]:
    announcement = numbered.announcement
    return {
        "seq": numbered.number,
        "kind": announcement.kind,
        "seat": announcement.seat,
        "words": sentence(numbered.view, announcement),
    }


def event_json(numbered: NumberedAnnouncement) -> dict[str, Any]:
    """An announcement as the socket sends it."""
    return announcement_json(numbered) | {"journey": _journey_json(numbered.announcement)}


def _journey_json(announcement: Announcement) -> dict[str, Any] | None:
    match announcement:
        case MarbleMoved(origin=origin, path=path):
            return {"holes": [origin, *path], "is_flight": False}
        case (
            Aggravated(origin=origin, base=base)
            | ThreeInARow(sent_back=SentBack(origin=origin, base=base))
        ):
            return {"holes": [origin, base], "is_flight": True}
        case _:
            return None


def leds_json(leds: Leds) -> dict[str, Any]:
    return {
        "holes": {hole: rgb for hole, rgb in leds.items() if hole not in PIPS},
        "die": [leds.get(pip, (0, 0, 0)) for pip in PIPS],
    }


def speech_json(speech: Speech) -> dict[str, Any]:
    passages = [
        {"words": words, "wav": None if wav is None else base64.b64encode(wav).decode()}
        for words, wav in speech.passages
    ]
    return {"volume": speech.volume, "passages": passages}
