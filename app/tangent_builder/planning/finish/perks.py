"""Traits, features and augmentations, and the choices that they ask for."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from tangent_builder.character.edits import Edit, add_item, as_choice, combine, put
from tangent_builder.character.model import TraitSource
from tangent_builder.planning.offers import Offer, trait_offers
from tangent_builder.rulebook.rulebook import lists_feature
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rulebook.schema.perks import Feature, Perk
from tangent_builder.rules import Evaluation
from tangent_builder.rules.costs.pricing import FreePicks
from tangent_builder.rules.stats.ownership import Ownership
from tangent_builder.rules.stats.prerequisites import all_met
from tangent_builder.rules.stats.repeats import rank_limit

from .draft import Draft
from .needs import supply
from .tuning import tuning
from .worth import DEAD, worth

_TRAIT_SOURCES: tuple[TraitSource, ...] = ("species", "origin", "occupation")
_MOST_FEATURES = 24
_BATCH = 4
_LIKED = 7


def answers(draft: Draft, entry: Perk, want: dict[str, float]) -> list[str]:
    """For a choice of free text."""
    if entry.id in tuning().weapon_choices:
        weapons = [(owned.item.name, owned.item.weapon) for owned in draft.now.profile.equipped]
        ranks = {
            name: draft.now.build.ranks[weapon.skill] + want.get(weapon.skill, 0)
            for name, weapon in weapons
            if weapon and not weapon.grenade
        }
        return sorted(ranks, key=lambda name: -ranks[name])[:1]
    return list(tuning().words.get(entry.id, ()))


class Shopper:
    def __init__(self, draft: Draft, archetype: Archetype, want: dict[str, float]) -> None:
        self.draft, self.archetype, self.want = draft, archetype, want
        self._worth: dict[int, float] = {}

    def worth(self, entry: Perk) -> float:
        if id(entry) not in self._worth:
            value = plain = worth(self.draft, entry, self.want)
            if isinstance(entry, Feature):
                value += 1.2 * len(self.draft.now.pricer.recommenders(entry)) + 8 * (
                    entry.id in self.archetype.features
                )
                if entry.category == tuning().combat_category:
                    value += tuning().combat_features[self.archetype.priorities.combat]
            liked = (
                self.archetype.priorities.features
                if isinstance(entry, Feature)
                else self.archetype.kit.augmentations
            )
            value += _LIKED * (entry.id in liked)
            if plain <= DEAD:
                value = DEAD
            self._worth[id(entry)] = value + 3 * self.draft.dice.random()
        return self._worth[id(entry)]

    def picks(self, entry: Perk, begun: tuple[str, ...] = ()) -> tuple[str, ...] | None:
        """A new choice that is of use, or None if there is none."""
        draft, choice = self.draft, entry.choice
        if choice is None:
            return ()
        stacks, ranks = draft.now.build.stacks, draft.now.build.ranks
        options = list(draft.book.options(choice)) or answers(draft, entry, self.want)
        # Two bonuses to one skill may not stack, so each skill gets one.
        rivals = (
            s
            for s in stacks
            if s.first.entry is entry or (choice.kind == "skill" and s.first.kind == "feature")
        )
        used = {draft.character.occupation, *(pick for stack in rivals for pick in stack.first.chosen)}
        if choice.kind == "skill":
            trained = [skill for skill in self.want if ranks[skill] > 0 and skill in options]
            if entry.id in tuning().for_weapon_skills:
                trained = [skill for skill in trained if skill in tuning().weapons]
            own = self.archetype.skills
            options = draft.ranked(
                trained,
                lambda skill: min(self.want[skill], 9) + 2 * (skill in own) - (skill == tuning().defense),
                luck=3,
            )
        else:
            practised = {draft.book.skills[skill].discipline for skill in self.want if ranks[skill] > 0}
            options = draft.ranked(options, practised.__contains__)
        fitting = (
            o for o in options if o not in used and all_met(draft.now.profile.unequipped, entry.requires, o)
        )
        picks = (*begun, *fitting)[: max(choice.count, len(begun))]
        if len(picks) < choice.count:
            return None
        if choice.specialization and len(picks) == choice.count and picks[0] in draft.book.skills:
            picks += draft.book.skills[picks[0]].specializations[:1]
        return picks

    def fill_choices(self) -> None:
        for holding in self.draft.now.build.holdings:
            choice = holding.entry.choice
            lacking = choice and len(holding.picks) < choice.count + choice.specialization
            if lacking and not holding.granted_by and (picks := self.picks(holding.entry, holding.picks)):
                self.draft.attempt(put((*holding.place, "choice"), as_choice(picks)))

    def take_traits(self) -> None:
        for allowance in self._open():
            if allowance.picks is None:
                kind = next(kind for kind in _TRAIT_SOURCES if kind == allowance.kind)
                self._use(allowance, self._own_traits(kind))
        own = self.draft.character.occupation
        for other, count in self.draft.now.build.second_occupations().items():
            offers = [o for o in trait_offers(self.draft.now, "occupation") if o.source == other != own]
            for _ in range(count - sum(taken.source == other for taken in self.draft.character.traits)):
                self._take_best(offers, lambda after: after.ledger.left == self.draft.now.ledger.left)

    def take_free_features(self) -> None:
        draft = self.draft
        for allowance in self._open():
            if picks := allowance.picks:
                listed = [
                    f
                    for f in draft.book.features.values()
                    if not picks.among or lists_feature(picks.among, f)
                ]
                offers = [Offer(draft.now, feature, "features") for feature in listed]
                self._use(
                    allowance, offers + (trait_offers(draft.now, "species") if picks.species_options else [])
                )
                # What costs nothing uses no pick, and is worth having all the same.
                self._take_best(o for o in offers if picks.among and getattr(o.entry, "bp", None) == 0)

    def take_signatures(self) -> None:
        for feature in (self.draft.book.features[name] for name in self.archetype.features):
            if not self.draft.now.profile.held(f"feature.{feature.id}") and self.worth(feature) > 0:
                self._take_best([Offer(self.draft.now, feature, "features")])

    def take_liked(self, most: int) -> None:
        """In the archetype's order, so that one can follow what it requires."""
        draft, floor = self.draft, self.draft.left - most
        for feature in (draft.book.features[name] for name in self.archetype.priorities.features):
            if draft.left > floor and self.worth(feature) > 0:
                self._take_best([Offer(draft.now, feature, "features")])

    def take_gifts(self) -> None:
        """An item for each feature that gives one."""
        draft = self.draft

        def given(evaluation: Evaluation) -> int:
            return sum(title is Ownership.GIFT for title in evaluation.ownerships.values())

        for _ in range(
            sum(bool(held.entry.gives_item) for held in draft.now.build.holdings) - given(draft.now)
        ):
            owned = [each.item for each in draft.now.build.possessions]
            items = (draft.book.items[key] for key in draft.shuffled(tuning().gifts))
            any(
                draft.attempt(add_item(item.id), lambda after: given(after) > given(draft.now))
                for item in items
                if item not in owned and not (item.field and any(each.field for each in owned))
            )

    def buy_features(self, most: int) -> None:
        draft, floor = self.draft, self.draft.left - most
        offers = [
            Offer(draft.now, feature, "features")
            for feature in draft.book.features.values()
            if not (feature.gm or feature.faction or feature.augmentation_bp) and self.worth(feature) > 3
        ]
        while len(draft.character.features) < _MOST_FEATURES:
            count = min((draft.left - floor) // draft.rules.prices.feature, _BATCH)
            batch = list(islice(self._takings(offers), max(count, 0)))
            # A choice must see the one before it, so a batch has one at most.
            waiting = [offer for offer, _ in batch if offer.entry.choice][1:]
            tried = [(offer, edit) for offer, edit in batch if not any(offer is other for other in waiting)]
            draft.attempt_each([edit for _, edit in tried])
            if not tried:
                break
            offers = [offer for offer in offers if not any(offer is other for other, _ in tried)]

    def fit_augmentations(self) -> None:
        draft = self.draft
        while credit := draft.now.ledger.augmentation_credit_left:
            level = draft.now.stat("tech_level").number
            offers = [
                Offer(draft.now, entry, "augmentations")
                for entry in draft.book.augmentations.values()
                if 0 < entry.bp <= credit
                and entry.tech_level <= level
                and not (entry.wearable or entry.drawbacks)
                if not entry.free_features and self.worth(entry) > 0
            ]
            if not self._take_best(offers):
                break

    def _own_traits(self, kind: TraitSource) -> list[Offer]:
        own = (self.draft.character.background(kind), self.draft.character.second_origin)
        return [offer for offer in trait_offers(self.draft.now, kind) if offer.source in own]

    def _open(self) -> list[FreePicks]:
        return [allowance for allowance, left in self.draft.now.prices.left.items() if left]

    def _use(self, allowance: FreePicks, offers: list[Offer]) -> None:
        draft = self.draft

        def used(after: Evaluation) -> bool:
            return sum(after.prices.left.values()) < sum(draft.now.prices.left.values())

        while draft.now.prices.left.get(allowance):
            if not (self._take_best(offers, used) or self._take_best(offers, used, stretch=True)):
                break

    def _take_best(
        self,
        offers: Iterable[Offer],
        wanted: Callable[[Evaluation], bool] = lambda _: True,
        *,
        stretch: bool = False,
    ) -> bool:
        return any(self.draft.attempt(edit, wanted) for _, edit in self._takings(offers, stretch=stretch))

    def _takings(self, offers: Iterable[Offer], *, stretch: bool = False) -> Iterator[tuple[Offer, Edit]]:
        """`stretch` also takes a further rank, or buys what is required."""
        draft = self.draft
        profile = draft.now.profile.unequipped
        held = {id(stack.first.entry): stack for stack in draft.now.build.stacks}
        for offer in sorted(offers, key=lambda offer: -self.worth(offer.entry)):
            entry, stack = offer.entry, held.get(id(offer.entry))
            if stack:
                limit, _ = rank_limit(profile, entry)
                if not (stretch and (entry.repeat.multiple or limit is None or stack.rank < limit)):
                    continue
            if not (stretch or entry.choice or all_met(profile, entry.requires)):
                continue
            if (picks := self.picks(entry)) is not None:
                needed = supply(
                    draft, entry.requires if stretch else (), self.archetype, next(iter(picks), "")
                )
                yield offer, combine(needed, offer.take(picks))
