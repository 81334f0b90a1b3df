"""Choosing a move: instinct proposes, the search corrects, and near-ties go to the natural card."""

from collections.abc import Mapping

from scorepad.bots import regular
from scorepad.bots.expert import reasons, search
from scorepad.bots.expert.analysis import can_analyse, compare, two_decks
from scorepad.bots.expert.search import Hunch
from scorepad.bots.levels import Decision
from scorepad.bots.regular.stakes import end_is_near
from scorepad.engine.play import moves
from scorepad.engine.play.moves import Move, Phase
from scorepad.engine.play.view import View
from scorepad.engine.rules import Rules

_MOST_CARDS, _MOST_BIDS = 4, 3
# A move that instinct likes this much less than its favourite is not tried.
_UNTHINKABLE = -5.0
# Before the search: the points that a unit of liking is worth, and how wrong that tends to be.
_CARD_LIKING, _CARD_DOUBT = 1.3, 3.0
_BID_LIKING, _BID_DOUBT = 3.0, 3.0
# Instinct learned one rule set, and knows nothing of the score.
_AWAY_FROM_HOME = 3
# The points that the expert will give up to play the card that a person would expect.
_NATURAL = 0.5
_SCORING = [
    "bidding",
    "style",
    "team_min",
    "nil",
    "nil_pass",
    "set_penalty",
    "bag_points",
    "bag_limit",
    "bag_penalty",
    "failed_nil",
    "ten_bid_win",
    "ten_bid_loss",
    "set_limit",
    "set_streak_limit",
]
_STANDARD = Rules()


def decide(view: View, seed: int = 0) -> Decision:
    natural = regular.decide(view, seed)
    if two_decks(view):
        return Decision(natural.move, f"With two decks, expert plays as regular. {natural.reason}")
    if len(view.legal) == 1 or not can_analyse(view):
        return natural
    hunches, at_home = search.hunches(view), _at_home(view)
    candidates = _candidates(view, hunches, natural.move, at_home)
    if len(candidates) == 1:
        return natural
    analysis, errors = compare(view, {move: move for move in candidates}, seed)
    bidding = view.phase is Phase.BID
    price, doubt = (_BID_LIKING, _BID_DOUBT) if bidding else (_CARD_LIKING, _CARD_DOUBT)
    doubt *= 1 if at_home else _AWAY_FROM_HOME
    favourite, usual = analysis.option(candidates[0]), hunches[natural.move].stands_for

    def promise(move: Move) -> float:
        """What the move gains on the favourite: each opinion counts for as much as it is sure."""
        trust = doubt**2 / (doubt**2 + errors[move] ** 2)
        found = analysis.option(move).worth - favourite.worth
        felt = price * (hunches[move].liking - hunches[favourite.move].liking)
        return trust * found + (1.01 - trust) * felt + _NATURAL * (move == usual)

    move = max(candidates, key=promise)
    if move == usual:
        return natural
    return Decision(move, reasons.reason(view, analysis.option(move), analysis.option(usual)))


def _at_home(view: View) -> bool:
    usual_rules = all(getattr(view.rules, key) == getattr(_STANDARD, key) for key in _SCORING)
    blind = any(bid and bid.blind for bid in view.bidding.bids + view.bidding.team_bids)
    return usual_rules and not (blind or view.setting.bids_itself or end_is_near(view.setting))


def _candidates(
    view: View, hunches: Mapping[Move, Hunch], natural: Move, at_home: bool
) -> list[Move]:
    """Instinct's favourite first. The club player's choice is always among them."""
    distinct = [move for move, hunch in hunches.items() if hunch.stands_for == move]
    distinct.sort(key=lambda move: -hunches[move].liking)
    bar = _UNTHINKABLE * (1 if at_home else _AWAY_FROM_HOME)
    liked = [move for move in distinct if hunches[move].liking > bar]
    if view.phase is Phase.PLAY:
        return list(dict.fromkeys([*liked[:_MOST_CARDS], hunches[natural].stands_for]))
    numbers = [move for move in distinct if move != moves.BID_NIL]
    nil = [move for move in liked if move == moves.BID_NIL]
    if numbers[0].startswith("estimate"):
        # An estimate is for the partner to rely on, so the only choice is whether to bid nil.
        others = [numbers[0] if natural == moves.BID_NIL else natural, *nil]
    elif at_home:
        others = liked[:_MOST_BIDS]
    else:
        usual = moves.tricks_in(numbers[0])
        others = [move for move in numbers if -1 <= moves.tricks_in(move) - usual <= 2] + nil
    return sorted({*others, natural}, key=distinct.index)
