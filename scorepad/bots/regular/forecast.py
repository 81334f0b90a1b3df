"""How a hand is likely to come out, given this seat's cards and the bids heard so far."""

from collections.abc import Iterator
from math import exp

from scorepad.bots.prices import bag_penalty, bag_price
from scorepad.bots.regular import stakes
from scorepad.engine.play.view import View
from scorepad.engine.scoring import contract_points

# Players bid about this much less than they take.
_CAUTION = 0.45
# The variance of a seat's tricks: for one whose hand has been counted, and one yet to speak.
_COUNTED, _UNHEARD = 1.0, 3.0
_SPREAD = 1.25
# A side that has made its bid can duck some of the tricks that would have been bags.
_BAGS_TAKEN = 0.7


class Forecast:
    """`own` is what this seat's cards should take, or None if it is to bid nil."""

    def __init__(self, view: View, own: float | None) -> None:
        self.view = view
        table, tricks = view.table, view.setting.tricks
        heard = [_heard(view, seat) for seat in range(table.seats)]
        heard[view.seat] = own
        nils = [view.bidding.is_nil(seat) for seat in range(table.seats)]
        nils[view.seat] = own is None

        # The counts never add up to the hand, so share out the difference by how unsure each is.
        fair = (tricks - (own or 0)) / (table.seats - 1)
        means = [
            0.2 if nil else fair if n is None else n for n, nil in zip(heard, nils, strict=True)
        ]
        doubt = [
            0.1 if nil else _UNHEARD if n is None else _COUNTED
            for n, nil in zip(heard, nils, strict=True)
        ]
        spare = (tricks - sum(means)) / sum(doubt)
        means = [max(0, mean + spare * weight) for mean, weight in zip(means, doubt, strict=True)]

        self.contracts = [0] * len(table.sides)
        """What each side should end up bidding, this seat's own bid apart."""
        self.tricks = [0.0] * len(table.sides)
        for seat, (count, mean, nil) in enumerate(zip(heard, means, nils, strict=True)):
            side = table.side_of(seat)
            if nil:
                continue
            if count is None:
                # Whatever that seat holds, it will bid accordingly.
                count = mean = max(1, round(mean - _CAUTION)) + _CAUTION
            self.tricks[side] += mean
            self.contracts[side] += 0 if seat == view.seat else round(count - _CAUTION)
        for side, team_bid in enumerate(view.bidding.team_bids):
            self.contracts[side] = team_bid.tricks if team_bid else self.contracts[side]
        self._nils = [_nil_points(view, side) for side in range(len(table.sides))]
        self._outcomes = list(self._spread())

    def worth(self, contract: int, bonus: float = 0, to_the_score: bool = True) -> float:
        """What the side can expect from a contract, with `bonus` won or lost beside it."""
        setting, rules, side = self.view.setting, self.view.rules, self.view.side
        price, total = bag_price(rules), 0.0
        for taken, chance in self._outcomes:
            points = contract_points(rules, contract, taken)
            bags = max(0, taken - contract) * (_BAGS_TAKEN if price < 0 else 1)
            value = points + bonus + bags * price
            if to_the_score and taken < contract and stakes.set_loses(setting, side, points):
                value -= stakes.GAME
            elif to_the_score:
                scores = self._scores(taken, contract, bonus)
                value += stakes.GAME * stakes.game_result(setting, side, scores)
            total += chance * value
        return total

    def _scores(self, taken: int, contract: int, bonus: float) -> list[float]:
        """Every side's score, if ours takes so many tricks."""
        view, rules = self.view, self.view.rules
        lost = (taken - self.tricks[view.side]) / (len(self.tricks) - 1)
        scores = []
        for side, standing in enumerate(view.setting.standings):
            ours = side == view.side
            bid = contract if ours else self.contracts[side]
            took = taken if ours else max(0, round(self.tricks[side] - lost))
            team_bid, bags = view.bidding.team_bids[side], max(0, took - bid)
            points = contract_points(rules, bid, took, bool(team_bid and team_bid.blind))
            points += bags * rules.bag_points - bag_penalty(rules, standing.bags, bags)
            scores.append(standing.score + points + self._nils[side] + (bonus if ours else 0))
        return scores

    def _spread(self) -> Iterator[tuple[int, float]]:
        """Each number of tricks that the side may take, with its chance."""
        view, mean = self.view, self.tricks[self.view.side]
        spread = _SPREAD * (view.setting.tricks / 13) ** 0.5 * (1 if view.partners else 0.9)
        middle = min(round(mean), view.setting.tricks)
        near = range(max(0, middle - 4), min(view.setting.tricks, middle + 4) + 1)
        weights = [exp(-(((taken - mean) / spread) ** 2) / 2) for taken in near]
        return zip(near, (weight / sum(weights) for weight in weights), strict=True)


def _heard(view: View, seat: int) -> float | None:
    """The tricks that a seat's bid or estimate suggests; None if it has told nothing."""
    bidding = view.bidding
    bid, said = bidding.bids[seat], bidding.estimates[seat]
    team_bid = bidding.team_bids[view.table.side_of(seat)]
    if team_bid and not team_bid.blind:
        bidders = sum(not bidding.is_nil(other) for other in view.setting.side_in_order(seat))
        return team_bid.tricks / bidders + _CAUTION
    if bid and not bid.blind:
        return bid.tricks + _CAUTION
    return None if said is None else said + _CAUTION


def _nil_points(view: View, side: int) -> int:
    """What a side's nils will bring if they make, as most do. A blind one is a toss-up at best."""
    bids = (view.bidding.bids[seat] for seat in view.table.seats_of(side))
    return sum(view.rules.nil or 0 for bid in bids if bid and bid.is_nil and not bid.blind)
