"""What this hand could do to the game: who could win it, and who could be put out."""

from collections.abc import Sequence

from scorepad.engine.ending import why_out
from scorepad.engine.play.setting import Setting
from scorepad.engine.table import Standing

GAME = 250
"""Winning the game, in points, when weighed against an ordinary hand's."""


def is_last_hand(setting: Setting) -> bool:
    return setting.rules.hand_limit is not None and setting.number >= setting.rules.hand_limit


def ends_game(setting: Setting, score: float) -> bool:
    """Whether a side finishing this hand on such a score would bring the game to an end."""
    target = setting.rules.target
    return is_last_hand(setting) or (target is not None and score >= target)


def set_loses(setting: Setting, side: int, points: int) -> bool:
    """Whether being set, for so many points, would put a side out of the game."""
    now = setting.standings[side]
    after = Standing(now.score + points, now.bags, now.sets + 1, now.sets_running + 1)
    return why_out(setting.rules, after) is not None


def game_result(setting: Setting, side: int, scores: Sequence[float]) -> int:
    """1 if these scores win the game for the side, −1 if they lose it, and otherwise 0."""
    if not ends_game(setting, max(scores)):
        return 0
    best_other = max(score for other, score in enumerate(scores) if other != side)
    return (scores[side] > best_other) - (scores[side] < best_other)
