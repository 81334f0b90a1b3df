"""Two small networks, one that plays cards and one that bids, and the files that hold them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from scorepad.bots.expert import features, masks
from scorepad.bots.expert.features import Choices
from scorepad.bots.expert.masks import Array
from scorepad.bots.expert.playouts import Playouts
from scorepad.engine.table import Table

WEIGHTS = Path(__file__).with_name("weights")


def inputs(words: Array) -> Array:
    return np.unpackbits(words.view(np.uint8)).reshape(len(words), -1).astype(np.float32)


def rectified(values: Array) -> Array:
    # Against a row rather than a scalar, NumPy takes its vectorised path.
    np.maximum(values, _zeros(values.shape[1]), out=values)
    return values


@cache
def _zeros(width: int) -> Array:
    return np.zeros(width, np.float32)


def layers(weights: Sequence[Array], words: Array) -> list[Array]:
    """Every layer of a plain network, from its inputs to its outputs."""
    values = [inputs(words)]
    for matrix in weights[:-1]:
        values.append(rectified(values[-1] @ matrix))
    return [*values, values[-1] @ weights[-1]]


class CardLayers(NamedTuple):
    position: Array
    summary: Array
    card: Array
    first: Array
    second: Array
    taste: Array
    liking: Array


def card_layers(weights: Sequence[Array], choices: Choices) -> CardLayers:
    """The position is summed up once. That both colours each card and says what to look for."""
    to_summary, to_colour, to_taste, to_first, to_second = weights
    position, card = inputs(choices.positions), inputs(choices.cards)
    summary = rectified(position @ to_summary)
    first = card @ to_first
    first += (summary @ to_colour).take(choices.owner, axis=0)
    second = rectified(rectified(first) @ to_second)
    taste = (summary @ to_taste).take(choices.owner, axis=0)
    liking = np.einsum("ij,ij->i", second, taste)
    return CardLayers(position, summary, card, first, second, taste, liking)


def log_chances(liking: Array, choices: Choices) -> Array:
    """Likings as the logarithms of chances that add up to 1 in each position."""
    liking = liking - np.maximum.reduceat(liking, choices.starts)[choices.owner]
    total = np.add.reduceat(np.exp(liking), choices.starts)
    logs: Array = liking - np.log(total)[choices.owner]
    return logs


def log_softmax(liking: Array) -> Array:
    liking = liking - liking.max(axis=1, keepdims=True)
    logs: Array = liking - np.log(np.exp(liking).sum(axis=1, keepdims=True))
    return logs


def favourites(liking: Array, choices: Choices) -> Array:
    """The index of each position's best-liked card."""
    keys = (liking * 4096).astype(np.int64) << 24 | np.arange(len(liking))
    best: Array = np.maximum.reduceat(keys, choices.starts) & 0xFFFFFF
    return best


class Instinct(NamedTuple):
    """What a player would do without thinking ahead, knowing only what its seat knows."""

    card: list[Array]
    bid: list[Array]

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(*(named(stored, name) for name in cls._fields))

    def save(self, path: Path) -> None:
        arrays = {
            f"{name}{number}": matrix.astype(np.float16)
            for name, matrices in self._asdict().items()
            for number, matrix in enumerate(matrices)
        }
        np.savez_compressed(path, allow_pickle=False, **arrays)

    def liking(self, choices: Choices) -> Array:
        return card_layers(self.card, choices).liking

    def cards(self, play: Playouts) -> Array:
        """The card that each playout's seat likes best."""
        return Styles(self, self).cards(play, np.zeros(play.hands.shape, bool))

    def bids(self, words: Array) -> Array:
        """How much each hand likes each bid, from nil up."""
        return layers(self.bid, words)[-1]


class Styles(NamedTuple):
    """The two ways in which a player is expected to play."""

    expert: Instinct
    club: Instinct
    """A likeness of the rule-based bots: the customary bid and the customary card."""

    def cards(self, play: Playouts, club: Array) -> Array:
        """The card that each playout's seat likes best. `club` is by seat and playout."""
        options, as_club = play.choices(), play.of(club)
        bits, free = masks.first_bit(options), masks.several(options)
        first, second = np.flatnonzero(free & ~as_club), np.flatnonzero(free & as_club)
        rows = np.concatenate([first, second])
        if len(rows):
            choices = features.open_choices(play, options, rows)
            parts = zip(self, choices.split(len(first)), strict=True)
            liking = np.concatenate([style.liking(part) for style, part in parts if len(part.bits)])
            bits[rows] = choices.bits[favourites(liking, choices)]
        return bits


def named(stored: np.lib.npyio.NpzFile, name: str) -> list[Array]:
    return [stored[key].astype(np.float32) for key in sorted(stored) if key.startswith(name)]


def instinct_for(table: Table) -> Instinct:
    return _stored("pairs" if table.side_size > 1 else "solo")


def styles_for(table: Table) -> Styles:
    return Styles(instinct_for(table), _stored("club"))


@cache
def _stored(name: str) -> Instinct:
    return Instinct.load(WEIGHTS / f"{name}.npz")
