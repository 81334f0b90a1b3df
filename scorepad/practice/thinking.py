"""The only place where practice asks a bot anything.

Each function takes and gives plain values, sees one seat's view, and runs outside any transaction.
Whatever searches does so in the worker process, and raises BusyError if its queue is full.
"""

from scorepad.bots import LEVELS, Decision, bot
from scorepad.bots.worker import worker
from scorepad.engine import View

_SEARCHING = "expert"


def ask_bot(level: str, view: View, seed: int) -> Decision:
    if level != _SEARCHING:
        return bot(level)(view, seed)
    decision: Decision = worker.ask(f"{LEVELS[level]}:decide", view, seed)
    return decision


def make_hint(view: View, seed: int) -> Decision:
    """What the strongest level would do in the person's place, knowing only what they know."""
    return ask_bot(_SEARCHING, view, seed)
