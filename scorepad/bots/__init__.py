"""Players that see only what a seat may see."""

from scorepad.bots.levels import LEVELS, Bot, Decision, bot

__all__ = ["LEVELS", "Bot", "Decision", "bot"]
