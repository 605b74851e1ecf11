"""The exact chance that a strike lands: rulings A1 and A2."""

from fractions import Fraction

from tangent_builder.rulebook.schema.combat import Combat


def hit_chance(rules: Combat, strike: int, defense: int | None, advantage: int = 0) -> Fraction:
    """`strike` is all that is added to the die. With no `defense` the attack is unopposed."""
    if defense is None:
        return rules.d20.chance_to_reach(strike, rules.unopposed_cr, advantage)
    return rules.d20.chance_to_beat(strike, defense, advantage)
