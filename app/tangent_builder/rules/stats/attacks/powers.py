"""An invocation or a special ability as a weapon."""

from collections.abc import Iterator

from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.base import id_of
from tangent_builder.rulebook.schema.mechanics import ATTACK_STATS
from tangent_builder.rulebook.schema.powers import Amount, Invocation
from tangent_builder.rulebook.schema.weapons import Weapon
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.stats.powers import Power, powers
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.skills import skill_ability
from tangent_builder.rules.stats.stat import Stat, Term

from .actions import action_bonuses
from .attack import Attack
from .occasions import Occasion, entries_counted
from .size import size_term


def power_attacks(profile: Profile) -> Iterator[Attack]:
    for power in powers(profile):
        if power.invocation and power.invocation.damage:
            yield _attack(profile, power, power.invocation, power.invocation.damage)


def _attack(profile: Profile, power: Power, invocation: Invocation, amount: Amount) -> Attack:
    rules = profile.book.combat
    touch, dice = invocation.range == rules.touch_range, Dice.parse(power.damage, most=None)
    occasion = Occasion(ranged=not touch)
    aim, effects = (
        occasion.settled(power.aim),
        {key: occasion.settled(profile.stat(key)) for key in ATTACK_STATS},
    )
    skill = None if power.special else profile.book.skills[id_of(aim.key)]
    score = skill_ability(profile, skill.id) if skill else profile.stat(aim.key)
    rank = profile.build.ranks[skill.id] if skill else power.rank
    strike = damage = aim
    if aim.value is not None:
        terms = [*aim.terms, size_term(profile), *effects["strike"].terms]
        strike = Stat.sum(
            "strike", NAMES["strike"], terms, (*aim.situational, *effects["strike"].situational)
        )
        terms = [Term(score.name, score.number, score.key), Term("rank", power.skill_rank, "rank")]
        damage = Stat.sum(
            "damage", NAMES["damage"], [*terms, *effects["damage"].terms], effects["damage"].situational
        )
    weapon = Weapon.model_construct(
        skill=skill.id if skill else "",
        kind="melee" if touch else "energy",
        type=next(iter(amount.types), None),
        other_types=amount.types[1:],
        nonlethal=amount.nonlethal,
        point_blank=False,
    )
    notes = [amount.printed_type, "each round" if amount.each_round else "", invocation.area]
    if invocation.resistance and power.save_cr is not None:
        notes.append(f"CR {power.save_cr} {'; '.join(invocation.resistance)}")
    return Attack(
        key=power.key,
        name=power.name,
        source="power",
        skill=skill,
        weapon=weapon,
        size=profile.size,
        ability=score,
        rank=rank,
        strike_bonus=strike.number - size_term(profile).amount - score.number - rank,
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
        counted=entries_counted(profile, occasion.counted(power.aim, *map(profile.stat, ATTACK_STATS))),
        notes=tuple(filter(None, notes)),
        power=power,
    )
