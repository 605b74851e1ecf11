"""Runs a system's steps with typed dice, and its hit with every way that the dice can fall."""

from collections import Counter
from itertools import product

import pytest

from tangent_builder.dice.rolls import Rolls


def run(system, label, scenario, **typed):
    """The step must make exactly the rolls that are typed, and leave a scenario that can be read back."""
    rolls = Rolls({name.replace("_", " "): total for name, total in typed.items()})
    result = next(step for step in system.steps() if step.label == label).run(scenario, rolls)
    assert {rolled.name.replace(" ", "_") for rolled in rolls.made} == set(typed)
    assert system.scenario.model_validate_json(result.after.model_dump_json()) == result.after
    return result


def said(lines):
    return {line.label: line.text for line in lines}


def _every_hit(system, scenario, typed, chance):
    rolls = Rolls(typed, seed=0)
    result = system.steps()[0].run(scenario, rolls)
    # How long a condition lasts changes no chance.
    open_rolls = [rolled for rolled in rolls.made if not (rolled.typed or rolled.name.endswith("rounds"))]
    if not open_rolls:
        yield result, chance
        return
    name, dice = open_rolls[0][:2]
    faces = [range(1, sides + 1) for number, sides in dice.groups for _ in range(number)]
    ways = Counter(map(sum, product(*faces)))
    for total, count in ways.items():
        yield from _every_hit(system, scenario, {**typed, name: total}, chance * count / ways.total())


def assert_odds_match_the_account(system, scenario, workings):
    """Each line of the account that is not among the `workings` is an event of the odds."""
    hit, damage, events = 0, Counter(), Counter()
    for result, chance in _every_hit(system, scenario, {}, 1.0):
        labels = {line.label for line in result.lines}
        hit += chance * ("Damage" in labels)
        damage[result.damage] += chance
        for label in labels - workings:
            events[label] += chance
    odds = system.odds(scenario)
    assert odds.hit == pytest.approx(hit)
    assert dict(odds.damage.items()) == pytest.approx(dict(damage))
    assert odds.events == pytest.approx(dict(events))
