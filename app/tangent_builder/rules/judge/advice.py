"""Notes on getting more for the same BP."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix
from tangent_builder.character.edits import add_feature, combine, put, set_ranks
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rules.costs.pools import paying_order
from tangent_builder.rules.stats.prerequisites import all_met
from tangent_builder.text import counted, either

from .ability_advice import cheaper_by_ability
from .budget import exhausted

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

_FEATURES_NAMED = 3
_SIGNATURE = "signature"
"""The category of the features that belong to archetypes."""


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    rules = evaluation.rules
    # These give back what was bought, which no award can.
    if not rules.advancing:
        # What the pools can pay for comes first, since it changes which ranks cost BP at all.
        yield from list(_pools_could_pay(evaluation)) or cheaper_by_ability(evaluation)
        yield from _archetypes(evaluation)
    yield from _discounts(evaluation)


def _pools_could_pay(evaluation: Evaluation) -> Iterator[Finding]:
    book, bought = evaluation.book, evaluation.character.skills.bp
    paid, moves, givers = dict(bought), [], {}
    for pool in paying_order(evaluation.pools.values()):
        filled = pool
        for skill, ranks in sorted(paid.items()):
            if ranks > 0 and pool.lists(skill) and (moved := min(ranks, filled.room(skill))):
                held = max(pool.ranks.get(skill, 0), 0) + moved
                filled = replace(filled, ranks={**filled.ranks, skill: held})
                paid[skill], givers[pool.kind] = ranks - moved, pool.giver
                moves += [set_ranks(pool.kind, skill, held), set_ranks("bp", skill, paid[skill])]
    if skills := sorted(skill for skill in bought if paid[skill] < bought[skill]):
        ranks = sum(bought.values()) - sum(paid.values())
        what = book.skills[skills[0]].name if len(skills) == 1 else counted(len(skills), "skill")
        message = (
            f"{ranks * evaluation.rules.prices.rank} BP spent on {what} could come from the free points of "
            f"{either(givers.values(), 'and')}."
        )
        fix = Fix("Use the free points", combine(*moves))
        yield Finding(Code.ADVICE, "skills", ("skills", "bp", skills[0]), message, fix, skills[0])


def _archetypes(evaluation: Evaluation) -> Iterator[Finding]:
    """Ruling C10, for a character that names no archetype."""
    if evaluation.character.archetype:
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
        message = f"The {best.name} archetype, which is free, recommends {either(names, 'and')}."
        fix = Fix(f"Name the {best.name} archetype", put(("archetype",), best.id))
        yield Finding(Code.ADVICE, "features", ("archetype",), message, fix, best.id)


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
    message = f"No feature uses the discount of {givers}. Try {either(f.name for f in named)}."
    ways = tuple(Fix(f"Take {feature.name}", add_feature(feature.id)) for feature in named)
    yield Finding(Code.ADVICE, "features", ("features",), message, subject=named[0].id, options=ways)


def _is_a_bargain(evaluation: Evaluation, feature: Feature) -> bool:
    """Cheaper than usual, and ready to take: no choice, no approval, nothing missing."""
    profile, numbers, ref = evaluation.profile.unequipped, evaluation.book.numbers, f"feature.{feature.id}"
    if feature.choice or feature.gm or feature.faction or feature.key_abilities or feature.size:
        return False
    if profile.held(ref) or ref in evaluation.campaign.banned or not all_met(profile, feature.requires):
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
