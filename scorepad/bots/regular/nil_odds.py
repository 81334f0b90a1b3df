"""How likely a hand is to get through without a trick."""

from collections.abc import Sequence

from scorepad.bots.regular.memory import Memory
from scorepad.engine.cards import SUITS, Card
from scorepad.engine.deck import decks

# For a suit's lowest card, its second lowest and so on: the chance that it takes a trick when
# nothing out is higher, and how much of that chance is left by each card that is.
_PLAIN = ((0.9, 0.62), (0.6, 0.62), (0.3, 0.6), (0.1, 0.6), (0.03, 0.6))
_SPADES = ((1.0, 0.65), (1.0, 0.7), (1.0, 0.8), (1.0, 0.93))


def suit_safety(memory: Memory, cards: Sequence[Card]) -> float:
    """The chance that these cards of one suit, lowest first, all lose."""
    safety, copies = 1.0, decks(memory.view.table.seats)
    for below, card in enumerate(cards):
        risks = _SPADES if memory.suit[card] == "S" else _PLAIN
        risk, left = risks[min(below, len(risks) - 1)]
        if risks is _SPADES or memory.lower(card):
            safety *= 1 - risk * left ** (memory.higher(card) / copies)
    return safety


def nil_chance(memory: Memory) -> float:
    """At a table of four, with an average partner to cover."""
    chance = 1.0
    for suit in SUITS:
        chance *= suit_safety(memory, memory.mine[suit])
    return chance


def most_dangerous(memory: Memory, cards: Sequence[Card]) -> Card:
    """Of these, the card that a nil would most like to be rid of."""

    def relief(card: Card) -> tuple[float, int]:
        held = memory.mine[memory.suit[card]]
        rest = list(held)
        rest.remove(card)
        gain = (suit_safety(memory, rest) + 0.01) / (suit_safety(memory, held) + 0.01)
        return gain, memory.power[card]

    return max(cards, key=relief)
