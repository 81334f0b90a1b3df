"""`regular`: a solid club player. It works by rules of thumb, and does no search."""

from scorepad.bots.levels import Decision
from scorepad.bots.regular import bidding, cardplay, preliminaries
from scorepad.engine.play.moves import Phase
from scorepad.engine.play.view import View

_BY_PHASE = {
    Phase.BLIND: preliminaries.blind,
    Phase.DRAW: preliminaries.draw,
    Phase.THROW_IN: preliminaries.throw_in,
    Phase.BID: bidding.bid,
    Phase.PASS: preliminaries.pass_card,
    Phase.PLAY: cardplay.play,
}


def decide(view: View, seed: int = 0) -> Decision:
    """The seed is not used: this player always does the same in the same position."""
    return _BY_PHASE[view.phase](view)
