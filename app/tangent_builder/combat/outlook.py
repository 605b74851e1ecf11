"""How an attack fares at a glance: a fighter's best one, and any one by range and by armor."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ..rules.rulebook import Rulebook
from ..rules.schema.combat import RangeBand
from .exact import odds
from .fighters import Fighter, scenario_for
from .scenario import Scenario, ScenarioError, Target

_ARMOR_STEP, _ARMOR_STEPS = 5, 8


class Outlook(NamedTuple):
    attack: str
    hit: float
    mean: float


def outlook(book: Rulebook, attacker: Fighter, target: Target) -> Outlook | None:
    """The main attack is the one whose plain first action does the most. None if there is no attack."""
    found = []
    for attack in attacker.attacks:
        # One that is too large to work out says so on the Combat screen.
        with suppress(ScenarioError):
            result = odds(book, scenario_for(attack, target))
            found.append(Outlook(attack.name, result.hit, result.mean))
    return max(found, key=lambda each: (round(each.mean, 9), round(each.hit, 9)), default=None)


def by_range(book: Rulebook, scenario: Scenario, bands: Iterable[RangeBand]) -> list[float]:
    """The mean damage in each band."""
    situations = (scenario.attack.model_copy(update={"range": band.id}) for band in bands)
    return [odds(book, scenario.model_copy(update={"attack": each})).mean for each in situations]


def by_armor(book: Rulebook, scenario: Scenario) -> dict[int, float]:
    """The mean damage with each DR all over, in place of the target's own. Harder blows get wider steps."""

    def wearing(dr: int) -> Scenario:
        target = scenario.target.model_copy(update={"armor": dr, "layers": ()})
        return scenario.model_copy(update={"target": target})

    bare = odds(book, wearing(0))
    blow = int(bare.mean / bare.hit) if bare.hit else 0
    step = _ARMOR_STEP * (1 + blow // (_ARMOR_STEP * _ARMOR_STEPS))
    return {0: bare.mean} | {step * n: odds(book, wearing(step * n)).mean for n in range(1, _ARMOR_STEPS + 1)}
