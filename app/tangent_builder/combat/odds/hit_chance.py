"""The exact chance that a strike lands: rulings A1 and A2."""

from fractions import Fraction

from tangent_builder.combat.resolution.power import casting_of, chance_to_cast
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.combat import Combat
from tangent_builder.rules.stats.attacks.attack import Attack


def hit_chance(rules: Combat, strike: int, defense: int | None, advantage: int = 0) -> Fraction:
    """`strike` is all that is added to the die. With no `defense` the attack is unopposed."""
    if defense is None:
        return rules.d20.chance_to_reach(strike, rules.unopposed_cr, advantage)
    return rules.d20.chance_to_beat(strike, defense, advantage)


def chance_to_land(book: Rulebook, attack: Attack, bonus: int, against: int | None) -> Fraction:
    """That it lands in full, at one of its bonuses. `against` is the target's Defense score, or its save."""
    cast = chance_to_cast(book, casting_of(attack))
    if not attack.save:
        return cast * hit_chance(book.combat, bonus, against, attack.advantage)
    if attack.save.success in ("full", "survives"):
        return cast
    cr = attack.save_cr_at(bonus)
    return cast * (
        1 - book.combat.d20.chance_to_reach(book.numbers.check_base if against is None else against, cr)
    )
