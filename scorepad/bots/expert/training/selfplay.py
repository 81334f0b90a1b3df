"""A batch of hands in which the networks play every seat, and what each move turned out to gain."""

from typing import NamedTuple

import numpy as np

from scorepad.bots.expert import features, masks, networks, plain_bids
from scorepad.bots.expert.features import HOLDING, Choices, at_least, word
from scorepad.bots.expert.masks import Array, Layout
from scorepad.bots.expert.networks import Instinct
from scorepad.bots.expert.playouts import NIL, UNKNOWN, Goals, Playouts
from scorepad.engine.play.dealing import pack
from scorepad.engine.play.ranking import ranking
from scorepad.engine.play.setting import Setting

POINTS = 100
"""The unit of every reward."""
CRITIC_WORDS, MOST_SEATS = 12, 5

# How much of a trick's worth is read from later tricks, and not from the critic's opinion.
_FORESIGHT = 0.65
# Only a side's total is scored, so partners would drift into a private code if each bid did not
# also pay a little, in points, for the square of its distance from the seat's own tricks.
_HONESTY = 1.0

_OPEN_SUIT = word(
    *at_least(HOLDING.under[0], 1, 3, 5),
    *at_least(HOLDING.under[1], 4),
    *HOLDING.has(5, 4, 3, 2, 1, 0),
    *at_least(HOLDING.length, 1, 2, 3, 4, 5, 6),
).astype(np.uint64)


class Moves(NamedTuple):
    """Each decision's inputs, the move made, its log chance then, and what it gained."""

    words: Array
    made: Array
    log_chance: Array
    advantage: Array


class Batch(NamedTuple):
    plays: Moves
    cards: Array
    counts: Array
    """How many of `cards` belong to each of `plays`."""
    bids: Moves
    allowed_bids: Array
    plain: Array
    """Which of `bids` were made by rule of thumb."""
    open_words: Array
    worth: Array
    """What each of the critic's positions was worth to each seat, from the leader round."""
    finished: Playouts


def deal(setting: Setting, size: int, rng: np.random.Generator) -> tuple[Array, np.uint64]:
    seats, order = setting.table.seats, ranking(setting.rules)
    layout = Layout(pack(seats, setting.rules), setting.rules)
    cards = rng.permuted(np.tile(list(layout.card), (size, 1)), axis=1)
    if seats == 2:
        keep = [bit for card, bit in layout.bit.items() if bit < 16 or order.power[card] >= 12]
        cards = np.where(np.isin(cards[:, ::2], keep), cards[:, ::2], cards[:, 1::2])
    hands = masks.CARD[cards.reshape(size, seats, -1)].sum(axis=2)
    return np.ascontiguousarray(hands.T), layout.pack


def goals_of(setting: Setting, bids: Array, free_bags: Array) -> Goals:
    paired = setting.table.side_size == 2
    return Goals(bids, bids + bids[[2, 3, 0, 1]] if paired else bids, free_bags)


def rewards(play: Playouts) -> Array:
    """By seat: its side's standard score less the others' mean, a bag priced at −9 or at 1."""
    sides, nil = len(play.setting.table.sides), play.bids == NIL

    def by_side(values: Array) -> Array:
        total: Array = values.reshape(-1, sides, play.size).sum(axis=0)
        return total

    contract, tricks = play.contracts[:sides], by_side(play.taken * ~nil)
    bags = np.maximum(tricks - contract, 0) + by_side(play.taken * nil)
    score = np.where(tricks >= contract, 10, -10) * contract
    score += by_side(nil * np.where(play.taken == 0, 100, -100))
    score += bags * np.where(play.free_bags[:sides], 1, -9)
    lead = score - (score.sum(axis=0) - score) / (sides - 1)
    return np.tile(lead / POINTS, (play.seats // sides, 1))


def open_words(play: Playouts) -> Array:
    """What the critic is told between tricks. Unlike a player, it sees every hand."""
    suits = np.zeros((play.size, 4), np.uint64)
    for place, offset in enumerate((*features.NEIGHBOURS[play.seats], 0)):
        if offset is not None:
            holding = features.holdings(play.of(play.hands, offset), play.pack)
            suits |= _OPEN_SUIT.take(holding) << np.uint64(16 * place)
    words = np.empty((play.size, CRITIC_WORDS), np.uint32)
    words[:, :8] = np.stack([suits[:, 0], *features.in_order(*suits.T[1:])], 1).view(np.uint32)
    words[:, 8] = sum(seat >> 8 * place for place, seat in enumerate(features.seat_words(play)))
    words[:, 9] = features.goal_word(play)
    words[:, 10] = word(play.broken, start=15) | features.stage_word(play)
    words[:, 11] = 0
    for side in range(2):
        contract = play.of(play.contracts, side)
        bags = play.of(play.taken, side) + play.of(play.needs, side) - contract
        if play.setting.table.side_size == 2:
            bags += play.of(play.taken, side + 2)
        facts = *at_least(contract, *range(2, 12)), *at_least(bags, *range(1, 7))
        words[:, 11] |= word(*facts, start=16 * side)
    return words


class SelfPlay:
    def __init__(self, instinct: Instinct, critic: list[Array], rng: np.random.Generator) -> None:
        self._instinct, self._critic, self._rng = instinct, critic, rng

    def batch(self, setting: Setting, size: int, plain_share: float) -> Batch:
        """`plain_share` of the seats bid by rule of thumb, as most people at a table do."""
        rng, table = self._rng, setting.table
        hands, whole = deal(setting, size, rng)
        free = rng.random((len(table.sides), size)) < 0.06
        free = np.tile(free | (rng.random(size) < 0.08), (table.side_size, 1))

        def start(bids: Array) -> Playouts:
            return Playouts(setting, hands, np.full(size, whole), goals_of(setting, bids, free))

        plain = rng.random(hands.shape) < plain_share
        by_rule = plain_bids.bids(setting, hands, whole, rng.normal(0, 0.3, hands.shape))

        def options(seat: int, said: Array) -> tuple[Array, Array, Array]:
            words = features.bid_words(setting, seat, hands[seat], whole, said, free)
            room = setting.tricks - said[list(setting.partners[seat])].clip(0).sum(axis=0)
            allowed = np.arange(features.MOST_TRICKS + 1) <= room[:, None]
            logs = networks.log_softmax(np.where(allowed, self._instinct.bids(words), -1e4))
            return words, allowed, logs

        def bid(seat: int, allowed: Array, liking: Array) -> Array:
            most = allowed.sum(axis=1) - 1
            return np.where(plain[seat], np.minimum(by_rule[seat], most), liking.argmax(axis=1))

        said, rows = np.full(hands.shape, UNKNOWN), []
        for turn, seat in enumerate(setting.order):
            words, allowed, logs = options(seat, said)
            # A bid is judged against the same deal with everyone from here on bidding as usual.
            usual = said.copy()
            usual[seat] = bid(seat, allowed, logs)
            for later in setting.order[turn + 1 :]:
                usual[later] = bid(later, *options(later, usual)[1:])
            par = self._opinion(start(usual))[1][seat]
            said[seat] = made = bid(seat, allowed, logs + rng.gumbel(size=logs.shape))
            rows.append((words, made, logs[np.arange(size), made], par, allowed, usual[seat]))

        play = start(said)
        plays, cards, counts, seen, worth, first_worth = self._play_out(play)
        words, made, log_chance, par, allowed, usually = map(np.concatenate, zip(*rows))
        order = list(setting.order)
        advantage = first_worth[order].ravel() - par
        if table.side_size > 1:
            taken = play.taken[order].ravel() - 0.3
            stray = (made - taken) ** 2 - (usually - taken) ** 2
            advantage -= _HONESTY / POINTS * stray * (made != NIL) * (usually != NIL)
        bids = Moves(words, made, log_chance, advantage)
        return Batch(plays, cards, counts, bids, allowed, plain[order].ravel(), seen, worth, play)

    def _opinion(self, play: Playouts) -> tuple[Array, Array]:
        """The critic's inputs, and what it expects each seat to get."""
        words = open_words(play)
        from_leader = networks.layers(self._critic, words)[-1]
        places = (np.arange(play.seats)[:, None] - play.leader) % play.seats
        return words, from_leader[np.arange(play.size), places]

    def _play_out(self, play: Playouts) -> tuple[Moves, Array, Array, Array, Array, Array]:
        tricks = []
        while play.tricks_left:
            opinion, leader = self._opinion(play), play.leader
            turns = [turn for _ in range(play.seats) if (turn := self._play_card(play))]
            tricks.append((*opinion, leader, turns))

        later, everyone = rewards(play), np.arange(play.size)
        moves, cards, counts, seen, worth = [], [], [], [], []
        for words, expected, leader, turns in reversed(tricks):
            for choices, rows, seats, made, log_chance in turns:
                gain = (later - expected)[seats, rows]
                moves.append((choices.positions, made, log_chance, gain))
                cards.append(choices.cards)
                counts.append(np.diff(choices.starts, append=len(choices.bits)))
            seen.append(words)
            worth.append(later[(leader + np.arange(MOST_SEATS)[:, None]) % play.seats, everyone].T)
            later = expected + _FORESIGHT * (later - expected)
        plays = Moves(*map(np.concatenate, zip(*moves)))
        cards_, counts_, seen_, worth_ = map(np.concatenate, (cards, counts, seen, worth))
        return plays, cards_, counts_, seen_, worth_.astype(np.float32), later

    def _play_card(self, play: Playouts) -> tuple[Choices, Array, Array, Array, Array] | None:
        options = play.choices()
        bits, seats = masks.first_bit(options), play.turn
        rows = np.flatnonzero(options & (options - masks.ONE))
        if not len(rows):
            play.play(bits)
            return None
        choices = features.card_choices(play, options, rows)
        logs = networks.log_chances(self._instinct.liking(choices), choices)
        noise = -np.log(self._rng.standard_exponential(len(logs), np.float32) + 1e-20)
        picked = networks.favourites(logs + noise, choices)
        bits[rows] = choices.bits[picked]
        play.play(bits)
        return choices, rows, seats[rows], picked - choices.starts, logs[picked]
