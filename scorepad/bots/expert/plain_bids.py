"""Bidding by the usual rule of thumb: count honours, long spades and short suits."""

import numpy as np

from scorepad.bots.expert.features import HOLDING, holdings
from scorepad.bots.expert.masks import Array
from scorepad.bots.expert.playouts import NIL
from scorepad.engine.play.setting import Setting


def count(hands: Array, pack: np.uint64) -> tuple[Array, Array]:
    """Each hand's likely tricks at a table of four, and how risky it would be to bid nil."""
    holding = holdings(hands, np.array([pack]))
    length, cards = HOLDING.length[holding], HOLDING.cards[holding]
    ace, king, queen, jack = (cards >> place & 1 for place in range(4))
    plain = ace * np.where(length < 7, 0.95, 0.6)
    plain += king * np.select([length < 2, length < 5, length < 6], [0.2, 0.7, 0.45], 0.1)
    plain += queen * np.select([length < 2, length < 5], [0, 0.25], 0.05)
    honours = ace + king * np.where(length > 1, 0.95, 0.4) + queen * np.where(length > 2, 0.8, 0.3)
    honours += jack * np.where(length > 2, 0.4, 0.2)
    spades = length[..., 0]
    short = np.array([1.2, 0.7, 0.25, 0])[length[..., 1:].clip(0, 3)].sum(axis=-1)
    small = np.minimum(spades, 3) - 0.7 * honours[..., 0]
    trumps = honours[..., 0] + 0.85 * (spades - 3).clip(0) + np.minimum(short, 0.6 * small.clip(0))
    tricks = np.minimum(trumps, spades) + plain[..., 1:].sum(axis=-1)

    lowest, second, third = (under[holding] for under in HOLDING.under)
    risk = (lowest - 3).clip(0) + 0.7 * (second - 5).clip(0) + 0.5 * (third - 7).clip(0)
    trump_risk = 9 * ace + 6 * king + 3 * queen + jack + 6 * (length > 3) + 1.5 * (length > 2)
    return tricks, risk.sum(axis=-1) + trump_risk[..., 0]


def bids(setting: Setting, hands: Array, pack: np.uint64, whim: Array) -> Array:
    """`whim` is added to each count, since no two people count alike."""
    tricks, risk = count(hands, pack)
    share = setting.tricks / setting.table.seats / 3.25
    number = np.rint(tricks * share + whim).clip(1, setting.tricks).astype(np.intp)
    daring = 4 if setting.table.side_size > 1 else 1
    return np.where((risk + 3 * whim < daring) & (tricks < 2), NIL, number)
