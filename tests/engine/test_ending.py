import pytest

from tests.games import SOLO, sheet_of

EVEN = ([6, 7], [6, 7])
FIRST_SET = ([8, 5], [7, 6])
BOTH_SET = ([8, 7], [7, 6])
BOSTON = ([7, 1], [13, 0])


@pytest.mark.parametrize(
    ("hands", "rules", "winner"),
    [
        ([EVEN], {"start": [(440,)]}, 0),
        ([EVEN], {"start": [(439,)]}, None),
        ([EVEN], {"start": [(450,), (440,)]}, None),
        ([EVEN], {"start": [(450,), (441,)]}, 1),
        ([EVEN, BOTH_SET], {"start": [(450,), (440,)]}, None),
        ([([5, 7], [6, 7])], {"start": [(469, 9)]}, None),
        ([], {"start": [(600,)]}, None),
        ([EVEN], {"hand_limit": 2}, None),
        ([EVEN, EVEN], {"hand_limit": 2, "target": None}, 1),
        ([EVEN, EVEN], {"hand_limit": 1, "start": [(10,)]}, 1),
        ([FIRST_SET], {"floor": -80}, 1),
        ([FIRST_SET], {"floor": -81}, None),
        ([FIRST_SET], {"set_limit": 2, "start": [(900, 0, 1)]}, 1),
        ([BOTH_SET], {"set_limit": 1}, 1),
        ([FIRST_SET, EVEN, FIRST_SET], {"set_streak_limit": 2}, None),
        ([EVEN, FIRST_SET, FIRST_SET], {"set_streak_limit": 2}, 1),
        ([([["nil", 3], 7], [[2, 4], 7])], {"set_limit": 1}, None),
        ([BOSTON], {}, None),
        ([BOSTON], {"boston": "wins", "start": [(0,), (900,)]}, 0),
        ([BOSTON], {"boston": "bid_wins"}, None),
        ([([13, 1], [13, 0])], {"boston": "bid_wins"}, 0),
        ([(*BOSTON, {"side": 0, "kind": "renege"})], {"boston": "wins"}, None),
        ([([9, 4, 5], [8, 4, 5])], {"players": SOLO, "set_limit": 1, "start": [(400,)]}, 2),
    ],
)
def test_who_wins(hands, rules, winner):
    assert sheet_of(*hands, **rules).winner == winner


@pytest.mark.parametrize(
    ("hands", "rules", "reason"),
    [
        ([EVEN], {"target": 70}, "Bo & Di reached 70."),
        ([EVEN], {"target": 60}, "More than one side reached 60, and the highest score wins."),
        ([FIRST_SET, FIRST_SET], {"set_limit": 2}, "Ann & Cy got set twice."),
        ([EVEN], {"hand_limit": 1}, "Bo & Di had the highest score after 1 hand."),
    ],
)
def test_the_reason_is_given(hands, rules, reason):
    assert sheet_of(*hands, **rules).outcome.reason == reason


def test_hands_after_the_end_are_kept_and_not_counted():
    sheet = sheet_of(EVEN, BOSTON, target=70)
    late = sheet.hands[1]
    assert (late.counted, [side.change for side in late.sides]) == (False, [0, 0])
    assert (sheet.scores, sheet.winner) == ((60, 70), 1)
