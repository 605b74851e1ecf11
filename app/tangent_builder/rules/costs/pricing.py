"""What features and traits cost: rulings C9, C10 and C12."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

from tangent_builder.campaign.findings import Step
from tangent_builder.character.model import BackgroundKind
from tangent_builder.rulebook.rulebook import Rulebook, lists_feature
from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.bounds import MAX_IMPLANTED_FEATURES
from tangent_builder.rulebook.schema.mechanics import FeaturePicks
from tangent_builder.rulebook.schema.perks import Feature, Trait
from tangent_builder.rules.build.build import Build
from tangent_builder.rules.build.build_rules import PriceList
from tangent_builder.rules.build.holdings import Holding
from tangent_builder.text import either

from .allotment import PricedPurchase, cheapest

# Outweighs any saving, so that picks go first to traits that only a pick can bring.
_NOT_OFFERED = 1_000


@dataclass(frozen=True)
class FreePicks:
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
    left: Mapping[FreePicks, int]

    @property
    def total(self) -> int:
        return sum(price.bp for price in self.of.values())


class _Terms(NamedTuple):
    listed: Price
    named: Price
    costs: tuple[int, int, dict[int, int]]
    """Those of a `Purchase`."""


# A feature or trait, however often it is taken: its kind, step, source and id.
_Subject = tuple[str, str, str, str]
Recommender = BackgroundKind | Literal["archetype"]
_Recommended = tuple[tuple[Recommender, tuple[Ref, ...]], ...]


def pricer_for(build: Build) -> "Pricer":
    allowances = [
        FreePicks(kind, entry.name, count, picks)
        for kind, entry in build.backgrounds.items()
        for count, picks in ((entry.free_traits, None), *((each.count, each) for each in entry.feature_picks))
        if count
    ]
    circuits = [fitting.entry for fitting in build.body.fittings if fitting.entry.free_features]
    if count := min(sum(entry.free_features for entry in circuits), MAX_IMPLANTED_FEATURES):
        allowances.append(FreePicks("augmentations", circuits[0].name, count, FeaturePicks(count=count)))
    recommended = {kind: list(entry.recommends) for kind, entry in build.backgrounds.items()}
    if species := None if build.rules.makeup else build.species:
        recommended["species"] += species.castes.get(build.character.picks.species.caste or "", ())
    for holding in build.holdings:
        if holding.entry.recommends and holding.step in recommended:
            recommended[holding.step] += holding.entry.recommends
    lists: _Recommended = tuple([(kind, tuple(refs)) for kind, refs in recommended.items()])
    if build.archetype:
        lists += (("archetype", tuple([f"feature.{feature}" for feature in build.archetype.features])),)
    return _shared(build.book, build.rules.prices, species.id if species else "", tuple(allowances), lists)


class Pricer:
    """Knows of a build only what it is made with, so the many previews of one character can share it."""

    def __init__(
        self,
        book: Rulebook,
        each: PriceList,
        species_id: str,
        allowances: tuple[FreePicks, ...],
        recommended: _Recommended,
    ) -> None:
        self._book, self._species = book, book.species.get(species_id)
        self._each = each
        self.allowances, self._recommended = allowances, recommended
        self._picked = [_picked_price(allowance) for allowance in allowances]
        self._naming = self._species.recommended_picks if self._species else None
        self._terms: dict[_Subject, _Terms] = {}
        self._allot = lru_cache(maxsize=16)(self._allot_afresh)

    def recommenders(self, feature: Feature) -> list[Recommender]:
        own, category = f"feature.{feature.id}", f"category.{feature.category}"
        return [kind for kind, refs in self._recommended if own in refs or category in refs]

    def prices(self, build: Build) -> Prices:
        """Assigns free picks and discounts for the lowest total, whatever the order of choosing."""
        groups: dict[_Subject, list[Holding]] = {}
        of: dict[Holding, Price] = {}
        for holding in build.holdings:
            if holding.granted_by or holding.kind not in ("feature", "trait"):
                continue
            if holding.place in build.borrowed:
                of[holding] = Price(0, "borrowed from a second occupation")
                continue
            subject: _Subject = (holding.kind, holding.step, holding.source, holding.entry.id)
            groups.setdefault(subject, []).append(holding)
            if subject not in self._terms:
                self._terms[subject] = self._terms_for(holding)
        by_rank, left = self._allot(frozenset([(subject, len(group)) for subject, group in groups.items()]))
        for subject, prices in by_rank.items():
            of.update(zip(sorted(groups[subject], key=attrgetter("pick_key")), prices, strict=True))
        return Prices(of, left)

    def _allot_afresh(
        self, wanted: frozenset[tuple[_Subject, int]]
    ) -> tuple[dict[_Subject, list[Price]], Mapping[FreePicks, int]]:
        """The price of each rank, and what is left of each allowance."""
        ranks, terms = dict(wanted), self._terms
        # The search is quickest when it meets the dearest features first.
        subjects = sorted(ranks, key=lambda subject: (subject[0], -terms[subject].listed.bp, subject))
        counts, by_rank = [allowance.count for allowance in self.allowances], {}
        purchases = [PricedPurchase(ranks[subject], *terms[subject].costs) for subject in subjects]
        shares = cheapest(counts, self._naming.count if self._naming else 0, purchases)
        for subject, places in zip(subjects, shares, strict=True):
            picked = [place for place in places if place < len(counts)]
            rest = terms[subject].listed if picked == places else terms[subject].named
            by_rank[subject] = [self._picked[place] for place in picked]
            by_rank[subject] += [rest] * (ranks[subject] - len(picked))
            for place in picked:
                counts[place] -= 1
        return by_rank, dict(zip(self.allowances, counts, strict=True))

    def _terms_for(self, holding: Holding) -> _Terms:
        listed = self._list_price(holding, named=False)
        named = self._list_price(holding, named=True) if self._naming else listed
        cost = listed.bp if listed.offered else listed.bp + _NOT_OFFERED
        picks = {place: each.bp for place, each in enumerate(self.allowances) if self._covers(each, holding)}
        return _Terms(listed, named, (cost, named.bp if self._may_name(holding) else cost, picks))

    def _list_price(self, holding: Holding, named: bool) -> Price:
        numbers, species, entry = self._book.numbers, self._species, holding.entry
        if not isinstance(entry, Feature):
            offered = holding.step != "species" or bool(species and entry.id in species.optional_traits)
            return Price(self._book.prices.get(holding.ref, self._each.trait), offered=offered)
        full = self._each.feature if entry.bp is None else entry.bp
        kinds: list[Recommender] = ["species"] if named else []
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

    def _covers(self, allowance: FreePicks, holding: Holding) -> bool:
        picks, entry, species = allowance.picks, holding.entry, self._species
        if picks is None:
            return isinstance(entry, Trait) and holding.step == allowance.kind
        if isinstance(entry, Feature):
            if picks.species_options == "any" and holding.ref in self._book.species_features:
                return True
            if picks.species_options == "own" and species and holding.ref in species.recommends:
                return True
            return not picks.among or lists_feature(picks.among, entry)
        if not isinstance(entry, Trait) or holding.step != "species" or entry.drawback:
            return False
        if picks.species_options == "own":
            return bool(species and entry.id in species.optional_traits)
        return picks.species_options is not None


_shared = lru_cache(maxsize=16)(Pricer)


def _picked_price(allowance: FreePicks) -> Price:
    return Price(allowance.bp, f"{allowance.giver} pick" if allowance.bp else f"free from {allowance.giver}")
