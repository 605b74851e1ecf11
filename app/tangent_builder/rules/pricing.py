"""What features and traits cost: rulings C9, C10 and C12."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .allotment import Purchase, cheapest
from .build import Build
from .character import BackgroundKind
from .findings import Step, either
from .holdings import Holding
from .rulebook import lists_feature
from .schema.bounds import MAX_IMPLANTED_FEATURES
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
        if count := min(sum(entry.free_features for entry in circuits), MAX_IMPLANTED_FEATURES):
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
        listed = {key: self._list_price(group[0], named=False) for key, group in groups.items()}
        # The search is quickest when it meets the dearest features first.
        keys = sorted(groups, key=lambda key: (key[0], -listed[key].bp, key))
        ordered = [sorted(groups[key], key=lambda holding: holding.pick_key) for key in keys]

        counts = [allowance.count for allowance in self.allowances]
        names = self._naming.count if self._naming else 0
        shares = cheapest(counts, names, list(map(self._purchase, ordered, (listed[key] for key in keys))))
        for key, group, places in zip(keys, ordered, shares, strict=True):
            picked = [place for place in places if place < len(counts)]
            rest = listed[key] if picked == places else self._list_price(group[0], named=True)
            of.update(dict.fromkeys(group, rest))
            for holding, place in zip(group, picked, strict=False):
                of[holding] = self._picked[place]
                counts[place] -= 1
        return Prices(of, dict(zip(self.allowances, counts, strict=True)))

    def _purchase(self, group: Sequence[Holding], listed: Price) -> Purchase:
        holding, cost = group[0], listed.bp if listed.offered else listed.bp + _NOT_OFFERED
        named_cost = self._list_price(holding, named=True).bp if self._may_name(holding) else cost
        picks = {place: each.bp for place, each in enumerate(self.allowances) if self._covers(each, holding)}
        return Purchase(len(group), cost, named_cost, picks)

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
