"""Choosing the bid that should score best under this table's rules, at this score."""

from scorepad.bots.levels import Decision
from scorepad.bots.regular.counting import likely_tricks
from scorepad.bots.regular.forecast import Forecast
from scorepad.bots.regular.memory import Memory
from scorepad.bots.regular.nil_odds import nil_chance
from scorepad.engine.play import moves
from scorepad.engine.play.moves import Move
from scorepad.engine.play.view import View

_NIL_MARGIN = 0.0


def bid(view: View) -> Decision:
    if len(view.legal) == 1:
        return Decision(view.legal[0], "The rules leave no other bid.")
    memory = Memory(view)
    own = None if view.bidding.is_nil(view.seat) else hand_value(memory)
    nil = nil_odds(memory) if moves.BID_NIL in view.legal else 0.0
    move = _best(view, own, nil, to_the_score=True)
    usual = _best(view, own, nil, to_the_score=False)
    return Decision(move, _reason(view, move, usual, own, nil))


def hand_value(memory: Memory) -> float:
    return likely_tricks(memory)


def nil_odds(memory: Memory) -> float:
    return nil_chance(memory)


def _best(view: View, own: float | None, nil: float, to_the_score: bool) -> Move:
    forecast = Forecast(view, own)
    names_total = view.setting.bids_as_teams and moves.estimate(0) not in view.legal
    partners = 0 if names_total else forecast.contracts[view.side]
    aim = forecast.tricks[view.side] - partners
    numbers = [move for move in view.legal if move != moves.BID_NIL]
    numbers.sort(key=lambda move: abs(moves.tricks_in(move) - aim))
    worth = {
        move: forecast.worth(partners + moves.tricks_in(move), 0, to_the_score)
        for move in numbers[:6]
    }
    if nil > 0.02:
        forecast, stake = Forecast(view, None), view.rules.nil or 0
        contract = forecast.contracts[view.side]
        contract = contract and max(contract, view.rules.team_min)
        made, failed = (forecast.worth(contract, won, to_the_score) for won in (stake, -stake))
        worth[moves.BID_NIL] = nil * made + (1 - nil) * failed - _NIL_MARGIN
    return max(worth, key=worth.__getitem__)


def _reason(view: View, move: Move, usual: Move, own: float | None, nil: float) -> str:
    word = view.table.trick
    if move == moves.BID_NIL:
        why = f"This hand should get through without a {word} about {round(nil * 10)} times in 10"
    elif own is None:
        why = "The nil is declared, so this is what the rest of the side should take"
    else:
        why = f"This hand is worth about {own:.1f} {word}s"
    if move != usual:
        plan = "nil" if usual == moves.BID_NIL else moves.tricks_in(usual)
        return f"{why}; the usual bid is {plan}, but the score calls for this one."
    return f"{why}."
