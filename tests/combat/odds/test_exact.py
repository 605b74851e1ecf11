"""The exact odds against the reference cases, and against the account summed over all dice."""

import json
from collections import Counter
from copy import copy
from functools import cache
from itertools import product
from random import Random

import pytest

from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.attack import resolve_strike
from tangent_builder.combat.resolution.scenario import Scenario
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.dice.rolls import Rolls
from tests.combat.scenes import BOOK, scene
from tests.support import CASES

# A d4 in place of the d20 keeps every combination of dice few enough to walk through.
SMALL = copy(BOOK)
SMALL.combat = BOOK.combat.model_copy(update={"die": 4, "naturals": {1: -2, 4: 8}})
ROLLS = ["advantage", "disadvantage"]
SWITCHES = {
    "attacker": {"size": ["small", "large"], "damage_bonus": [-9, 2], "precision": [0], "steady": [2]},
    "weapon": {
        "penetration": [1, 4],
        "critical_range": [1],
        "nonlethal": [True],
        "scales": [False],
        "source": list(BOOK.fighting.concussions),
    },
    "attack": {
        "action": [2],
        "range": ["point-blank", "medium"],
        "blast": ["area", "zone"],
        "aim": [1],
        "flanking": [True],
        "high_ground": [True],
        "surprise": [True],
        "feint": [True],
        "opening": ["advancing"],
        "sneak_dice": ["1d2", "1d2-4", "2"],
        "called": ["head", "left-leg"],
        "roll": ROLLS,
        "damage_roll": ROLLS,
    },
    "target": {
        "parry": [4],
        "defended": [1],
        "defenses": [1],
        "roll": ROLLS,
        "prone": [True],
        "evasive": [10],
        "atmosphere": [2],
        "size": ["small", "large"],
        "layers": [
            [{"dr": 3, "hard": False, "locations": ["torso"]}, {"dr": 2, "against": ["energy"]}],
            [{"dr": 3, "suit": ["crash", "explosion"]}, {"dr": 1, "ward": True}],
        ],
    },
}


def test_every_reference_case():
    for case in json.loads((CASES / "attacks.json").read_text(encoding="utf-8")):
        found = odds(BOOK, Scenario.model_validate(case["scenario"]))
        expected = (case["hit"], case["mean"], case["no_damage"])
        assert (found.hit, found.mean, 1 - found.harm) == pytest.approx(expected, abs=1e-9, rel=0), case


@cache
def totals(groups):
    ways = Counter(map(sum, product(*(range(1, sides + 1) for count, sides in groups for _ in range(count)))))
    return [(total, count / ways.total()) for total, count in ways.items()]


class Scripted(Rolls):
    """Follows a script. Past its end, it takes the first total and leaves a script for each other one."""

    def __init__(self, script, waiting):
        super().__init__(seed=0)
        self.script, self.waiting, self.at, self.chance = script, waiting, 0, 1.0

    def roll(self, name, dice):
        if not dice.groups:
            return 0
        if self.at == len(self.script):
            first, *others = totals(dice.groups)
            self.waiting += [[*self.script, other] for other in others]
            self.script.append(first)
        total, chance = self.script[self.at]
        self.at, self.chance = self.at + 1, self.chance * chance
        return total


def assert_agree(book, scenario):
    strike = Strike(book, scenario)
    guard, waiting, summed = strike.guard(), [[]], Counter()
    while waiting:
        rolls = Scripted(waiting.pop(), waiting)
        account = resolve_strike(strike, guard, rolls)
        summed[account.damage] += rolls.chance
        summed["hit"] += rolls.chance * account.hit
        summed["critical"] += rolls.chance * (account.hit and account.quality == "critical")
        summed["wild"] += rolls.chance * (account.wild is not None)
    found = odds(book, scenario)
    exact = {"hit": found.hit, "critical": found.critical, "wild": found.wild, **dict(found.damage.items())}
    for key in {*exact, *summed}:
        assert exact.get(key, 0) == pytest.approx(summed[key], abs=1e-9), (key, scenario)


def random_scene(random):
    pick = random.choice
    parts = {
        part: {key: pick(values) for key, values in switches.items() if random.random() < 0.15}
        for part, switches in SWITCHES.items()
    }
    rush = {"stage": pick([1, 2]), "speed": pick([0, 30, 120])}
    parts["weapon"] |= {
        "dice": pick(["1d2", "1d3+1", "2d2-1", "3"]),
        "type": pick(list(BOOK.fighting.damage_types)),
        "kind": pick(["melee", "ballistic", "energy"]),
    }
    parts["attack"] |= pick(
        [{}, {}, {"burst": 3}, {"burst": 10, "spray": 3}, {"charge": rush}, {"ram": rush}]
    )
    parts["target"] |= {
        "defense": pick([None, -1, 2, 3]),
        "armor": pick([0, 3, {"torso": 4, "head": 1}]),
        "toughness": pick([-2, 0, 3]),
        "field": pick([None, None, {"dr": 6, "ap": 2}, {"dr": 4, "ap": 9, "dr_energy": 2}]),
    }
    # Evenly matched, so that hits and misses both turn up.
    plain = Strike(SMALL, scene(**parts))
    parts["attacker"]["bonus"] = (plain.defense or plain.cr).number - plain.bonus.number + pick([-2, 0, 4])
    return scene(**parts)


@pytest.mark.parametrize("seed", range(10))
def test_the_odds_are_the_account_summed_over_all_dice(seed):
    random = Random(seed)
    for _ in range(15):
        assert_agree(SMALL, random_scene(random))


def test_they_agree_on_the_real_die_too():
    target = {"defense": 5, "armor": {"torso": 2}, "toughness": 1, "field": {"dr": 5, "ap": 3}}
    assert_agree(BOOK, scene(weapon={"dice": "1d3"}, attack={"burst": 3, "high_ground": True}, target=target))
