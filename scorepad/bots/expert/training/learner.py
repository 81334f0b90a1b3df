"""Three networks learning together: the two that play, and a critic that sees every hand."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from scorepad.bots.expert import features, networks
from scorepad.bots.expert.features import Choices
from scorepad.bots.expert.masks import Array
from scorepad.bots.expert.networks import Instinct
from scorepad.bots.expert.training import gradients
from scorepad.bots.expert.training.gradients import Pull
from scorepad.bots.expert.training.lessons import Lessons
from scorepad.bots.expert.training.optimiser import Optimiser
from scorepad.bots.expert.training.selfplay import CRITIC_WORDS, MOST_SEATS, POINTS, Batch

_SUMMARY, _FIRST, _SECOND = 128, 64, 32
_CHUNK = 1024
"""Positions taken through a network at once: few enough to stay in the processor's cache."""


class Learner:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        card = [
            self._matrix(32 * features.POSITION_WORDS, _SUMMARY),
            self._matrix(_SUMMARY, _FIRST) / 2,
            self._matrix(_SUMMARY, _SECOND) / 20,
            self._matrix(32 * features.CARD_WORDS, _FIRST),
            self._matrix(_FIRST, _SECOND),
        ]
        bid = self._plain_network(32 * features.BID_WORDS, 96, 48, features.MOST_TRICKS + 1)
        self.instinct = Instinct(card, bid)
        self.critic = self._plain_network(32 * CRITIC_WORDS, 160, 64, 32, MOST_SEATS)
        self._cards, self._bids, self._critic = map(Optimiser, (card, bid, self.critic))

    def save(self, path: Path) -> None:
        np.savez(path, *self._matrices())

    def load(self, path: Path) -> None:
        with np.load(path) as stored:
            for matrix, name in zip(self._matrices(), stored, strict=True):
                matrix[:] = stored[name]

    def take_after(self, model: Instinct) -> None:
        """Start from another's play, with its likings softened so that other moves get tried."""
        for own, theirs in zip(self.instinct, model, strict=True):
            for matrix, values in zip(own, theirs, strict=True):
                matrix[:] = values
            own[-1] /= 2

    def learn_cards(
        self, batch: Lessons, steps: int, rate: float, variety: float, pull_of: Pull
    ) -> float:
        """`variety` is what a unit of entropy is worth, in points. Returns the mean surprise."""
        ends, surprises = batch.plays.options.cumsum(), []
        for rows in self._parts(len(ends), steps):
            parts = []
            for chunk in np.array_split(rows, -(-len(rows) // _CHUNK)):
                words, made, then, advantage, counts = (p.take(chunk, axis=0) for p in batch.plays)
                starts, owner = counts.cumsum() - counts, np.repeat(np.arange(len(chunk)), counts)
                index = np.arange(len(owner)) + (ends[chunk] - counts - starts)[owner]
                choices = Choices(words, batch.cards.take(index, axis=0), owner, starts, index)
                values = networks.card_layers(self.instinct.card, choices)
                logs = networks.log_chances(values.liking, choices).clip(-30)
                chances = np.exp(logs)
                entropy = -np.add.reduceat(chances * logs, starts)
                pull = pull_of(logs[starts + made], then, advantage)
                slope = chances * (pull[owner] + variety / POINTS * (logs + entropy[owner]))
                slope[starts + made] -= pull
                parts.append(gradients.through_cards(self.instinct.card, values, choices, slope))
                surprises.append(-logs[starts + made].mean())
            slopes = [np.sum(part, axis=0) / len(rows) for part in zip(*parts, strict=True)]
            self._cards.step(slopes, rate)
        return float(np.mean(surprises))

    def learn_bids(
        self, batch: Lessons, steps: int, rate: float, variety: float, pull_of: Pull
    ) -> None:
        for rows in self._parts(len(batch.bids.made), steps):
            words, made, then, advantage, allowed = (part[rows] for part in batch.bids)
            values = networks.layers(self.instinct.bid, words)
            logs = networks.log_softmax(np.where(allowed, values[-1], -1e4))
            logs, each = logs.clip(-30), np.arange(len(rows))
            chances = np.exp(logs)
            entropy = -(chances * logs).sum(axis=1, keepdims=True)
            pull = pull_of(logs[each, made], then, advantage)
            slope = chances * (pull[:, None] + variety / POINTS * (logs + entropy))
            slope[each, made] -= pull
            slope /= len(rows)
            self._bids.step(gradients.through_layers(self.instinct.bid, values, slope), rate)

    def learn_worth(self, batch: Batch, steps: int, rate: float) -> float:
        """Returns the critic's typical error, in points."""
        errors = []
        for rows in self._parts(len(batch.worth), steps):
            values = networks.layers(self.critic, batch.open_words[rows])
            error = values[-1] - batch.worth[rows]
            errors.append((error**2).mean())
            self._critic.step(
                gradients.through_layers(self.critic, values, error / len(rows)), rate
            )
        return POINTS * float(np.sqrt(np.mean(errors)))

    def _parts(self, size: int, parts: int) -> list[Array]:
        return np.array_split(self._rng.permutation(size), parts)

    def _matrices(self) -> list[Array]:
        return [*self.instinct.card, *self.instinct.bid, *self.critic]

    def _matrix(self, rows: int, columns: int) -> Array:
        return self._rng.normal(0, (2 / rows) ** 0.5, (rows, columns)).astype(np.float32)

    def _plain_network(self, *widths: int) -> list[Array]:
        matrices = [self._matrix(*shape) for shape in pairwise(widths)]
        matrices[-1] /= 10
        return matrices
