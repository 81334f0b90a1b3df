"""Weighing deals by how well they explain what the others have bid and played.

Nobody is assumed to play just as the expert would: every reading leaves room for other styles
and for slips, so one odd card cannot rule out the true deal.
"""

from typing import NamedTuple

import numpy as np

from scorepad.bots.expert import auction, deals, features, masks, networks, plain_bids
from scorepad.bots.expert.masks import Array, Layout
from scorepad.bots.expert.playouts import NIL, UNKNOWN, Playouts
from scorepad.engine.play.agenda import cards_to_pass
from scorepad.engine.play.moves import Phase
from scorepad.engine.play.view import View

# How far, in tricks, a player's bid strays from the expected one, and how often it is a wild one.
_BID_SPREAD, _WILD_BID = 0.62, 0.004
_NIL_TRUST, _WILD_NIL = 0.5, 0.003
# How sharply others share the expert's likings, and how often they play a card for other reasons.
_CARD_TRUST, _ODD_CARD = 0.6, 0.1


class Worlds(NamedTuple):
    """Deals that could be the real one. The weights add up to 1."""

    hands: Array
    weights: Array


def from_bids(
    view: View, layout: Layout, tried: int, kept: int, rng: np.random.Generator
) -> Worlds:
    hands = deals.sample(view, layout, tried, rng)
    key = (hands * _mixers(len(hands))).sum(axis=0)
    _, first, copies = np.unique(key, return_index=True, return_counts=True)
    hands = hands.take(first, axis=1)
    logs = np.log(copies) + bid_fit(view, hands, layout.pack)
    rows, weights = thin(np.exp(logs - logs.max()), kept, rng)
    return Worlds(hands.take(rows, axis=1), weights)


def _mixers(seats: int) -> Array:
    """Odd numbers that turn a deal into one number, which another deal is unlikely to share."""
    return np.uint64(0x9E3779B97F4A7C15) ** np.arange(1, seats + 1, dtype=np.uint64)[:, None]


def bid_fit(view: View, hands: Array, pack: np.uint64) -> Array:
    """The log chance of the others' bids, for each deal."""
    bidding, setting = view.bidding, view.setting
    said, heard = auction.shares(bidding), np.full((setting.table.seats, 1), UNKNOWN)
    logs = np.zeros(hands.shape[1])
    for seat in setting.order:
        bid = bidding.bids[seat] or bidding.team_bids[setting.table.side_of(seat)]
        telling = said[seat] != UNKNOWN and not (setting.bids_itself or (bid and bid.blind))
        swapped = view.phase is Phase.PLAY and cards_to_pass(bidding, seat)
        if seat != view.seat and telling and not swapped:
            logs += _one_bid_fit(view, seat, said[seat], hands[seat], pack, heard)
        heard[seat] = said[seat]
    return logs


def _one_bid_fit(
    view: View, seat: int, bid: int, hands: Array, pack: np.uint64, heard: Array
) -> Array | float:
    rules, setting = view.rules, view.setting
    if rules.style == "mirror" or (rules.style == "whiz" and bid != NIL):
        return -10.0 * np.abs(np.bitwise_count(hands & masks.SPADES).astype(int) - bid)
    partners = [heard[other, 0] for other in setting.partners[seat] if heard[other, 0] != UNKNOWN]
    if rules.style == "suicide" and partners and bid == NIL:
        return 0.0
    liking = auction.likings(view.bidding, seat, hands, pack, heard)
    best = liking[:, 1:].max(axis=1)
    nil = 1 / (1 + np.exp((_NIL_TRUST * (best - liking[:, NIL])).clip(-30, 30)))
    if bid == NIL:
        fit: Array = np.log(nil + _WILD_NIL * (1 if rules.style == "normal" else 30))
        return fit
    chances = np.exp(0.5 * (liking[:, 1:] - best[:, None]))
    expected = chances @ np.arange(1, liking.shape[1]) / chances.sum(axis=1)
    if setting.table.seats == 4:
        expected = (expected + plain_bids.count(hands, pack)[0].clip(1)) / 2
    spread = _BID_SPREAD * (1 if setting.table.seats > 3 else 1.6)
    miss = bid - expected
    if partners and bid + sum(partners) <= rules.team_min:
        miss = miss.clip(max=0)
    chance = np.exp(-0.5 * (miss / spread) ** 2) * (1 - 0.8 * nil * (rules.nil is not None))
    fit = np.log(chance + _WILD_BID)
    return fit


def replay(view: View, layout: Layout, worlds: Worlds) -> tuple[Playouts, Array]:
    """Each deal played up to the present, and its weight given the cards that the others chose."""
    size, plays = len(worlds.weights), view.plays
    goals = auction.goals([view.bidding], np.zeros(size, np.intp))
    leader = plays[0][0] if plays else view.seat
    play = Playouts(view.setting, worlds.hands, np.full(size, layout.pack), goals, leader)
    instinct, logs, gone = networks.instinct_for(view.table), np.zeros(size), 0
    for seat, card in plays:
        place = layout.bit[card]
        bit = place - (gone & int(masks.ABOVE[place])).bit_count()
        gone |= 1 << place
        if seat != view.seat:
            logs += _card_fit(instinct, play, bit)
        play.play(np.full(size, bit))
    return play, worlds.weights * np.exp(logs - logs.max())


def _card_fit(instinct: networks.Instinct, play: Playouts, bit: int) -> Array:
    logs, options = np.zeros(play.size), play.choices()
    rows = np.flatnonzero(options & (options - masks.ONE))
    if not len(rows):
        return logs
    choices = features.card_choices(play, options, rows)
    chances = np.exp(networks.log_chances(_CARD_TRUST * instinct.liking(choices), choices))
    # The card stands for its run of equals, which the lowest of them represents.
    before = np.bitwise_count(options[rows] & (masks.CARD[bit] - masks.ONE))
    counts = np.bitwise_count(options[rows])
    chance = chances[choices.starts + np.minimum(before, counts - 1)]
    logs[rows] = np.log((1 - _ODD_CARD) * chance + _ODD_CARD / counts)
    return logs


def thin(weights: Array, size: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """At most `size` different rows, and weights with which they stand for all, without bias.

    Heavy rows are all kept, and the light ones are sampled (Fearnhead and Clifford, 2003).
    """
    weights = (weights / weights.sum()).clip(1e-15)
    if len(weights) <= size:
        return np.arange(len(weights)), weights
    ranked = np.sort(weights)[::-1]
    bars = ranked[::-1].cumsum()[::-1][:size] / np.arange(size, 0, -1)
    bar = bars[np.argmax(ranked[:size] <= bars)]
    marks = np.floor(np.minimum(weights / bar, 1).cumsum() + rng.random())
    rows = np.flatnonzero(np.diff(marks, prepend=0))
    kept = np.maximum(weights[rows], bar)
    return rows, kept / kept.sum()
