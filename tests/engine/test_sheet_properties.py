import json
from dataclasses import replace

from hypothesis import given

from scorepad.engine import read_game, score_game, write_game
from scorepad.engine.gamefile import decode
from scorepad.engine.hand import Renege
from scorepad.engine.sheet import score_hand
from tests.games import games


@given(games())
def test_lines_add_up_to_the_totals(game):
    sheet = score_game(game)
    for side, total in enumerate(sheet.scores):
        assert total == sum(line.points for hand in sheet.hands for line in hand.sides[side].lines)


@given(games())
def test_bags_stay_under_the_limit(game):
    limit = game.rules.bag_limit or float("inf")
    assert all(0 <= own.bags < limit for hand in score_game(game).hands for own in hand.standings)


@given(games())
def test_a_game_file_round_trips(game):
    assert read_game(decode(json.dumps(write_game(game)).encode())) == game


@given(games(least=1, most=1))
def test_a_renege_never_pays_and_moves_no_bag(game):
    before = [side.start for side in game.table.sides]
    clean = replace(game.hands[0], rulings=())
    honest = score_hand(game, clean, 1, before)
    caught = score_hand(game, replace(clean, rulings=(Renege(0, 0),)), 1, before)
    assert caught.sides[0].change <= honest.sides[0].change
    assert [own.bags for own in caught.standings] == [own.bags for own in honest.standings]
