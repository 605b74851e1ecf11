"""The Wealth score: ruling C18."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from typing import TYPE_CHECKING

from tangent_builder.rulebook.schema.equipment import Band
from tangent_builder.rules.costs.pools import pool_of

from .stat import SituationalModifier, Stat, Term
from .totals import total

if TYPE_CHECKING:
    from .profile import Profile


def wealth_terms(profile: Profile) -> tuple[list[Term], list[SituationalModifier]]:
    terms = [
        Term(entry.name, entry.wealth, f"{kind}.{entry.id}")
        for kind, entry in profile.build.backgrounds.items()
    ]
    terms.append(Term(profile.era.name, profile.era.wealth, "tech_level"))
    earned, situational = _livelihood(profile)
    return terms + earned, situational


def wealth_level(profile: Profile) -> Band:
    score = max(profile.stat("wealth").number, 0)
    return max(
        (band for band in profile.book.wealth_levels.values() if band.min <= score), key=lambda b: b.min
    )


def _livelihood(profile: Profile) -> tuple[list[Term], list[SituationalModifier]]:
    """The skill that pays best, and those of its group or of the occupation that support it."""
    book, numbers = profile.book, profile.book.numbers
    ranks = {
        skill: rank
        for skill, rank in sorted(profile.build.ranks.items())
        if rank > 0 and skill in book.skills
    }
    if not ranks:
        return [], []
    occupation = pool_of(profile.build, "occupation")
    trained = {skill for skill, rank in ranks.items() if rank >= numbers.supporting_rank}
    listed = {skill for skill in trained if occupation.lists(skill)}
    others = Counter(book.skills[skill].group for skill in trained - listed)

    def pay(skill: str) -> tuple[int, int]:
        step = bisect_right(numbers.wealth_step_ranks, ranks[skill])
        return step, min(len(listed) + others[book.skills[skill].group] - (skill in trained), step)

    best = max(ranks, key=lambda skill: (sum(pay(skill)), ranks[skill]))
    (step, support), name = pay(best), book.skills[best].name
    situational = [
        SituationalModifier(name, "wealth", step * (rate.times - 1), None, rate.when, f"skill.{best}")
        for rate in numbers.wealth_multipliers
        if best in book.skills_in(rate.skills)
    ]
    return [
        Term(f"living by {name}", step, f"skill.{best}"),
        Term("supporting skills", support, "rank"),
    ], situational


def wealth(profile: Profile, key: str) -> Stat:
    terms, situational = wealth_terms(profile)
    stat = total(profile, key, *terms)
    return stat._replace(situational=(*situational, *stat.situational))


def kit_cr(profile: Profile, key: str) -> Stat:
    """The highest CR in the starting kit. Of the entries that raise it to some number, the best counts."""
    base = profile.book.numbers.kit_cr
    raised = [
        Term(stack.label, limits[min(stack.rank, len(limits)) - 1] - base, stack.key)
        for stack in profile.stacks
        if (limits := stack.first.entry.kit_cr_by_rank)
    ]
    best = sorted((term for term in raised if term.amount > 0), key=lambda term: -term.amount)[:1]
    return total(profile, key, Term("base", base, "base"), *best).at_least_zero()
