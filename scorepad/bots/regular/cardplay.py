"""Which job comes first: this seat's nil, a partner's, an opponent's, or the contracts."""

from scorepad.bots.levels import Decision
from scorepad.bots.regular import ducking, leading, nils, winning
from scorepad.bots.regular.situation import Aim, Situation
from scorepad.engine.play.view import View


def play(view: View) -> Decision:
    if len(view.legal) == 1:
        return Decision(view.legal[0], "It is the only card that may be played.")
    now = Situation(view)
    if view.seat in now.nils:
        return nils.play_own(now)
    for seat in now.nils:
        if seat in view.partners and (decision := nils.cover(now, seat)):
            return decision
    for seat in now.nils:
        if seat in now.opponents and (decision := nils.attack(now, seat)):
            return decision
    aim = now.aim()
    if aim is Aim.DUCK and now.covering:
        return nils.save_cover(now)
    if aim is Aim.DUCK:
        return ducking.follow(now) if view.trick else ducking.lead(now)
    return winning.follow(now, aim) if view.trick else leading.lead(now)
