"""What a character could take next: at what price, and what stands in the way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tangent_builder.campaign.findings import Code, Severity, Step
from tangent_builder.character import edits
from tangent_builder.character.model import TraitSource
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Background
from tangent_builder.rulebook.schema.equipment import Augmentation, Device, Item
from tangent_builder.rulebook.schema.mechanics import NeedsGm
from tangent_builder.rulebook.schema.perks import Disadvantage, Feature, Level, Perk
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.body import needs_location, parts_for
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.preview import Preview
from tangent_builder.rules.stats.meta import is_closed
from tangent_builder.rules.stats.powers.power import suggested_names
from tangent_builder.rules.stats.prerequisites import (
    PrerequisiteCheck,
    PrerequisiteStatus,
    all_met,
    check_prerequisites,
)
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.repeats import rank_limit

from .obstacles import obstacle


@dataclass(frozen=True)
class Offer:
    """Its answers come from evaluating the purchase, so a shown price is always the price."""

    evaluation: Evaluation
    entry: Perk
    step: Step
    source: str = ""
    """For a trait, the id of the species, origin or occupation that it is taken from."""
    location: str = ""
    """For an augmentation, the body part that the player asked for."""

    def take(
        self,
        picks: Sequence[str] = (),
        level: Level | None = None,
        bp: int | None = None,
        location: str | None = None,
    ) -> edits.Edit:
        """`level` and `bp` are for a disadvantage, and default to its first level.

        `location` is for an augmentation, and defaults to `suggested_location`.
        """
        entry = self.entry
        if isinstance(entry, Disadvantage):
            level = level or entry.levels[0]
            bp = level.bp if bp is None else bp
            shared = sum(other.allows(bp) for other in entry.levels) > 1
            repriced = len(entry.levels) > 1 and f"disadvantage.{entry.id}" in self.evaluation.book.prices
            return edits.add_disadvantage(entry.id, bp, level.name if shared or repriced else None, picks)
        if isinstance(entry, Augmentation):
            return edits.add_augmentation(entry.id, picks, location or self.suggested_location)
        if isinstance(entry, Item):
            # A second field or shield, or the same suit again, can only be carried.
            single = entry.kind in ("field", "shield")
            in_use = (owned.item for owned in self.evaluation.profile.equipped)
            clash = any(
                item.kind == entry.kind if single else item is entry and item.armor for item in in_use
            )
            return edits.add_item(entry.id, picks, equipped=not clash)
        if self.step in ("species", "origin", "occupation"):
            return edits.add_trait(entry.id, self.step, self.source, picks)
        return edits.add_feature(entry.id, picks)

    @property
    def ref(self) -> str:
        kind = "trait" if self.source else {"property": "item"}.get(self.step, self.step.removesuffix("s"))
        return f"{kind}.{self.entry.id}"

    @cached_property
    def held(self) -> list[Stack]:
        """The ranks of it that the character has, one stack for each choice."""
        return [stack for stack in self.evaluation.build.stacks if stack.first.entry is self.entry]

    @cached_property
    def suggested_location(self) -> str | None:
        """For an augmentation that could go in several parts: where the next rank or copy goes."""
        entry, book = self.entry, self.evaluation.book
        if not (isinstance(entry, Augmentation) and needs_location(book, entry)):
            return None
        if self.location:
            return self.location
        limit, _ = rank_limit(self.evaluation.profile, entry)
        if growing := [stack for stack in self.held if limit is None or stack.rank < limit]:
            return growing[0].first.location or None
        body, parts = self.evaluation.build.body, parts_for(book, entry)
        taken = {part for fitting in body.fittings if fitting.entry is entry for part in fitting.parts}
        return body.roomiest([part for part in parts if part not in taken] or parts)

    @cached_property
    def fits_again(self) -> bool:
        """Whether it is an augmentation that is held, and could go in another limb too."""
        if not (self.held and self.suggested_location):
            return False
        return all(f.code != Code.DUPLICATE for f in Preview(self.evaluation, self._after).new_faults)

    @cached_property
    def suggested_picks(self) -> tuple[str, ...]:
        """A choice that is new and meets the prerequisites, best skill first. Empty if there is none."""
        return self.best_picks()

    def best_picks(self, liking: Callable[[str], float] = lambda _: 0) -> tuple[str, ...]:
        """As `suggested_picks`, with the options that are liked best ahead of the rest."""
        choice, repeat, profile = self.entry.choice, self.entry.repeat, self.evaluation.profile
        if choice is None:
            return ()
        if self.held and not repeat.multiple:
            return self.held[0].first.picks
        used = {pick.casefold() for stack in self.held for pick in stack.first.chosen}
        options = [*self.evaluation.book.options(choice)]
        if choice.kind == "occupation":
            options = [option for option in options if option != self.evaluation.character.occupation]
        elif choice.kind == "skill":
            options.sort(key=lambda skill: -profile.build.ranks[skill])
        elif choice.kind == "text" and not options:
            # Free text can meet a prerequisite only by repeating the choice made for the required entry.
            needed = (getattr(need, "has", "") for need in self.entry.requires if getattr(need, "choice", ""))
            options = [pick for ref in needed for stack in profile.held(ref) for pick in stack.first.chosen]
            options = options or self._weapons_in_hand
        options.sort(key=lambda option: -liking(option))
        fresh = [option for option in options if choice.specialization or option.casefold() not in used]
        fitting = [option for option in fresh if all_met(profile, self.entry.requires, option)]
        return tuple((fitting or fresh)[: choice.count])

    @property
    def suggested_texts(self) -> list[str]:
        """For a choice of free text, the answers that the rules would understand."""
        book = self.evaluation.book
        if not self._names_a_weapon:
            return suggested_names(book, self.entry)
        listed = sorted(item.name for item in book.items.values() if item.weapon)
        return list(dict.fromkeys([*self._weapons_in_hand, *listed]))

    @property
    def _names_a_weapon(self) -> bool:
        return bool(self.entry.boosts and self.entry.boosts.on == "chosen-weapon")

    @property
    def _weapons_in_hand(self) -> list[str]:
        """For an entry that names one: the best trained first."""
        profile = self.evaluation.profile
        held = (owned.item for owned in profile.equipped if self._names_a_weapon)
        ranks = {
            item.name: profile.build.ranks[item.weapon.skill]
            for item in held
            if item.weapon and not item.weapon.grenade
        }
        return sorted(ranks, key=lambda name: -ranks[name])

    @cached_property
    def _after(self) -> Evaluation:
        return self.evaluation.of(self.take(self.suggested_picks)(self.evaluation.character))

    @cached_property
    def price(self) -> int:
        """How many more BP are spent once it is taken. Negative for what a disadvantage gives."""
        return self.evaluation.ledger.left - self._after.ledger.left

    @property
    def _judged_on(self) -> Profile:
        profile = self.evaluation.profile
        return profile if isinstance(self.entry, Item) else profile.unequipped

    def requirements(self, picks: Sequence[str] | None = None) -> list[PrerequisiteCheck]:
        picks = self.suggested_picks if picks is None else picks
        return check_prerequisites(self._judged_on, self.entry.requires, picks[0] if picks else "")

    @cached_property
    def obstacle(self) -> str:
        """Why it cannot legally be taken now, or "" if it can."""
        entry, evaluation = self.entry, self.evaluation
        if ban := obstacle(self._judged_on, self.ref):
            return ban
        grows_in_place = (
            isinstance(entry, Augmentation) and entry.repeat.ranked and not self.suggested_location
        )
        if self.held and not entry.repeat.multiple and (grows_in_place or not isinstance(entry, Device)):
            limit, why = rank_limit(self._judged_on, entry)
            if not entry.repeat.ranked:
                giver = self.held[0].first.granted_by
                return f"Comes with {giver}" if giver else "Already taken"
            if limit is not None and self.held[0].rank >= limit:
                return f"At its limit of {limit}{why}"
        if evaluation.rules.advancing and (self.held or (entry.repeat.ranked and not evaluation.award_step)):
            faults = Preview(evaluation, self._after).new_faults
            if any(fault.code == Code.AWARD_STEP for fault in faults):
                return (
                    "Already raised with this award" if evaluation.award_step else "This award gives no step"
                )
        if lacking := obstacle(
            self._judged_on, self.ref, entry.requires, next(iter(self.suggested_picks), "")
        ):
            return lacking
        if self.source and _unoffered(self._after) > _unoffered(evaluation):
            return "Needs a pick that brings it, and none is left"
        if isinstance(entry, Device):
            faults = Preview(evaluation, self._after).new_faults
            return next(
                (
                    f.fact.removesuffix(".")
                    for f in faults
                    if f.code in (Code.CAPACITY, Code.DUPLICATE, Code.PREREQUISITE, Code.AWARD_STEP)
                ),
                "",
            )
        return ""

    @cached_property
    def needs_approval(self) -> bool:
        entry = self.entry
        bans = self.evaluation.campaign.banned
        if isinstance(entry, Device) or (bans and (entry.grants or entry.counts_as)):
            return any(
                f.severity is Severity.APPROVAL for f in Preview(self.evaluation, self._after).new_faults
            )
        doubtful = isinstance(entry, Feature) and (entry.gm or entry.faction)
        if not doubtful and all(
            standing.status is not PrerequisiteStatus.ASK_GM for standing in self.requirements()
        ):
            return False
        return any(f.code == Code.GM_APPROVAL and f.subject == entry.id for f in self._after.faults)


def _unoffered(evaluation: Evaluation) -> int:
    return len(evaluation.build.problems) + sum(not price.offered for price in evaluation.prices.of.values())


def feature_offers(evaluation: Evaluation) -> list[Offer]:
    return [Offer(evaluation, feature, "features") for feature in evaluation.book.features.values()]


def disadvantage_offers(evaluation: Evaluation) -> list[Offer]:
    return [Offer(evaluation, entry, "disadvantages") for entry in evaluation.book.disadvantages.values()]


def augmentation_offers(evaluation: Evaluation) -> list[Offer]:
    return [Offer(evaluation, entry, "augmentations") for entry in evaluation.book.augmentations.values()]


def trait_offers(evaluation: Evaluation, kind: TraitSource) -> list[Offer]:
    """The traits of the character's species, origin or occupation, and those that it may borrow."""
    book, build = evaluation.book, evaluation.build
    if not (owner := build.backgrounds.get(kind)):
        return []
    listed = [(trait, owner.id) for trait in owner.traits]
    if kind == "species" and build.species:
        ids = list(build.species.optional_traits)
        picks = [allowance.picks for allowance in evaluation.pricer.allowances if allowance.picks]
        if any(pick.species_options in ("any", "any-trait") for pick in picks):
            ids += [trait.id for trait in book.species_traits.values() if not trait.drawback]
        listed += [(book.species_traits[trait], owner.id) for trait in dict.fromkeys(ids)]
    if kind == "origin" and (second := build.second_origin) and second is not owner:
        listed += [(trait, second.id) for trait in second.traits]
    if kind == "occupation":
        listed += [(trait, owner.id) for trait in book.common_traits.values()]
        others = [book.occupations.get(other) for other in build.second_occupations() if other != owner.id]
        listed += [(trait, other.id) for other in others if other for trait in other.traits]
    return [Offer(evaluation, trait, kind, source) for trait, source in listed]


def is_playable(book: Rulebook, background: Background) -> bool:
    """Open to a player without the GM's approval."""
    return not (is_closed(book, background) or any(isinstance(need, NeedsGm) for need in background.requires))
