"""How an attack fares at a glance: a fighter's best one, and any one by range and by armor."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.scenario import Scenario, ScenarioError, Target
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.combat import RangeBand
from tangent_builder.rules.stats.attacks.attack import Attack

_ARMOR_STEP, _ARMOR_STEPS = 5, 8


class Outlook(NamedTuple):
    attack: Attack
    hit: float
    mean: float


@dataclass(frozen=True)
class _Asked:
    """A scenario as a key. All of it is compared, but its target holds a table and cannot be hashed."""

    scenario: Scenario

    def __hash__(self) -> int:
        return hash((self.scenario.attacker, self.scenario.weapon.dice))


@lru_cache(maxsize=64)
def _hit_and_mean(book: Rulebook, asked: _Asked) -> tuple[float, float]:
    """Most edits leave most attacks as they were."""
    result = odds(book, asked.scenario)
    return result.hit, result.mean


def outlook(book: Rulebook, attacks: Iterable[Attack], target: Target) -> Outlook | None:
    """The main attack is the one whose plain first action does the most. None if there is no attack."""
    found = []
    for attack in attacks:
        # One that is too large to work out says so on the Combat screen.
        with suppress(ScenarioError):
            found.append(Outlook(attack, *_hit_and_mean(book, _Asked(scenario_for(attack, target)))))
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
    blow = int(bare.mean / bare.landed) if bare.landed else 0
    step = _ARMOR_STEP * (1 + blow // (_ARMOR_STEP * _ARMOR_STEPS))
    return {0: bare.mean} | {step * n: odds(book, wearing(step * n)).mean for n in range(1, _ARMOR_STEPS + 1)}
