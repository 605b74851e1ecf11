"""The engine beside icepool. Each row first checks that the two agree."""

from functools import partial

from tangent_builder.combat.odds import exact
from tangent_builder.combat.odds.duel import duel
from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.resolution.scenario import Scenario
from tangent_builder.dice import distribution
from tangent_builder.rulebook.packs import core_rulebook

from .measure import Group, Row, call
from .with_icepool import Shot, damage, first_wins

TOLERANCE = 1e-12
SHOTS = {
    "1d8, unopposed": Shot(1, 8, defense=None),
    "2d8": Shot(2, 8),
    "6d10": Shot(6, 10),
    "3d6 at point blank": Shot(3, 6, point_blank=True),
    "2d6 with 3d6 sneak dice": Shot(2, 6, sneak=3),
    "2d8, 3-round burst": Shot(2, 8, burst=3),
    "2d8, 30-round burst": Shot(2, 8, rank=12, burst=30),
    "40d6": Shot(40, 6),
}
FIGHTS = {
    "2d8 against 2d6, 30 Health": (Shot(2, 8), Shot(2, 6), 1, 30),
    "6d10 each, 60 Health": (Shot(6, 10), Shot(6, 10, rank=3, defense=8), 1, 60),
    "3 actions, 80 Health": (Shot(2, 8, rank=12, armor=12), Shot(3, 6, rank=11, armor=12), 3, 80),
    "2 actions, bursts, 120 Health": (Shot(2, 8, burst=10), Shot(3, 6, burst=3), 2, 120),
}


def scenario(shot):
    return Scenario.model_validate(
        {
            "attacker": {"ability": shot.ability, "rank": shot.rank},
            "weapon": {"dice": f"{shot.number}d{shot.sides}", "type": "piercing", "kind": "ballistic"},
            "attack": {
                "burst": shot.burst,
                "range": "point-blank" if shot.point_blank else "short",
                "sneak_dice": f"{shot.sneak}d6" if shot.sneak else None,
            },
            "target": {"defense": shot.defense, "armor": shot.armor, "toughness": shot.toughness},
        }
    )


def forget():
    for module in (distribution, exact):
        for value in vars(module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


def attack_rows():
    for name, shot in SHOTS.items():
        ours, theirs = partial(exact.odds, core_rulebook(), scenario(shot)), partial(damage, shot)
        found, known = dict(ours().damage.items()), theirs()
        for amount in {*found, *known}:
            assert abs(found.get(amount, 0) - known.probability(amount)) < TOLERANCE, (name, amount)
        yield Row(name, call(theirs), call(ours, forget))


def duel_rows():
    for name, (first, second, actions, health) in FIGHTS.items():
        sides = [Side(scenario(shot), actions, 0, health) for shot in (first, second)]
        ours = partial(duel, core_rulebook(), *sides, 10)
        theirs = partial(first_wins, first, second, actions, health, 10)
        assert abs(ours().second_down[-1] - theirs()) < TOLERANCE, name
        yield Row(name, call(theirs), call(ours, forget))


ATTACKS = Group("icepool on one attack", "Ours", attack_rows, runs=31, at_least=10)
DUELS = Group("icepool on a duel", "Ours", duel_rows, runs=7, at_least=10)
