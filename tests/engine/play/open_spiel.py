"""OpenSpiel's Spades, in this engine's terms. It deals from seat 0, who bids and leads first."""

import pytest

pyspiel = pytest.importorskip("pyspiel", reason="the referee extra is not installed")

CARDS = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
MOVES = [*CARDS, "nil", *(f"bid {number}" for number in range(1, 14))]
"""By OpenSpiel's number for each action."""
ACTIONS = {move: action for action, move in enumerate(MOVES)}
SPADES = pyspiel.load_game("spades", {"use_mercy_rule": False, "win_or_loss_bonus": 0})
