"""What features and traits cost: rulings C9, C10 and C12."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from .allotment import cheapest
from .build import Build
from .character import BackgroundKind
from .findings import Step, either
from .holdings import Holding
from .rulebook import lists_feature
from .schema.mechanics import FeaturePicks
from .schema.perks import Feature, Trait

# Outweighs any saving, so that picks go first to traits that only a pick can bring.
_NOT_OFFERED = 1_000


@dataclass(frozen=True)
class Allowance:
    """Purchases that a background gives free, or at a set price."""

    kind: Step
    giver: str
    count: int
    picks: FeaturePicks | None = None
    """None where it is for the background's own traits."""

    @property
    def bp(self) -> int:
        return self.picks.bp if self.picks else 0


class Price(NamedTuple):
    bp: int
    reason: str = ""
    offered: bool = True


class Prices(NamedTuple):
    of: dict[Holding, Price]
    left: dict[Allowance, int]

    @property
    def total(self) -> int:
        return sum(price.bp for price in self.of.values())


class _Plan(NamedTuple):
    """One way to pay for all the purchases of one entry."""

    uses: tuple[int, ...]
    cost: int
    prices: tuple[Price, ...]


class Pricer:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.allowances = [
            allowance
            for kind, entry in build.backgrounds.items()
            for allowance in (
                Allowance(kind, entry.name, entry.free_traits),
                *(Allowance(kind, entry.name, picks.count, picks) for picks in entry.feature_picks),
            )
            if allowance.count
        ]
        circuits = [fitting.entry for fitting in build.body.fittings if fitting.entry.free_features]
        if count := sum(entry.free_features for entry in circuits):
            self.allowances.append(
                Allowance("augmentations", circuits[0].name, count, FeaturePicks(count=count))
            )
        self._recommended = {kind: list(entry.recommends) for kind, entry in build.backgrounds.items()}
        if species := build.species:
            self._recommended["species"] += species.castes.get(build.character.picks.species.caste or "", ())
        for holding in build.holdings:
            if holding.step in self._recommended:
                self._recommended[holding.step] += holding.entry.recommends
        self._picked = [_picked_price(allowance) for allowance in self.allowances]
        self._naming = species.recommended_picks if species else None

    def recommenders(self, feature: Feature) -> list[BackgroundKind]:
        own, category = f"feature.{feature.id}", f"category.{feature.category}"
        return [kind for kind, refs in self._recommended.items() if own in refs or category in refs]

    def prices(self, holdings: Iterable[Holding]) -> Prices:
        """Assigns free picks and discounts for the lowest total, whatever the order of choosing."""
        groups: dict[tuple[str, str, str, str], list[Holding]] = {}
        of: dict[Holding, Price] = {}
        for holding in holdings:
            if holding.granted_by or holding.kind not in ("feature", "trait"):
                continue
            if holding.place in self.build.borrowed:
                of[holding] = Price(0, "borrowed from a second occupation")
            else:
                groups.setdefault((holding.kind, holding.step, holding.source, holding.entry.id), []).append(
                    holding
                )
        ordered = [sorted(groups[key], key=lambda holding: holding.pick_key) for key in sorted(groups)]

        # The last count is of features to name.
        full = (
            *(allowance.count for allowance in self.allowances),
            self._naming.count if self._naming else 0,
        )
        left, plans = cheapest(full, [list(self._plans(group)) for group in ordered])
        for group, plan in zip(ordered, plans, strict=True):
            of.update(zip(group, plan.prices, strict=True))
        return Prices(of, dict(zip(self.allowances, left, strict=False)))

    def _plans(self, group: Sequence[Holding]) -> Iterator[_Plan]:
        holding = group[0]
        spans = [
            range(min(allowance.count, len(group)) + 1 if self._covers(allowance, holding) else 1)
            for allowance in self.allowances
        ]
        for named in range(2 if self._may_name(holding) else 1):
            listed = self._list_price(holding, bool(named))
            for uses in product(*spans):
                # To name a feature helps only with the ranks that no pick pays for.
                if (rest := len(group) - sum(uses)) < named:
                    continue
                prices = (listed,) * rest
                cost = rest * (listed.bp if listed.offered else listed.bp + _NOT_OFFERED)
                if rest < len(group):
                    picked = [self._picked[index] for index, times in enumerate(uses) for _ in range(times)]
                    prices, cost = (*picked, *prices), cost + sum([price.bp for price in picked])
                yield _Plan((*uses, named), cost, prices)

    def _list_price(self, holding: Holding, named: bool) -> Price:
        numbers, species, entry = self.build.book.numbers, self.build.species, holding.entry
        if not isinstance(entry, Feature):
            offered = holding.step != "species" or bool(species and entry.id in species.optional_traits)
            return Price(numbers.trait_bp, offered=offered)
        full = numbers.feature_bp if entry.bp is None else entry.bp
        kinds: list[BackgroundKind] = ["species"] if named else []
        kinds += self.recommenders(entry)
        bp = min(full, max(full - numbers.discount * len(kinds), numbers.discount_floor))
        return Price(bp, f"recommended by {either(kinds, 'and')}" if bp < full else "")

    def _may_name(self, holding: Holding) -> bool:
        entry = holding.entry
        return (
            self._naming is not None
            and isinstance(entry, Feature)
            and (not self._naming.among or lists_feature(self._naming.among, entry))
            and "species" not in self.recommenders(entry)
        )

    def _covers(self, allowance: Allowance, holding: Holding) -> bool:
        picks, entry, species = allowance.picks, holding.entry, self.build.species
        if picks is None:
            return isinstance(entry, Trait) and holding.step == allowance.kind
        if isinstance(entry, Feature):
            if picks.species_options == "any" and holding.ref in self.build.book.species_features:
                return True
            if picks.species_options == "own" and species and holding.ref in species.recommends:
                return True
            return not picks.among or lists_feature(picks.among, entry)
        if not isinstance(entry, Trait) or holding.step != "species" or entry.drawback:
            return False
        if picks.species_options == "own":
            return bool(species and entry.id in species.optional_traits)
        return picks.species_options is not None


def _picked_price(allowance: Allowance) -> Price:
    return Price(allowance.bp, f"{allowance.giver} pick" if allowance.bp else f"free from {allowance.giver}")
