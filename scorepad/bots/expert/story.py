"""The play so far as everyone saw it, which is the same whatever the hidden cards are."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scorepad.bots.expert import auction, deals, features, masks
from scorepad.bots.expert.features import Scene
from scorepad.bots.expert.playouts import Playouts
from scorepad.engine.cards import Card
from scorepad.engine.play.bidding import Bidding
from scorepad.engine.play.view import View

_ONLY = np.zeros(1, np.intp)


class Moment(NamedTuple):
    """A card is due. `table` is one playout with no hands, and must not be played on."""

    table: Playouts
    scene: Scene
    gone: int
    """The cards played, by their bits in the whole pack."""
    earlier: tuple["Moment", ...]

    def bit(self, card: Card) -> int:
        place = deals.whole_layout(self.table.setting).bit[card]
        return place - (self.gone & int(masks.ABOVE[place])).bit_count()


def now(view: View) -> Moment:
    plays = view.plays
    leader = plays[0][0] if plays else view.seat
    return _moment(view.bidding, leader, tuple(card for _, card in plays))


def retold(view: View) -> Iterator[tuple[Moment, int, int]]:
    """Each card played: the moment before it, its seat, and its bit at the time."""
    for moment, (seat, card) in zip(now(view).earlier, view.plays, strict=True):
        yield moment, seat, moment.bit(card)


# Every decision of a hand retells the same story with a few more cards.
@lru_cache(maxsize=512)
def _moment(bidding: Bidding, leader: int, cards: tuple[Card, ...]) -> Moment:
    setting = bidding.setting
    layout = deals.whole_layout(setting)
    if cards:
        before = _moment(bidding, leader, cards[:-1])
        table, gone = before.table.pick(_ONLY), before.gone | 1 << layout.bit[cards[-1]]
        table.play(np.array([before.bit(cards[-1])]))
        return Moment(table, features.scene(table), gone, (*before.earlier, before))
    hands, goals = np.zeros((setting.table.seats, 1), np.uint64), auction.goals([bidding], _ONLY)
    table = Playouts(setting, hands, np.array([layout.pack]), goals, leader)
    return Moment(table, features.scene(table), 0, ())
