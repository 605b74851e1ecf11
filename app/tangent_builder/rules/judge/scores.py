"""Abilities, checks, Vitality and Health: rulings C2 to C5."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.character.edits import put, set_non_ability
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.costs.ledger import chosen_non_abilities
from tangent_builder.rules.stats.abilities import implanted
from tangent_builder.rules.stats.health import before_effects
from tangent_builder.text import counted, either, signed

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    yield from _abilities(evaluation)
    yield from _implants(evaluation)
    yield from _non_abilities(evaluation)
    yield from _checks(evaluation)
    yield from _steps(evaluation, "vitality", evaluation.character.vitality, evaluation.rules.limits.vitality)
    yield from _steps(evaluation, "health", evaluation.character.health, evaluation.rules.limits.health)


def _abilities(evaluation: Evaluation) -> Iterator[Finding]:
    book, campaign = evaluation.book, evaluation.campaign
    each, floor = evaluation.rules.prices.ability, book.numbers.ability_floor
    for ability, bought in evaluation.character.abilities.items():
        place = ("abilities", ability)
        if ability not in book.abilities:
            yield evaluation.build.speller.unknown_id("abilities", place, "ability", ability, book.abilities)
            continue
        name = book.abilities[ability].name
        # A companion's packages are paid for too (K2).
        given = makeup.body.abilities.get(ability, 0) if (makeup := evaluation.rules.makeup) else 0
        most = max(evaluation.rules.limits.ability - given, 0)
        if bought > most:
            limit = signed(evaluation.rules.limits.ability)
            message = f"{name} is bought to {signed(bought + given)}; the {campaign.limit_word} is {limit}."
            fix = Fix(f"Lower to {signed(most + given)}", put(place, most))
            remedy = f"Lower it to get {(bought - most) * each} BP back"
            yield Finding(Code.ABILITY_MAX, "abilities", place, message, fix, remedy=remedy)
        elif bought < floor:
            message = f"{name} is lowered to {bought}; the lowest allowed is {floor}."
            yield Finding(
                Code.OUT_OF_RANGE,
                "abilities",
                place,
                message,
                Fix(f"Raise to {floor}", put(place, floor)),
                remedy="Raise it",
            )
        elif bought < 0:
            message = f"{name} is lowered to {bought} for {-bought * each} BP, which the book does not price."
            fix = removal(place, label="Raise to 0")
            yield Finding(Code.GM_APPROVAL, "abilities", place, message, fix, remedy="Raise it to 0")
        elif bought and ability in evaluation.profile.non_abilities:
            message = f"{name} is a Non-Ability, so the {bought * each} BP spent on it do nothing."
            yield Finding(Code.ADVICE, "abilities", place, message, removal(place, label="Take them back"))


def _implants(evaluation: Evaluation) -> Iterator[Finding]:
    """Ruling C2: points from augmentations count as bought."""
    most, word = evaluation.rules.limits.ability, evaluation.campaign.limit_word
    if evaluation.rules.advancing or not evaluation.build.body.fittings:
        return
    for ability in evaluation.book.abilities.values():
        sources, place = implanted(evaluation.profile, ability.id), ("abilities", ability.id)
        bought, added = (
            evaluation.character.abilities.get(ability.id, 0),
            sum(points for _, points in sources),
        )
        if not added or bought + added <= most:
            continue
        parts = [f"{bought} with BP"] * bool(bought) + [
            f"{points} from {each.label}" for each, points in sources
        ]
        message = (
            f"{ability.name} is bought to {signed(bought + added)}: {either(parts, 'and')}. "
            f"The {word} is {signed(most)}."
        )
        lower = Fix(f"Buy only {signed(most - added)}", put(place, most - added)) if added <= most else None
        ways = (_fewer(stack, points, bought + added - most) for stack, points in sources)
        yield Finding(
            Code.ABILITY_MAX,
            "abilities",
            place,
            message,
            lower,
            options=tuple(ways),
            remedy="Lower it",
            basis=(added,),
        )


def _fewer(stack: Stack, points: int, excess: int) -> Fix:
    """Takes back as many ranks as bring the excess."""
    ranks = min(-(-excess * stack.rank // points), stack.rank)
    name = stack.first.granted_by or stack.first.entry.name
    label = f"Remove {name}" if ranks == stack.rank else f"Remove {counted(ranks, 'rank')} of {name}"
    return removal(*{holding.place for holding in stack.holdings[-ranks:]}, label=label)


def _non_abilities(evaluation: Evaluation) -> Iterator[Finding]:
    book, unreported = evaluation.book, set(chosen_non_abilities(evaluation.build))
    for index, ability in enumerate(evaluation.character.non_abilities):
        place = ("non_abilities", index)
        if ability not in book.abilities:
            yield evaluation.build.speller.unknown_id("abilities", place, "ability", ability, book.abilities)
        elif ability in unreported:
            unreported.remove(ability)
            message = (
                f"Having no {book.abilities[ability].name} adds {evaluation.rules.prices.non_ability} BP "
                "and fails all of its rolls."
            )
            fix = Fix(f"Keep {book.abilities[ability].name}", set_non_ability(ability, False))
            yield Finding(Code.GM_APPROVAL, "abilities", place, message, fix, ability, awaits="approval")
        else:
            message = f"{book.abilities[ability].name} is a Non-Ability already, and gives no more BP."
            yield Finding(
                Code.DUPLICATE, "abilities", place, message, removal(place), ability, remedy="Remove it"
            )


def _checks(evaluation: Evaluation) -> Iterator[Finding]:
    checks = evaluation.book.checks
    for check, bought in evaluation.character.checks.items():
        place = ("checks", check)
        if check not in checks:
            yield evaluation.build.speller.unknown_id("abilities", place, "check", check, checks)
        elif bought < 0:
            message = f"{checks[check].name} has {counted(bought, 'point')} bought; a check cannot be sold."
            yield Finding(
                Code.OUT_OF_RANGE,
                "abilities",
                place,
                message,
                removal(place, label="Raise to 0"),
                remedy="Raise it to 0",
            )


def _steps(evaluation: Evaluation, key: str, steps: int, most: int) -> Iterator[Finding]:
    numbers, campaign, place = evaluation.book.numbers, evaluation.campaign, (key,)
    base, bought = (term.amount for term in before_effects(evaluation.profile, key))
    if steps < 0:
        message = f"{NAMES[key]} is {base + bought}; it starts at {base} and cannot be sold."
        yield Finding(
            Code.OUT_OF_RANGE,
            "vitality",
            place,
            message,
            removal(place, label=f"Raise to {base}"),
            remedy="Raise it",
        )
    elif steps and base + bought > most:
        allowed = max((most - base) // numbers.step_points, 0)
        message = f"{NAMES[key]} is bought to {base + bought}; the {campaign.limit_word} is {most}."
        remedy = f"Lower it to get {(steps - allowed) * evaluation.rules.prices.step} BP back"
        fix = Fix(f"Lower to {base + allowed * numbers.step_points}", put(place, allowed))
        yield Finding(
            Code.VITALITY_MAX if key == "vitality" else Code.HEALTH_MAX,
            "vitality",
            place,
            message,
            fix,
            remedy=remedy,
        )
