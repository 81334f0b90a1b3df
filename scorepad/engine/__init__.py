"""The game of Spades, and nothing else. The names here are the public Python API."""

from scorepad.engine.bids import BLIND_NIL, NIL, Bid
from scorepad.engine.errors import SpadesError
from scorepad.engine.game import Game
from scorepad.engine.gamefile import read_game, write_game
from scorepad.engine.presets import preset
from scorepad.engine.rules import Rules
from scorepad.engine.sheet import ScoreSheet, score_game
from scorepad.engine.table import Side, Table

__all__ = [
    "BLIND_NIL",
    "NIL",
    "Bid",
    "Game",
    "Rules",
    "ScoreSheet",
    "Side",
    "SpadesError",
    "Table",
    "preset",
    "read_game",
    "score_game",
    "write_game",
]
