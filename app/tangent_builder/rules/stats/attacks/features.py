"""What features and gear bring to an attack beside its plain numbers."""

from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.scales import Duration
from tangent_builder.rulebook.schema.weapons import Rider, Weapon
from tangent_builder.rules.stats.effects.active import FLYING
from tangent_builder.rules.stats.effects.scales import Grade, in_rounds, plain, settled_riders
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import Term

from .attack import Attack, Counted, SneakAttack
from .occasions import Occasion


def apply_attack_features(profile: Profile, attack: Attack) -> Attack:
    """Adds sneak dice, the reduction of recoil, and what stances and flight do to any attack."""
    steady = sum(stack.first.entry.steady for stack in profile.stacks)
    if sneak := None if attack.save else sneak_attack(profile):
        forgone = any(stance.rule.forgoes_sneak for stance in profile.stances)
        riders = tuple(_per_sneak_die(rider, sneak.dice.count) for rider in attack.weapon.riders)
        weapon = attack.weapon.model_copy(update={"riders": riders})
        attack = attack._replace(sneak=sneak._replace(dice=Dice()) if forgone else sneak, weapon=weapon)
    if sole := next((stance.name for stance in profile.stances if stance.rule.one_action), ""):
        attack = attack._replace(actions=() if attack.off_hand else attack.actions[:1], sole_option=sole)
    if attack.weapon.riders:
        riders = tuple(_as_carried(profile, rider) for rider in attack.weapon.riders)
        attack = attack._replace(weapon=attack.weapon.model_copy(update={"riders": riders}))
    if FLYING in profile.active.switches and profile.stat("speed.fly").value and not attack.save:
        attack = _from_above(profile, attack)
    return attack._replace(steady=steady) if steady else attack


def with_riders(profile: Profile, weapon: Weapon, occasion: Occasion) -> Weapon:
    """With those that entries and stances put on this attack. Those for another damage type are left out."""
    held = [
        (stack.key, stack.first.entry.riders, Grade(rank=stack.rank))
        for stack in profile.stacks
        if stack.first.entry.riders
    ]
    held += [(stance.key, stance.rule.riders, stance.grade) for stance in profile.stances]
    if not (held or weapon.riders):
        return weapon
    riders = [
        *settled_riders(profile, weapon.riders, Grade()),
        *(
            rider
            for key, given, grade in held
            for rider in settled_riders(profile, given, grade)
            if not rider.attack or occasion.is_a(rider.attack, key)
        ),
    ]
    types = {weapon.type, *weapon.other_types}
    kept = tuple(rider for rider in riders if not rider.types or types.intersection(rider.types))
    return weapon.model_copy(update={"riders": kept})


def _as_carried(profile: Profile, rider: Rider) -> Rider:
    """On an attack, its kind of attack goes without saying, and its time is counted as a fight counts it."""
    lasts = rider.lasts and Duration(amount=in_rounds(profile, rider.lasts))
    return rider.model_copy(update={"attack": None, "lasts": lasts})


def _per_sneak_die(rider: Rider, dice: int) -> Rider:
    if not rider.per_sneak_die:
        return rider
    return rider.model_copy(
        update={"amount": plain(rider.amount) + rider.per_sneak_die * dice, "per_sneak_die": 0}
    )


def _from_above(profile: Profile, attack: Attack) -> Attack:
    bonus = profile.book.fighting.edge.high_ground
    return attack._replace(
        high_ground=True,
        strike=attack.strike.plus(attack.strike.name, Term("High Ground", bonus, FLYING)),
        actions=tuple(action + bonus for action in attack.actions),
        counted=(*attack.counted, Counted(FLYING, "High Ground")),
    )


def with_charges(profile: Profile, attack: Attack) -> Attack:
    if attack.weapon.kind != "melee":
        return attack
    feet = {found.pace.id: found.feet for found in profile.paces()}
    stages = profile.book.fighting.edge.charge_stages
    return attack._replace(
        charges=tuple((profile.book.paces[pace].name, feet[pace]) for pace in stages if pace in feet)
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
