"""The engine beside OpenSpiel, and how long `regular` thinks."""

import random
import time

import pytest

from scorepad.bots import bot
from scorepad.engine import GameInPlay, HandInPlay, Rules, Setting, Table

pytestmark = pytest.mark.benchmark

HANDS = 500


def our_hands(chance):
    """Shuffled, bid, played and scored."""
    setting = Setting()
    for number in range(HANDS):
        hand = HandInPlay(setting, f"speed {number}")
        while not hand.is_over:
            hand.play(chance.choice(hand.legal))
        hand.score()


def their_hands(chance, spades):
    """It deals by moves too, and scores as the last card falls."""
    for _ in range(HANDS):
        state = spades.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        state.returns()


def seconds(play, *arguments):
    started = time.process_time()
    play(*arguments)
    return time.process_time() - started


def test_at_least_half_as_many_hands_a_second_as_open_spiel():
    from tests.engine.play.open_spiel import SPADES

    chance = random.Random(1)
    turns = [(seconds(our_hands, chance), seconds(their_hands, chance, SPADES)) for _ in range(10)]
    ours, theirs = (HANDS / min(times) for times in zip(*turns, strict=True))
    print(f"\nHands a second: Scorepad {ours:,.0f}, OpenSpiel {theirs:,.0f} ({ours / theirs:.0%})")
    assert ours >= theirs / 2


def test_regular_decides_within_its_budget():
    regular, views = bot("regular"), []
    for seed in range(20):
        game = GameInPlay(Table.of(4), Rules(), seed)
        while not game.outcome:
            views.append(game.hand.view())
            game.play(regular(views[-1], 0).move)
    each = 1000 * seconds(lambda: [regular(view, 0) for view in views]) / len(views)
    print(f"\nregular: {each:.3f} ms a decision, over {len(views):,} in whole games")
    assert each < 0.3
