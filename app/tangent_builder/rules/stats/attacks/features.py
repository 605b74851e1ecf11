"""What features and gear bring to an attack beside its plain numbers."""

from dataclasses import replace

from tangent_builder.dice.dice import Dice
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import SituationalModifier, Stat

from .attack import Attack, SneakAttack


def apply_attack_features(profile: Profile, attack: Attack) -> Attack:
    """Also drops the situational modifiers that can never apply, such as one for bursts on a sword."""
    book, weapon = profile.book, attack.weapon
    knacks, ranged = book.fighting.knacks, weapon.kind != "melee"
    # A bare skill takes whatever weapon comes to hand, which may be an automatic.
    possible = {"ranged": ranged, "short-burst": weapon.autofire or (ranged and attack.source == "skill")}
    rounds = {"ranged": None, "short-burst": book.fighting.autofire.short_burst}

    def can_apply(modifier: SituationalModifier) -> bool:
        return modifier.when not in knacks.needs or possible[knacks.needs[modifier.when]]

    def pruned(stat: Stat) -> Stat:
        return stat._replace(situational=tuple(filter(can_apply, stat.situational)))

    situational = tuple(filter(can_apply, attack.situational))
    return replace(
        attack,
        strike=pruned(attack.strike),
        damage=pruned(attack.damage),
        situational=situational,
        critical_range=book.combat.die - attack.critical_from,
        sneak=_sneak(profile),
        steady=sum(amount for entry, amount in knacks.steady.items() if profile.held(entry)),
        by_rounds=tuple(
            (rounds[knacks.needs[modifier.when]], modifier)
            for modifier in situational
            if modifier.when in knacks.needs
        ),
    )


def with_charges(profile: Profile, attack: Attack) -> Attack:
    if attack.weapon.kind != "melee":
        return attack
    feet = {found.pace.name: found.feet for found in profile.paces()}
    stages = profile.book.fighting.edge.charge_stages
    return replace(attack, charges=tuple((name, feet[name]) for name in stages if name in feet))


def _sneak(profile: Profile) -> SneakAttack | None:
    rule = profile.book.fighting.knacks.sneak
    if not (held := profile.held(rule.entry)):
        return None
    dice = Dice.parse(rule.dice).times(sum(stack.rank for stack in held))
    return SneakAttack(held[0].label, dice.plus(max(profile.stat(f"ability.{rule.ability}").number, 0)))
