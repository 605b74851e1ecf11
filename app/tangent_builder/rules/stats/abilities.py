"""Abilities, checks, initiative and Karma: rulings C2, C3, C4, C14 and C15."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tangent_builder.rulebook.schema.base import id_of
from tangent_builder.rules.build.holdings import Stack

from .stat import Stat, Term
from .totals import absent, failing, term_of, total

if TYPE_CHECKING:
    from .profile import Profile


def size_terms(profile: Profile, ability: str) -> list[Term]:
    size = profile.size
    amount = {"strength": size.strength, "agility": size.combat}.get(ability, 0)
    return [Term(f"{size.name} size", amount, "size")] if amount else []


def ability_score(profile: Profile, key: str) -> Stat:
    """Rulings C2, C3 and C15."""
    name = id_of(key)
    if name in profile.non_abilities:
        return absent(profile, key, "a Non-Ability")
    terms = [Term("bought", profile.character.abilities.get(name, 0), "bought")]
    if species := profile.build.species:
        terms.append(Term(species.name, species.abilities.get(name, 0), f"species.{species.id}"))
        if (pick := species.ability_picks) and (not pick.among or key in pick.among):
            picked = profile.character.picks.species.abilities[: pick.count]
            terms.append(Term(f"{species.name} pick", picked.count(name), f"species.{species.id}"))
    stat = total(profile, key, *terms, *size_terms(profile, name))
    for owned in profile.equipped:
        if name in owned.item.sets and (lift := owned.item.sets[name] - stat.number) > 0:
            stat = stat.plus(stat.name, Term(owned.label, lift, owned.key))
    return stat


def implanted(profile: Profile, ability: str) -> list[tuple[Stack, int]]:
    """Ruling C2: the points that augmentations, and whatever they grant, add to an ability."""
    if not profile.build.body.fittings:
        return []
    stacks = {stack.key: stack for stack in profile.stacks if stack.first.step == "augmentations"}
    terms, _ = profile.modifiers([f"ability.{ability}"])
    return [(stacks[term.key], term.amount) for term in terms if term.key in stacks and term.amount > 0]


def key_ability_score(profile: Profile, key: str) -> Stat:
    if profile.key_ability:
        return profile.stat(f"ability.{profile.key_ability}")
    return total(profile, key)


def ability_check(profile: Profile, key: str) -> Stat:
    """Ruling C4."""
    numbers = profile.book.numbers
    score = profile.stat(f"ability.{profile.book.checks[id_of(key)].ability}")
    if score.value is None:
        return failing(profile, key, score)
    return total(
        profile,
        key,
        Term("base", numbers.check_base, "base"),
        Term(
            f"({numbers.check_per_ability} × {score.name} {score.value})",
            numbers.check_per_ability * score.value,
            score.key,
        ),
        Term("bought", profile.character.checks.get(id_of(key), 0), "bought"),
    )


def initiative(profile: Profile, key: str) -> Stat:
    reflex = profile.stat("check.reflex")
    if reflex.value is None:
        return failing(profile, key, reflex)
    stat = total(profile, key, Term(reflex.name, reflex.value, reflex.key))
    return stat._replace(
        situational=(*stat.situational, *(modifier for modifier in reflex.situational if not modifier.when))
    )


def karma_debt(profile: Profile, key: str) -> Stat:
    """Ruling C14."""
    terms = [Term("base", profile.book.numbers.karma_debt_base, "base"), term_of(profile, "ability.charisma")]
    return total(profile, key, *terms).at_least_zero()
