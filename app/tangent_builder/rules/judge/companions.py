"""Companions and vehicles, whose findings are their owner's: rulings K2 and V1."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.character.companions import MADE, in_companion, in_made, place_in, remove_companion
from tangent_builder.character.edits import combine, put
from tangent_builder.rules.approvals import companion_substance
from tangent_builder.rules.companions.budget import bp_of, entries_bringing, is_rank
from tangent_builder.rules.companions.creature import PACKAGES
from tangent_builder.text import counted

from . import creatures, vehicles
from .common import shown

if TYPE_CHECKING:
    from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    if not (evaluation.character.companions and _is_latest(evaluation)):
        return
    copies = Counter(companion_substance(each.taken) for each in evaluation.companions)
    lent = vehicles.lent(evaluation)
    surplus = _surplus(evaluation, len(lent))
    for each in evaluation.companions:
        yield from _of_the_other_kind(each)
        found = list(_only_a_name(each))
        if each.creature:
            found += _unpaid(each, surplus.get(each.index))
        elif each.index in surplus:
            yield from _not_brought(each, surplus[each.index])
        if each.creature:
            found += _lifted(each, creatures.judge(each))
        elif each.design:
            found += _lifted(each, vehicles.judge(each, is_lent=each.index in lent))
        if each.evaluation:
            own = (finding for finding in each.evaluation.undecided() if finding.code is not Code.HIGH_RANK)
            found += _lifted(each, own, as_character=True)
        # A decision is on this very build, and on so many copies of it.
        substance = companion_substance(each.taken)
        yield from (
            finding._replace(basis=(*finding.basis, substance, copies[substance])) for finding in found
        )


def notes(evaluation: Evaluation) -> Iterator[Finding]:
    if not _is_latest(evaluation):
        return
    for each in evaluation.companions:
        if nested := each.evaluation:
            advice = (note for adviser in nested.rules.advisers for note in adviser(nested))
            yield from _lifted(each, advice, as_character=True)
    for label, bp in _spare_bp(evaluation).items():
        message = f"{label} gives {bp} BP to build a companion with, and goes to none."
        yield Finding(Code.UNUSED, "companions", ("companions",), message)


def _spare_bp(evaluation: Evaluation) -> Counter[str]:
    spare = Counter[str]()
    for holding in filter(bp_of, evaluation.companion_shares.spare):
        spare[holding.label] += bp_of(holding)
    return spare


def _is_latest(evaluation: Evaluation) -> bool:
    """The file has each companion as it is today, so it is judged by what its owner has today."""
    stage = evaluation.rules.stage
    return not stage or (not stage.is_past and stage.number == len(stage.record.awards))


def _surplus(evaluation: Evaluation, lent: int) -> dict[int, str]:
    """By place, why no feature brings it. A designed vehicle is property, unless it is one of those lent."""
    listed, found = Counter(vehicle=lent), {}
    for each in evaluation.companions:
        if each.design:
            continue
        kind = each.taken.kind
        stacks = entries_bringing(evaluation.profile, kind)
        brought = sum(stack.rank - stack.first.entry.brings_from_rank + 1 for stack in stacks)
        listed[kind] += 1
        if listed[kind] > brought:
            found[each.index] = (
                f"features bring only {counted(brought, kind)}" if brought else f"no feature brings a {kind}"
            )
    return found


def _unpaid(each: EvaluatedCompanion, why: str | None) -> Iterator[Finding]:
    """Ruling K1: a rank that adds to one companion does not also bring another."""
    if not any(map(is_rank, each.paid_by)) and (why or each.spent <= each.budget):
        yield from _not_brought(each, why or "no rank of Companion goes to it")


def _not_brought(each: EvaluatedCompanion, why: str) -> Iterator[Finding]:
    taken, fix = each.taken, Fix("Remove it", remove_companion(each.index))
    message = f"{taken.name.strip() or f'A {taken.kind}'} is listed, and {why}."
    yield Finding(Code.GM_APPROVAL, "companions", ("companions", each.index), message, fix, remedy="Take one")
    if taken.kind == "vehicle" and taken.notes.strip():
        yield _unchecked(each)._replace(basis=(companion_substance(taken),))


def _only_a_name(each: EvaluatedCompanion) -> Iterator[Finding]:
    if each.taken.kind == "companion" and not each.creature:
        yield _unchecked(each)


def _unchecked(each: EvaluatedCompanion) -> Finding:
    """Its notes are all the numbers that it has."""
    taken, notes = each.taken, shown(each.taken.notes).removesuffix(".")
    has = f'only a name and notes, which no rule checks: "{notes}"' if notes else "only a name"
    place, fix = ("companions", each.index, "notes"), Fix("Remove it", remove_companion(each.index))
    remedy = "Build it" if taken.kind == "companion" else "Design it"
    return Finding(Code.GM_APPROVAL, "companions", place, f"{taken.title} has {has}.", fix, remedy=remedy)


def _of_the_other_kind(each: EvaluatedCompanion) -> Iterator[Finding]:
    taken = each.taken
    for kind, key in MADE.items():
        if kind != taken.kind and getattr(taken, key):
            place = ("companions", each.index, key)
            message = f'{taken.title} is a {taken.kind}, and has a "{key}", which only a {kind} can have.'
            options = () if taken.made else (Fix(f"Make it a {kind}", put((*place[:2], "kind"), kind)),)
            yield Finding(
                Code.NOT_OFFERED,
                "companions",
                place,
                message,
                removal(place, label=f"Remove the {key}"),
                options=options,
            )


def _lifted(
    each: EvaluatedCompanion, found: Iterable[Finding], *, as_character: bool = False
) -> Iterator[Finding]:
    """With its name, and with the places and fixes of its owner's file."""
    index, kind = each.index, each.taken.kind

    def lifted(fix: Fix) -> Fix:
        if isinstance(fix, creatures.OwnersFix):
            return fix
        return Fix(fix.label, (in_companion if as_character else in_made)(index, fix.edit))

    for finding in found:
        place, fix = finding.place, finding.fix and lifted(finding.fix)
        if place == PACKAGES:
            keys = ("form", "function", "thrall")
            place, fix = (
                ("form",),
                Fix("Build it freely", in_made(index, combine(*(put((key,), None) for key in keys)))),
            )
        yield finding.prefixed(f"{each.taken.title}: ")._replace(
            step="companions",
            place=place_in(index, kind, place),
            fix=fix,
            options=tuple(map(lifted, finding.options)),
        )
