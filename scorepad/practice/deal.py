"""One deal of a practice game, which remembers whose each move was."""

from collections.abc import Iterable

from scorepad.engine import HandInPlay, Setting
from scorepad.engine.play.moves import Move
from scorepad.engine.sheet import HandScore


class Deal:
    def __init__(
        self,
        number: int,
        setting: Setting,
        code: str,
        moves: Iterable[Move] = (),
        handed_over: int | None = None,
    ) -> None:
        self.number = number
        self.hand = HandInPlay(setting, code)
        self.handed_over = handed_over
        """The move from which a bot played the person's cards."""
        self._seats: list[int] = []
        for move in moves:
            self.play(move)

    def play(self, move: Move) -> None:
        seat = self.hand.turn
        self.hand.play(move)
        self._seats.append(seat)

    @property
    def score(self) -> HandScore | None:
        """None until the hand is played out, and for ever if it was thrown in."""
        hand = self.hand
        return hand.score() if hand.is_over and hand.thrown_in_by is None else None

    @property
    def decisions(self) -> list[int]:
        """Where in `hand.moves` the person chose. Handing over to a bot is their last choice."""
        person, end = self.hand.setting.person, self.handed_over
        chosen = [index for index, seat in enumerate(self._seats[:end]) if seat == person]
        return chosen if end is None else [*chosen, end]

    def before(self, index: int) -> "Deal":
        """This deal as it stood when the move at `index` was yet to be made."""
        hand = self.hand
        return Deal(self.number, hand.setting, hand.code, hand.moves[:index])
