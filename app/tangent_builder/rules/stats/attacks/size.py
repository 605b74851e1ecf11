"""What size does to a strike and to its dice: ruling A16."""

from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.basics import Size
from tangent_builder.rulebook.schema.combat import Combat
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import Term


def size_modifier(attacker: Size, target: Size) -> int:
    mine, theirs = attacker.combat, target.combat
    if mine == theirs or mine * theirs <= 0:
        return mine - theirs
    lesser, greater = sorted((abs(mine), abs(theirs)))
    return greater // lesser if mine > theirs else -(greater // lesser)


def size_term(profile: Profile) -> Term:
    """Against a target of the default size."""
    target = profile.book.sizes[profile.book.numbers.default_size]
    return Term(f"{profile.size.name} size", size_modifier(profile.size, target), "size")


def sized_dice(rules: Combat, dice: Dice, size: Size) -> Dice:
    if size.dice_times != 1:
        dice = dice.times(size.dice_times)
    return dice.stepped(-size.die_steps, rules.die_ladder) if size.die_steps else dice


def sized_feet(feet: int, size: Size) -> int:
    return max(int(feet * size.scale), 1) if feet else 0
