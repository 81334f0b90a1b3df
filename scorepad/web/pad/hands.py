"""One hand: its arithmetic, its correction, and who dealt it."""

import secrets
from typing import Any

from flask import abort, render_template, request

from scorepad.engine import values
from scorepad.engine.bids import read_bid
from scorepad.pad import correcting, steps, telling
from scorepad.pad.entries import BIDS, COUNTS, kind
from scorepad.pad.operations import FIRST, PLACE, Edit
from scorepad.pad.pad import Pad
from scorepad.pad.question import Answer, Question, is_question, question
from scorepad.web.access import open_game, open_to_score
from scorepad.web.pad.blueprint import blueprint


@blueprint.get("/hands/<hand_id>")
def hand(key: str, hand_id: str) -> str:
    opened = open_game(key)
    pad = opened.pad
    if hand_id not in pad.hand_ids:
        abort(404, "That hand is no longer on the sheet.")
    number, entries = pad.number(hand_id), pad.entries(hand_id)
    rulings, before = entries.get("rulings", []), (FIRST, *pad.hand_ids)[number - 1]
    ask = request.args.get("ask", "") if opened.may_score else ""
    return render_template(
        "pad/hand.html",
        opened=opened,
        hand_id=hand_id,
        number=number,
        scored=pad.scored.get(hand_id),
        sides=[
            {
                "bids": [_value(pad, hand_id, field) for field in (side.bid, *side.bids) if field],
                "counts": [_value(pad, hand_id, field) for field in steps.counters(side, entries)],
            }
            for side in pad.plan.sides
        ],
        question=_question(pad, hand_id, ask),
        rulings=[
            (
                telling.ruling_text(pad.game.table, ruling),
                Edit(hand_id, "rulings", rulings, rulings[:index] + rulings[index + 1 :] or None),
            )
            for index, ruling in enumerate(pad.hand(hand_id).rulings)
        ],
        delete=Edit(hand_id, PLACE, before, None),
        insert=Edit(f"x{secrets.token_hex(6)}", PLACE, None, before),
    )


@blueprint.get("/dealer")
def dealer(key: str) -> str:
    opened = open_to_score(key)
    pad = opened.pad
    hand_id = request.args.get("hand") or pad.in_play or pad.hand_ids[-1]
    if not pad.knows(hand_id):
        abort(404, "That hand is no longer on the sheet.")
    entries = pad.entries(hand_id)
    entered = [field for field in entries if kind(field) in (*BIDS, *COUNTS)]
    return render_template(
        "pad/dealer.html",
        opened=opened,
        number=pad.number(hand_id),
        dealer=pad.dealer(hand_id),
        choices=[
            Edit(hand_id, "dealer", entries.get("dealer"), seat)
            for seat in range(pad.game.table.seats)
        ],
        clear=[]
        if pad.is_finished(hand_id)
        else [Edit(hand_id, field, entries[field], None) for field in entered],
    )


def _value(pad: Pad, hand_id: str, field: str) -> dict[str, Any]:
    label = steps.label(pad.plan, pad.entries(hand_id), field)
    return {"field": field, "name": pad.plan.names[field], "label": label}


def _question(pad: Pad, hand_id: str, ask: str) -> Question | None:
    """`ask` is the pad's own, or "field=value" for an answer that raises one more question."""
    plan, entries = pad.plan, pad.entries(hand_id)
    ask, _, answered = ask.partition("=")
    if not is_question(plan, ask):
        return None
    if answered:
        field = ask.partition(":")[0]
        is_bid = kind(field) in BIDS
        value = read_bid(answered).written if is_bid else values.whole(answered, "That", 0, 18)
        edit = Edit(hand_id, field, steps.shown(plan, entries, field), value)
        return _follow_up(pad, edit)

    # The table has the last word here, so blind bids are offered whatever the score was.
    asked = question(plan, hand_id, entries, ask, [True] * len(plan.sides))
    extras = [] if asked["counts"] else asked["extras"]
    return asked | {
        "keys": [_whole_correction(pad, answer) for answer in asked["keys"]],
        "extras": [_whole_correction(pad, answer) for answer in extras],
    }


def _whole_correction(pad: Pad, answer: Answer) -> Answer:
    """An answer that would leave the hand half changed asks for the rest first."""
    if "edits" not in answer:
        return answer
    edit = Edit(*answer["edits"][0])
    entries = pad.entries(edit.hand)
    ways = correcting.recounts(pad.plan, entries, edit)
    if edit.value == edit.seen or not (ways or correcting.nil_to_count(pad.plan, entries, edit)):
        return answer
    plain = {key: value for key, value in answer.items() if key != "edits"}
    if len(ways) == 1:
        return plain | {"edits": next(iter(ways.values()))}
    return plain | {"ask": f"{edit.field}={edit.value}"}


def _follow_up(pad: Pad, edit: Edit) -> Question | None:
    plan, entries = pad.plan, pad.entries(edit.hand)
    if count := correcting.nil_to_count(plan, entries, edit):
        asked = question(plan, edit.hand, entries, count, [])
        keys = [
            key | {"edits": [edit, *key["edits"]]} if "edits" in key else key
            for key in asked["keys"]
        ]
        return asked | {"keys": keys, "extras": []}
    ways = correcting.recounts(plan, entries, edit)
    if not ways:
        return None
    moved = edit.value - edit.seen
    return {
        "field": edit.field,
        "words": f"Then who took {abs(moved)} {'fewer' if moved > 0 else 'more'}?",
        "counts": True,
        "choices": [
            {"name": plan.names[other], "label": "", "edits": edits}
            for other, edits in ways.items()
        ],
    }
