"""Playing to take tricks, as cheaply as they can be had."""

from collections.abc import Iterator

from scorepad.bots.levels import Decision
from scorepad.bots.regular.counting import SIDE_SUITS, spade_tricks, suit_tricks
from scorepad.bots.regular.memory import without
from scorepad.bots.regular.situation import Aim, Situation
from scorepad.engine.cards import SUIT_NAMES, Card, card_sign

_COST = 0.6
_PARTNER = 0.8
_SHORTEN = 0.1
L_BOSS = 1.0
L_RUFF = 0.9
L_SHORT = 0.35
L_TRUMP = 0.6
L_LOW = 0.2
L_AWAY = 0.25
L_SEQ = 0.4
L_SPLOW = 0.0
L_OPPV = 0.2


def lead(now: Situation) -> Decision:
    _, card, reason = max(_leads(now), key=lambda option: option[0])
    return Decision(card, reason)


def follow(now: Situation, aim: Aim) -> Decision:
    ours = now.winner in now.view.partners
    spare = cheapest(now, now.losers) if now.losers else now.cards[0]
    if not now.winners:
        return Decision(spare, _giving_up(now, spare, ours))

    def value(card: Card) -> float:
        return _side_wins(now, card) - _COST * _cost(now, card)

    # Of equal values `max` keeps the first, which is the cheapest card.
    card = max([spare, *now.winners] if now.losers else now.winners, key=value)
    if not ours and not now.later:
        card = now.winners[0]
    if card not in now.winners:
        return Decision(card, _giving_up(now, card, ours))
    return Decision(card, _taking(now, card, aim))


def cheapest(now: Situation, cards: list[Card]) -> Card:
    """The card that this hand will miss least."""
    lowest = {now.suit[card]: card for card in reversed(cards)}
    if len(lowest) == 1:
        return cards[0]
    lowest.pop("S", None)

    def loss(card: Card) -> float:
        length = len(now.mine[now.suit[card]])
        toward_a_ruff = _SHORTEN / length if now.mine["S"] else 0
        return _cost(now, card) - toward_a_ruff + now.power[card] / 500

    return min(lowest.values(), key=loss)


def _cost(now: Situation, card: Card) -> float:
    """The later tricks that are lost by playing this card now."""
    suit = now.suit[card]
    count = spade_tricks if suit == "S" else suit_tricks
    rest = without(now.mine[suit], card)
    return count(now, now.mine[suit]) - count(now, rest) + now.power[card] / 1000


def _side_wins(now: Situation, card: Card) -> float:
    """The chance that the trick ends up with this side, if this card is played."""
    best = card if card in now.winners else now.best
    ahead = card in now.winners or now.winner in now.view.partners
    chance = now.holds(best) if ahead else 0.0
    for seat in now.later:
        if seat in now.view.partners and seat not in now.nils:
            top = now.share(seat, now.led) if now.higher(best) and now.suit[best] == now.led else 0
            rescue = (top + now.can_beat(seat, best, now.led) * (1 + now.lacks(seat, now.led))) / 3
            chance += (1 - chance) * rescue * _PARTNER
    return chance


def _giving_up(now: Situation, card: Card, ours: bool) -> str:
    if ours:
        return f"Partner is winning the {now.word}, so save the better cards."
    if now.winners:
        return f"A high card is worth more later than on this {now.word}, so play low."
    if now.suit[card] == now.led:
        return f"Nothing here beats the {card_sign(now.best)}, so play low."
    return f"The {now.word} cannot be won, so throw the least useful card."


def _taking(now: Situation, card: Card, aim: Aim) -> str:
    if now.winner in now.view.partners:
        if not now.losers and card == now.cards[0]:
            return f"Every card beats partner’s {card_sign(now.best)}, so play the lowest."
        return f"Partner’s {card_sign(now.best)} could still be beaten, so go higher."
    if now.suit[card] != now.led:
        how = f"Out of {SUIT_NAMES[now.led]}s, so trump"
    elif not now.later:
        how = f"The cheapest card that wins the {now.word}"
    elif not now.higher(card):
        how = f"No higher {SUIT_NAMES[now.led]} is out, so take the {now.word}"
    else:
        how = f"Beat the {card_sign(now.best)}, and make them pay to win the {now.word}"
    purpose = {Aim.MAKE: f": we need {now.need} more", Aim.SET: ": they can be set"}
    return f"{how}{purpose.get(aim, '')}."


def _leads(now: Situation) -> Iterator[tuple[float, Card, str]]:
    """Each lead worth a thought, with its merit and its reason."""
    for suit in SIDE_SUITS:
        if now.mine[suit]:
            yield from _side_suit_leads(now, suit)
    spades = now.mine["S"]
    if not spades or spades[0] not in now.cards:
        return
    longest = max(now.share(seat, "S") for seat in now.opponents) * len(now.out["S"])
    if not now.higher(spades[-1]):
        merit = L_TRUMP if len(spades) > longest > 0 else L_LOW / 2
        yield merit, now.cheapest_equal(spades[-1]), "The top spade wins, and draws their trumps."
    elif len(spades) > 1 and now.cheapest_equal(spades[-1]) != spades[-1]:
        yield L_SPLOW, now.cheapest_equal(spades[-1]), "Drive out the higher spades."
    else:
        yield L_SPLOW, spades[0], "Lead a low spade, and keep the better ones."


def _side_suit_leads(now: Situation, suit: str) -> Iterator[tuple[float, Card, str]]:
    cards, name = now.mine[suit], SUIT_NAMES[suit]
    low, top = cards[0], cards[-1]
    ruffed = 1.0
    for seat in now.opponents:
        if seat not in now.nils:
            ruffed *= 1 - now.lacks(seat, suit) * (1 - now.lacks(seat, "S"))
    safe = ruffed
    if not now.higher(top):
        yield L_BOSS * safe, top, f"The {card_sign(top)} is the top {name}, so cash it now."
    for seat in now.view.partners:
        ruff = now.lacks(seat, suit) * (1 - now.lacks(seat, "S"))
        if seat not in now.nils and ruff > 0.4:
            yield L_RUFF * ruff * safe, low, f"Partner should be out of {name}s, and can trump."
    if now.higher(top) == 1 and len(cards) > 1 and now.higher(cards[-2]) == 1:
        yield L_SEQ * safe, top, f"Drive out the top {name}, to set up the next."
    merit = L_LOW - L_OPPV * (1 - safe) - L_AWAY * suit_tricks(now, cards)
    if len(cards) <= 2 and now.mine["S"] and now.higher(top) > 1:
        yield merit + L_SHORT / len(cards), low, f"Get out of {name}s, to trump them later."
    yield merit, low, f"A low {name} gives least away."
