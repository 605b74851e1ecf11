"""The numbers of an attack with a weapon: rulings A2, A4 and A16."""

from collections.abc import Iterator
from functools import partial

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
from .armaments import Armament
from .attack import Attack, Counted, ShortBurst
from .features import with_riders
from .occasions import Occasion, attack_effects, entries_counted, with_added_dice
from .size import size_term, sized_dice, sized_feet

Boosts = list[tuple[Stack, WeaponBoost]]


def weapon_attacks(profile: Profile, armament: Armament) -> Iterator[Attack]:
    """A known melee weapon has one attack, with the best ability that it allows.

    With any other, a better ability depends on how it is used, and so is an attack of its own.
    """
    weapon, skill = armament.weapon, profile.book.skills[armament.weapon.skill]
    own = max(
        (weapon.ability or skill.ability, *weapon.other_abilities), key=partial(_score, profile, skill.id)
    )
    usual = _attack(profile, armament, own)
    settled = weapon.kind == "melee" and armament.source != "skill"
    heavy = settled and armament.source == "item" and not weapon.light
    others = {} if weapon.ability or heavy else skill.other_abilities
    # Which ways are listed apart does not change with conditions, so that their keys hold in play.
    judge = profile if settled else profile.rested
    to_beat = usual if judge is profile or not others else _attack(judge, armament, skill.ability)
    better = [
        (
            other if judge is profile else _attack(profile, armament, ability),
            ability,
            use,
        )
        for ability, use in others.items()
        if (other := _attack(judge, armament, ability)).actions > to_beat.actions
    ]
    if settled and better:
        best, ability_used, _ = max(better, key=lambda way: way[0].actions)
        yield best._replace(notes=(f"uses {_ability_name(profile, ability_used)}", *best.notes))
        return
    yield usual
    for other, used, use in better:
        yield other._replace(
            key=f"{armament.key}/{used}",
            name=f"{armament.name} ({_ability_name(profile, used)})",
            notes=(use or "where it suits", *other.notes),
        )


def _ability_name(profile: Profile, ability: str) -> str:
    """A skill may also be rolled with Perception."""
    return NAMES.get(ability) or profile.book.abilities[ability].name


def _score(profile: Profile, skill: str, ability: str) -> tuple[bool, int]:
    stat = skill_ability(profile, skill, ability)
    return stat.value is not None, stat.number


def _attack(profile: Profile, armament: Armament, ability: str) -> Attack:
    boosts, unknown, ranged = (
        training.boosts(profile, armament),
        armament.source == "skill",
        armament.weapon.kind != "melee",
    )
    occasion = Occasion(
        ranged,
        # A bare skill takes whatever weapon comes to hand, which may be an automatic.
        can_burst=armament.weapon.autofire or (ranged and unknown),
        unarmed=armament.weapon.skill == profile.book.combat.unarmed_skill,
        boosted_by=frozenset(stack.key for stack, _ in boosts),
        switches=profile.active.switches if unknown else None,
    )
    attack = _made(profile, armament, ability, boosts, occasion)
    if any(each.trigger and each.trigger.attack == "short-burst" for each in attack.situational):
        fired = _made(profile, armament, ability, boosts, occasion.in_short_burst())
        return attack._replace(short_burst=ShortBurst(profile.book.fighting.autofire.short_burst, fired))
    return attack


def _made(profile: Profile, armament: Armament, ability: str, boosts: Boosts, occasion: Occasion) -> Attack:
    rules, skill = profile.book.combat, profile.book.skills[armament.weapon.skill]
    field = training.specialization(profile, armament)
    levels = Term(f"{field.field} specialization", field.levels, "specialization") if field else Term("", 0)
    rank, score = profile.build.ranks[skill.id] + levels.amount, skill_ability(profile, skill.id, ability)
    general = attack_effects(profile)
    usual = [skill_total(profile, f"skill.{skill.id}", ability, levels.amount), *general.values()]
    effects = {key: occasion.settled(stat) for key, stat in general.items()}
    strike = damage = trained = occasion.settled(usual[0])
    if trained.value is not None:
        terms = [*trained.terms, levels, *effects["strike"].terms, size_term(profile)]
        strike = Stat.sum(
            "strike", NAMES["strike"], terms, (*trained.situational, *effects["strike"].situational)
        )
        terms = [Term(score.name, score.number, score.key), Term("rank", rank, "rank")]
        terms += [*_heavier(profile, armament, score, boosts), *effects["damage"].terms]
        damage = Stat.sum("damage", NAMES["damage"], terms, effects["damage"].situational)
    unsized = _dice(profile, armament, boosts, effects["damage_dice"].number)
    unsized = unsized and with_added_dice(unsized, effects)
    penalty = max(profile.stat("range_penalty").number, 0)
    critical_from = max(
        rules.die - effects["crit_range"].number - (armament.upgrade.crit_range if armament.upgrade else 0), 2
    )
    own = {stack.key for stack, boost in boosts if boost.on == "own"}
    counted = entries_counted(profile, {*occasion.boosted_by, *occasion.counted(*usual)} - own)
    return Attack(
        key=armament.key,
        name=armament.name,
        source=armament.source,
        skill=skill,
        weapon=with_riders(profile, _as_used(profile, armament, boosts), occasion),
        size=profile.size,
        ability=score,
        rank=rank,
        strike_bonus=trained.number + levels.amount + effects["strike"].number - score.number - rank,
        strike=strike,
        actions=action_bonuses(profile, strike, rank),
        bands=_bands(rules, armament.weapon),
        range_penalty=penalty,
        essence=armament.weapon.essence,
        hand=armament.hand,
        unsized_dice=unsized,
        dice=unsized if armament.final else unsized and sized_dice(rules, unsized, profile.size),
        final=armament.final,
        direct=armament.ignores == "armor",
        passes_fields=armament.ignores == "fields",
        precision=rank,
        damage_bonus=damage.number - score.number - rank,
        damage=damage,
        critical_range=rules.die - critical_from,
        situational=(
            *trained.situational,
            *(modifier for stat in effects.values() for modifier in stat.situational),
        ),
        counted=(*counted, *([Counted(levels.key, levels.label)] if field else [])),
        magazine=armament.magazine,
        supply=armament.supply,
        notes=tuple(_notes(rules, armament, rank, critical_from)),
    )


def _heavier(profile: Profile, armament: Armament, score: Stat, boosts: Boosts) -> Iterator[Term]:
    """Where an ability counts for more than its score in the damage."""
    yield Term(
        f"({armament.weapon.ability_times} × {score.name})",
        int(score.number * armament.weapon.ability_times) - score.number,
        score.key,
    )
    for stack, boost in boosts:
        if boost.adds_ability:
            yield Term(stack.label, max(profile.stat(f"ability.{boost.adds_ability}").number, 0), stack.key)


def _dice(profile: Profile, armament: Armament, boosts: Boosts, more: int) -> Dice | None:
    if not armament.dice:
        return None
    ladder, steps = profile.book.combat.die_ladder, sum(boost.die_steps for _, boost in boosts)
    if not (upgrade := armament.upgrade):
        return armament.dice.with_more(more).stepped(steps, ladder)
    dice = armament.dice.times(upgrade.dice_times).with_more(more + upgrade.extra_dice)
    per_die = upgrade.per_die * dice.count * profile.size.dice_times
    return dice.stepped(steps + upgrade.die_steps, ladder).plus(per_die)


def _as_used(profile: Profile, armament: Armament, boosts: Boosts) -> Weapon:
    weapon, upgrade = armament.weapon, armament.upgrade
    pierces = sum(boost.penetration.get(weapon.type, 0) for _, boost in boosts if weapon.type)
    lengths = ("range", "thrown", "reach", "point_blank_range", "blast")
    feet = {key: sized_feet(getattr(weapon, key), profile.size) for key in lengths if not armament.final}
    if weapon.kind == "melee" and (more := profile.stat("reach").number):
        feet["reach"] = max(feet.get("reach", weapon.reach), profile.book.combat.usual_reach) + more
    types = upgrade.types if upgrade and upgrade.types else (weapon.type, *weapon.other_types)
    nonlethal = weapon.nonlethal or (bool(upgrade and upgrade.nonlethal) and "optional")
    return weapon.model_copy(
        update={
            **feet,
            "type": types[0],
            "other_types": types[1:],
            "riders": (*weapon.riders, *(upgrade.riders if upgrade else ())),
            "penetration": weapon.penetration + pierces + (upgrade.penetration if upgrade else 0),
            "on_critical": (upgrade and upgrade.on_critical) or weapon.on_critical,
            "nonlethal": not any(boost.lethal for _, boost in boosts) and nonlethal,
            "point_blank": weapon.point_blank and weapon.kind != "melee",
        }
    )


def _bands(rules: Combat, weapon: Weapon) -> tuple[RangeBand, ...]:
    if weapon.kind == "melee":
        return rules.bands("melee")
    if weapon.area and not weapon.range:
        return rules.bands("ranged")[:1]
    farther = rules.bands("ranged")[: 1 if weapon.short_only else None]
    return (*(rules.bands("point-blank") if weapon.point_blank else ()), *farther)


def _notes(rules: Combat, armament: Armament, rank: int, critical_from: int) -> Iterator[str]:
    if critical_from < rules.die:
        yield f"critical on {critical_from}–{rules.die}"
    if armament.upgrade and armament.upgrade.extra_type:
        yield f"adds {armament.upgrade.extra_type}"
    if armament.ignores:
        yield f"passes {armament.ignores}"
    if rank <= 0:
        yield "untrained: a full round"
