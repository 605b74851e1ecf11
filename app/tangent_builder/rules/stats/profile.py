"""The stats of a build under its active effects, each worked out when first asked for."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.basics import Size
from tangent_builder.rulebook.schema.equipment import TechLevel
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rulebook.stat_names import NAMES, POOLS, RARE
from tangent_builder.rules.build.build import Build
from tangent_builder.rules.build.holdings import Holding, Stack
from tangent_builder.rules.build.possessions import Possession

from . import formulas, technology
from .armor import mobility_terms
from .effects.active import AT_REST, ActiveCondition, ActiveEffects
from .effects.applied import AppliedEffect, applied_effects
from .effects.immunities import HeldImmunity, immunities, immunity_to
from .effects.scales import amount_of
from .effects.stances import HeldStance, held_stances
from .meta import has_essence
from .movement import PaceSpeed, current_paces
from .stat import SituationalModifier, Stat, Term

if TYPE_CHECKING:
    from .attacks.attack import Attack


class Profile:
    def __init__(
        self,
        build: Build,
        without: Stack | None = None,
        *,
        equipped: bool = True,
        active: ActiveEffects = AT_REST,
    ) -> None:
        """`without` leaves one entry out, to judge its prerequisites (C12)."""
        self.active = active
        self._rested: Profile | None = None
        self.build = build
        self.book: Rulebook = build.book
        self.character = build.character
        self.stacks = tuple(
            s for s in build.stacks if s is not without and (equipped or s.first.kind != "item")
        )
        self.equipped: list[Possession] = [
            owned for owned in build.possessions if equipped and owned.equipped
        ]
        if out := active.out_of_order:
            self.stacks = tuple(stack for stack in self.stacks if stack.key not in out)
            self.equipped = [owned for owned in self.equipped if owned.key not in out]
        self.stack_effects: dict[str, list[AppliedEffect]] = {}
        """By the stack's key, as far as they have been worked out."""
        self.known_attacks: dict[str, list[Attack]] = {}
        """By the armament's key, since the rows, the odds and the judge all ask for them."""
        self._stats: dict[str, Stat] = {}

    def under(self, active: ActiveEffects) -> "Profile":
        """The same build, with these effects in place of any that are active."""
        if not active:
            return self.rested
        profile = Profile(self.build, active=active)
        profile._rested = self.rested
        return profile

    def switched(self, *keys: str) -> "Profile":
        """With these on as well."""
        if self.active.switches.issuperset(keys):
            return self
        return self.under(replace(self.active, switches=self.active.switches.union(keys)))

    @cached_property
    def stances(self) -> tuple[HeldStance, ...]:
        """Those that are on."""
        on = self.active.switches
        return tuple(stance for stance in held_stances(self) if stance.key in on) if on else ()

    @cached_property
    def adding_stances(self) -> tuple[HeldStance, ...]:
        """Ruling C13: of one power that is on twice, as an invocation or a special ability, the better."""
        best: dict[object, HeldStance] = {}
        for stance in sorted(self.stances, key=lambda stance: stance.grade):
            best[stance.key if stance.stack else id(stance.rule)] = stance
        return tuple(stance for stance in self.stances if any(stance is each for each in best.values()))

    @cached_property
    def immunities(self) -> tuple[HeldImmunity, ...]:
        return tuple(immunities(self))

    @cached_property
    def conditions(self) -> tuple[ActiveCondition, ...]:
        """The active ones to which it is not immune."""
        return tuple(each for each in self.active.conditions if not immunity_to(self, each.entry.id))

    @property
    def rested(self) -> "Profile":
        return self._rested or self

    @cached_property
    def unequipped(self) -> "Profile":
        """The character alone: what can be taken off meets no prerequisite."""
        if self._rested:
            return self._rested.unequipped
        if not self.equipped:
            return self
        alone = Profile(self.build, equipped=False)
        if not any(stack.first.entry.replaces for stack in self.stacks if stack.first.kind == "item"):
            alone.stack_effects = self.stack_effects
        return alone

    @cached_property
    def tech_skill_bonuses(self) -> dict[str, int]:
        return technology.tech_skill_bonuses(self)

    @cached_property
    def era(self) -> TechLevel:
        return technology.era(self)

    def stat(self, key: str) -> Stat:
        if key not in self._stats:
            self._stats[key] = (
                self._rested.stat(key) if self._rested and key in POOLS else formulas.work_out(self, key)
            )
        return self._stats[key]

    def paces(self) -> list[PaceSpeed]:
        """Those that the character can make. In play they may be fewer and slower."""
        return list(self._paces)

    @cached_property
    def _paces(self) -> list[PaceSpeed]:
        return [] if self.build.rules.is_vehicle else current_paces(self)

    def stat_keys(self) -> list[str]:
        """Every stat that this character has, in the order that they are shown."""
        book = self.book
        hidden = {
            "ability.key",
            "unlayered_dr",
            *(key for key in RARE if key not in self.effects),
            *(("vitality", "health") if self.has_structure else ("structure",)),
        }
        if not has_essence(self):
            hidden.add("essence")
        keys = [
            *(f"ability.{ability}" for ability in book.abilities),
            *(f"check.{check}" for check in book.checks),
            *(key for key in NAMES if key not in hidden),
            *(f"armor.{part}" for part in book.body_parts),
            *(f"skill.{skill}" for skill in book.skills),
        ]
        return list(filter(makeup.shows, keys)) if (makeup := self.build.rules.makeup) else keys

    def held(self, ref: Ref) -> list[Stack]:
        return self._by_ref.get(ref, [])

    @cached_property
    def _by_ref(self) -> dict[Ref, list[Stack]]:
        index: dict[Ref, list[Stack]] = {}
        for stack in self.stacks:
            holding = stack.first
            # The ids of origin and occupation traits mean nothing outside their source.
            if not holding.source:
                index.setdefault(holding.ref, []).append(stack)
            if holding.entry.counts_as:
                index.setdefault(holding.entry.counts_as, []).append(stack)
        return index

    @cached_property
    def has_structure(self) -> bool:
        species = self.build.species
        return bool(species and species.structure) or any(s.first.entry.structure for s in self.stacks)

    @cached_property
    def non_abilities(self) -> frozenset[str]:
        species = self.build.species
        return frozenset((*self.character.non_abilities, *(species.non_abilities if species else ())))

    @cached_property
    def size(self) -> Size:
        picked = self.character.size
        born = picked if picked and picked in self.book.sizes else self._usual_size
        steps = sum(amount_of(self.rested, stance.rule.grows, stance.grade) for stance in self.adding_stances)
        return self._grown(born, self.stacks, steps)

    @cached_property
    def own_size(self) -> Size:
        """The one that the species' speeds are printed for (C15). Where it prints two, either may be."""
        species, picked = self.build.species, self.character.size
        born = picked if picked and species and picked == species.other_size else self._usual_size
        return self._grown(born, [stack for stack in self.stacks if stack.first.inborn])

    @property
    def _usual_size(self) -> str:
        species = self.build.species
        return (species.size if species else None) or self.book.numbers.default_size

    def _grown(self, born: str, stacks: Iterable[Stack], steps: int = 0) -> Size:
        entries = [stack.first.entry for stack in stacks]
        built = next((entry.size for entry in entries if entry.size), born)
        ladder = list(self.book.sizes)
        rung = ladder.index(built) + steps + sum(entry.size_steps for entry in entries)
        return self.book.sizes[ladder[min(max(rung, 0), len(ladder) - 1)]]

    @cached_property
    def key_ability_options(self) -> tuple[str, ...]:
        """Empty unless the character holds a feature that calls for a key ability."""
        entries = (stack.first.entry for stack in self.stacks)
        options = next((e.key_abilities for e in entries if isinstance(e, Feature) and e.key_abilities), ())
        return (options and self.build.species and self.build.species.key_abilities) or options

    @cached_property
    def key_ability(self) -> str | None:
        options = self.key_ability_options
        if len(options) == 1:
            return options[0]
        return self.character.key_ability if self.character.key_ability in options else None

    def is_replaced(self, holding: Holding) -> bool:
        return (holding.ref, holding.pick_key) in self._replaced or holding in self.build.mended

    @cached_property
    def _replaced(self) -> set[tuple[Ref, tuple[str, ...]]]:
        replaced = set()
        for stack in self.stacks:
            ref = stack.first.entry.replaces
            while ref and (ref, stack.first.pick_key) not in replaced:
                replaced.add((ref, stack.first.pick_key))
                ref = self.book.perk(ref).replaces
        return replaced

    @cached_property
    def effects(self) -> dict[Ref, list[AppliedEffect]]:
        index: dict[Ref, list[AppliedEffect]] = {}
        for applied in applied_effects(self):
            index.setdefault(applied.target, []).append(applied)
        return index

    def modifiers(
        self, targets: Iterable[Ref], rank: int = 0
    ) -> tuple[list[Term], list[SituationalModifier]]:
        """Ruling C13: what effects add to a total, and what is only listed beside it."""
        best: dict[object, SituationalModifier] = {}
        for target in targets:
            for _, origin, label, effect, times, switch in self.effects.get(target, ()):
                amount = effect.add + sum(self.stat(ref).number * each for ref, each in effect.per.items())
                amount += self.book.tier(rank).focus_bonus if effect.by_tier else 0
                amount = max(amount, 0) if effect.per else amount
                found = SituationalModifier(
                    label,
                    target,
                    amount * times,
                    effect.roll,
                    effect.when,
                    origin,
                    effect.trigger,
                    switch,
                    effect.take_ten,
                    effect.times,
                )
                rivals = effect.best_of or len(best)
                if rivals not in best or found.add > best[rivals].add:
                    best[rivals] = found
        if not best:
            return [], []
        terms = [found.term for found in best.values() if found.is_plain]
        return terms, [found for found in best.values() if not found.is_plain]

    def skill_modifiers(self, skill: str, levels: int = 0) -> tuple[list[Term], list[SituationalModifier]]:
        """All that adds to a skill beside its rank and ability. `levels` are a specialization's."""
        terms, situational = self.modifiers(self.book.skill_refs[skill], self.build.ranks[skill] + levels)
        terms += technology.skill_terms(self, skill)
        if skill in self.book.numbers.burden.skills:
            terms += mobility_terms(self)
        return terms, situational

    def situational(self) -> list[SituationalModifier]:
        """Every situational effect, each once, however many skills its target takes in."""
        return [modifier for target in self.effects for modifier in self.modifiers([target])[1]]
