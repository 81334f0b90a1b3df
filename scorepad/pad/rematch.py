"""The next game at the same table."""

from dataclasses import replace

from scorepad.engine import Game
from scorepad.engine.table import Standing


def afresh(game: Game) -> Game:
    """The same people and rules, from nothing. The deal carries on round the table."""
    sides = tuple(replace(side, start=Standing()) for side in game.table.sides)
    played = sum(game.is_finished(hand, number) for number, hand in enumerate(game.hands, 1))
    table = replace(game.table, sides=sides)
    return replace(game, table=table, hands=(), first_dealer=game.dealers[played])
