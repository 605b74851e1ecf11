"""Notes on getting more for the same BP."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.campaign.findings import Code, Finding, Fix, Step
from tangent_builder.character.edits import add_feature, combine, put
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rules.costs.payers import cheaper_split, held_ranks
from tangent_builder.rules.stats.prerequisites import all_met
from tangent_builder.text import counted, either

from .ability_advice import cheaper_by_ability
from .budget import exhausted

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

_FEATURES_NAMED = 3
_SIGNATURE = "signature"
"""The category of the features that belong to archetypes."""


class _Saving(NamedTuple):
    """A way to pay less that changes no rank and lowers no number."""

    bp: int
    how: str
    fix: Fix
    step: Step
    place: Place
    subject: str


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    savings = [*_pools_could_pay(evaluation), *_archetypes(evaluation)]
    if savings:
        yield _could_cost_less(savings)
    # This gives back what was bought, which no award can. What the pools pay for comes first, since it
    # changes which ranks cost BP at all.
    if not (evaluation.rules.advancing or any(saving.step == "skills" for saving in savings)):
        yield from cheaper_by_ability(evaluation)
    yield from _discounts(evaluation)


def _could_cost_less(savings: list[_Saving]) -> Finding:
    bp, first = sum(saving.bp for saving in savings), savings[0]
    message = f"The same character could cost {bp} BP less: {', and '.join(each.how for each in savings)}."
    label = first.fix.label if len(savings) == 1 else "Do both"
    fix = Fix(label, combine(*(saving.fix.edit for saving in savings)))
    return Finding(Code.ADVICE, first.step, first.place, message, fix, first.subject)


def _pools_could_pay(evaluation: Evaluation) -> Iterator[_Saving]:
    bought, pools = evaluation.character.skills.bp, evaluation.pools.values()
    if not (bought and any(pool.left > 0 for pool in pools)):
        return
    if split := cheaper_split(evaluation, held_ranks(evaluation)):
        skills = sorted(skill for skill in bought if split.ranks["bp"][skill] < bought[skill])
        givers = either(
            (pool.giver for pool in pools if (+split.ranks[pool.kind]).total() > pool.spent), "and"
        )
        what = evaluation.book.skills[skills[0]].name if len(skills) == 1 else counted(len(skills), "skill")
        bp = (sum(bought.values()) - split.ranks["bp"].total()) * evaluation.rules.prices.rank
        fix = Fix("Use them", split.edit(evaluation))
        how = f"the free points of {givers} can go toward {what}"
        yield _Saving(bp, how, fix, "skills", ("skills", "bp", skills[0]), skills[0])


def _archetypes(evaluation: Evaluation) -> Iterator[_Saving]:
    """Ruling C10, for a character that names no archetype."""
    if evaluation.character.archetype or evaluation.rules.advancing:
        return
    floor = evaluation.book.numbers.discount_floor
    paid = {
        held.entry.id: held.entry.name
        for held, price in evaluation.prices.of.items()
        if isinstance(held.entry, Feature) and held.entry.category == _SIGNATURE and price.bp > floor
    }
    archetypes = evaluation.book.archetypes.values() if paid else ()
    best = max(archetypes, key=lambda each: len(paid.keys() & each.features), default=None)
    if best and (names := [paid[feature] for feature in best.features if feature in paid]):
        fix = Fix(f"Name the {best.name} archetype", put(("archetype",), best.id))
        bp = evaluation.prices.total - evaluation.of(fix.edit(evaluation.character)).prices.total
        how = f"the {best.name} archetype, which is free, recommends {either(names, 'and')}"
        if bp > 0:
            yield _Saving(bp, how, fix, "features", ("archetype",), best.id)


def _discounts(evaluation: Evaluation) -> Iterator[Finding]:
    """Said only of backgrounds whose discount is never used, and not while a free feature is to be had."""
    build, pricer, left = evaluation.build, evaluation.pricer, evaluation.ledger.left
    open_picks = (allowance.picks for allowance, count in evaluation.prices.left.items() if count)
    if left <= 0 or any(picks and not exhausted(evaluation, picks) for picks in open_picks):
        return
    bought = (held.entry for held in evaluation.prices.of if isinstance(held.entry, Feature))
    used = {kind for feature in bought for kind in pricer.recommenders(feature)}
    idle = {kind: entry for kind, entry in build.backgrounds.items() if entry.recommends and kind not in used}
    listed = {ref for entry in idle.values() for ref in entry.recommends}
    fitting = [
        feature
        for feature in (evaluation.book.features.values() if listed else ())
        if (f"category.{feature.category}" in listed or f"feature.{feature.id}" in listed)
        and _is_a_bargain(evaluation, feature)
    ]
    if not fitting:
        return
    named = sorted(fitting, key=lambda feature: _fit(evaluation, feature), reverse=True)[:_FEATURES_NAMED]
    kinds = {kind for feature in named for kind in pricer.recommenders(feature)}
    givers = either((entry.name for kind, entry in idle.items() if kind in kinds), "and")
    message = f"No feature uses the discount of {givers}."
    ways = tuple(Fix(f"Take {feature.name}", add_feature(feature.id)) for feature in named)
    yield Finding(
        Code.ADVICE,
        "features",
        ("features",),
        message,
        subject=named[0].id,
        options=ways,
        remedy=f"Try {either(f.name for f in named)}",
    )


def _is_a_bargain(evaluation: Evaluation, feature: Feature) -> bool:
    """Cheaper than usual, and ready to take: no choice, no approval, nothing missing."""
    profile, numbers, ref = evaluation.profile.unequipped, evaluation.book.numbers, f"feature.{feature.id}"
    if feature.choice or feature.gm or feature.faction or feature.key_abilities or feature.size:
        return False
    if profile.held(ref) or ref in evaluation.build.banned or not all_met(profile, feature.requires):
        return False
    full = evaluation.rules.prices.feature if feature.bp is None else feature.bp
    off = numbers.discount * len(evaluation.pricer.recommenders(feature))
    price = max(full - off, numbers.discount_floor)
    return price < full and price <= evaluation.ledger.left


def _fit(evaluation: Evaluation, feature: Feature) -> tuple[int, int, int, bool]:
    """Best where it is cheapest, then where it builds on what the character is good at."""
    skills = evaluation.book.skills_in(tuple(effect.to for effect in feature.effects))
    trained = max((evaluation.build.ranks[skill] for skill in skills), default=0)
    return len(evaluation.pricer.recommenders(feature)), trained, len(feature.requires), bool(feature.effects)
