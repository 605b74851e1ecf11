"""Bringing DR, Defense, strike or damage down to a number, by giving up as little as will do (C20)."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from tangent_builder.campaign.findings import Code, Fix, Severity, removal
from tangent_builder.character.edits import combine, put
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.judge.peaks import Measure, Peak
from tangent_builder.rules.preview import Preview
from tangent_builder.rules.stats.ranks import lower_to
from tangent_builder.text import counted, signed

from .purchase_plan import Plan

# Each try evaluates the whole character, and the window asks at every edit.
_MOST_TRIES = 16


class _Way(NamedTuple):
    drop: float
    """About how much it takes off."""
    fix: Fix


def plan_to_lower(evaluation: Evaluation, measure: Measure, goal: int) -> Plan | None:
    """As near to the goal as it gets. None if nothing that can be given up would lower it."""
    now, taken, tries = evaluation, list[Fix](), iter(range(_MOST_TRIES))
    while (peak := now.peaks.get(measure)) and (excess := peak.value - goal) > 0:
        # The least that is enough, or else the most.
        ways = sorted(
            _ways(now, peak, ceil(excess)), key=lambda way: (way.drop < excess, abs(way.drop - excess))
        )
        # What earlier stages bought stays, so a veteran is not stripped for a goal that is out of reach.
        if now.previous and sum(way.drop for way in ways) < excess:
            break
        for way, _ in zip(ways, tries, strict=False):
            after = now.of(way.fix.edit(now.character))
            if _helps(now, after, peak):
                now = after
                taken.append(way.fix)
                break
        else:
            break
    if not taken:
        return None
    edit, steps = combine(*(fix.edit for fix in taken)), [fix.label for fix in taken]
    return Plan(edit, steps, Preview(evaluation, now).cost, needs_approval=False)


def _helps(before: Evaluation, after: Evaluation, peak: Peak) -> bool:
    """Another attack may be just as good, and is lowered next."""
    new = after.peaks.get(peak.measure)
    if new and new.value >= peak.value and (new.attack, new.stat) == (peak.attack, peak.stat):
        return False
    faults = Preview(before, after).new_faults
    return not any(fault.severity is Severity.ILLEGAL and fault.code != Code.POWER_MAX for fault in faults)


def _ways(now: Evaluation, peak: Peak, excess: int) -> Iterator[_Way]:
    stacks = {stack.key: stack for stack in peak.profile.stacks}
    items = {owned.key: owned for owned in now.build.possessions}
    for term in (term for term in peak.stat.terms if term.amount > 0):
        if owned := items.get(term.key):
            yield _Way(term.amount, removal(owned.place, label=f"Give up {owned.label}"))
        elif stack := stacks.get(term.key):
            yield from _fewer_ranks(now, stack, term.amount, excess)
            for effect in (effect for effect in stack.first.effects if effect.to == "dr"):
                for ability, each in effect.per.items():
                    yield from _lower_ability(now, id_of(ability), excess, max(each, 1))
        elif term.key == "rank" and peak.skill:
            yield from _lower_skill(now, peak, excess)
        elif term.key == "tech_level" and peak.skill in (picked := now.character.picks.technology.skills):
            place = ("picks", "technology", "skills", picked.index(peak.skill))
            if not now.previous:
                yield _Way(term.amount, removal(place, label=f"Take back the {term.label} bonus"))
        elif kind_of(term.key) == "ability":
            yield from _lower_ability(now, id_of(term.key), excess)
    for power in now.powers if peak.profile.stances else ():
        is_new = not (now.previous and any(each.key == power.key for each in now.previous.powers))
        if is_new and not power.special and power.key in peak.profile.active.switches:
            drop = sum(term.amount for term in peak.stat.terms if term.key == power.key)
            yield _Way(drop, removal(power.place, label=f"Give up {power.name}"))
    for stance in peak.profile.stances:
        yield from _fewer_ranks(now, stance.stack, 1, stance.stack.rank) if stance.stack else ()
    if peak.measure == "damage" and peak.attack and peak.attack.dice:
        for stack in peak.dice_givers:
            yield from _fewer_ranks(now, stack, peak.attack.dice.mean / peak.attack.dice.count, excess)
    if peak.attack:
        # Last of all, the weapon itself.
        key = peak.attack.key.partition("/")[0]
        if (owned := items.get(key)) and (peak.measure == "damage" or peak.attack.counted):
            yield _Way(
                0 if peak.measure == "strike" else peak.value,
                removal(owned.place, label=f"Give up {owned.label}"),
            )
        elif (cast := peak.attack.power) and cast.bought and not now.previous:
            yield _Way(0, removal(cast.place, label=f"Take back the ranks of {cast.name}"))


def _fewer_ranks(now: Evaluation, stack: Stack, amount: float, excess: int) -> Iterator[_Way]:
    """What an earlier stage bought stays (P1), but for what is property."""
    first, before = stack.first, now.previous
    is_property = first.kind == "item" or (first.kind == "augmentation" and not getattr(first.entry, "bp", 1))
    earlier = before.profile.held(first.ref) if before and not is_property else ()
    spare = stack.bought[sum(len(each.bought) for each in earlier if each.key == stack.key) :]
    if spare := spare[-ceil(excess * stack.rank / amount) :]:
        name, share = first.entry.name, min(len(spare) / stack.rank, 1)
        label = f"Remove {name}" if share == 1 else f"Remove {counted(len(spare), 'rank')} of {name}"
        yield _Way(amount * share, removal(*{holding.place for holding in spare}, label=label))


def _lower_ability(now: Evaluation, ability: str, excess: int, each: int = 1) -> Iterator[_Way]:
    bought = now.character.abilities.get(ability, 0)
    floor = now.previous.character.abilities.get(ability, 0) if now.previous else 0
    if (points := min(ceil(excess / each), bought - floor)) > 0:
        label = f"Buy only {signed(bought - points)} {now.book.abilities[ability].name}"
        yield _Way(points * each, Fix(label, put(("abilities", ability), bought - points)))


def _lower_skill(now: Evaluation, peak: Peak, excess: int) -> Iterator[_Way]:
    """The levels of a specialization go before the ranks that they rest on."""
    before, skill, rank = now.previous, now.book.skills[peak.skill], now.build.ranks[peak.skill]
    counted_levels = peak.attack.rank - rank if peak.attack else 0
    had = {field.place: field.levels for field in before.specializations} if before else {}
    for field in now.specializations:
        points = min(excess, field.levels - had.get(field.place, 0))
        if field.skill is skill and field.levels == counted_levels and points > 0:
            label = f"Lower {field.field} to level {field.levels - points}"
            yield _Way(points, Fix(label, put(field.place, field.levels - points)))
            return
    if (points := min(excess, rank - (before.build.ranks[skill.id] if before else 0))) > 0:
        yield _Way(
            points, Fix(f"Lower {skill.name} to rank {rank - points}", lower_to(skill.id, rank - points))
        )
