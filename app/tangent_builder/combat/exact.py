"""What are my odds? The exact distribution of an attack's damage."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

from ..rules.rulebook import Rulebook
from .distribution import NOTHING, Distribution
from .guard import Guard
from .scenario import Scenario
from .strike import Quality, Strike


class Odds(NamedTuple):
    hit: float
    critical: float
    wild: float
    """A fumble that misses, and so strikes something else."""
    held: float
    """A hit that does not overcome the force field."""
    damage: Distribution
    """Over all attempts: a miss counts as 0."""

    @property
    def mean(self) -> float:
        return self.damage.mean

    @property
    def harm(self) -> float:
        return self.damage.at_least(1)


def odds(book: Rulebook, scenario: Scenario) -> Odds:
    """Raises ScenarioError."""
    strike = Strike(book, scenario)
    return odds_of(strike, Guard(strike))


def odds_of(strike: Strike, guard: Guard) -> Odds:
    hits, wild = _hits(strike)
    rolled = Distribution.of(strike.own_dice).of_two(strike.dice_lean)
    by_extra: dict[int, list[tuple[Distribution, float]]] = defaultdict(list)
    shares = {quality: sum(extras.values()) for quality, extras in hits.items()}
    held = 0.0
    for quality, extras in hits.items():
        stopped, through = _through(strike, guard, quality, rolled)
        held += stopped * shares[quality]
        for extra, chance in extras.items():
            by_extra[extra].append((through, chance))

    # From the most extra dice down, so that each die is added once and not once for every margin.
    wounds, owed = NOTHING, max(by_extra, default=0)
    for extra in sorted(by_extra, reverse=True):
        wounds = Distribution.mixed([(_with_dice(strike, wounds, owed - extra), 1.0), *by_extra[extra]])
        owed = extra
    _, wounds = _with_dice(strike, wounds, owed).shifted(-guard.toughness).split(0)
    unharmed = Distribution.certain(0, max(1 - sum(wounds.chances), 0.0))
    damage = Distribution.mixed([(unharmed, 1.0), (wounds, 1.0)])
    return Odds(min(sum(shares.values(), 0.0), 1.0), shares.get("critical", 0.0), wild, held, damage)


def face_chances(strike: Strike, lean: int) -> tuple[float, ...]:
    sides = strike.book.combat.die
    return Distribution(1, (1 / sides,) * sides).of_two(lean).chances


def _with_dice(strike: Strike, damage: Distribution, number: int) -> Distribution:
    return damage.plus(Distribution.of(strike.more_dice(number))) if number else damage


def _hits(strike: Strike) -> tuple[dict[Quality, dict[int, float]], float]:
    """The chance of each kind of hit with each number of extra dice, and the chance of a Wild Shot."""
    if strike.defense:
        chances, score = face_chances(strike, strike.defense_lean), strike.defense.number
        totals = [strike.counts(face) + score for face in range(1, len(chances) + 1)]
    else:
        chances, totals = (1.0,), [strike.cr.number]
    up_to = list(accumulate(chances, initial=0.0))
    bonus, least, grows = strike.bonus.number, strike.least_margin, strike.grows_with_margin
    hits: dict[Quality, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    wild = 0.0
    for face, chance in enumerate(face_chances(strike, strike.lean), 1):
        total, quality = strike.counts(face) + bonus, strike.quality(face)
        beaten = bisect_right(totals, total - least)
        if quality == "fumble":
            wild += chance * sum(chances[beaten:])
        if grows:
            for against, its_chance in zip(totals[:beaten], chances, strict=False):
                hits[quality][strike.extra_dice(total - against)] += chance * its_chance
        elif beaten:
            hits[quality][0] += chance * up_to[beaten]
    return hits, wild


def _through(
    strike: Strike, guard: Guard, quality: Quality, rolled: Distribution
) -> tuple[float, Distribution]:
    """For one kind of hit: the chance that the field holds, and what passes the armor, with sneak dice."""
    blow = rolled.times(strike.book.fighting.critical_factor) if quality == "critical" else rolled
    blow = blow.shifted(sum([term.amount for term in strike.precision(quality)]))
    if strike.rush_dice.groups:
        blow = blow.plus(Distribution.of(strike.rush_dice))
    if strike.rush_impact:
        blow = blow.mapped(lambda damage: damage + strike.impact(damage))
    stopped, blow = blow.shifted(-guard.defense).split(guard.field_dr)

    met: dict[int, float] = defaultdict(float)
    if location := strike.fixed_location(quality):
        met[guard.armor(location)] = 1.0
    else:
        die = strike.location_die
        for part in strike.locations.values():
            met[guard.armor(part.id)] += sum([face <= die for face in part.faces]) / die
    through = Distribution.mixed(
        [(blow.shifted(-guard.absorbs - dr).split(0)[1], share) for dr, share in met.items()]
    )
    if quality != "fumble" and strike.scenario.attack.sneak_dice:
        through = through.plus(Distribution.of(strike.sneak))
    return stopped, through
