"""Trying each candidate move on the same likely deals, and playing them all out by instinct."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from scorepad.bots.expert import auction, deals, features, inference, networks, stakes
from scorepad.bots.expert.masks import Array, Layout
from scorepad.bots.expert.playouts import NIL, UNKNOWN, Playouts
from scorepad.engine.play.bidding import Bidding
from scorepad.engine.play.moves import BID_NIL, Move, Phase
from scorepad.engine.play.view import View

# Budgets, in cards played in playouts. A seed therefore fixes the result on any machine's clock.
_PLAYING_ON, _BIDDING_ON, _LOOKING_BACK = 24_000, 36_000, 10_000
_MOST_DEALS, _FEWEST_DEALS = 400, 40
_TRIED_FOR_EACH_KEPT = 3


class Trial(NamedTuple):
    """The playouts run move by move, each move over every deal."""

    weights: Array
    """By deal."""
    finished: Playouts
    results: stakes.Results
    first_winner: Array
    """The seat that took the trick in progress, or the first one."""


class Hunch(NamedTuple):
    """What instinct says of a legal move."""

    liking: float
    """The log of how much less likely it is to be chosen than the favourite."""
    stands_for: Move
    """The lowest card that does the same work, or the move itself."""


def hunches(view: View) -> Mapping[Move, Hunch]:
    layout = deals.whole_layout(view)
    if view.phase is Phase.BID:
        said = np.array(auction.shares(view.bidding))[:, None]
        said[view.seat] = UNKNOWN
        hand = np.array([layout.mask(view.hand)])
        liking = auction.likings(view.bidding, view.seat, hand, layout.pack, said)[0]
        liked = {move: (_bid_liking(view, liking, move), move) for move in view.legal}
    else:
        play = _own_position(view, layout)
        now, options = _layout_now(view, layout), play.choices()
        choices = features.card_choices(play, options, np.zeros(1, np.intp))
        liking = networks.instinct_for(view.table).liking(choices)
        places = np.searchsorted(choices.bits, [now.bit[card] for card in view.legal])
        liked = {
            card: (liking[place], now.card[choices.bits[place]])
            for card, place in zip(view.legal, places, strict=True)
        }
    top = max(value for value, _ in liked.values())
    return {move: Hunch(float(value - top), same) for move, (value, same) in liked.items()}


def _bid_liking(view: View, liking: Array, move: Move) -> float:
    share = auction.share_in(view.bidding, view.seat, move)
    if move == BID_NIL:
        return float(liking[NIL])
    return float(liking[max(1, share)]) - 2 * max(0, 1 - share)


def _own_position(view: View, layout: Layout) -> Playouts:
    """One playout that holds only this seat's hand, which is all that instinct looks at."""
    hands = np.zeros((view.table.seats, 1), np.uint64)
    hands[view.seat] = layout.mask([*view.hand, *(c for s, c in view.plays if s == view.seat)])
    return inference.replay(view, layout, inference.Worlds(hands, np.ones(1)))[0]


def _layout_now(view: View, whole: Layout) -> Layout:
    return Layout(set(whole.bit) - {card for _, card in view.plays}, view.rules)


def try_moves(view: View, candidates: Sequence[Move], seed: int, effort: float) -> Trial:
    rng = np.random.default_rng(seed % 2**64)
    start = _start_bids if view.phase is Phase.BID else _start_cards
    play, weights, biddings, which = start(view, candidates, rng, effort)
    instinct, winners = networks.instinct_for(view.table), []
    if view.phase is Phase.PLAY and not play.position:
        winners.append(play.leader)
    while play.tricks_left:
        play.play(instinct.cards(play))
        if not play.position:
            winners.append(play.leader)
    return Trial(weights, play, stakes.results(biddings, which, play.taken), winners[0])


_Start = tuple[Playouts, Array, list[Bidding], Array]


def _deals_for(budget: float, cards_each: int, effort: float) -> int:
    return max(2, int(effort * min(max(budget / cards_each, _FEWEST_DEALS), _MOST_DEALS)))


def _start_bids(
    view: View, candidates: Sequence[Move], rng: np.random.Generator, effort: float
) -> _Start:
    setting, layout = view.setting, deals.whole_layout(view)
    size = _deals_for(_BIDDING_ON, len(candidates) * setting.tricks * setting.table.seats, effort)
    hands, weights = inference.from_bids(view, layout, 6 * size, size, rng)
    hands = np.tile(hands, len(candidates))
    biddings = [view.bidding.after(view.seat, move) for move in candidates]
    which = np.arange(len(candidates)).repeat(len(weights))
    biddings, which = auction.finish(biddings, which, hands, layout.pack)
    hands = auction.after_passing(biddings, which, hands)
    goals = auction.goals(biddings, which)
    return (
        Playouts(setting, hands, np.full(len(which), layout.pack), goals),
        weights,
        biddings,
        which,
    )


def _start_cards(
    view: View, candidates: Sequence[Move], rng: np.random.Generator, effort: float
) -> _Start:
    layout, played = deals.whole_layout(view), len(view.plays)
    to_play = view.setting.tricks * view.table.seats - played
    size = _deals_for(_PLAYING_ON, len(candidates) * to_play, effort)
    pool = max(size, min(4 * size, int(effort * _LOOKING_BACK / max(1, played))))
    worlds = inference.from_bids(view, layout, _TRIED_FOR_EACH_KEPT * pool, pool, rng)
    play, weights = inference.replay(view, layout, worlds)
    rows, weights = inference.thin(weights, size, rng)
    play = play.pick(np.tile(rows, len(candidates)))
    now = _layout_now(view, layout)
    play.play(np.repeat([now.bit[card] for card in candidates], len(rows)))
    return play, weights, [view.bidding], np.zeros(play.size, np.intp)
