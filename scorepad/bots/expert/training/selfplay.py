"""A batch of hands with instinct in some seats or all, and what each of its moves gained."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from scorepad.bots.expert import deals, features, masks, networks
from scorepad.bots.expert.features import HOLDING, Choices, at_least, word
from scorepad.bots.expert.masks import Array
from scorepad.bots.expert.networks import Styles
from scorepad.bots.expert.playouts import NIL, UNKNOWN, Goals, Playouts
from scorepad.bots.expert.training.lessons import Lessons, Moves, card_moves, joined
from scorepad.engine.play.setting import Setting
from scorepad.engine.table import Table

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


class Batch(NamedTuple):
    lessons: Lessons
    open_words: Array
    worth: Array
    """What each of the critic's positions was worth to each seat, from the leader round."""
    finished: Playouts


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


def seat_club_players(table: Table, size: int, rng: np.random.Generator) -> Array:
    """By seat and hand: whether a club player sits there. Instinct is never told."""
    if table.side_size == 1:
        return rng.random((table.seats, size)) < 0.3
    seatings = np.array([[0, 0, 0, 0], [0, 1, 0, 1], [0, 1, 1, 1], [0, 0, 1, 0]], bool)
    chosen = rng.choice(len(seatings), size, p=[0.3, 0.5, 0.12, 0.08])
    club: Array = seatings[chosen, (np.arange(4)[:, None] + rng.integers(4, size=size)) % 4]
    return club


class SelfPlay:
    """One batch."""

    def __init__(
        self, styles: Styles, critic: list[Array], setting: Setting, size: int, rng: Generator
    ) -> None:
        self._styles, self._critic, self._setting, self._rng = styles, critic, setting, rng
        table = setting.table
        self._hands, self._pack = deals.fresh(setting, size, rng)
        free = rng.random((len(table.sides), size)) < 0.06
        self._free = np.tile(free | (rng.random(size) < 0.08), (table.side_size, 1))
        self._club = seat_club_players(table, size, rng)

    def run(self) -> Batch:
        said, turns = np.full(self._hands.shape, UNKNOWN), []
        for turn, seat in enumerate(self._setting.order):
            words, allowed, logs = self._bid_chances(seat, said)
            # A bid is judged against the same deal with everyone from here on bidding as usual.
            usual = said.copy()
            usual[seat] = logs.argmax(axis=1)
            for later in self._setting.order[turn + 1 :]:
                usual[later] = self._bid_chances(later, usual)[2].argmax(axis=1)
            par = self._opinion(self._start(usual))[1][seat]
            said[seat] = made = (logs + self._rng.gumbel(size=logs.shape)).argmax(axis=1)
            bids = Moves(words, made, logs[np.arange(len(made)), made], -par, allowed)
            turns.append((seat, bids, usual[seat]))

        play = self._start(said)
        plays, cards, seen, worth, at_first_lead = self._play_out(play)
        own_bids = []
        for seat, bids, usually in turns:
            gain = bids.advantage + at_first_lead[seat]
            if self._setting.table.side_size > 1:
                taken = play.taken[seat] - 0.3
                stray = (bids.made - taken) ** 2 - (usually - taken) ** 2
                gain -= _HONESTY / POINTS * stray * (bids.made != NIL) * (usually != NIL)
            own_bids.append(
                Moves(*(part[~self._club[seat]] for part in bids._replace(advantage=gain)))
            )
        return Batch(Lessons(joined(own_bids), plays, cards), seen, worth, play)

    def _start(self, bids: Array) -> Playouts:
        goals = goals_of(self._setting, bids, self._free)
        return Playouts(self._setting, self._hands, np.full(bids.shape[1], self._pack), goals)

    def _bid_chances(self, seat: int, said: Array) -> tuple[Array, Array, Array]:
        setting, club = self._setting, self._club[seat]
        words = features.bid_words(setting, seat, self._hands[seat], self._pack, said, self._free)
        allowed = features.allowed_bids(setting, seat, said)
        liking = np.empty(allowed.shape, np.float32)
        liking[club] = self._styles.club.bids(words[club])
        liking[~club] = self._styles.expert.bids(words[~club])
        return words, allowed, networks.log_softmax(np.where(allowed, liking, -1e4))

    def _opinion(self, play: Playouts) -> tuple[Array, Array]:
        """The critic's inputs, and what it expects each seat to get."""
        words = open_words(play)
        words[:, 10] |= word(*(play.of(self._club, n) for n in range(play.seats)), start=16)
        from_leader = networks.layers(self._critic, words)[-1]
        places = (np.arange(play.seats)[:, None] - play.leader) % play.seats
        return words, from_leader[np.arange(play.size), places]

    def _play_out(self, play: Playouts) -> tuple[Moves, Array, Array, Array, Array]:
        tricks = []
        while play.tricks_left:
            opinion, leader = self._opinion(play), play.leader
            turns = [turn for _ in range(play.seats) if (turn := self._play_card(play))]
            tricks.append((*opinion, leader, turns))

        later, everyone = rewards(play), np.arange(play.size)
        moves, cards, seen, worth = [], [], [], []
        for words, expected, leader, turns in reversed(tricks):
            for choices, rows, seats, picked, log_chance in turns:
                moves.append(
                    card_moves(choices, picked, log_chance, (later - expected)[seats, rows])
                )
                cards.append(choices.cards)
            seen.append(words)
            worth.append(later[(leader + np.arange(MOST_SEATS)[:, None]) % play.seats, everyone].T)
            later = expected + _FORESIGHT * (later - expected)
        targets = np.concatenate(worth, dtype=np.float32)
        return joined(moves), np.concatenate(cards), np.concatenate(seen), targets, later

    def _play_card(self, play: Playouts) -> tuple[Choices, Array, Array, Array, Array] | None:
        """Returns instinct's own decisions, if it had any."""
        options, seats, club = play.choices(), play.turn, play.of(self._club)
        bits, open_choice, own = masks.first_bit(options), masks.several(options), None
        for style, playing in zip(self._styles, (~club, club), strict=True):
            if len(rows := np.flatnonzero(open_choice & playing)):
                choices = features.open_choices(play, options, rows)
                logs = networks.log_chances(style.liking(choices), choices)
                noise = -np.log(self._rng.standard_exponential(len(logs), np.float32) + 1e-20)
                picked = networks.favourites(logs + noise, choices)
                bits[rows] = choices.bits[picked]
                if style is self._styles.expert:
                    own = choices, rows, seats[rows], picked, logs[picked]
        play.play(bits)
        return own
