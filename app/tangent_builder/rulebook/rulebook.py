"""The rule packs in force, indexed for look-up."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import TypeVar, cast

from .amendments import AS_PRINTED, Amendments, PriceTag, house_numbers, price_tag, repriced
from .pack_fault import PackFault
from .schema.backgrounds import Background
from .schema.base import Entry, Ref, id_of, kind_of
from .schema.basics import Skill, Tier
from .schema.equipment import Item
from .schema.mechanics import Choice
from .schema.pack import COMPANION_TABLES, Pack
from .schema.perks import Disadvantage, Feature, Perk
from .schema.powers import Invocation

E = TypeVar("E", bound=Entry)


class PackError(Exception):
    """A rule pack cannot be used. Its text has a line for each fault."""

    def __init__(self, *faults: PackFault) -> None:
        self.faults = tuple({str(fault): fault for fault in faults}.values())
        super().__init__(*self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def by_id(tables: Iterable[Iterable[E]]) -> dict[str, E]:
    index: dict[str, E] = {}
    for entry in chain.from_iterable(tables):
        if entry.id in index:
            raise PackError(PackFault("is defined twice", f"{type(entry).__name__.lower()}.{entry.id}"))
        index[entry.id] = entry
    return index


class Rulebook:
    def __init__(self, packs: Sequence[Pack], amendments: Amendments = AS_PRINTED) -> None:
        self.packs, self.amendments = tuple(packs), amendments
        amend = amendments.applied_to
        self.numbers = amend("numbers", next(pack.numbers for pack in packs if pack.numbers))
        self.combat = amend("combat", next(pack.combat for pack in packs if pack.combat))
        self.fighting = amend("fighting", next(pack.fighting for pack in packs if pack.fighting))
        self.play = amend("play", next(pack.play for pack in packs if pack.play))
        self.companion_numbers = amend(
            "companion_numbers", next(pack.companion_numbers for pack in packs if pack.companion_numbers)
        )
        self.vehicle_numbers = amend(
            "vehicle_numbers", next(pack.vehicle_numbers for pack in packs if pack.vehicle_numbers)
        )
        self.npc_numbers = next(pack.npc_numbers for pack in packs if pack.npc_numbers)
        self.conditions = by_id(pack.conditions for pack in packs)
        self.abilities = by_id(pack.abilities for pack in packs)
        self.checks = by_id(pack.checks for pack in packs)
        self.sizes = by_id(pack.sizes for pack in packs)
        self.tiers = by_id(pack.tiers for pack in packs)
        self.skill_groups = by_id(pack.skill_groups for pack in packs)
        self.disciplines = by_id(pack.disciplines for pack in packs)
        self.skills = by_id(pack.skills for pack in packs)
        self.lineages = by_id(pack.lineages for pack in packs)
        self.species_types = by_id(pack.species_types for pack in packs)
        self.species = by_id(pack.species for pack in packs)
        self.species_traits = by_id(pack.species_traits for pack in packs)
        self.origins = by_id(pack.origins for pack in packs)
        self.factions = by_id(pack.factions for pack in packs)
        self.common_traits = by_id(pack.common_traits for pack in packs)
        self.occupations = by_id(pack.occupations for pack in packs)
        self.feature_categories = by_id(pack.feature_categories for pack in packs)
        self.features = by_id(pack.features for pack in packs)
        self.disadvantages = by_id(pack.disadvantages for pack in packs)
        self.body_parts = by_id(pack.body_parts for pack in packs)
        self.paces = by_id(pack.paces for pack in packs)
        self.tech_levels = by_id(pack.tech_levels for pack in packs)
        self.wealth_levels = by_id(pack.wealth_levels for pack in packs)
        self.items = by_id(pack.items for pack in packs)
        self.upgrades = by_id(pack.upgrades for pack in packs)
        self.stigmas = by_id(pack.stigmas for pack in packs)
        self.augmentations = by_id(pack.augmentations for pack in packs)
        self.invocations = by_id(pack.invocations for pack in packs)
        self.divisions = by_id(pack.divisions for pack in packs)
        self.archetypes = by_id(pack.archetypes for pack in packs)
        self.npc_tiers = by_id(pack.npc_tiers for pack in packs)
        self.npc_grades = by_id(pack.npc_grades for pack in packs)
        self.npc_roles = by_id(pack.npc_roles for pack in packs)
        self.npc_gear = by_id(pack.npc_gear for pack in packs)
        self.story_tables = by_id(pack.story_tables for pack in packs)
        self.name_lists = by_id(pack.name_lists for pack in packs)
        self.stock_npcs = by_id(pack.stock_npcs for pack in packs)
        self.chassis = by_id(pack.chassis for pack in packs)
        self.forms = by_id(pack.forms for pack in packs)
        self.functions = by_id(pack.functions for pack in packs)
        self.parts = by_id(pack.parts for pack in packs)
        self.thralls = by_id(pack.thralls for pack in packs)
        self.frames = by_id(pack.frames for pack in packs)
        self.vehicle_parts = by_id(pack.vehicle_parts for pack in packs)
        self.refits = by_id(pack.refits for pack in packs)
        self.ready_made = by_id(pack.ready_made for pack in packs)
        self.backgrounds: dict[str, Mapping[str, Background]] = {
            "species": self.species,
            "origin": self.origins,
            "faction": self.factions,
            "occupation": self.occupations,
        }
        self.perks: dict[str, Mapping[str, Perk]] = {
            "feature": self.features,
            "trait": self.species_traits,
            "disadvantage": self.disadvantages,
            "augmentation": self.augmentations,
            "item": self.items,
        }
        self.tables: dict[str, Mapping[str, Entry]] = {
            "ability": self.abilities,
            "check": self.checks,
            "size": self.sizes,
            "group": self.skill_groups,
            "discipline": self.disciplines,
            "skill": self.skills,
            "lineage": self.lineages,
            "type": self.species_types,
            "category": self.feature_categories,
            "armor": self.body_parts,
            "pace": self.paces,
            "condition": self.conditions,
            "upgrade": self.upgrades,
            "stigma": self.stigmas,
            "invocation": self.invocations,
            "division": self.divisions,
            "archetype": self.archetypes,
            "ready-made": self.ready_made,
            "grade": self.npc_grades,
            "gear": self.npc_gear,
            **{kind: getattr(self, table) for table, kind in COMPANION_TABLES.items()},
            **self.backgrounds,
            **self.perks,
        }
        self.prices = dict(amendments.prices)
        """Those that the campaign has changed. The tables hold them already, but for a trait's."""
        self._printed: dict[Ref, Entry] = {}
        for ref, amount in amendments.prices:
            if entry := self.find(ref):
                self._printed[ref] = entry
                cast("dict[str, Entry]", self.tables[kind_of(ref)])[entry.id] = repriced(entry, amount)
        self._skill_lists: dict[tuple[Ref, ...], frozenset[str]] = {}
        self._options: dict[tuple[str, tuple[str, ...]], dict[str, str]] = {}

    def find(self, ref: Ref) -> Entry | None:
        return self.tables.get(kind_of(ref), {}).get(id_of(ref))

    def printed(self, ref: Ref) -> Entry | None:
        """The entry as its pack has it, whatever price the campaign puts on it."""
        return self._printed.get(ref) or self.find(ref)

    def level_names(self, disadvantage: str, bp: int) -> list[str]:
        """What a value with no level beside it stands for. A campaign's price turns none into another."""
        printed = self.printed(f"disadvantage.{disadvantage}")
        for entry in (printed, self.disadvantages[disadvantage]):
            assert isinstance(entry, Disadvantage)
            if names := [level.name for level in entry.levels if level.allows(bp)]:
                return names
        return []

    def price(self, ref: Ref, entry: Entry) -> PriceTag | None:
        """What the entry costs under these rules, before any discount."""
        if not (tag := price_tag(entry)):
            return None
        usual = {"feature": self.numbers.feature_bp, "trait": self.numbers.trait_bp}.get(kind_of(ref))
        return tag._replace(amount=self.prices.get(ref, usual if tag.amount is None else tag.amount))

    def number(self, key: str) -> int:
        """One of `house_numbers`, by its id."""
        return int(attrgetter(house_numbers()[key].path)(self))

    def name(self, ref: Ref) -> str:
        entry = self.find(ref)
        return entry.name if entry else id_of(ref)

    def pick_name(self, choice: Choice, pick: str) -> str:
        entry = self.tables.get(choice.kind, {}).get(pick)
        return entry.name if entry else pick

    def options(self, choice: Choice) -> dict[str, str]:
        """The name of each value that the choice offers. Empty for free text."""
        if choice.kind == "text":
            return {option: option for option in choice.among}
        if (key := (choice.kind, choice.among)) not in self._options:
            entries = self.tables[choice.kind].values()
            allowed = (
                self.skills_in(choice.among) if choice.kind == "skill" else set(map(id_of, choice.among))
            )
            self._options[key] = {e.id: e.name for e in entries if not choice.among or e.id in allowed}
        return self._options[key].copy()

    def perk(self, ref: Ref) -> Perk:
        return self.perks[kind_of(ref)][id_of(ref)]

    def tier(self, rank: int) -> Tier:
        return max((tier for tier in self.tiers.values() if tier.min <= max(rank, 0)), key=lambda t: t.min)

    def groups_of(self, skill: Skill) -> list[str]:
        """The skill's group and those above it, nearest first."""
        groups = [skill.group]
        while parent := self.skill_groups[groups[-1]].parent:
            groups.append(parent)
        return groups

    @cached_property
    def skill_refs(self) -> dict[str, tuple[Ref, ...]]:
        """For each skill, every reference that takes it in."""
        return {
            skill.id: (
                f"skill.{skill.id}",
                *([f"discipline.{skill.discipline}"] if skill.discipline else []),
                *(f"group.{group}" for group in self.groups_of(skill)),
            )
            for skill in self.skills.values()
        }

    def skills_in(self, refs: tuple[Ref, ...]) -> frozenset[str]:
        if refs not in self._skill_lists:
            wanted = set(refs)
            self._skill_lists[refs] = frozenset(
                skill for skill, names in self.skill_refs.items() if not wanted.isdisjoint(names)
            )
        return self._skill_lists[refs]

    @cached_property
    def invocation_names(self) -> dict[str, Invocation]:
        """By id, name or alias, without case."""
        every = self.invocations.values()
        aliases = {alias.casefold(): entry for entry in every for alias in entry.aliases}
        return aliases | {name.casefold(): entry for entry in every for name in (entry.name, entry.id)}

    @cached_property
    def innate_items(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items.values() if item.innate)

    @cached_property
    def species_features(self) -> frozenset[Ref]:
        """The features that any species is born with or recommends by name."""
        return frozenset(
            ref
            for species in self.species.values()
            for ref in (*species.recommends, *(grant.entry for grant in species.grants))
            if kind_of(ref) == "feature"
        )


def lists_feature(refs: Sequence[Ref], feature: Feature) -> bool:
    return f"feature.{feature.id}" in refs or f"category.{feature.category}" in refs
