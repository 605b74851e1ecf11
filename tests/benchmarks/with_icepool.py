"""The same rules written with icepool, apart from the engine. Dice are made afresh, so no cache is warm."""

from functools import cache
from typing import NamedTuple

from icepool import Die, Reroll
from icepool import map as map_dice

NATURALS = {1: -10, 20: 30}


class Shot(NamedTuple):
    number: int
    sides: int
    ability: int = 2
    rank: int = 6
    defense: int | None = 5
    armor: int = 4
    toughness: int = 1
    burst: int = 1
    point_blank: bool = False
    sneak: int = 0


def d20():
    return Die([NATURALS.get(face, face) for face in range(1, 21)])


def damage(shot, action=0):
    die = Die(range(1, shot.sides + 1))
    rolled = shot.number @ die
    if shot.point_blank:
        rolled = rolled.highest(2)
    precision, opposed = shot.ability + shot.rank, shot.defense is not None
    bonus = precision + 5 * shot.point_blank + (shot.burst == 3) - shot.burst // 10 - 5 * action
    score = shot.defense - 5 * action if opposed else 0
    sneak = shot.sneak @ Die(range(1, 7))

    def kind_of_hit(strike, against):
        margin = strike + bonus - against
        if margin < opposed:
            return "miss", 0
        return {30: "critical", -10: "fumble"}.get(strike, "hit"), min(margin, shot.burst - 1)

    @cache
    def past_armor(kind):
        blow = rolled if kind == "fumble" else (rolled * 2 if kind == "critical" else rolled) + precision
        return blow - (max(score, 0) + shot.armor)

    def wound(kind, extra):
        if kind == "miss":
            return 0
        added = (extra @ die) + sneak if shot.sneak and kind != "fumble" else extra @ die
        through = past_armor(kind)
        if not (extra or shot.sneak):
            return through.map(lambda left: max(left - shot.toughness, 0) if left > 0 else 0)
        return map_dice(
            lambda left, more: max(left + more - shot.toughness, 0) if left > 0 else 0, through, added
        )

    return map_dice(kind_of_hit, d20(), d20() + score if opposed else 15).map(wound, star=True)


def felled_by_round(shot, actions, health, rounds):
    attacks = [damage(shot, action).simplify() for action in range(actions)]
    total, down = Die([0]), [0.0]
    for _ in range(rounds):
        for attack in attacks:
            total = (total + attack).clip(None, health)
        down.append(float(total.probability(health)))
    return down


def first_wins(first, second, actions, health, rounds):
    """One distribution for each side, which is hundreds of times faster than their joint state."""
    mine, theirs = (felled_by_round(shot, actions, health, rounds) for shot in (first, second))
    starts = float((d20() - d20()).map(lambda lead: lead > 0 if lead else Reroll).probability(True))
    return sum(
        (mine[turn] - mine[turn - 1]) * (starts * (1 - theirs[turn - 1]) + (1 - starts) * (1 - theirs[turn]))
        for turn in range(1, rounds + 1)
    )
