"""Our estimate of a fair price for homebrew, from what core entries with like effects cost."""

from collections import defaultdict
from functools import cache
from statistics import median, median_low
from typing import NamedTuple

from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.amendments import PriceTag, price_tag
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.backgrounds import Species
from tangent_builder.rulebook.schema.base import Entry, kind_of
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rulebook.schema.perks import Disadvantage, Perk, Trait

_COMPARED = 3


class CostEstimate(NamedTuple):
    price: PriceTag
    like: tuple[str, ...]
    """The names of core entries that it was worked out from."""


class _Known(NamedTuple):
    name: str
    amount: int
    gives: dict[str, float]


def suggested_cost(kind: str, entry: Entry) -> CostEstimate | None:
    """None where it has no price, or gives something that no core entry can be compared with."""
    tag, gives = price_tag(entry), _gives(entry)
    if not (tag and gives) or isinstance(entry, Trait | Disadvantage):
        return None
    if tag.unit == "CR" or isinstance(entry, Species):
        found = _from_nearest(gives, _known(kind, tag.unit))
    else:
        found = _from_rates(gives, _known(kind, tag.unit), _known("feature", tag.unit))
    return found and CostEstimate(tag._replace(amount=found[0]), tuple(dict.fromkeys(found[1])))


def _from_rates(gives: dict[str, float], *tables: list[_Known]) -> tuple[int, list[str]] | None:
    """BP add up: each effect costs the median rate of the entries that give it with the fewest others."""
    total, names = 0.0, []
    for what, amount in gives.items():
        alike = ([each for each in table if each.gives.get(what, 0) > 0] for table in tables)
        if not (found := next(filter(None, alike), None)):
            return None
        sorts = min(len(each.gives) for each in found)
        rates = {e.name: e.amount / sorts / e.gives[what] for e in found if len(e.gives) == sorts}
        rate = median(rates.values())
        total += rate * amount
        names.append(min(rates, key=lambda name: abs(rates[name] - rate)))
    return max(round(total), 1), names


def _from_nearest(gives: dict[str, float], table: list[_Known]) -> tuple[int, list[str]] | None:
    """A CR is no sum, and a species is sold whole: the median price of the entries that are most like it."""

    def distance(other: _Known) -> float:
        return sum(abs(gives.get(what, 0) - other.gives.get(what, 0)) for what in {*gives, *other.gives})

    nearest = sorted((each for each in table if gives.keys() & each.gives), key=distance)[:_COMPARED]
    return (median_low(e.amount for e in nearest), [e.name for e in nearest]) if nearest else None


@cache
def _known(kind: str, unit: str) -> list[_Known]:
    book = core_rulebook()
    return [
        _Known(entry.name, tag.amount, _gives(entry))
        for entry in book.tables[kind].values()
        if (tag := book.price(f"{kind}.{entry.id}", entry))
        and tag.unit == unit
        and tag.amount is not None
        and not (isinstance(entry, Perk) and entry.replaces)  # Its price is on top of another's.
    ]


def _gives(entry: Entry) -> dict[str, float]:
    """How much of each sort of benefit. Any skill is like any other, and so on."""
    gives: dict[str, float] = defaultdict(float)
    for effect in entry.effects if isinstance(entry, Perk | Species) else ():
        gives[kind_of(effect.to) + " at times" * bool(effect.when)] += effect.add
    if isinstance(entry, Species):
        numbers, picks = core_rulebook().numbers, entry.ability_picks
        gives["abilities"] = (
            sum(entry.abilities.values()) + (picks.count if picks else 0)
        ) * numbers.ability_bp
        gives["grants"] = len(entry.grants) * numbers.feature_bp
        gives["ranks"] = sum(pool.points for pool in entry.pools) * numbers.rank_bp
    if isinstance(entry, Item):
        if entry.weapon and entry.weapon.dice:
            gives[f"{entry.weapon.kind} damage"] = (
                Dice.parse(entry.weapon.dice).mean + entry.weapon.penetration
            )
        gives["armor DR"] = entry.armor.dr if entry.armor else 0
        gives["field DR"] = entry.field.dr if entry.field else 0
    return {what: amount for what, amount in gives.items() if amount}
