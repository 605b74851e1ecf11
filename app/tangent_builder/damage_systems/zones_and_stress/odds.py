"""The exact chances of one attack."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tangent_builder.damage_systems.amounts import damage_chances
from tangent_builder.damage_systems.interface import Chances
from tangent_builder.dice.distribution import Distribution

from .charts import CHARTS, named
from .harm import CRITICAL, D20, D100, Harm, check, completed_pairs, dice_factor, dice_of, harm_of, lands
from .scenario import Scenario


def _factors(scenario: Scenario) -> dict[int, float]:
    """The chance of a hit with each multiple of the dice."""
    if not scenario.target.defense:
        return {dice_factor(scenario, scenario.attack.natural_20): 1.0}
    faces = Counter(dice_factor(scenario, face == D20) for face in range(1, D20 + 1) if lands(scenario, face))
    return {factor: count / D20 for factor, count in faces.items()}


def _events(scenario: Scenario, harm: Harm) -> Iterator[tuple[str, float]]:
    if CHARTS.zones[scenario.attack.zone].critical:
        yield CRITICAL, 1
    yield from ((kind, 1) for kind in harm.kinds)
    if harm.ignites:
        yield named("burning"), 1
    if harm.bleeds:
        yield from ((named(band.condition), (band.high - band.low + 1) / D100) for band in CHARTS.bleed.bands)
    for save in harm.saves:
        pairs = completed_pairs(scenario.target.rounds, save.timed) if save.timed else {}
        yield from ((name, save.chance_to_fail) for name in (save.failure, *pairs))


def chances(scenario: Scenario) -> Chances:
    check(scenario)
    factors = _factors(scenario)
    hit = sum(factors.values(), 0.0)
    taken = [(Distribution.certain(0), round(1 - hit, 12))]
    events: dict[str, float] = defaultdict(float)
    for factor, share in factors.items():
        for damage, chance in damage_chances(dice_of(scenario, factor)):
            harm = harm_of(scenario, damage)
            taken.append((Distribution.certain(harm.taken), share * chance))
            for name, given in _events(scenario, harm):
                events[name] += share * chance * given
    return Chances(
        hit, Distribution.mixed(taken), {name: chance for name, chance in events.items() if chance}
    )
