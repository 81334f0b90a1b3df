"""Decisions to learn from, in the form that the networks take."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from scorepad.bots.expert.features import Choices
from scorepad.bots.expert.masks import Array


class Moves(NamedTuple):
    """Each decision's inputs, the move made, its log chance then, and what it gained."""

    words: Array
    made: Array
    log_chance: Array
    advantage: Array
    options: Array
    """For bids, which were allowed. For cards, how many there were to choose from."""


class Lessons(NamedTuple):
    bids: Moves
    plays: Moves
    cards: Array
    """The options of each of `plays` in turn."""

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        bids, plays, cards = zip(*parts, strict=True)
        return cls(joined(bids), joined(plays), np.concatenate(cards))


def joined(parts: Sequence[Moves]) -> Moves:
    return Moves(*map(np.concatenate, zip(*parts, strict=True)))


def card_moves(choices: Choices, picked: Array, log_chance: Array, advantage: Array) -> Moves:
    counts = np.diff(choices.starts, append=len(choices.bits))
    return Moves(choices.positions, picked - choices.starts, log_chance, advantage, counts)
