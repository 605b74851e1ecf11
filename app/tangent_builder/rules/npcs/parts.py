"""An NPC's ids, looked up, and the gear and ranks that follow from them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from tangent_builder.campaign.findings import Code, Finding, Speller, removal
from tangent_builder.character.model import CompanionBuild, TakenItem
from tangent_builder.character.npc import Npc
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.npcs import GearStep, NpcGrade, NpcTier
from tangent_builder.rules.companions.creature import Creature
from tangent_builder.rules.stats.powers.known import skills_of

E = TypeVar("E", bound=Entry)


def npc_tier(book: Rulebook, number: int) -> NpcTier:
    return min(book.npc_tiers.values(), key=lambda tier: abs(tier.tier - number))


def usual_grade(book: Rulebook, tier: int) -> NpcGrade:
    reached = (
        each for each in book.npc_grades.values() if each.usual_from is not None and each.usual_from <= tier
    )
    return max(reached, key=lambda grade: grade.usual_from or 0)


class NpcParts:
    """What cannot be looked up becomes a problem, and gives nothing."""

    def __init__(self, book: Rulebook, npc: Npc) -> None:
        self.book, self.npc, self.speller = book, npc, Speller()
        self.problems: list[Finding] = []
        self.tier = npc_tier(book, npc.tier)
        self.role = self._find("role", npc.role, book.npc_roles)
        self.grade = self._find("grade", npc.grade, book.npc_grades) or usual_grade(book, self.tier.tier)
        self.species = self._find("species", npc.species, book.species)
        self.size = self._find("size", npc.size, book.sizes)
        creature = Creature(
            book, CompanionBuild.model_construct(chassis=npc.chassis, form=npc.form), self.speller
        )
        self.problems += creature.problems
        self.creature = creature if creature.chassis and not self.species else None
        """Set for a beast or a robot."""
        if self.species and creature.chassis:
            place = ("form",) if npc.form else ("chassis",)
            message = f"It has a species, so its {place[0]} has no effect. Remove one of them."
            self.problems.append(Finding(Code.NOT_OFFERED, "concept", place, message, removal(place)))
        self.chassis = self.creature.chassis if self.creature else None
        named = (self.role.invocations if self.role else ()) if npc.invocations is None else npc.invocations
        self.invocations = [
            found
            for index, each in enumerate(named)
            if (found := self._find("invocation", each, book.invocations, ("invocations", index)))
        ]

    def _find(self, kind: str, picked: str | None, table: Mapping[str, E], place: Place = ()) -> E | None:
        if picked and picked not in table:
            self.problems.append(self.speller.unknown_id("concept", place or (kind,), kind, picked, table))
        return table.get(picked or "")

    @property
    def body_name(self) -> str:
        """That of its species or form, or such as "Robot". Empty if it has none."""
        if body := self.species or (self.creature and self.creature.form):
            return body.name
        return (
            self.book.npc_numbers.chassis_names.get(self.chassis.id, self.chassis.name)
            if self.chassis
            else ""
        )

    @cached_property
    def items(self) -> tuple[TakenItem, ...]:
        return tuple(self.fitting_gear()) if self.npc.items is None else self.npc.items

    def fitting_gear(self) -> Iterator[TakenItem]:
        """With no armor, for which the tier's DR stands."""
        book, chassis = self.book, self.chassis
        if chassis and chassis.id not in book.npc_numbers.armed_chassis:
            return
        for gear in self.role.gear if self.role else book.npc_numbers.gear:
            step = next(filter(self._reaches, reversed(book.npc_gear[gear].steps)), None)
            if step and (book.items[step.item].weapon or not chassis):
                yield (
                    TakenItem(id=step.item, upgrade=step.upgrade) if step.upgrade else TakenItem(id=step.item)
                )

    def _reaches(self, step: GearStep) -> bool:
        book, own = self.book, self.species.tech_level if self.species else None
        needed = max(
            book.items[step.item].tech_level, book.upgrades[step.upgrade].tech_level if step.upgrade else 0
        )
        return step.tier <= self.tier.tier and needed <= (
            book.numbers.free_tech_level if own is None else own
        )

    @cached_property
    def discipline_skills(self) -> list[str]:
        """Those of its invocations."""
        return [
            skill
            for each in self.invocations
            for skill in (
                [each.skill] if each.skill else [skills_of(self.book, one)[0] for one in each.composite]
            )
        ]

    def ranks(self, weapon_skills: Sequence[str]) -> dict[str, int]:
        """`weapon_skills` are those of what it fights with, its main weapon's first."""
        numbers, unarmed = self.book.npc_numbers, self.book.combat.unarmed_skill
        used = [*(weapon_skills or [unarmed]), *self.discipline_skills]
        own = [
            next((skill for skill in (*used, unarmed) if skill in options), options[0])
            for options in (self.role.skills if self.role else ())
        ]
        casting = [numbers.casting_skill] if self.invocations else []
        natural = self.creature.form.skills if self.creature and self.creature.form else {}
        ranks = dict.fromkeys((*own, *used, *casting, *numbers.common_skills, *natural), self.tier.secondary)
        return ranks | dict.fromkeys(own[:1], self.tier.primary)
