"""Skills, detections and the Defense score: rulings C6, C7 and A2."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.rulebook.schema.base import id_of

from .abilities import size_terms
from .effects.active import hindered_defense
from .stat import Stat, Term
from .totals import absent, failing, stat_name, term_of, total

if TYPE_CHECKING:
    from .profile import Profile


def skill_ability(profile: Profile, skill_id: str, ability_id: str = "") -> Stat:
    """The score that a skill is rolled with: its own ability, unless another is named."""
    book, makeup = profile.book, profile.build.rules.makeup
    if makeup and makeup.operator:
        crew = makeup.operator(skill_id)
        return (
            skill_ability(crew, skill_id, ability_id)
            if crew
            else absent(profile, "crew", "nobody is at that station")
        )
    skill = book.skills[skill_id]
    name = ability_id or skill.ability
    score = profile.stat(name if name == "perception" else f"ability.{name}")
    sized = name == "agility" and score.value is not None and size_terms(profile, name)
    if sized and any(book.skill_groups[group].ignores_size for group in book.groups_of(skill)):
        terms = [term for term in score.terms if term.key != "size"]
        return Stat.sum(score.key, f"{score.name} without size", terms)
    return score


def skill_total(profile: Profile, key: str, ability_id: str = "", levels: int = 0) -> Stat:
    """Rulings C7 and C15."""
    skill_id = id_of(key)
    score = skill_ability(profile, skill_id, ability_id)
    if score.value is None:
        return failing(profile, key, score)
    rank = profile.build.ranks[skill_id]
    terms, situational = profile.skill_modifiers(skill_id, levels)
    if skill_id == "stealth":
        if profile.size.stealth is None:
            return absent(profile, key, f"nothing {profile.size.name} can hide")
        terms.append(Term(f"{profile.size.name} size", profile.size.stealth, "size"))
    return Stat.sum(
        key,
        stat_name(profile, key),
        [Term("rank", rank, "rank"), Term(score.name, score.value, score.key), *terms],
        situational,
    )


def perception(profile: Profile, key: str) -> Stat:
    """Ruling C6."""
    if key == "perception":
        return total(profile, key, term_of(profile, "ability.intellect"), term_of(profile, "ability.wisdom"))
    used = next(skill for skill in profile.book.skills.values() if skill.detection == id_of(key))
    rank = profile.build.ranks[used.id]
    terms, situational = profile.skill_modifiers(used.id)
    base = [term_of(profile, "perception"), Term(f"{used.name} rank", rank, "rank")]
    stat = total(profile, key, *base, *terms)
    return stat._replace(
        situational=(*profile.stat("perception").situational, *situational, *stat.situational)
    )


def defense(profile: Profile, key: str) -> Stat:
    """Ruling A2: Agility, the Defense rank and modifiers."""
    trained = profile.stat("skill.defense")
    if trained.value is None:
        return failing(profile, key, trained)
    stat = total(profile, key, *trained.terms)
    own = (
        modifier for modifier in trained.situational if modifier.target == trained.key or not modifier.when
    )
    stat = stat._replace(situational=(*stat.situational, *own))
    return hindered_defense(profile, stat, skill_ability(profile, id_of(trained.key)).number)


class SkillLine(NamedTuple):
    rank: int
    ability: Stat
    modifiers: int
    total: Stat


def skill_line(profile: Profile, skill: str) -> SkillLine:
    rank, ability = profile.build.ranks[skill], skill_ability(profile, skill)
    total = profile.stat(f"skill.{skill}")
    return SkillLine(rank, ability, 0 if total.value is None else total.value - rank - ability.number, total)
