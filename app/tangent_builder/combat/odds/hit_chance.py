"""The exact chance that a strike lands: rulings A1 and A2."""

from fractions import Fraction

from tangent_builder.rulebook.schema.combat import Combat


def die_values(rules: Combat) -> list[int]:
    """What each face of the die counts as."""
    return [rules.naturals.get(face, face) for face in range(1, rules.die + 1)]


def hit_chance(rules: Combat, strike: int, defense: int | None) -> Fraction:
    """`strike` is all that is added to the die. With no `defense` the attack is unopposed."""
    values = die_values(rules)
    if defense is None:
        return Fraction(sum(value + strike >= rules.unopposed_cr for value in values), len(values))
    wins = sum(mine + strike > theirs + defense for mine in values for theirs in values)
    return Fraction(wins, len(values) ** 2)
