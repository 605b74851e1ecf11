"""Room in the body, and augmentations that rule each other out: ruling C19."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Step, removal
from tangent_builder.rules.build.body import Fitting
from tangent_builder.rules.stats.ownership import Ownership, claim, filled_slots
from tangent_builder.text import counted

from .common import beyond_level, unmet
from .property import too_dear

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


STEP: Step = "augmentations"


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    body, profile = evaluation.build.body, evaluation.profile.unequipped
    claimed: dict[tuple[str, ...], Fitting] = {}
    for fitting in body.fittings:
        stack, entry, last = fitting.stack, fitting.entry, fitting.stack.holdings[-1]
        fix = removal(*(holding.place for holding in stack.holdings))
        yield from beyond_level(profile, last.label, entry.tech_level, entry, STEP, last.place, fix)
        for rank, needs in entry.requires_at_rank.items():
            if stack.rank >= rank:
                yield from unmet(
                    profile, needs, stack.label, STEP, last.place, entry.id, fix=removal(last.place)
                )
        rivals = (claimed.setdefault(claim, fitting) for claim in _claims(fitting))
        if rival := next((other for other in list(rivals) if other is not fitting), None):
            message = f"{last.label} cannot be fitted beside {rival.stack.first.label}."
            yield Finding(Code.DUPLICATE, STEP, last.place, message, fix, entry.id, remedy="Remove one")
    yield from _property(evaluation)
    for part in evaluation.book.body_parts.values():
        if (used := body.used[part.id]) > (room := body.room[part.id]):
            last = next(
                fitting for fitting in reversed(body.fittings) if part.id in fitting.parts
            ).stack.first
            message = (
                f"The {part.name.lower()} holds {counted(room, 'node')}, and its augmentations take {used}."
            )
            fix = removal(last.place, label=f"Remove {last.entry.name}")
            yield Finding(
                Code.CAPACITY,
                STEP,
                last.place,
                message,
                fix,
                last.entry.id,
                remedy=f"Remove or move {counted(used - room, 'node')} of them",
            )
    if body.total_used > body.total_room:
        message = f"The body holds {body.total_room} nodes, and augmentations take {body.total_used}."
        yield Finding(Code.CAPACITY, STEP, ("augmentations",), message, remedy="Remove some")
    if left := evaluation.ledger.augmentation_credit_left:
        yield Finding(
            Code.UNUSED, STEP, ("augmentations",), f"Its features pay for {left} more BP of augmentations."
        )


def _property(evaluation: Evaluation) -> Iterator[Finding]:
    """One that costs no BP is judged by its CR, like an item (C18)."""
    profile, fittings = evaluation.profile, evaluation.build.body.fittings
    if not (free := [fitting for fitting in fittings if not fitting.entry.bp]):
        return
    filled = filled_slots(profile, evaluation.ownerships)
    for stack, entry, _ in sorted(free, key=lambda each: (-(each.entry.cr or 0), each.stack.key)):
        if claim(profile, entry, entry.cr, filled) is Ownership.NONE:
            message = too_dear(profile, stack.label, entry, entry.cr)
            fix = removal(*(holding.place for holding in stack.holdings))
            yield Finding(
                Code.WEALTH, STEP, stack.holdings[-1].place, message, fix, entry.id, remedy="Give it up"
            )


def _claims(fitting: Fitting) -> Iterator[tuple[str, ...]]:
    """What no two augmentations can share."""
    entry, parts = fitting.entry, fitting.parts or ("body",)
    if entry.exclusive:
        yield ("exclusive", entry.exclusive)
    if entry.wearable:
        yield from (("worn", part) for part in parts)
    # One that belongs in a limb may be had in each limb; any other, once.
    per_part = bool(entry.regions) and (entry.regions[0] in ("arm", "leg") or bool(entry.adds_nodes))
    yield from (("entry", entry.id, part) for part in (parts if per_part else ("body",)))
