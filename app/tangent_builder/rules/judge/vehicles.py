"""A vehicle's design, and owning it: rulings V1 and V2. Places and fixes are those of its `design`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.character.companions import remove_companion
from tangent_builder.character.edits import put
from tangent_builder.rulebook.item_text import field_line
from tangent_builder.rulebook.schema.mechanics import NeedsStat
from tangent_builder.rules.companions.design import Design, mounts_counted, mounts_text
from tangent_builder.rules.stats.armor import active_field
from tangent_builder.rules.stats.ownership import vehicle_limit
from tangent_builder.text import counted, either, joined

from .common import banned
from .creatures import OwnersFix
from .limits import CAP_NAMES, caps_passed

if TYPE_CHECKING:
    from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
    from tangent_builder.rules.evaluation import Evaluation

_MOST_OPTIONS = 3


def lent(owner: Evaluation) -> set[int]:
    """The places of the vehicles for which a feature lifts the Wealth limit: the dearest that it can."""
    limit, sizes, found = vehicle_limit(owner.profile), owner.book.sizes, set[int]()
    designs = {each.index: each.design for each in owner.companions if each.design}
    for stack in owner.profile.stacks:
        if largest := [
            sizes[size].scale for rank, size in stack.first.entry.gives_vehicle.items() if rank <= stack.rank
        ]:
            dear = {
                at: each.cr.number
                for at, each in designs.items()
                if at not in found and each.scale <= max(largest)
            }
            if dear and max(dear.values()) > limit:
                found.add(max(dear, key=dear.__getitem__))
    return found


def judge(vehicle: EvaluatedCompanion, *, is_lent: bool) -> Iterator[Finding]:
    design, build = vehicle.design, vehicle.owner.build
    assert design
    yield from design.problems
    yield from _whole(design)
    yield from _mounts(design)
    yield from _tech_levels(design)
    yield from _core(vehicle, design)
    yield from _approval(vehicle, design)
    yield from _owning(vehicle, design, is_lent=is_lent)
    entries = [(f"vehicle-part.{each.part.id}", each.part.name, each.place) for each in design.fitted]
    entries += [(f"frame.{design.frame.id}", design.frame.name, ("frame",))] if design.frame else []
    entries += [
        (f"refit.{each.id}", build.book.name(f"refit.{each.id}"), ("refits", at))
        for at, each in enumerate(design.made.refits)
    ]
    for ref, name, place in entries:
        yield from banned(build, ref, name, "companions", place, removal(place))


def _whole(design: Design) -> Iterator[Finding]:
    made = design.made
    for key, noun in (("size", "size"), ("frame", "frame"), ("drives", "drive")):
        if not getattr(made, key):
            yield Finding(Code.INCOMPLETE, "companions", (key,), f"It has no {noun}.", remedy="Choose one")
    if made.tech_level not in (None, design.tech_level):
        levels, place = design.numbers.tech_level_cr, ("tech_level",)
        message = f"Its Tech Level is {made.tech_level}; it goes from {min(levels)} to {max(levels)}."
        yield Finding(
            Code.OUT_OF_RANGE,
            "companions",
            place,
            message,
            Fix(f"Make it {design.tech_level}", put(place, design.tech_level)),
        )


def _mounts(design: Design) -> Iterator[Finding]:
    if not design.size or (over := -design.mounts_left) <= 0:
        return
    enough = sorted((each for each in design.fitted if each.mounts >= over), key=lambda each: each.mounts)
    ways = {each.label: removal(each.place, label=f"Remove {each.label}") for each in enough}
    message = (
        f"It fills {mounts_counted(design.mounts_used)}, and a {design.size.name} vehicle has "
        f"{mounts_text(design.mounts)}."
    )
    remedy = f"Free {mounts_text(over)}, or make it larger"
    yield Finding(
        Code.CAPACITY,
        "companions",
        ("mounts",),
        message,
        options=tuple(ways.values())[:_MOST_OPTIONS],
        remedy=remedy,
    )


def _tech_levels(design: Design) -> Iterator[Finding]:
    for each in design.fitted:
        if each.tech_level > design.tech_level:
            message = (
                f"{each.label} needs Tech Level {each.tech_level}; the vehicle's is {design.tech_level}."
            )
            raised = Fix(f"Make it Tech Level {each.tech_level}", put(("tech_level",), each.tech_level))
            options = (raised,) if each.tech_level in design.numbers.tech_level_cr else ()
            yield Finding(
                Code.PREREQUISITE,
                "companions",
                each.place,
                message,
                removal(each.place),
                each.part.id,
                options=options,
            )


def _core(vehicle: EvaluatedCompanion, design: Design) -> Iterator[Finding]:
    skills, ranks, cap = design.book.skills, design.made.skills, design.core_rank_cap
    if ranks and not design.made.processor:
        message = "It has skills and no core to use them."
        yield Finding(
            Code.PREREQUISITE,
            "companions",
            ("skills",),
            message,
            removal(("skills",), label="Remove them"),
            remedy="Fit a processor, or remove them",
        )
    if not (core := design.processor):
        return
    for skill, rank in ranks.items():
        place = ("skills", skill)
        if skill not in skills:
            yield vehicle.owner.build.speller.unknown_id("companions", place, "skill", skill, skills)
        elif rank < 0:
            message = f"{skills[skill].name} has {counted(rank, 'rank')}; ranks cannot be sold."
            yield Finding(
                Code.OUT_OF_RANGE, "companions", place, message, removal(place, label="Raise to 0"), skill
            )
        elif rank > cap:
            message = f"{skills[skill].name} is at rank {rank}; the cap for {core.name} is {cap}."
            yield Finding(
                Code.RANK_CAP, "companions", place, message, Fix(f"Lower to {cap}", put(place, cap)), skill
            )
    if (left := design.core_ranks - sum(max(rank, 0) for rank in ranks.values())) < 0:
        message = (
            f"{core.name} has {design.core_ranks} skill ranks, and {design.core_ranks - left} are placed."
        )
        yield Finding(Code.CAPACITY, "companions", ("skills",), message, remedy=f"Take back {-left}")
    elif left:
        yield Finding(
            Code.UNUSED,
            "companions",
            ("skills",),
            f"{core.name} has {counted(left, 'skill rank')} left to place.",
        )


def _approval(vehicle: EvaluatedCompanion, design: Design) -> Iterator[Finding]:
    """One finding, so that the GM decides on the vehicle once."""
    weapons, refitted = design.of_kind("weapon"), [each for each in design.fitted if each.refit]
    layers = Counter(each.part.name for each in design.of_kind("armor"))
    largest = design.book.sizes[design.numbers.largest_free]
    of_the_whole = [
        *([f"is larger than {largest.name}"] if design.scale > largest.scale else []),
        *(f"has {counted(count, 'layer')} of {name}" for name, count in layers.items() if count > 1),
    ]
    reasons = [
        *(
            [f"is armed with {either(dict.fromkeys(each.part.name for each in weapons), 'and')}"]
            if weapons
            else []
        ),
        *(["is an automaton"] if design.processor else []),
        *([f"has a refit of {either((each.label for each in refitted), 'and')}"] if refitted else []),
        *of_the_whole,
    ]
    if not reasons:
        return
    entries = [f"vehicle-part.{each.part.id}" for each in (*weapons, *design.of_kind("processor"))]
    entries += [f"refit.{each.refit.id}" for each in refitted if each.refit]
    places = [each.place for each in weapons]
    yield Finding(
        Code.GM_APPROVAL,
        "companions",
        ("approval",),
        f"It {either(reasons, 'and')}.{_numbers(vehicle)}",
        removal(*places, label="Disarm it") if places else _giving_up(vehicle),
        awaits="approval",
        entries=() if of_the_whole else tuple(entries),
    )


def _owning(vehicle: EvaluatedCompanion, design: Design, *, is_lent: bool) -> Iterator[Finding]:
    owner, cr, fix = vehicle.owner.profile, design.cr.number, _giving_up(vehicle)
    if not is_lent and cr > (limit := vehicle_limit(owner)):
        message = f"It is CR {cr} ({design.price_text}), and Wealth and Equipment cover CR {limit}."
        message += _numbers(vehicle)
        yield Finding(Code.WEALTH, "companions", ("cr",), message, fix, remedy="Give it up")
    meta_level = max((each.part.meta_level for each in design.fitted), default=0)
    for key, level in (("tech_level", design.tech_level), ("meta_level", meta_level)):
        if level > (own := owner.stat(key)).number:
            message = f"It is {own.name} {level}, and the character's is {own.number}."
            needs = (NeedsStat(stat=key, min=level),) if key == "tech_level" else ()
            yield Finding(
                Code.TECH_LEVEL, "companions", (key,), message, fix, needs=needs, remedy="Give it up"
            )
    for key, value, most in caps_passed(vehicle.owner.rules.limits, cr, design.tech_level):
        message = f"It is {CAP_NAMES[key]} {value}, and the campaign's limit is {most}."
        yield Finding(Code.POWER_MAX, "companions", (key,), message, fix, remedy="Give it up")


def _giving_up(vehicle: EvaluatedCompanion) -> Fix:
    return OwnersFix("Remove the vehicle", remove_companion(vehicle.index))


def _numbers(vehicle: EvaluatedCompanion) -> str:
    """What the GM would be approving."""
    if not (evaluation := vehicle.evaluation):
        return ""
    shield = active_field(evaluation.profile)
    attacks = (f"{each.name} {each.dice}" for each in evaluation.attacks if each.dice)
    numbers = joined(
        f"Structure {evaluation.stat('structure').number:,}",
        f"DR {evaluation.stat('dr').number:,}",
        shield and shield.item.field and f"a shield of {field_line(shield.item.field)}",
        *dict.fromkeys(attacks),
    )
    return f" This {vehicle.description} has {numbers}."
