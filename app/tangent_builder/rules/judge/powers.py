"""Invocations, special abilities and specializations: rulings C8 and C16."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, Step, removal
from tangent_builder.character.edits import put
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rulebook.schema.mechanics import NeedsRanks
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rules.stats.powers.power import invocation_needs
from tangent_builder.text import counted

from .common import banned, unmet

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    book, character, speller = evaluation.book, evaluation.character, evaluation.build.speller
    for invocation_id, rank in character.invocations.items():
        place: Place = ("invocations", invocation_id)
        if not (invocation := book.invocations.get(invocation_id)):
            yield speller.unknown_id("powers", place, "invocation", invocation_id, book.invocations)
        elif rank:
            name, needs, fix = invocation.name, invocation_needs(book, invocation), removal(place)
            yield from unmet(evaluation.profile, needs, name, "powers", place, invocation_id, fix=fix)
            yield from banned(evaluation.build, f"invocation.{invocation_id}", name, "powers", place, fix)
            yield from _in_range("powers", place, name, rank, book.numbers.invocation_cap)
            if rank > 0 and invocation.skill and evaluation.build.ranks[invocation.skill] <= 0:
                yield _untrained(invocation, book.skills[invocation.skill], rank)

    opened = {power.place for power in evaluation.powers} if character.special_abilities else set()
    for name, ranks in character.special_abilities.items():
        place = ("special_abilities", name)
        if place in opened:
            yield from _in_range("powers", place, name, ranks, evaluation.rules.rank_cap, free=1)
        elif ranks:
            yield _unopened("powers", place, f'the special ability "{name}"')

    opened = {found.place for found in evaluation.specializations} if character.specializations else set()
    for skill, fields in character.specializations.items():
        if skill not in book.skills:
            yield speller.unknown_id("skills", ("specializations", skill), "skill", skill, book.skills)
            continue
        for field, levels in fields.items():
            place, name = ("specializations", skill, field), f"{book.skills[skill].name} ({field})"
            if place in opened:
                yield from _in_range("skills", place, name, levels, book.numbers.specialization_cap)
            elif levels:
                yield _unopened("skills", place, f"the specialization {name}")


def _untrained(invocation: Invocation, skill: Skill, rank: int) -> Finding:
    place = ("invocations", invocation.id)
    return Finding(
        Code.GM_APPROVAL,
        "powers",
        place,
        f"{invocation.name} is at rank {rank}, with no rank in its skill, {skill.name}.",
        removal(place),
        invocation.id,
        needs=(NeedsRanks(ranks_in=f"skill.{skill.id}", min=1),),
        remedy=f"Take a rank of {skill.name}",
        basis=(skill.id,),
    )


def _unopened(step: Step, place: Place, what: str) -> Finding:
    message = f"Ranks are bought in {what}, which no feature opens."
    return Finding(
        Code.PREREQUISITE,
        step,
        place,
        message,
        removal(place, label="Take them back"),
        str(place[1]),
        remedy="Take that feature, or take them back",
    )


def _in_range(step: Step, place: Place, name: str, bought: int, cap: int, free: int = 0) -> Iterator[Finding]:
    subject = str(place[1])
    if bought < 0:
        message = f"{name} has {counted(bought, 'rank')}; ranks cannot be sold."
        yield Finding(
            Code.OUT_OF_RANGE,
            step,
            place,
            message,
            removal(place, label="Raise to 0"),
            subject,
            remedy="Raise it to 0",
        )
    elif (rank := bought + free) > cap:
        message = f"{name} is at rank {rank}; the cap is {cap}."
        yield Finding(
            Code.RANK_CAP,
            step,
            place,
            message,
            Fix(f"Lower to {cap}", put(place, cap - free)),
            subject,
            remedy=f"Take back {rank - cap}",
        )
