"""An invocation, a special ability or free casting as a weapon: ruling A17."""

from collections.abc import Iterator

from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.item_text import save_text
from tangent_builder.rulebook.schema.base import id_of
from tangent_builder.rulebook.schema.powers import Amount, Invocation
from tangent_builder.rulebook.schema.weapons import Weapon
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.stats.effects.scales import amount_of
from tangent_builder.rules.stats.powers.known import free_castings, known_powers
from tangent_builder.rules.stats.powers.power import Power, casting_cr, essence_cost, power_of
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.skills import skill_ability
from tangent_builder.rules.stats.stat import Stat, Term

from .actions import action_bonuses
from .attack import Attack
from .features import with_riders
from .occasions import Occasion, attack_effects, entries_counted, with_added_dice
from .size import size_term

_BARE = Weapon.model_construct(skill="", kind="energy", point_blank=False)


def power_attacks(profile: Profile) -> Iterator[Attack]:
    for known in (*known_powers(profile), *free_castings(profile)):
        entry = known.invocation
        if entry and entry.damage and (attack := power_attack(profile, power_of(profile, known))):
            yield attack


def power_attack(profile: Profile, power: Power) -> Attack | None:
    """None for a power that does no damage, or is too slow for a fight."""
    entry = power.invocation
    if not (entry and entry.damage) or entry.takes == "longer":
        return None
    attack = _attack(profile, power, entry, entry.damage)
    return attack._replace(actions=attack.actions[:1]) if entry.takes == "full-round" else attack


def _attack(profile: Profile, power: Power, invocation: Invocation, amount: Amount) -> Attack:
    rules, usual = profile.book.combat, attack_effects(profile)
    touch = invocation.range == rules.touch_range
    occasion = Occasion(ranged=not touch, power=True)
    aim, effects = occasion.settled(power.aim), {key: occasion.settled(stat) for key, stat in usual.items()}
    dice = with_added_dice(Dice.parse(power.damage, most=None).with_more(_own_dice(usual, occasion)), effects)
    skill = None if power.special else profile.book.skills[id_of(aim.key)]
    score = skill_ability(profile, skill.id) if skill else profile.stat(aim.key)
    rank = profile.build.ranks[skill.id] if skill else power.rank
    size = Term("", 0) if invocation.save else size_term(profile)
    strike = damage = aim
    if aim.value is not None:
        if invocation.save:
            strike = Stat.sum("strike", NAMES["strike"], power.aim.terms)
        else:
            terms, rest = [*aim.terms, size, *effects["strike"].terms], effects["strike"].situational
            strike = Stat.sum("strike", NAMES["strike"], terms, (*aim.situational, *rest))
        terms = [Term(score.name, score.number, score.key), Term("rank", power.skill_rank, "rank")]
        damage = Stat.sum(
            "damage", NAMES["damage"], [*terms, *effects["damage"].terms], effects["damage"].situational
        )
    weapon = _BARE.model_copy(
        update={
            "skill": skill.id if skill else "",
            "kind": "melee" if touch else "energy",
            "type": next(iter(amount.types), None),
            "other_types": amount.types[1:],
            "nonlethal": amount.nonlethal,
            "penetration": max(amount_of(profile, amount.penetration, power.grade), 0),
            "riders": power.riders,
        }
    )
    return Attack(
        key=power.key,
        name=power.name,
        source="power",
        skill=skill,
        weapon=weapon if invocation.save else with_riders(profile, weapon, occasion),
        size=profile.size,
        ability=score,
        rank=rank,
        strike_bonus=strike.number - size.amount - score.number - rank,
        strike=strike,
        actions=action_bonuses(profile, strike, rank),
        bands=rules.bands("melee" if touch else "ranged")[:1],
        unsized_dice=dice,
        dice=dice,
        precision=power.skill_rank,
        damage_bonus=damage.number - score.number - power.skill_rank,
        damage=damage,
        critical_range=min(effects["crit_range"].number, rules.die - 2),
        situational=(*strike.situational, *damage.situational),
        counted=entries_counted(profile, occasion.counted(power.aim, *usual.values())),
        notes=tuple(filter(None, _notes(profile, power, invocation, amount))),
        power=power,
        casting_cr=casting_cr(profile.book, power),
        direct=amount.direct,
        essence=essence_cost(profile.book, power),
        rounds=1
        + sum(each.points for each in profile.stances if each.rule.points and each.rule.points.charging),
    )


def _own_dice(usual: dict[str, Stat], occasion: Occasion) -> int:
    """More dice count for a power only where they are meant for one."""
    return sum(
        each.add
        for each in usual["damage_dice"].situational
        if each.trigger and each.trigger.attack == "power" and occasion.holds(each)
    )


def _notes(profile: Profile, power: Power, invocation: Invocation, amount: Amount) -> Iterator[str]:
    yield save_text(profile.book.checks[save.check].name, save) if (save := invocation.save) else ""
    yield "passes armor" if amount.direct else amount.printed_type
    yield "each round" if amount.each_round else ""
    yield next((str(each).lower() for each in power.measures if each.of == "area"), invocation.area)
    yield "full round" if invocation.takes == "full-round" else ""
    if invocation.resistance and power.save_cr is not None:
        yield f"CR {power.save_cr} {'; '.join(invocation.resistance)}"
    cr = casting_cr(profile.book, power)
    if not (power.take_ten and power.check.number + profile.book.play.taken_die >= cr):
        yield f"cast at {power.check.signed} against CR {cr}"
