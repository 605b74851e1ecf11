"""How each stat is made up: rulings C2 to C7 and C14 to C17."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tangent_builder.rulebook.schema.base import id_of
from tangent_builder.rulebook.stat_names import NAMES

from . import movement, technology
from .armor import layers
from .stat import Stat, Term
from .wealth import wealth_terms

if TYPE_CHECKING:
    from .profile import Profile


def work_out(profile: Profile, key: str) -> Stat:
    formula = _BY_KEY.get(key) or _BY_KIND.get(key.partition(".")[0], total)
    return formula(profile, key)


def stat_name(profile: Profile, key: str) -> str:
    return NAMES.get(key) or profile.book.name(key)


def total(profile: Profile, key: str, *base: Term) -> Stat:
    """The base terms and the effects that name the stat."""
    terms, asides = profile.modifiers([key])
    return Stat.sum(key, stat_name(profile, key), [*base, *terms], asides)


def _none(profile: Profile, key: str, why: str) -> Stat:
    return Stat(key, stat_name(profile, key), None, why_none=why)


def _fails(profile: Profile, key: str, cause: Stat) -> Stat:
    why = (
        f"fails, since {cause.name} is a Non-Ability" if cause.key.startswith("ability.") else cause.why_none
    )
    return _none(profile, key, why)


def _part(profile: Profile, key: str) -> Term:
    stat = profile.stat(key)
    return Term(stat.name, stat.number)


def size_terms(profile: Profile, ability: str) -> list[Term]:
    size = profile.size
    amount = {"strength": size.strength, "agility": size.combat}.get(ability, 0)
    return [Term(f"{size.name} size", amount)] if amount else []


def ability(profile: Profile, key: str) -> Stat:
    """Rulings C2, C3 and C15."""
    name = id_of(key)
    if name in profile.non_abilities:
        return _none(profile, key, "a Non-Ability")
    terms = [Term("bought", profile.character.abilities.get(name, 0))]
    if species := profile.build.species:
        terms.append(Term(species.name, species.abilities.get(name, 0)))
        if (pick := species.ability_picks) and (not pick.among or key in pick.among):
            picked = profile.character.picks.species.abilities[: pick.count]
            terms.append(Term(f"{species.name} pick", picked.count(name)))
    stat = total(profile, key, *terms, *size_terms(profile, name))
    for owned in profile.equipped:
        if (lift := owned.item.sets.get(name, stat.number) - stat.number) > 0:
            stat = stat.plus(stat.name, Term(owned.label, lift))
    return stat


def key_ability(profile: Profile, key: str) -> Stat:
    if profile.key_ability:
        return profile.stat(f"ability.{profile.key_ability}")
    return total(profile, key)


def check(profile: Profile, key: str) -> Stat:
    """Ruling C4."""
    numbers = profile.book.numbers
    score = profile.stat(f"ability.{profile.book.checks[id_of(key)].ability}")
    if score.value is None:
        return _fails(profile, key, score)
    return total(
        profile,
        key,
        Term("base", numbers.check_base),
        Term(
            f"({numbers.check_per_ability} × {score.name} {score.value})",
            numbers.check_per_ability * score.value,
        ),
        Term("bought", profile.character.checks.get(id_of(key), 0)),
    )


def initiative(profile: Profile, key: str) -> Stat:
    reflex = profile.stat("check.reflex")
    if reflex.value is None:
        return _fails(profile, key, reflex)
    stat = total(profile, key, Term(reflex.name, reflex.value))
    return stat._replace(asides=(*stat.asides, *(aside for aside in reflex.asides if not aside.when)))


def skill_ability(profile: Profile, skill_id: str, ability_id: str = "") -> Stat:
    """The score that a skill is rolled with: its own ability, unless another is named."""
    book = profile.book
    skill = book.skills[skill_id]
    name = ability_id or skill.ability
    score = profile.stat(name if name == "perception" else f"ability.{name}")
    if name == "agility" and score.value is not None:
        by_size = size_terms(profile, name)
        if by_size and any(book.skill_groups[group].ignores_size for group in book.groups_of(skill)):
            terms = [term for term in score.terms if term not in by_size]
            return Stat.sum(score.key, f"{score.name} without size", terms)
    return score


def skill(profile: Profile, key: str, ability_id: str = "", levels: int = 0) -> Stat:
    """Rulings C7 and C15."""
    skill_id = id_of(key)
    score = skill_ability(profile, skill_id, ability_id)
    if score.value is None:
        return _fails(profile, key, score)
    rank = profile.build.ranks[skill_id]
    terms, asides = profile.skill_modifiers(skill_id, levels)
    if skill_id == "stealth":
        if profile.size.stealth is None:
            return _none(profile, key, f"nothing {profile.size.name} can hide")
        terms.append(Term(f"{profile.size.name} size", profile.size.stealth))
    return Stat.sum(
        key, stat_name(profile, key), [Term("rank", rank), Term(score.name, score.value), *terms], asides
    )


def perception(profile: Profile, key: str) -> Stat:
    """Ruling C6."""
    if key == "perception":
        return total(profile, key, _part(profile, "ability.intellect"), _part(profile, "ability.wisdom"))
    used = next(skill for skill in profile.book.skills.values() if skill.detection == id_of(key))
    rank = profile.build.ranks[used.id]
    terms, asides = profile.skill_modifiers(used.id)
    base = [_part(profile, "perception"), Term(f"{used.name} rank", rank)]
    stat = total(profile, key, *base, *terms)
    return stat._replace(asides=(*profile.stat("perception").asides, *asides, *stat.asides))


def before_effects(profile: Profile, key: str) -> tuple[Term, Term]:
    """Vitality or Health as far as the suggested maximum is concerned (C5)."""
    numbers, character = profile.book.numbers, profile.character
    base, steps = (
        (numbers.vitality_base, character.vitality)
        if key == "vitality"
        else (numbers.health_base, character.health)
    )
    return Term("base", base), Term("bought", steps * numbers.step_points)


def defense(profile: Profile, key: str) -> Stat:
    """Ruling A2: Agility, the Defense rank and modifiers."""
    trained = profile.stat("skill.defense")
    if trained.value is None:
        return _fails(profile, key, trained)
    stat = total(profile, key, *trained.terms)
    own = (aside for aside in trained.asides if aside.target == trained.key)
    return stat._replace(asides=(*stat.asides, *own))


def karma_debt(profile: Profile, key: str) -> Stat:
    """Ruling C14."""
    terms = [Term("base", profile.book.numbers.karma_debt_base), _part(profile, "ability.charisma")]
    return total(profile, key, *terms).at_least_zero()


def tech_level(profile: Profile, key: str) -> Stat:
    """Ruling C17."""
    given = technology.society_level(profile.build)
    beyond = Term("beyond the species", technology.free_level(profile.build) - given.amount)
    return total(
        profile, key, given, beyond, Term("bought", profile.character.extra_tech_levels)
    ).at_least_zero()


def meta_level(profile: Profile, key: str) -> Stat:
    """Ruling C16."""
    build = profile.build
    levels = [Term(entry.name, entry.meta_level or 0) for entry in (build.species, build.faction) if entry]
    return total(profile, key, *sorted(levels, key=lambda term: -term.amount)[:1])


def wealth(profile: Profile, key: str) -> Stat:
    terms, asides = wealth_terms(profile)
    stat = total(profile, key, *terms)
    return stat._replace(asides=(*asides, *stat.asides))


def essence(profile: Profile, key: str) -> Stat:
    """Ruling C16. Only lasting changes to the abilities count."""
    book, ranks = profile.book, profile.build.ranks
    abilities = sum(profile.unequipped.stat(f"ability.{name}").number for name in book.abilities)
    terms = (
        Term(f"{skill.name} rank", ranks[skill.id])
        for skill in book.skills.values()
        if skill.ability == "key"
    )
    return total(profile, key, Term("abilities", abilities), *terms).at_least_zero()


def armor(profile: Profile, key: str) -> Stat:
    terms = (Term(layer.source, layer.dr) for layer in layers(profile, id_of(key)))
    return Stat.sum(key, f"{profile.book.name(key)} DR", terms, profile.stat("dr").asides)


Formula = Callable[["Profile", str], Stat]
_BY_KIND: dict[str, Formula] = {
    "ability": ability,
    "check": check,
    "skill": skill,
    "perception": perception,
    "speed": lambda profile, key: movement.speed(profile, id_of(key)),
    "armor": armor,
}
_BY_KEY: dict[str, Formula] = {
    "ability.key": key_ability,
    "initiative": initiative,
    "vitality": lambda profile, key: total(profile, key, *before_effects(profile, key)),
    "health": lambda profile, key: total(profile, key, *before_effects(profile, key)),
    "structure": lambda profile, key: total(
        profile, key, _part(profile, "vitality"), _part(profile, "health")
    ),
    "toughness": lambda profile, key: total(profile, key, _part(profile, "ability.stamina")),
    "karma": lambda profile, key: total(profile, key, Term("base", profile.book.numbers.karma_base)),
    "karma_debt": karma_debt,
    "defense": defense,
    "tech_level": tech_level,
    "meta_level": meta_level,
    "wealth": wealth,
    "essence": essence,
}
