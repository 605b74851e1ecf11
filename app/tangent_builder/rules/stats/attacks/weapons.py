"""The numbers of an attack with a weapon: rulings A2, A4 and A16."""

from collections.abc import Iterator
from dataclasses import replace

from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.combat import Combat, RangeBand
from tangent_builder.rulebook.schema.weapons import Weapon, WeaponBoost
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.skills import skill_ability, skill_total
from tangent_builder.rules.stats.stat import Stat, Term

from . import training
from .actions import action_bonuses
from .arms import Armament
from .attack import Attack
from .size import size_term, sized_dice, sized_feet

Boosts = list[tuple[Stack, WeaponBoost]]


def weapon_attacks(profile: Profile, arm: Armament) -> Iterator[Attack]:
    """A known melee weapon has one attack, with the best ability that it allows.

    With any other, a better ability depends on how it is used, and so is an attack of its own.
    """
    weapon, skill = arm.weapon, profile.book.skills[arm.weapon.skill]
    usual = _attack(profile, arm, weapon.ability or skill.ability)
    settled = weapon.kind == "melee" and arm.source != "skill"
    heavy = settled and arm.source == "item" and not weapon.light
    others = {} if weapon.ability or heavy else skill.other_abilities
    better = [
        (other, profile.book.name(f"ability.{ability}"), use)
        for ability, use in others.items()
        if (other := _attack(profile, arm, ability)).actions > usual.actions
    ]
    if settled and better:
        best, name, _ = max(better, key=lambda way: way[0].actions)
        yield replace(best, notes=(f"uses {name}", *best.notes))
        return
    yield usual
    for other, name, use in better:
        yield replace(other, name=f"{arm.name} ({name})", notes=(use or "where it suits", *other.notes))


def _attack(profile: Profile, arm: Armament, ability: str) -> Attack:
    rules, skill = profile.book.combat, profile.book.skills[arm.weapon.skill]
    boosts, field = training.boosts(profile, arm), training.specialization(profile, arm)
    levels = Term(f"{field.field} specialization", field.levels) if field else Term("", 0)
    rank, score = (
        profile.build.ranks[skill.id] + levels.amount,
        skill_ability(profile, skill.id, ability),
    )
    effects = _effects(profile, arm, boosts)
    strike = damage = trained = skill_total(profile, f"skill.{skill.id}", ability, levels.amount)
    if trained.value is not None:
        terms = [*trained.terms, levels, *effects["strike"].terms, size_term(profile)]
        strike = Stat.sum(
            "strike", NAMES["strike"], terms, (*trained.situational, *effects["strike"].situational)
        )
        terms = [Term(score.name, score.number), Term("rank", rank), *_heavier(profile, arm, score, boosts)]
        damage = Stat.sum(
            "damage", NAMES["damage"], [*terms, *effects["damage"].terms], effects["damage"].situational
        )
    unsized = _dice(profile, arm, boosts, effects["damage_dice"].number)
    critical_from = max(
        rules.die - effects["crit_range"].number - (arm.upgrade.crit_range if arm.upgrade else 0), 2
    )
    counted = (*(stack.label for stack, _ in boosts), *([levels.source] if field else []))
    return Attack(
        name=arm.name,
        source=arm.source,
        skill=skill,
        weapon=_as_used(profile, arm, boosts),
        size=profile.size,
        ability=score,
        rank=rank,
        strike_bonus=trained.number + levels.amount + effects["strike"].number - score.number - rank,
        strike=strike,
        actions=action_bonuses(profile, strike, rank),
        bands=_bands(rules, arm.weapon),
        unsized_dice=unsized,
        dice=unsized and sized_dice(rules, unsized, profile.size),
        precision=rank,
        damage_bonus=damage.number - score.number - rank,
        damage=damage,
        critical_from=critical_from,
        situational=(
            *trained.situational,
            *(modifier for stat in effects.values() for modifier in stat.situational),
        ),
        counted=counted,
        notes=tuple(_notes(rules, arm, rank, critical_from)),
    )


def _effects(profile: Profile, arm: Armament, boosts: Boosts) -> dict[str, Stat]:
    """What is situational for the character is certain, or impossible, for one weapon."""
    certain, impossible = {stack.label for stack, _ in boosts}, training.for_other_weapons(profile, arm)
    found = {}
    for key in ("strike", "damage", "damage_dice", "crit_range"):
        stat = profile.stat(key)
        held = [modifier for modifier in stat.situational if modifier.source in certain and not modifier.roll]
        rest = [
            modifier
            for modifier in stat.situational
            if modifier not in held and modifier.source not in impossible
        ]
        found[key] = Stat.sum(key, stat.name, [*stat.terms, *(Term(a.source, a.add) for a in held)], rest)
    return found


def _heavier(profile: Profile, arm: Armament, score: Stat, boosts: Boosts) -> Iterator[Term]:
    """Where an ability counts for more than its score in the damage."""
    yield Term(
        f"({arm.weapon.ability_times} × {score.name})",
        int(score.number * arm.weapon.ability_times) - score.number,
    )
    for stack, boost in boosts:
        if boost.adds_ability:
            yield Term(stack.label, max(profile.stat(f"ability.{boost.adds_ability}").number, 0))


def _dice(profile: Profile, arm: Armament, boosts: Boosts, more: int) -> Dice | None:
    if not arm.dice:
        return None
    ladder, steps = profile.book.combat.die_ladder, sum(boost.die_steps for _, boost in boosts)
    if not (upgrade := arm.upgrade):
        return arm.dice.with_more(more).stepped(steps, ladder)
    dice = arm.dice.times(upgrade.dice_times).with_more(more + upgrade.extra_dice)
    per_die = upgrade.per_die * dice.count * profile.size.dice_times
    return dice.stepped(steps + upgrade.die_steps, ladder).plus(per_die)


def _as_used(profile: Profile, arm: Armament, boosts: Boosts) -> Weapon:
    weapon, upgrade = arm.weapon, arm.upgrade
    pierces = sum(boost.penetration.get(weapon.type, 0) for _, boost in boosts if weapon.type)
    lengths = ("range", "thrown", "reach", "point_blank_range", "blast")
    return weapon.model_copy(
        update={
            **{key: sized_feet(getattr(weapon, key), profile.size) for key in lengths},
            "penetration": weapon.penetration + pierces + (upgrade.penetration if upgrade else 0),
            "on_critical": (upgrade and upgrade.on_critical) or weapon.on_critical,
            "nonlethal": not any(boost.lethal for _, boost in boosts) and weapon.nonlethal,
            "point_blank": weapon.point_blank and weapon.kind != "melee",
        }
    )


def _bands(rules: Combat, weapon: Weapon) -> tuple[RangeBand, ...]:
    if weapon.kind == "melee":
        return rules.bands("melee")
    if weapon.area and not weapon.range:
        return rules.bands("ranged")[:1]
    return (*(rules.bands("point-blank") if weapon.point_blank else ()), *rules.bands("ranged"))


def _notes(rules: Combat, arm: Armament, rank: int, critical_from: int) -> Iterator[str]:
    if critical_from < rules.die:
        yield f"critical on {critical_from}–{rules.die}"
    if arm.upgrade and arm.upgrade.extra_type:
        yield f"adds {arm.upgrade.extra_type}"
    if arm.upgrade and arm.upgrade.bleed:
        yield f"bleed {arm.upgrade.bleed}"
    if rank <= 0:
        yield "untrained: a full round"
