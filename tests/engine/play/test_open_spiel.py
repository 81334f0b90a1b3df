"""An independent referee: the same random hands, played move for move in both engines."""

import random

from scorepad.engine import HandInPlay, Phase, Rules, Setting, deal_code
from tests.engine.play.open_spiel import ACTIONS, MOVES, SPADES

HANDS = 10_000
SPADE_ACTIONS = {action for move, action in ACTIONS.items() if move.endswith("S")}


def legal_moves(state):
    """OpenSpiel's, with one repair made from its own record of the hand.

    Its `is_spades_broken_` is never set (2.0.2), so it never offers a spade lead beside another
    suit. It does accept one, and judges the trick as usual.
    """
    legal = {MOVES[action] for action in state.legal_actions()}
    history = state.history()
    played = history[56:]
    if len(played) % 4 == 0 and any(action in SPADE_ACTIONS for action in played):
        held = set(history[state.current_player() : 52 : 4]).difference(played)
        legal |= {MOVES[action] for action in held & SPADE_ACTIONS}
    return legal


def test_legal_moves_trick_winners_and_scores_agree():
    setting, chance = Setting(rules=Rules(failed_nil="helps")), random.Random(1)
    kinds = set()
    for number in range(HANDS):
        ours, theirs = HandInPlay(setting, deal_code("referee", number)), SPADES.new_initial_state()
        for round_of_cards in zip(*ours.dealt, strict=True):
            for card in round_of_cards:
                theirs.apply_action(ACTIONS[card])
        while not ours.is_over:
            # Whoever wins a trick is next to play, so this checks every winner but the last.
            assert ours.turn == theirs.current_player(), number
            assert set(ours.legal) == legal_moves(theirs), number
            modest = ours.phase is Phase.BID and number % 4
            move = chance.choice(ours.legal[:6] if modest else ours.legal)
            ours.play(move)
            theirs.apply_action(ACTIONS[move])
        sides = ours.score().sides
        assert theirs.is_terminal()
        assert [side.change for side in sides] == theirs.returns()[:2], number
        kinds |= {line.topic for side in sides for line in side.lines}
    assert kinds == {"contract", "set", "bags", "nil", "failed-nil"}
