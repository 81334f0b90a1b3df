"""What one seat may know. It is all that a bot, or a browser, is ever given."""

from dataclasses import dataclass

from scorepad.engine.cards import Card
from scorepad.engine.play.bidding import Bidding
from scorepad.engine.play.moves import Move, Phase
from scorepad.engine.play.setting import Setting
from scorepad.engine.play.tricks import Trick
from scorepad.engine.rules import Rules
from scorepad.engine.table import Table


@dataclass(frozen=True, slots=True)
class View:
    seat: int
    phase: Phase
    turn: int | None
    legal: tuple[Move, ...]
    """Empty unless it is this seat's turn."""
    hand: tuple[Card, ...]
    """Sorted. Empty while anyone may still bid blind."""
    bidding: Bidding
    tricks: tuple[Trick, ...]
    """The finished ones."""
    trick: tuple[tuple[int, Card], ...]
    """The one on the table: each card with its seat, from the lead."""
    taken: tuple[int, ...]
    """Tricks won, by seat."""
    spades_broken: bool
    passed: tuple[Card, ...] = ()
    """To the partner."""
    received: tuple[Card, ...] = ()
    offered: Card | None = None
    """In the two-player draw, the card to keep or discard."""
    discards: tuple[Card, ...] = ()
    """This seat's own, from the two-player draw."""

    @property
    def setting(self) -> Setting:
        return self.bidding.setting

    @property
    def table(self) -> Table:
        return self.bidding.setting.table

    @property
    def rules(self) -> Rules:
        return self.bidding.setting.rules

    @property
    def side(self) -> int:
        return self.table.side_of(self.seat)

    @property
    def partners(self) -> tuple[int, ...]:
        return self.setting.partners[self.seat]

    @property
    def plays(self) -> list[tuple[int, Card]]:
        """Every card played in this hand, in order, with its seat."""
        return [play for trick in self.tricks for play in trick.plays] + list(self.trick)
