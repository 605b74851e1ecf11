"""Each companion and vehicle of a character, evaluated under build rules of its own."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Finding
from tangent_builder.character.companions import as_character, companion_keys
from tangent_builder.character.model import Companion
from tangent_builder.rulebook.schema.npcs import NpcTier
from tangent_builder.rules.build.build_rules import BuildRules, Judge
from tangent_builder.rules.build.holdings import Holding
from tangent_builder.rules.judge import grants, limits, perks, scores, skills
from tangent_builder.rules.judge import property as gear
from tangent_builder.rules.stats.ownership import filled_slots

from .budget import bp_of, is_rank, tier_for
from .creature import Creature
from .design import Design
from .vehicle import Crew, Vehicle, usual_crew

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

_AS_A_CHARACTER: tuple[Judge, ...] = (
    scores.judge,
    perks.judge,
    grants.judge,
    skills.judge,
    gear.judge,
    limits.judge,
)


@dataclass(frozen=True, eq=False)
class EvaluatedCompanion:
    """A companion or vehicle, as the rules work it out for its owner."""

    owner: Evaluation
    index: int
    key: str
    taken: Companion
    paid_by: tuple[Holding, ...]
    """The ranks and bonds that give a companion its BP."""
    kit_filled: frozenset[str | None]

    @property
    def budget(self) -> int:
        return sum(map(bp_of, self.paid_by))

    @property
    def spent(self) -> int:
        return self.evaluation.ledger.spent if self.evaluation else 0

    @property
    def tier(self) -> NpcTier:
        return tier_for(self.owner.book, self.budget)

    @cached_property
    def creature(self) -> Creature | None:
        build = self.taken.build if self.taken.kind == "companion" else None
        return Creature(self.owner.book, build, self.owner.build.speller) if build else None

    @cached_property
    def design(self) -> Design | None:
        made = self.taken.design if self.taken.kind == "vehicle" else None
        return Design(self.owner.book, made, self.owner.build.speller) if made else None

    @cached_property
    def evaluation(self) -> Evaluation | None:
        """Its ledger, stats and attacks. None for one that is only a name, or a vehicle with no size."""
        if creature := self.creature:
            character = as_character(self.taken.title, creature.build).model_copy(
                update={"size": creature.size}
            )
            return self.owner.nested(character, self._rules(creature))
        return self.crewed(self.usual_crew) if self.design and self.design.hull else None

    @cached_property
    def usual_crew(self) -> Crew:
        return usual_crew(self.owner, self.design) if self.design else Crew(None, None)

    def crewed(self, crew: Crew) -> Evaluation:
        """A vehicle with these at its stations."""
        assert self.design
        owner = self.owner
        makeup = Vehicle(owner, self.design, crew, runs_itself=crew.pilot is self.usual_crew.pilot).makeup()
        rules = BuildRules(
            0,
            owner.rules.prices,
            owner.rules.limits,
            0,
            (limits.peaks_past_limits,),
            (limits.outliers,),
            makeup=makeup,
        )
        return owner.nested(as_character(self.taken.title), rules)

    @property
    def findings(self) -> list[Finding]:
        """Those of its owner that are about it."""
        return [found for found in self.owner.findings if found.place[:2] == ("companions", self.index)]

    @property
    def description(self) -> str:
        """Such as "Predator Guardian", "Huge Platform" or "Not built yet"."""
        made = self.creature or self.design
        return made.name if made else "Not built yet"

    def _rules(self, creature: Creature) -> BuildRules:
        owner, numbers = self.owner.rules, self.owner.book.companion_numbers
        prices = owner.prices._replace(
            ability=numbers.ability_bp,
            feature=numbers.feature_bp,
            block=(numbers.block_ranks, numbers.block_bp),
        )
        cap = owner.rank_cap if self._has_grown else owner.limits.rank
        return BuildRules(
            self.budget,
            prices,
            owner.limits.model_copy(update={"rank": cap}),
            cap,
            _AS_A_CHARACTER,
            (limits.outliers, gear.notes),
            makeup=creature.makeup(self.owner, self.budget, self.kit_filled),
        )

    @property
    def _has_grown(self) -> bool:
        """Ruling K1: an award lifts its rank cap only by bringing it a further rank."""
        ranks = sum(map(is_rank, self.paid_by))
        if ranks < 2 or not self.owner.past:
            return False
        return ranks > sum(map(is_rank, self.owner.past[0].companion_shares.given.get(self.index, ())))


def evaluate_companions(owner: Evaluation) -> list[EvaluatedCompanion]:
    listed, given, found = owner.character.companions, owner.companion_shares.given, []
    has_gear = any(each.build and each.build.items for each in listed)
    filled = frozenset(filled_slots(owner.profile, owner.ownerships) if has_gear else ())
    for index, (key, taken) in enumerate(zip(companion_keys(listed), listed, strict=True)):
        found.append(
            each := EvaluatedCompanion(owner, index, key, taken, tuple(given.get(index, ())), filled)
        )
        if taken.build and taken.build.items and each.evaluation:
            filled |= filled_slots(owner.profile, each.evaluation.ownerships)
    return found
