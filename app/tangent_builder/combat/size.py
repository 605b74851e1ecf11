"""What size does to a strike and to its dice: ruling A16."""

from ..rules.schema.basics import Size
from ..rules.schema.combat import Combat, Dice


def size_modifier(attacker: Size, target: Size) -> int:
    mine, theirs = attacker.combat, target.combat
    if mine == theirs or mine * theirs <= 0:
        return mine - theirs
    lesser, greater = sorted((abs(mine), abs(theirs)))
    return greater // lesser if mine > theirs else -(greater // lesser)


def sized_dice(rules: Combat, dice: Dice, size: Size) -> Dice:
    smaller = [sides for sides in rules.die_ladder if sides < dice.sides]
    sides = [dice.sides, *smaller][min(size.die_steps, len(smaller))]
    return Dice(count=dice.count * size.dice_times, sides=sides)
