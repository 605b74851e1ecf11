"""An attack whose numbers the GM has set: ruling N1."""

from typing import Literal

from tangent_builder.dice.dice import Dice
from tangent_builder.rules.stats.overrides import override_of, set_by_gm
from tangent_builder.rules.stats.profile import Profile

from .attack import Attack

AttackNumber = Literal["strike", "save_cr", "damage", "actions"]


def attack_key(attack: Attack, number: AttackNumber) -> str:
    """Such as "attack.item.medium-rifle.strike"."""
    return f"attack.{attack.key}.{number}"


def overridden_attack(profile: Profile, attack: Attack, at_rest: Attack) -> Attack:
    """Whatever sets it apart from the same attack `at_rest` still does."""
    makeup = profile.build.rules.makeup
    if not (makeup and attack.actions and at_rest.actions):
        return attack
    if burst := attack.short_burst:
        attack = attack._replace(
            short_burst=burst._replace(attack=overridden_attack(profile, burst.attack, at_rest))
        )
    if (strike := override_of(profile, attack_key(attack, "strike"))) is not None and not attack.save:
        more = strike - at_rest.strike.number
        attack = attack._replace(
            strike=attack.strike.plus(attack.strike.name, set_by_gm(more)),
            strike_bonus=attack.strike_bonus + more,
            actions=tuple(action + more for action in attack.actions),
        )
    if (
        (cr := override_of(profile, attack_key(attack, "save_cr"))) is not None
        and attack.save
        and attack.power
    ):
        now = attack.save_crs[0] + cr - at_rest.save_crs[0]
        attack = attack._replace(power=attack.power._replace(save_cr=now))
    if count := override_of(profile, attack_key(attack, "actions")):
        step = profile.book.combat.action_penalty
        attack = attack._replace(actions=tuple(attack.actions[0] - done * step for done in range(count)))
    if roll := makeup.damage_overrides.get(attack_key(attack, "damage")):
        attack = _with_damage(attack, at_rest, roll)
    return attack


def _with_damage(attack: Attack, at_rest: Attack, roll: Dice) -> Attack:
    now, usual = attack.dice or Dice(), at_rest.dice or Dice()
    dice = Dice.of(
        (*roll.groups, *now.groups, *((-number, sides) for number, sides in usual.groups)),
        now.flat - usual.flat,
    )
    more = roll.flat - at_rest.damage.number
    return attack._replace(
        dice=dice,
        unsized_dice=dice,
        final=True,
        damage=attack.damage.plus(attack.damage.name, set_by_gm(more)),
        damage_bonus=attack.damage_bonus + more,
    )
