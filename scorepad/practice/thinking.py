"""The only place where practice asks a bot anything.

Both functions take and give plain values, see one seat's view, and run outside any transaction.
"""

from scorepad.bots import LEVELS, Decision, bot
from scorepad.engine import View


def ask_bot(level: str, view: View, seed: int) -> Decision:
    return bot(level)(view, seed)


def make_hint(view: View, seed: int) -> Decision:
    """What the strongest level would do in the person's place, knowing only what they know."""
    *_, strongest = LEVELS
    return ask_bot(strongest, view, seed)
