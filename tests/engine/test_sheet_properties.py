import json
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from scorepad.engine import read_game, score_game, write_game
from scorepad.engine.gamefile import decode
from scorepad.engine.hand import Hand, Renege
from scorepad.engine.sheet import rescore, score_hand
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


@given(games(least=2), st.data())
def test_rescoring_equals_scoring_afresh(game, data):
    hands = data.draw(st.lists(st.sampled_from([*game.hands, Hand.empty(game.table)]), max_size=3))
    kept = data.draw(st.integers(0, len(game.hands)))
    changed = replace(game, hands=(*game.hands[:kept], *hands))
    assert rescore(score_game(game), changed) == score_game(changed)
    assert rescore(score_game(changed), game) == score_game(game)


@given(games(least=1, most=1))
def test_a_renege_never_pays_and_moves_no_bag(game):
    before = [side.start for side in game.table.sides]
    clean = replace(game.hands[0], rulings=())
    honest = score_hand(game, clean, 1, before)
    caught = score_hand(game, replace(clean, rulings=(Renege(0, 0),)), 1, before)
    assert caught.sides[0].change <= honest.sides[0].change
    assert [own.bags for own in caught.standings] == [own.bags for own in honest.standings]
