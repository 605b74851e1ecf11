"""Features, traits and disadvantages: their choices, prerequisites, repeats and approvals."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import THE_GMS, Code, Finding, Fix, removal
from tangent_builder.character.edits import put
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rules.build.build import Build
from tangent_builder.rules.build.holdings import Holding, Stack
from tangent_builder.rules.companions.budget import is_rank
from tangent_builder.rules.stats.prerequisites import profile_without
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.repeats import rank_limit
from tangent_builder.text import counted, either

from .common import banned, numbers_of, unmet

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    build, profile = evaluation.build, evaluation.profile.unequipped
    earlier: dict[tuple[str, str], Stack] = {}
    picks_used: set[tuple[str, str]] = set()
    # Granted stacks come first, so that a clash is blamed on the purchase.
    for stack in sorted(build.stacks, key=lambda stack: not stack.first.granted_by):
        holding = stack.first
        rival = earlier.setdefault(_family(holding), stack)
        overlap = []
        if holding.chosen:
            overlap = [pick for pick in holding.chosen if (holding.ref, pick) in picks_used]
            picks_used.update((holding.ref, pick) for pick in holding.chosen)
        if not stack.bought:
            continue
        last = stack.bought[-1]
        if last.picks or (last.choice and not _goes_to_the_only_one(evaluation, last)):
            yield from _choice(build, last)
        if holding.kind == "item":
            if needs := holding.entry.requires:
                carry = Fix("Carry it", put((*last.place, "equipped"), False))
                yield from unmet(
                    evaluation.profile, needs, last.label, last.step, last.place, last.entry.id, fix=carry
                )
            continue
        # Two of an augmentation are judged by where they are fitted.
        yield from _repeats(profile, stack, stack if holding.kind == "augmentation" else rival, overlap)
        yield from _permission(profile, stack)
        if build.banned:
            fix = removal(*(bought.place for bought in stack.bought))
            yield from banned(build, holding.ref, holding.label, last.step, last.place, fix)
    for holding, price in evaluation.prices.of.items():
        if not price.offered:
            lister = build.species.name if build.species else "A character with no species"
            yield _finding(
                Code.NOT_OFFERED,
                holding,
                f"{lister} does not offer the trait {holding.entry.name}.",
                remedy="Remove it",
            )
    yield from _loans(build)
    yield from _heaped(build)


def _goes_to_the_only_one(evaluation: Evaluation, holding: Holding) -> bool:
    """Ruling K1: a rank of Companion then needs no name."""
    return is_rank(holding) and len(evaluation.companion_shares.given) == 1


def _family(holding: Holding) -> tuple[str, str]:
    """Entries of one family exclude each other, as do any two that set the body's size."""
    return ("size", "") if holding.entry.size else (holding.ref, holding.source)


def _finding(code: Code, holding: Holding, message: str, remedy: str = "") -> Finding:
    return Finding(
        code, holding.step, holding.place, message, removal(holding.place), holding.entry.id, remedy=remedy
    )


def _choice(build: Build, holding: Holding) -> Iterator[Finding]:
    choice, name, step, place = holding.choice, holding.entry.name, holding.step, (*holding.place, "choice")
    if choice is None:
        if holding.picks:
            message = f'{name} takes no choice, so "{holding.picks[0]}" has no effect.'
            yield Finding(
                Code.ADVICE, step, place, message, removal(place, label="Clear it"), holding.entry.id
            )
        return
    what = choice.noun
    if choice.spread and (left := choice.count - len(holding.chosen)):
        message = f"{name} has {counted(left, 'point')} still to place."
        yield Finding(Code.UNUSED, step, place, message, subject=holding.entry.id)
    elif len(holding.chosen) < choice.count:
        wanted = what if choice.count == 1 else f"{choice.count} different picks of {what}"
        message = f"{name} has a choice still to make: {wanted}."
        yield Finding(Code.INCOMPLETE, step, place, message, subject=holding.entry.id)
    elif len(holding.picks) > choice.count + choice.specialization:
        message = f"{name} takes {counted(choice.count, 'pick')}, not {len(holding.picks)}."
        yield _finding(Code.NOT_OFFERED, holding, message, remedy="Choose again")
    elif choice.specialization and len(holding.picks) == choice.count:
        message = f"{holding.label} is for one field of the skill."
        yield Finding(Code.UNUSED, step, place, message, subject=holding.entry.id, remedy="Name the field")
    options = build.book.options(choice)
    for pick in dict.fromkeys(holding.chosen):
        if choice.kind == "text":
            if options and not choice.examples and pick.casefold() not in map(str.casefold, options):
                message, for_gm = (
                    f'{name} is printed for {either(options)}. "{pick}" needs {whose} approval.'
                    for whose in THE_GMS
                )
                yield Finding(
                    Code.GM_APPROVAL, step, place, message, subject=holding.entry.id, fact_for_gm=for_gm
                )
        elif pick not in (table := build.book.tables[choice.kind]):
            yield build.speller.unknown_id(step, place, choice.kind, pick, table)
        elif pick not in options:
            allowed = either(map(build.book.name, choice.among))
            yield _finding(
                Code.NOT_OFFERED,
                holding,
                f"{name} is for {allowed}, not {table[pick].name}.",
                remedy="Choose again",
            )


def _repeats(profile: Profile, stack: Stack, rival: Stack, overlap: list[str]) -> Iterator[Finding]:
    last, entry, held = stack.bought[-1], stack.first.entry, len(stack.holdings)
    limit, why = rank_limit(profile, entry)
    if limit is not None and held > limit:
        if entry.repeat.ranked:
            rule = f"is at rank {held}; the limit is {limit}{why}"
        elif giver := stack.first.granted_by:
            rule = f"comes with {giver} already"
        else:
            rule = f"is taken {held} times, and may be taken once"
        extra = stack.bought[-(held - limit) :]
        fix = removal(*(holding.place for holding in extra), label="Remove the extra")
        message = f"{last.label} {rule}."
        yield Finding(
            Code.DUPLICATE, last.step, last.place, message, fix, entry.id, remedy=f"Remove {len(extra)}"
        )
    if rival is not stack and not entry.repeat.multiple:
        yield _finding(
            Code.DUPLICATE, last, f"{last.label} cannot be held beside {rival.first.label}.", "Remove one"
        )
    elif overlap and last.choice and last.choice.count > 1 and not last.choice.spread:
        name = profile.book.pick_name(last.choice, overlap[0])
        yield _finding(Code.DUPLICATE, last, f"{entry.name} is taken twice for {name}.", "Choose another")


def _permission(profile: Profile, stack: Stack) -> Iterator[Finding]:
    build, holding = profile.build, stack.bought[-1]
    entry, step, place = holding.entry, holding.step, holding.place
    by_leave = isinstance(entry, Feature) and (entry.gm or entry.faction)
    makeup = build.rules.makeup
    if not (entry.requires or by_leave) or (makeup and entry.id in makeup.waived):
        return
    approved = stack.first.inborn or bool(build.faction and holding.ref in build.faction.recommends)
    approved |= bool(makeup and entry.id in build.book.companion_numbers.natural_features)
    fix = removal(*(bought.place for bought in stack.bought))
    pick = holding.chosen[0] if holding.chosen else ""
    found = list(
        unmet(
            profile_without(profile, stack),
            entry.requires,
            stack.label,
            step,
            place,
            entry.id,
            pick=pick,
            fix=fix,
            approved=approved,
            gives=entry,
        )
    )
    yield from found
    if (
        not isinstance(entry, Feature)
        or approved
        or any(finding.code == Code.GM_APPROVAL for finding in found)
    ):
        return
    if entry.gm:
        message, for_gm = (
            f"{stack.label} hangs on the story, so it needs {whose} approval.{numbers_of(build.book, entry)}"
            for whose in THE_GMS
        )
        yield Finding(Code.GM_APPROVAL, step, place, message, fix, entry.id, fact_for_gm=for_gm)
    elif entry.faction and not (build.species and holding.ref in build.species.recommends):
        message = f"{stack.label} belongs to the {build.book.factions[entry.faction].name}."
        message += numbers_of(build.book, entry)
        yield Finding(Code.GM_APPROVAL, step, place, message, fix, entry.id, remedy="Join")


def _heaped(build: Build) -> Iterator[Finding]:
    """Points to spread have no printed limit, so more than one rank's worth on one pick is for the GM."""
    placed: dict[tuple[str, str], list[Holding]] = {}
    for holding in build.holdings:
        for pick in holding.chosen if holding.choice and holding.choice.spread else ():
            placed.setdefault((holding.ref, pick), []).append(holding)
    for (_, pick), points in placed.items():
        last = points[-1]
        if last.choice and len(points) > (most := last.choice.count) and not last.granted_by:
            name, extra = build.book.pick_name(last.choice, pick), {each.place for each in points[most:]}
            message = (
                f"{last.entry.name} puts {len(points)} points on {name}, and one rank of it gives {most}."
            )
            yield Finding(
                Code.GM_APPROVAL,
                last.step,
                last.place,
                message,
                removal(*extra, label=f"Remove {counted(len(extra), 'rank')}"),
                last.entry.id,
                remedy="Spread them",
                basis=(pick, len(points)),
            )


def _loans(build: Build) -> Iterator[Finding]:
    """A trait that names a second occupation brings one of that occupation's traits."""
    for stack in build.stacks:
        holding = stack.first
        if not (holding.choice and holding.choice.kind == "occupation" and holding.chosen):
            continue
        other = holding.chosen[0]
        if other == build.character.occupation:
            yield _finding(
                Code.NOT_OFFERED,
                holding,
                f"{holding.entry.name} names a second occupation.",
                remedy="Choose another",
            )
        elif left := stack.rank - sum(taken.source == f"occupation.{other}" for taken in build.holdings):
            message = (
                f"{holding.label} brings {counted(left, 'trait')} of that occupation, still to be taken."
            )
            yield Finding(Code.UNUSED, holding.step, holding.place, message, subject=holding.entry.id)
