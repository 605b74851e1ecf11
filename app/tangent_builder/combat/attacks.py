"""A character's attacks and defenses, with the bonus of each action: rulings A2, A4 and A16."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..rules import formulas
from ..rules.profile import Profile
from ..rules.schema.basics import Skill
from ..rules.schema.combat import Dice, RangeBand
from ..rules.stat import Stat, Term
from .size import size_modifier, sized_dice


class Strike(NamedTuple):
    action: int
    """Counted from 1."""
    band: RangeBand
    bonus: int


@dataclass(frozen=True)
class Attack:
    skill: Skill
    rank: int
    ability: str
    """The name of the ability that it is made with."""
    use: str
    """When that ability may be used, where it is not the skill's own."""
    strike: Stat
    """The first action, against a target of the default size."""
    actions: tuple[int, ...]
    """The bonus of each action. Empty where the attack rests on a Non-Ability."""
    bands: tuple[RangeBand, ...]
    dice: Dice | None
    """None where the dice are those of whatever weapon is held."""
    damage: Stat
    """What is added to the dice."""

    @property
    def name(self) -> str:
        return f"{self.skill.name} ({self.ability})" if self.use else self.skill.name

    def strikes(self) -> list[Strike]:
        return [
            Strike(action, band, bonus + band.strike)
            for action, bonus in enumerate(self.actions, 1)
            for band in self.bands
        ]


def attacks(profile: Profile) -> list[Attack]:
    """The trained combat skills, best first, and the unarmed attack whether trained or not."""
    book, ranks = profile.book, profile.build.ranks
    able = book.skills_in(tuple(ref for band in book.combat.ranges for ref in band.skills))
    skills = [
        skill
        for skill in book.skills.values()
        if skill.id in able and (ranks[skill.id] > 0 or skill.id == book.combat.unarmed_skill)
    ]
    skills.sort(key=lambda skill: -ranks[skill.id])
    return [attack for skill in skills for attack in _ways(profile, skill)]


def defenses(profile: Profile) -> tuple[int, ...]:
    """The score of each defense in a round. Empty where it rests on a Non-Ability."""
    rank = profile.build.ranks[profile.book.combat.defense_skill]
    return _actions(profile, profile.stat("defense"), rank)


def parries(profile: Profile) -> tuple[int, ...]:
    """The defenses of an armed character against melee. Empty unless they are better than the usual ones."""
    rules, ranks = profile.book.combat, profile.build.ranks
    gain = ranks[rules.parry_skill] - ranks[rules.defense_skill]
    return tuple(score + gain for score in defenses(profile)) if gain > 0 else ()


def _ways(profile: Profile, skill: Skill) -> Iterator[Attack]:
    """With the skill's own ability, then with each other one that does better."""
    usual = _attack(profile, skill, skill.ability, "")
    yield usual
    for ability, use in skill.other_abilities.items():
        other = _attack(profile, skill, ability, use or "where it suits")
        if other.actions > usual.actions:
            yield other


def _attack(profile: Profile, skill: Skill, ability: str, use: str) -> Attack:
    book, rank = profile.book, profile.build.ranks[skill.id]
    rules = book.combat
    strike = damage = formulas.skill(profile, f"skill.{skill.id}", ability)
    if strike.value is not None:
        score = formulas.skill_ability(profile, skill.id, ability)
        by_size = size_modifier(profile.size, book.sizes[book.numbers.default_size])
        strike = formulas.total(profile, "strike", *strike.terms, Term(f"{profile.size.name} size", by_size))
        damage = formulas.total(profile, "damage", Term(score.name, score.number), Term("rank", rank))
    return Attack(
        skill=skill,
        rank=rank,
        ability=book.name(f"ability.{ability}"),
        use=use,
        strike=strike,
        actions=_actions(profile, strike, rank),
        bands=tuple(band for band in rules.ranges if skill.id in book.skills_in(band.skills)),
        dice=sized_dice(rules, rules.unarmed_dice, profile.size) if skill.id == rules.unarmed_skill else None,
        damage=damage,
    )


def _actions(profile: Profile, first: Stat, rank: int) -> tuple[int, ...]:
    if first.value is None:
        return ()
    book = profile.book
    return tuple(first.value - done * book.combat.action_penalty for done in range(book.tier(rank).actions))
