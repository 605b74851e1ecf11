"""The best DR, Defense, strike and damage that a character can have at will: ruling C20.

Equipping is free, so what is carried counts as well as what is worn. So do the stances and buffs that the
player can start in any fight. An attack option is a trade and no ordinary hit, and any other switch is for
the table to judge, so neither counts.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from typing import Literal, NamedTuple, get_args

from tangent_builder.character.edits import combine, put
from tangent_builder.rulebook.schema.base import kind_of
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rulebook.schema.mechanics import ADDED_DICE, ATTACK_STATS, CHOICE
from tangent_builder.rules.build.build import Build
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.build.possessions import Possession
from tangent_builder.rules.stats.attacks.armaments import Armament, armaments
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import main_hand_attacks, parries
from tangent_builder.rules.stats.attacks.size import size_term, sized_dice
from tangent_builder.rules.stats.attacks.training import boosts
from tangent_builder.rules.stats.effects.active import ActiveEffects, StanceSetting
from tangent_builder.rules.stats.effects.stances import HeldStance, held_stances
from tangent_builder.rules.stats.prerequisites import all_met
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import SituationalModifier, Stat, Term
from tangent_builder.text import signed

Measure = Literal["dr", "defense", "strike", "damage"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
_GUARDS = ("dr", "unlayered_dr", "defense")
_DICE = ("damage_dice", "damage_sets", *ADDED_DICE)


class Peak(NamedTuple):
    measure: Measure
    value: float
    stat: Stat
    """All of it but the dice."""
    profile: Profile
    """With what has to be equipped and switched on for it."""
    skill: str = ""
    """The skill whose rank is in it."""
    attack: Attack | None = None

    def shown(self, number: float) -> str:
        return signed(int(number)) if self.measure == "strike" else f"{number:,}".removesuffix(".0")

    @property
    def dice_givers(self) -> list[Stack]:
        """The entries that add to the attack's dice, or enlarge them."""
        counted = {each.key for each in self.attack.counted} if self.attack else set()
        counted |= {term.key for key in _DICE for term in self.profile.stat(key).terms}
        return [
            stack
            for stack in self.profile.stacks
            if stack.key in counted
            and not self.profile.is_replaced(stack.first)
            and (
                ((boost := stack.first.entry.boosts) and boost.die_steps)
                or any(effect.to in _DICE for effect in stack.first.effects)
            )
        ]

    @property
    def words(self) -> str:
        """The number and its sources."""
        attack, number, sources = self.attack, self.shown(self.value), self.stat.formula
        if not attack:
            return f"{self.stat.name} is {number}: {sources}"
        if self.measure == "strike":
            return f"The strike with {attack.name} is {number}: {sources}"
        givers = [stack.first.entry.name for stack in self.dice_givers]
        givers += [f"{attack.size.name} size"] * (attack.dice != attack.unsized_dice)
        dice = f"{attack.dice}" + (f" (with {', '.join(givers)})" if givers else "")
        rest = f"- {sources[1:]}" if sources.startswith("-") else f"+ {sources}"
        return f"A hit with {attack.name} averages {number}: {dice} {rest if self.stat.terms else ''}".strip()


def peaks(profile: Profile, floors: Mapping[Measure, int] | None = None) -> dict[Measure, Peak]:
    """With `floors`, a strike or damage that is not above its floor may be left out or fall short."""
    best: dict[Measure, Peak] = {}
    for ready in (profile, *_with_what_is_carried(profile)):
        stances = [
            stance for stance in held_stances(ready) if _is_at_will(stance) and _targets(ready, stance)
        ]
        # Stances that each stay below a floor may pass it together.
        together = any(_bears_on_attacks(ready, stance) for stance in stances)
        at_rest = _best(_measured(ready, floors=None if together else floors))
        best = _best(best.values(), at_rest.values(), _with_stances(ready, stances, at_rest))
    return best


def _best(*found: Iterable[Peak]) -> dict[Measure, Peak]:
    """Of two that are as high, the first."""
    best: dict[Measure, Peak] = {}
    for peak in chain(*found):
        if peak.measure not in best or peak.value > best[peak.measure].value:
            best[peak.measure] = peak
    return best


def _with_stances(
    profile: Profile, stances: list[HeldStance], at_rest: dict[Measure, Peak]
) -> Iterator[Peak]:
    """Each alone, and then for each measure all that raise it together."""
    helping: dict[Measure, dict[str, StanceSetting]] = {}
    for stance in stances:
        attacking = _bears_on_attacks(profile, stance)
        settings = [StanceSetting(pick=pick) for pick in stance.rule.abilities or ("",)]
        alone = _best(
            *(_measured(_under(profile, {stance.key: setting}), attacking=attacking) for setting in settings)
        )
        for measure, peak in alone.items():
            if measure not in at_rest or peak.value > at_rest[measure].value:
                helping.setdefault(measure, {}).update(peak.profile.active.settings)
                yield peak
    for measure, together in helping.items():
        if len(together) > 1:
            yield from _measured(_under(profile, together), attacking=measure in ("strike", "damage"))


def _under(profile: Profile, settings: dict[str, StanceSetting]) -> Profile:
    return profile.under(ActiveEffects(switches=frozenset(settings), settings=settings))


def _is_at_will(stance: HeldStance) -> bool:
    """Karma and daily uses run out, and points rest on a roll or a trade."""
    rule = stance.rule
    uses = stance.stack.first.entry.uses if stance.stack else None
    runs_out = rule.karma or (uses and uses.per not in ("round", "any"))
    return not (rule.option or rule.situational or rule.points or runs_out)


def _bears_on_attacks(profile: Profile, stance: HeldStance) -> bool:
    return not _targets(profile, stance).issubset(_GUARDS)


def _targets(profile: Profile, stance: HeldStance) -> set[str]:
    """What it changes that one of the four numbers could rest on."""
    effects = (*stance.rule.effects, *(stance.stack.first.effects if stance.stack else ()))
    book, found = profile.book, set()
    for target in (effect.to for effect in effects):
        skills = book.skills_in((target,)) if kind_of(target) in ("skill", "group", "discipline") else ()
        if (
            target in (*_GUARDS, *ATTACK_STATS)
            or kind_of(target) == "ability"
            or target.endswith(CHOICE)
            or any(_is_fought_with(profile, book.skills[skill]) for skill in skills)
        ):
            found.add(target)
    return found | {key for key in ("grows", "weapon") if getattr(stance.rule, key)}


def _is_fought_with(profile: Profile, skill: Skill) -> bool:
    """Powers strike with a skill of the key ability, and homebrew may give a weapon any skill."""
    if skill.ability == "key":
        return True
    entries = (*(stack.first.entry for stack in profile.stacks), *(owned.item for owned in profile.equipped))
    return profile.book.play.combat_group in profile.book.groups_of(skill) or any(
        entry.weapon and entry.weapon.skill == skill.id for entry in entries
    )


def _measured(
    profile: Profile, *, attacking: bool = True, floors: Mapping[Measure, int] | None = None
) -> Iterator[Peak]:
    book = profile.book
    armor, defense = profile.stat(f"armor.{book.fighting.usual_location}"), profile.stat("defense")
    if profile.build.rules.is_vehicle:
        armor = profile.stat("dr")
    yield Peak("dr", armor.number, armor, profile)
    yield Peak("defense", defense.number, defense, profile, book.combat.defense_skill)
    parry = book.combat.parry_skill
    if parries(profile) and any(
        each.weapon.skill == parry and each.source != "skill" for each in armaments(profile)
    ):
        rank = Term(f"{book.skills[parry].name} rank", profile.build.ranks[parry], "rank")
        terms = [rank, *(term for term in defense.terms if term.key != "rank")]
        stat = Stat.sum(defense.key, f"{defense.name} with a parry", terms)
        yield Peak("defense", stat.number, stat, profile, parry)
    if not attacking:
        return
    arms = armaments(profile, whole_body=True)
    for way in main_hand_attacks(profile, _worth_working_out(profile, arms, floors) if floors else arms):
        skill = way.skill.id if way.skill else ""
        if not way.save:  # Ruling A17: there is then no strike roll.
            yield Peak("strike", way.strike.number, way.strike, profile, skill, way)
        if way.dice:
            yield Peak("damage", way.dice.mean + way.damage.number, way.damage, profile, skill, way)


def _worth_working_out(
    profile: Profile, arms: list[Armament], floors: Mapping[Measure, int]
) -> list[Armament]:
    """Without plain weapons that stay at the floors with the best ability and every bonus.

    Working out every attack would double the time that a check takes, and most are nowhere near.
    """
    book, size = profile.book, profile.size
    dice = (each.effect for key in _DICE for each in profile.effects.get(key, ()))
    if (
        profile.character.specializations
        or profile.build.rules.makeup
        or any(not each.trigger or each.trigger.attack != "boosted" for each in dice)
    ):
        return arms
    scores = {name: profile.stat(f"ability.{name}").number for name in book.abilities}
    scores["agility"] += max(-size.combat, 0)  # Ruling C15.

    def bonus(terms: Iterable[Term], situational: Iterable[SituationalModifier]) -> int:
        return sum(max(term.amount, 0) for term in terms) + sum(max(each.add, 0) for each in situational)

    strike, damage = (bonus(*profile.modifiers([key])) for key in ("strike", "damage"))
    strike += size_term(profile).amount

    @cache
    def skill_bonus(skill: str) -> int:
        return bonus(*profile.skill_modifiers(skill))

    def may_pass(armament: Armament) -> bool:
        weapon, skill = armament.weapon, book.skills[armament.weapon.skill]
        if (
            armament.upgrade
            or weapon.ability_times != 1
            or not {skill.ability, *skill.other_abilities} <= scores.keys()
        ):
            return True
        base = profile.build.ranks[skill.id] + max(scores.values())
        return (
            base + strike + skill_bonus(skill.id) > floors["strike"]
            or base + damage + (sized_dice(book.combat, armament.dice, size).mean if armament.dice else 0)
            > floors["damage"]
            or bool(boosts(profile, armament))
        )

    return list(filter(may_pass, arms))


def _with_what_is_carried(profile: Profile) -> Iterator[Profile]:
    """Nothing, if no carried item could change a number."""
    suits, carried = {owned.item.id for owned in profile.equipped if owned.item.armor}, []
    for owned in profile.build.possessions:
        item = owned.item
        matters = (
            item.weapon
            or item.armor
            or item.effects
            or item.sets
            or item.grants
            or item.boosts
            or item.stance
        )
        # No suit can be worn twice.
        if (
            matters
            and owned.is_present
            and not owned.equipped
            and (owned.taken.custom or item.id not in suits)
        ):
            carried.append(owned)
            suits |= {item.id} if item.armor else set()
    if carried:
        ready = _equipping(profile, carried)
        usable = [owned for owned in carried if all_met(ready, owned.item.requires)]
        yield ready if len(usable) == len(carried) else _equipping(profile, usable)


def _equipping(profile: Profile, items: Iterable[Possession]) -> Profile:
    build, edit = profile.build, combine(*(put((*owned.place, "equipped"), True) for owned in items))
    return Profile(Build(edit(build.character), build.campaign, build.rules))
