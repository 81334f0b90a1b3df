"""Correcting a finished hand in one operation, so that it never stands half changed."""

from scorepad.pad import steps
from scorepad.pad.entries import BIDS, Entries, kind
from scorepad.pad.operations import Edit
from scorepad.pad.plan import Plan


def nil_to_count(plan: Plan, entries: Entries, edit: Edit) -> str | None:
    """The count that a corrected bid leaves unknown: that of a player who turns out to be nil."""
    if kind(edit.field) not in BIDS or steps.open_counts(plan, entries):
        return None
    missing = steps.open_counts(plan, steps.enter(plan, entries, {edit.field: edit.value}))
    return missing[0] if missing else None


def recounts(plan: Plan, entries: Entries, edit: Edit) -> dict[str, list[Edit]]:
    """For each count that could make up for a corrected one, the edits that would do it.

    Tricks have to add up, so one more here is one fewer somewhere else.
    """
    counts = [field for side in plan.sides for field in steps.counters(side, entries)]
    if edit.field not in counts or any(field not in entries for field in counts):
        return {}
    moved = edit.value - entries[edit.field]
    ways = {}
    for other in counts:
        after = {field: entries[field] for field in (edit.field, *counts)}
        _move(plan, after, edit.field, moved)
        _move(plan, after, other, -moved)
        if other != edit.field and after[edit.field] == edit.value and _is_possible(plan, after):
            ways[other] = [Edit(edit.hand, f, entries[f], value) for f, value in after.items()]
    return ways


def _move(plan: Plan, counts: Entries, field: str, tricks: int) -> None:
    for each in {field, plan.sides_by_field[field].took} & counts.keys():
        counts[each] += tricks


def _is_possible(plan: Plan, counts: Entries) -> bool:
    return min(counts.values()) >= 0 and all(
        counts[side.took] >= sum(counts.get(own, 0) for own in side.tooks)
        for side in plan.sides
        if side.took in counts
    )
