"""The command that asks the coach."""

import click

from companion.cli.questions import PositionQuery, question_command
from companion.coach.coach import advise
from companion.messages.advice import RatedMove
from companion.rules import Phase, RulesError, Turn
from companion.rules.movegen import usable_faces
from companion.words import hints
from companion.words.catalogue import Words
from companion.words.reasons import reason


def _rate(question: PositionQuery) -> tuple[RatedMove, ...]:
    if not question.moves:
        return ()
    turn = Turn.begin(question.position, question.rules, question.teams)
    if turn.phase is Phase.WON:
        raise RulesError(f"this game is over: seat {turn.winners[0]} has won")
    return advise(turn.rolled(question.roll)).moves


def _as_json(question: PositionQuery) -> object:
    return [
        {
            "move": str(rated.move),
            "win": round(rated.win, 5),
            "grade": rated.grade,
            "reason": reason(Words(question.language), rated.reason, is_asked=True),
            "kind": rated.reason.kind.name.lower(),
            "holes": rated.reason.all_holes,
        }
        for rated in _rate(question)
    ]


def _as_text(question: PositionQuery) -> str:
    words, position = Words(question.language), question.position
    if position.is_finished(position.mover):
        return hints.finished(words, position.mover, bool(question.teams))
    if not question.moves:
        faces = usable_faces(position, question.rules)
        return hints.stuck(words, position.mover, question.roll, faces)
    return hints.ranking(words, position.mover, question.roll, _rate(question))


hint: click.Command = question_command(
    "hint", "Rank the legal moves for a roll, with reasons.", _as_text, _as_json, speaks=True
)
