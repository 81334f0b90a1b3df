"""Every level is held to the agreed positions; `beginner` only to the basic ones."""

import pytest

from scorepad.bots import LEVELS, bot
from scorepad.engine.play.ranking import suit_of
from tests.bots.agreed_positions import POSITIONS


@pytest.mark.parametrize(
    ("level", "position"),
    [
        pytest.param(level, position, id=f"{level} {position.name}")
        for level in LEVELS
        for position in POSITIONS
        if position.basic or level != "beginner"
    ],
)
def test_the_bot_makes_the_agreed_move(level, position):
    move, reason = bot(level)(position.view, 1)
    assert move in position.good.split(", "), reason


@pytest.mark.parametrize("position", POSITIONS, ids=lambda position: position.name)
def test_the_position_is_possible_and_offers_a_wrong_move(position):
    assert set(position.good.split(", ")) < set(position.view.legal)
    plays = [(seat, suit_of(card, position.rules)) for seat, card in position.plays]
    to_come = plays + [(0, suit_of(card, position.rules)) for card in position.hand.split()]
    for index, (seat, suit) in enumerate(plays):
        led = plays[index - index % 4][1]
        assert suit == led or (seat, led) not in to_come[index:], "somebody reneged"
