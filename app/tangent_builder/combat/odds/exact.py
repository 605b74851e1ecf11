"""What are my odds? The exact distribution of an attack's damage."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from tangent_builder.combat.resolution.guard import Guard
from tangent_builder.combat.resolution.power import Resistance, chance_to_cast, chance_to_save
from tangent_builder.combat.resolution.scenario import Scenario, ScenarioError, ScenarioKey
from tangent_builder.combat.resolution.strike import Quality, Strike
from tangent_builder.dice.distribution import NOTHING, Distribution
from tangent_builder.rulebook.rulebook import Rulebook

MOST_ADDED = 10_000


class Odds(NamedTuple):
    hit: float
    critical: float
    wild: float
    """A fumble that misses, and so strikes something else."""
    held: float
    """A hit that does not overcome the force field, or is spent before it gets that far."""
    damage: Distribution
    """Over all attempts: a miss counts as 0."""
    halved: float = 0.0
    """Half of the blow lands, after a save. This is not part of `hit`."""
    spared: float = 0.0
    """The part of `hit` in which a save leaves the target 1 Health."""

    @property
    def landed(self) -> float:
        return self.hit + self.halved

    @property
    def mean(self) -> float:
        return self.damage.mean

    @property
    def harm(self) -> float:
        return self.damage.at_least(1)


def odds(book: Rulebook, scenario: Scenario) -> Odds:
    """Raises ScenarioError."""
    strike = Strike(book, scenario)
    return odds_of(strike, strike.guard())


def odds_of(strike: Strike, guard: Guard) -> Odds:
    _refuse_boundless(strike)
    hits, wild = (_saved(strike, strike.save), 0.0) if strike.save else _hits(strike)
    casting = strike.scenario.attacker.casting
    cast = float(chance_to_cast(strike.book, casting)) if casting else 1.0
    sure = cast * (1 if strike.save else 1 - strike.scenario.target.miss_chance / 100)
    if sure != 1:
        hits = {quality: {more: p * sure for more, p in extras.items()} for quality, extras in hits.items()}
    rolled = Distribution.of(strike.own_dice).of_two(strike.dice_advantage)
    shares = {quality: sum(extras.values()) for quality, extras in hits.items()}
    even_armor, parts, held = _even_armor(strike, guard), [], 0.0
    precision = sum([term.amount for term in strike.precision("ordinary")])
    for quality, extras in hits.items():
        added = sum([term.amount for term in strike.precision(quality)]) if quality == "fumble" else precision
        armor = even_armor or _armor_met(strike, guard, quality)
        stopped, through = _through(strike, guard, quality, rolled, added, armor)
        held += stopped * shares[quality]
        if any(extras) and through.chances:
            parts.append((through.plus(_extra_damage(strike, extras)), 1.0))
        else:
            parts.append((through, shares[quality]))
    wounds = NOTHING if guard.immune else Distribution.mixed(parts).less(guard.toughness)
    unharmed = (max(1 - sum(wounds.chances), 0.0),) + (0.0,) * (wounds.lowest - 1 if wounds.chances else 0)
    damage = Distribution(0, unharmed + wounds.chances)
    halved, save = shares.pop("halved", 0.0), strike.save
    spared = cast * float(chance_to_save(strike.book, save)) if save and save.survives else 0.0
    hit = min(sum(shares.values(), 0.0), 1.0)
    return Odds(hit, shares.get("critical", 0.0), wild * cast, held, damage, halved, spared)


def _saved(strike: Strike, save: Resistance) -> dict[Quality, dict[int, float]]:
    made = float(chance_to_save(strike.book, save))
    hits: dict[Quality, dict[int, float]] = {}
    for share, chance in ((save.made, made), (save.failed, 1 - made)):
        if share != "none" and chance:
            hits.setdefault("halved" if share == "half" else "ordinary", {0: 0.0})[0] += chance
    return hits


def _refuse_boundless(strike: Strike) -> None:
    """The list of chances is as long as the greatest damage."""
    for key, amount in (("weapon.dice", strike.dice.flat), ("attack.sneak_dice", strike.sneak.flat)):
        if amount > MOST_ADDED:
            raise ScenarioError(
                ScenarioKey(key), f" adds {amount:,} to the damage; the limit is {MOST_ADDED:,}."
            )


def _extra_damage(strike: Strike, extras: dict[int, float]) -> Distribution:
    """From the chance of each number of extra dice."""
    return Distribution.mixed(
        [(Distribution.of(strike.more_dice(number)), chance) for number, chance in extras.items()]
    )


def _hits(strike: Strike) -> tuple[dict[Quality, dict[int, float]], float]:
    """The chance of each kind of hit with each number of extra dice, and the chance of a Wild Shot."""
    d20 = strike.book.combat.d20
    counts, mine = d20.values, d20.chances[strike.advantage]
    if strike.defense:
        chances, score = d20.chances[strike.defense_advantage], strike.defense.number
        totals = [count + score for count in counts]
    else:
        chances, totals = (1.0,), [strike.cr.number]
    up_to, bonus = list(accumulate(chances, initial=0.0)), strike.bonus.number
    lead = bonus - strike.least_margin
    beaten = [bisect_right(totals, count + lead) for count in counts]
    hits: dict[Quality, dict[int, float]] = {}
    for quality, faces in strike.qualities.items():
        if not any(beaten[faces]):
            continue
        if not strike.grows_with_margin:
            hits[quality] = {0: sum(map(mul, mine[faces], map(up_to.__getitem__, beaten[faces])))}
            continue
        extras = hits[quality] = defaultdict(float)
        for count, chance, number in zip(counts[faces], mine[faces], beaten[faces], strict=True):
            for against, its_chance in zip(totals[:number], chances, strict=False):
                extras[strike.extra_dice(count + bonus - against)] += chance * its_chance
    return hits, mine[0] * sum(chances[beaten[0] :])


def _even_armor(strike: Strike, guard: Guard) -> dict[int, float] | None:
    """Where every location has the same armor, it is worked out once."""
    target = strike.scenario.target
    if isinstance(target.armor, dict) or any(layer.locations for layer in target.layers):
        return None
    return {guard.armor(strike.book.fighting.usual_location): 1.0}


def _armor_met(strike: Strike, guard: Guard, quality: Quality) -> dict[int, float]:
    """The chance of each DR."""
    if location := strike.fixed_location(quality):
        return {guard.armor(location): 1.0}
    met: dict[int, float] = defaultdict(float)
    die = strike.location_die
    for part in strike.locations.values():
        met[guard.armor(part.id)] += sum([face <= die for face in part.faces]) / die
    return met


def _through(
    strike: Strike, guard: Guard, quality: Quality, rolled: Distribution, added: int, armor: dict[int, float]
) -> tuple[float, Distribution]:
    """For one kind of hit: the chance that the field holds, and what passes the armor, with sneak dice."""
    blow = rolled.times(strike.book.fighting.critical_factor) if quality == "critical" else rolled
    if strike.rush_dice.groups:
        blow = blow.plus(Distribution.of(strike.rush_dice))
    if strike.rush_impact:
        blow, added = blow.shifted(added).mapped(lambda damage: damage + strike.impact(damage)), 0
    if quality == "halved":
        blow, added = blow.shifted(added).mapped(lambda damage: damage // 2), 0
    stopped, through = blow.shifted(added - guard.defense).split(guard.field_dr)
    if len(armor) == 1:
        through = through.less(guard.absorbs + next(iter(armor)))
    else:
        through = Distribution.mixed([(through.less(guard.absorbs + dr), armor[dr]) for dr in armor])
    if quality != "fumble" and strike.scenario.attack.sneak_dice:
        through = through.plus(Distribution.of(strike.sneak))
    return stopped, through
