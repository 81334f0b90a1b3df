"""What the networks are told: yes-or-no facts that the seat to move knows, 32 to a word.

Ranks are counted among the unplayed cards and the three plain suits are sorted, so positions that
differ only in the names of their cards look the same. Changing a fact means training afresh.
"""

from typing import NamedTuple

import numpy as np

from scorepad.bots.expert import masks
from scorepad.bots.expert.masks import Array
from scorepad.bots.expert.playouts import NIL, UNKNOWN, Playouts
from scorepad.engine.play.setting import Setting

MOST_TRICKS = 18
POSITION_WORDS, CARD_WORDS, BID_WORDS = 6, 2, 6

# For each number of players: how far to the left the left, opposite and right seats are.
NEIGHBOURS = {2: (1, None, None), 3: (1, None, 2), 4: (1, 2, 3), 5: (1, 2, 4)}


def word(*facts: Array | bool, start: int = 0) -> Array:
    """The facts as bits, the first at `start`."""
    packed = np.zeros(np.broadcast_shapes(*map(np.shape, facts)), np.uint32)
    for place, fact in enumerate(facts, start):
        packed |= np.asarray(fact, np.uint32) << np.uint32(place)
    return packed


def at_least(values: Array | int, *steps: int) -> list[Array]:
    return [np.asarray(values) >= step for step in steps]


def holdings(hands: Array, pack: Array) -> Array:
    """Each suit of each hand as one number: its cards, under a bit that marks the suit's size."""
    numbered: Array = masks.by_suit(pack).astype(np.intp) + 1 + masks.by_suit(hands)
    return numbered


class Holding(NamedTuple):
    """Facts about every possible holding, looked up by its number."""

    cards: Array
    length: Array
    out: Array
    """How many unplayed cards of the suit are elsewhere."""
    under: tuple[Array, ...]
    """How many of those are below its lowest card, its second lowest and its third."""

    def has(self, *places: int) -> list[Array]:
        return [(self.cards >> place & 1) == 1 for place in places]


def _every_holding() -> Holding:
    numbers = np.arange(1 << 17, dtype=np.int32).clip(1)
    size = np.frexp(numbers)[1] - 1
    rest = cards = numbers - (1 << size)
    under = []
    for nth in range(3):
        lowest = np.frexp(rest)[1]
        under.append(np.where(rest > 0, size - lowest - nth, 0).astype(np.int8))
        rest = rest & ((1 << lowest >> 1) - 1)
    length = np.bitwise_count(cards).astype(np.int8)
    return Holding(cards, length, (size - length).astype(np.int8), tuple(under))


HOLDING = _H = _every_holding()
# Length comes last, in the highest bits, because it is what the plain suits are sorted by.
_SUIT = word(
    *at_least(_H.under[0], 1, 3),
    *at_least(_H.under[1], 3, 5),
    *at_least(_H.under[2], 6),
    *at_least(_H.out, 1, 2, 3, 4, 6, 8),
    *_H.has(3, 2, 1, 0),
    *at_least(_H.length, 1, 2, 3, 4, 5, 6),
    start=3,
)
_SUIT_TO_BID = word(
    *at_least(_H.under[0], 1, 2, 3, 4, 5, 7, 9),
    *at_least(_H.under[1], 2, 3, 4, 5, 6, 8),
    *at_least(_H.under[2], 4, 6, 8),
    *_H.has(7, 6, 5, 4, 3, 2, 1, 0),
    *at_least(_H.length, 1, 2, 3, 4, 5, 6, 7, 8),
)
_SHAPE = (_H.length.astype(np.int32) * 17 + _H.out) * 256


def _card_table() -> Array:
    length, out, own_above, place = np.ogrid[:17, :17, :16, :16]
    above = place - own_above
    return word(
        *at_least(above, 1, 2, 3, 4, 5, 6, 8, 10),
        *at_least(out - above, 1, 2, 3, 4, 6, 8),
        *at_least(own_above, 1, 2, 3),
        *at_least(length - own_above - 1, 1, 2, 3),
    ).ravel()


_CARD = _card_table()
_LEFT, _COUNT = np.ogrid[: MOST_TRICKS + 1, :96]
_NEED = word(*at_least(_COUNT, 1, 2, 3, 4, 5, 7), *at_least(_LEFT - _COUNT, 0, 1, 2, 3, 4, 6))
_SPARE = word(*at_least(_LEFT - _COUNT, -1, 0, 1, 2, 3, 4, 5), True, start=24)
_FEW = word(*at_least(np.arange(65), 1, 2, 3, 5))
_TRICKS_LEFT = word(*at_least(_LEFT[:, 0], 2, 3, 4, 5, 6, 8, 10, 12))
_BID, _TAKEN = np.ogrid[: MOST_TRICKS + 1, : MOST_TRICKS + 1]
_SEAT = word(
    (_BID == NIL) & (_TAKEN == 0),
    (_BID == NIL) & (_TAKEN > 0),
    *at_least(_BID - _TAKEN, 0, 1, 2, 3, 4),
    start=24,
).ravel()
_SAID = np.arange(UNKNOWN, MOST_TRICKS + 1)
_HEARD = word(_SAID == UNKNOWN, _SAID == NIL, *at_least(_SAID, 2, 3, 4, 5, 6, 8))
_TOTAL = word(*at_least(_COUNT[0], *range(2, 15)))


class Choices(NamedTuple):
    """Positions in which there is more than one card to choose from, and those cards."""

    positions: Array
    cards: Array
    owner: Array
    """For each card, its position."""
    starts: Array
    """For each position, its first card."""
    bits: Array


def in_order(first: Array, second: Array, third: Array) -> tuple[Array, Array, Array]:
    low, high = np.minimum(first, second), np.maximum(first, second)
    middle = np.maximum(low, np.minimum(high, third))
    return np.minimum(low, third), middle, np.maximum(high, third)


def seat_words(play: Playouts) -> list[Array]:
    """The seat to move and its three neighbours: nils, tricks still owed and fear of bags."""
    words = _SEAT.take(play.bids * (MOST_TRICKS + 1) + play.taken)
    words |= play.free_bags.astype(np.uint32) << 31
    nobody = np.zeros(play.size, np.uint32)
    return [
        nobody if offset is None else play.of(words, offset)
        for offset in (0, *NEIGHBOURS[play.seats])
    ]


def goal_word(play: Playouts) -> Array:
    """The tricks that each side needs, and how many it can afford to lose."""
    ours = play.of(play.needs)
    total = play.needs[: len(play.setting.table.sides)].sum(axis=0)
    need = _NEED[play.tricks_left]
    goal: Array = need[ours] | need[total - ours] << 12 | _SPARE[play.tricks_left][total]
    return goal


def stage_word(play: Playouts) -> int:
    seats, position = play.seats, play.position
    facts = (position == 0, position == 1, position == 2, position == seats - 1)
    facts += (seats == 2, seats == 3, seats == 5)  # type: ignore[assignment]
    return int(_TRICKS_LEFT[play.tricks_left]) | sum(f << n for n, f in enumerate(facts, 8))


def card_choices(play: Playouts, choices: Array, rows: Array) -> Choices:
    """The facts for the playouts `rows`, whose seat to move may play any of `choices`."""
    hand = play.of(play.hands)
    holding = holdings(hand, play.pack)
    voids = np.zeros(play.size, np.uint32)
    for place, offset in enumerate(NEIGHBOURS[play.seats]):
        if offset:
            voids |= play.of(play.voids, offset) << place
    suits = _SUIT.take(holding) | voids.view(np.uint8).reshape(-1, 4)
    seats, goal = seat_words(play), goal_word(play)
    trick = _trick_word(play, hand, holding, suits)

    positions = np.empty((play.size, POSITION_WORDS), np.uint32)
    for column, suit in enumerate((suits[:, 0], *in_order(*suits.T[1:]))):
        positions[:, column] = suit | seats[column]
    positions[:, 4], positions[:, 5] = goal, trick

    # What bears most on every card is repeated beside it: nils, needs, trumps and the trick.
    shared = (goal & 1) << 20 | (goal >> 12 & 1) << 21 | (suits[:, 0] & 7) << 22
    for place, seat in enumerate(seats):
        shared |= (seat & 1 << 24) << place + 1
    shared |= (trick >> 16 & 7) << 29

    owner, bits = masks.each_card(choices[rows])
    row = rows[owner]
    lane = row * 4 + (bits >> 4)
    own_above = np.bitwise_count(hand[row] & masks.ABOVE[bits])
    rank = _SHAPE.take(holding.take(lane)) + (own_above << 4) + (bits & 15)
    cards = np.empty((len(bits), CARD_WORDS), np.uint32)
    cards[:, 0] = suits.take(lane) | _effect_word(play, hand, row, lane, bits)
    cards[:, 1] = _CARD.take(rank) | shared[row]
    counts = np.bitwise_count(choices[rows]).astype(np.intp)
    return Choices(positions.take(rows, axis=0), cards, owner, counts.cumsum() - counts, bits)


def _trick_word(play: Playouts, hand: Array, holding: Array, suits: Array) -> Array:
    trick: Array = play.broken.astype(np.uint32) << 15 | stage_word(play)
    if not play.position:
        return trick
    offsets = [(earlier - play.position) % play.seats for earlier in range(play.position)]
    who = [sum((o == n) << b for b, n in enumerate(NEIGHBOURS[play.seats], 16)) for o in offsets]
    led = np.arange(0, 4 * play.size, 4) + (play.led >> 4)
    spade_led = play.led < 16
    spade_winning = (play.beaters & masks.SPADES) != masks.SPADES
    rivals = play.beaters & play.pack & ~hand
    rivals = np.where(spade_winning, rivals, rivals & ~masks.SPADES)
    trick |= np.array(who, np.uint32)[play.winning]
    trick |= spade_led.astype(np.uint32) << 19 | spade_winning.astype(np.uint32) << 20
    trick |= _FEW.take(np.bitwise_count(rivals)) << 21
    trick |= _FEW.take(HOLDING.out.take(holding.take(led))) << 25 | (suits.take(led) & 7) << 29
    return trick


def _effect_word(play: Playouts, hand: Array, row: Array, lane: Array, bits: Array) -> Array:
    """What each card would do to the trick. A suit's cards come in order, from the highest."""
    card = masks.CARD[bits]
    beats = (play.beaters[row] & card) != 0
    group = lane * 2 + beats
    edge = np.ones(len(bits) + 1, bool)
    edge[1:-1] = group[1:] != group[:-1]
    has_equal = ((hand << masks.ONE)[row] & card != 0) & (bits & 15 != 0)
    effect = np.full(len(bits), (not play.position) << 6 | (play.position == play.seats - 1) << 7)
    effect = effect.astype(np.uint8)
    facts = [bits < 16, beats, edge[:-1], edge[1:], has_equal]
    if play.position:
        facts.append((play.led[row] ^ bits) < 16)
    for place, fact in enumerate(facts):
        effect += fact.view(np.uint8) * np.uint8(1 << place)
    return effect.astype(np.uint32) << 24


def bid_words(
    setting: Setting, seat: int, hands: Array, pack: np.uint64, said: Array, free_bags: Array
) -> Array:
    """The facts for a seat about to bid one of `hands`. `said` and `free_bags` are by seat."""
    seats = setting.table.seats
    suits = _SUIT_TO_BID.take(holdings(hands, np.array([pack])))
    words = np.zeros((len(hands), BID_WORDS), np.uint32)
    for column, suit in enumerate((suits[:, 0], *in_order(*suits.T[1:]))):
        words[:, column] = suit
    for offset in range(1, seats):
        words[:, 4] |= _HEARD[said[(seat + offset) % seats] - UNKNOWN] << 8 * (offset - 1)
    jokers = int(pack & masks.SPADES) >= 1 << 13
    table = (True, jokers, seats == 2, seats == 3, seats == 5, setting.rules.nil is None)
    words[:, 5] = _TOTAL[said.clip(0).sum(axis=0)] | word(
        *table, free_bags[seat], free_bags[(seat + 1) % seats], start=13
    )
    return words
