"""Every button at the table, by the name that it posts."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from scorepad.bots.coach.advice import Hint
from scorepad.engine import HandInPlay, IllegalMoveError, Phase, SpadesError
from scorepad.engine.play.moves import Move
from scorepad.practice.game import Practice
from scorepad.practice.moments import Moment, moments, move_name, told

SECONDS_A_REQUEST = 2.0
"""Bots that play a game out stop after the hand in which this runs out, and are asked again."""


@dataclass(frozen=True)
class Result:
    moments: Sequence[Moment] = ()
    """What to show on the way to where the game now stands."""
    said: str = ""
    hint: Hint | None = None
    thought: str = ""
    """A watched bot's move, with its reason."""
    again: bool = False
    """There is more of the same to do."""


def make_move(practice: Practice, move: Move) -> Result:
    view = practice.view
    if view.legal and move in view.hand and view.phase is not Phase.PLAY:
        raise IllegalMoveError("No card is played until the bidding is over.", "bidding")
    before = practice.hand.copy()
    practice.play(move)
    return _bots_reply(practice, before)


def open_hand(practice: Practice) -> Result:
    """The bots have their say, up to the person's first turn. A watcher steps them instead."""
    if practice.terms.person is None:
        return Result()
    return _bots_reply(practice, practice.hand.copy())


def _bots_reply(practice: Practice, before: HandInPlay) -> Result:
    practice.advance()
    if practice.deal.handed_over is not None:
        return Result()
    *way, end = moments(before, practice.hand.moves[len(before.moves) :])
    return Result(way, end.said)


def _hint(practice: Practice) -> Result:
    return Result(hint=practice.hint())


def _undo(practice: Practice) -> Result:
    practice.undo()
    return Result(said="Taken back.")


def _replay(practice: Practice) -> Result:
    practice.replay()
    return open_hand(practice)


def _next_hand(practice: Practice) -> Result:
    practice.deal_next()
    return open_hand(practice)


def _finish_hand(practice: Practice) -> Result:
    if practice.terms.person is not None:
        practice.hand_over()
    practice.advance()
    return Result(again=practice.awaits_bot and practice.terms.person is None)


def _step(practice: Practice) -> Result:
    """A watcher's next move. At a person's table, the bots carry on where they were held up."""
    if practice.terms.person is not None and practice.awaits_bot:
        return open_hand(practice)
    _check_watching(practice)
    hand = practice.hand
    seat = hand.turn
    move, reason = practice.step()
    view = hand.view(seat)
    words = told(view, seat, move) or f"{view.table.player_name(seat)}: “{move_name(move)}”."
    return Result(thought=f"{words} {reason}")


def _finish_game(practice: Practice) -> Result:
    _check_watching(practice)
    deadline = time.monotonic() + SECONDS_A_REQUEST
    while not practice.is_finished:
        if practice.hand.is_over:
            practice.deal_next()
        practice.advance()
        if practice.awaits_bot or time.monotonic() > deadline:
            break
    return Result(again=not practice.is_finished)


def _check_watching(practice: Practice) -> None:
    if practice.terms.person is not None:
        raise SpadesError("That is only for watching the bots.")


ACTIONS: Mapping[str, Callable[[Practice], Result]] = {
    "hint": _hint,
    "undo": _undo,
    "replay": _replay,
    "next hand": _next_hand,
    "finish hand": _finish_hand,
    "step": _step,
    "finish game": _finish_game,
}
