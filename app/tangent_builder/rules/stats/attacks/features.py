"""What features and gear bring to an attack beside its plain numbers."""

from dataclasses import replace

from tangent_builder.dice.dice import Dice
from tangent_builder.rules.stats.profile import Profile

from .attack import Attack, SneakAttack


def apply_attack_features(profile: Profile, attack: Attack) -> Attack:
    """Adds sneak dice and the reduction of recoil."""
    steady = sum(stack.first.entry.steady for stack in profile.stacks)
    sneak = sneak_attack(profile)
    return replace(attack, sneak=sneak, steady=steady) if sneak or steady else attack


def with_charges(profile: Profile, attack: Attack) -> Attack:
    if attack.weapon.kind != "melee":
        return attack
    feet = {found.pace.id: found.feet for found in profile.paces()}
    stages = profile.book.fighting.edge.charge_stages
    return replace(
        attack, charges=tuple((profile.book.paces[pace].name, feet[pace]) for pace in stages if pace in feet)
    )


def sneak_attack(profile: Profile) -> SneakAttack | None:
    held = [(stack, rule) for stack in profile.stacks if (rule := stack.first.entry.sneak)]
    if not held:
        return None
    rolled = [Dice.parse(rule.dice).times(stack.rank) for stack, rule in held]
    abilities = {rule.ability for _, rule in held if rule.ability}
    flat = sum(dice.flat for dice in rolled) + sum(
        max(profile.stat(f"ability.{name}").number, 0) for name in abilities
    )
    return SneakAttack(held[0][0].label, Dice.of((group for dice in rolled for group in dice.groups), flat))
