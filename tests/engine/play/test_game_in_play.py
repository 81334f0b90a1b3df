import random

import pytest

from scorepad.engine import (
    GameInPlay,
    IllegalMoveError,
    Rules,
    Setting,
    SpadesError,
    Standing,
    Table,
    preset,
    score_game,
)
from scorepad.engine.presets import PRESETS


def finished(rules, seed, players=4):
    game, chance = GameInPlay(Table.of(players), rules, seed), random.Random(1)
    while not game.outcome:
        game.play(chance.choice(game.hand.legal))
    return game


@pytest.mark.parametrize("name", PRESETS)
def test_a_game_reaches_the_winner_that_the_pad_would_name(name):
    game = finished(preset(name, hand_limit=4), name)
    assert game.sheet == score_game(game.sheet.game)
    assert game.sheet.winner == game.outcome.winner
    assert tuple(hand.setting.dealer for hand in game.past) == game.sheet.game.dealers[:-1]


def test_a_game_is_its_seed_and_its_moves():
    game = finished(Rules(hand_limit=3), "seed", players=2)
    replay = GameInPlay(Table.of(2), Rules(hand_limit=3), "seed")
    for move in game.moves:
        replay.play(move)
    assert replay.sheet == game.sheet
    assert len({hand.dealt for hand in replay.past}) == 3
    with pytest.raises(IllegalMoveError, match="The game is over"):
        replay.play("AS")


def test_after_a_throw_in_the_same_dealer_deals_new_cards():
    games = (GameInPlay(Table.of(4), Rules(misdeal="no_spades"), seed) for seed in range(500))
    game = next(game for game in games if "throw in" in game.hand.legal)
    thrown = game.hand
    game.play("throw in")
    assert (game.hand.setting, game.scores) == (thrown.setting, [])
    assert game.hand.dealt != thrown.dealt


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"dealer": 4}, "dealer's seat is 4"),
        ({"person": -1}, "person's seat is -1"),
        ({"standings": (Standing(),)}, "each of the 2 sides"),
        ({"table": Table.of(3), "rules": preset("suicide")}, "played in pairs"),
    ],
)
def test_an_impossible_setting_is_refused(setting, message):
    with pytest.raises(SpadesError, match=message):
        Setting(**setting)
