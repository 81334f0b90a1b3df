"""The only place where practice asks a bot anything.

Each function takes and gives plain values, sees one seat's view, and runs outside any transaction.
Whatever searches does so in the worker process, and raises BusyError if its queue is full.
"""

from functools import lru_cache

from scorepad.bots import LEVELS, Decision, bot
from scorepad.bots.coach.advice import Hint, Mistake
from scorepad.bots.worker import worker
from scorepad.engine import View
from scorepad.engine.play.moves import Move

_JUDGING = "scorepad.bots.coach.judging"


def ask_bot(level: str, view: View, seed: int) -> Decision:
    if level != "expert":
        return bot(level)(view, seed)
    decision: Decision = worker.ask(f"{LEVELS[level]}:decide", view, seed)
    return decision


@lru_cache(maxsize=64)
def make_hint(view: View, seed: int) -> Hint:
    """What the expert would do in the person's place, knowing only what they know."""
    hint: Hint = worker.ask(f"{_JUDGING}:hint", view, seed)
    return hint


# Remembered, so that a review which is turned away halfway picks up where it stopped.
@lru_cache(maxsize=512)
def find_mistake(view: View, move: Move, seed: int) -> Mistake | None:
    mistake: Mistake | None = worker.ask(f"{_JUDGING}:find_mistake", view, move, seed)
    return mistake
