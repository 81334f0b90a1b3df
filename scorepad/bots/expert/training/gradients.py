"""Back-propagation through the networks, and the policy gradient that starts it."""

from collections.abc import Callable, Sequence

import numpy as np

from scorepad.bots.expert.features import Choices
from scorepad.bots.expert.masks import Array
from scorepad.bots.expert.networks import CardLayers

_CLIP = 0.25

Pull = Callable[[Array, Array, Array], Array]
"""How hard to pull toward each move made, from its log chances now and then and what it gained."""


def through_layers(weights: Sequence[Array], values: Sequence[Array], slope: Array) -> list[Array]:
    """Each matrix's gradient, from the loss's `slope` at the outputs of `networks.layers`."""
    gradients = []
    for depth in reversed(range(len(weights))):
        gradients.append(values[depth].T @ slope)
        if depth:
            slope = slope @ weights[depth].T
            slope *= values[depth] > 0
    return gradients[::-1]


def through_cards(
    weights: Sequence[Array], values: CardLayers, choices: Choices, slope: Array
) -> list[Array]:
    """The same for `networks.card_layers`."""
    _, to_colour, to_taste, _, to_second = weights
    second = values.taste * slope[:, None]
    second *= values.second > 0
    first = second @ to_second.T
    first *= values.first > 0
    taste = _by_position(values.second * slope[:, None], choices)
    colour = _by_position(first, choices)
    summary = colour @ to_colour.T + taste @ to_taste.T
    summary *= values.summary > 0
    return [
        values.position.T @ summary,
        values.summary.T @ colour,
        values.summary.T @ taste,
        values.card.T @ first,
        values.first.T @ second,
    ]


def _by_position(values: Array, choices: Choices) -> Array:
    """`np.add.reduceat` over rows, which is several times slower than this."""
    counts = np.diff(choices.starts, append=len(values))
    total = values.take(choices.starts, axis=0)
    total += values.take(choices.starts + 1, axis=0)
    for nth in range(2, counts.max()):
        longer = np.flatnonzero(counts > nth)
        total[longer] += values.take(choices.starts[longer] + nth, axis=0)
    return total


def to_copy(now: Array, then: Array, advantage: Array) -> Array:
    return np.ones_like(now)


def to_gain(now: Array, then: Array, advantage: Array) -> Array:
    """PPO's clipped objective (Schulman and others, 2017)."""
    ratio = np.exp(np.minimum(now - then, 1))
    moved_enough = np.where(advantage > 0, ratio > 1 + _CLIP, ratio < 1 - _CLIP)
    return np.where(moved_enough, 0, ratio * advantage).astype(np.float32)
