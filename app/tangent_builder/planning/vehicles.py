"""Fitting parts to a vehicle, and what each would be on it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tangent_builder.character import edits
from tangent_builder.character.companions import in_made
from tangent_builder.character.edits import Edit
from tangent_builder.character.model import TakenRefit
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.item_text import field_line, weapon_line
from tangent_builder.rulebook.schema.vehicles import VehiclePart
from tangent_builder.rules.companions.design import PART_LISTS, Design, FittedPart, mounts_text
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.preview import Change
from tangent_builder.rules.stats.attacks.size import sized_dice, sized_feet
from tangent_builder.text import joined

from .obstacles import BANNED


def mounts_phrase(mounts: Fraction) -> str:
    return f"{mounts_text(mounts)} mount{'' if mounts == 1 else 's'}" if mounts else "No mounts"


def numbers_on(design: Design, part: VehiclePart) -> str:
    """Its speed, DR or dice at this vehicle's size. Empty if it has none."""
    weapon, field, plating, size = part.weapon, part.field, part.plating, design.size
    if weapon and size:
        dice = weapon.dice and str(sized_dice(design.book.combat, Dice.parse(weapon.dice), size))
        weapon = weapon.model_copy(update={"dice": dice, "range": sized_feet(weapon.range, size)})
    speeds = (
        f"{'ground' if mode == 'walk' else mode} {design.speed_of(feet):,} ft"
        for mode, feet in part.speed.items()
    )
    return joined(
        *speeds,
        plating and f"DR {design.scaled(plating.dr):,}",
        plating and plating.stops != "all" and f"{plating.stops} damage only",
        plating and plating.spent and "for one hit",
        field and field_line(design.shield_of(field)),
        weapon and weapon_line(weapon),
    )


@dataclass(frozen=True)
class Fit:
    """One more of a part. Its mounts come from the design that it would make."""

    vehicle: EvaluatedCompanion
    design: Design
    part: VehiclePart

    @cached_property
    def _listed(self) -> tuple[str, tuple[str, ...]]:
        key, parts = PART_LISTS[self.part.kind], self.design.book.vehicle_parts
        listed = [*getattr(self.design.made, key), self.part.id]
        if self.part.kind == "drive":  # The first is free, so the bulkiest goes there.
            listed.sort(key=lambda each: -parts[each].mounts if each in parts else 0)
        return key, tuple(listed)

    @property
    def edit(self) -> Edit:
        key, listed = self._listed
        return in_made(self.vehicle.index, edits.put((key,), listed))

    @cached_property
    def mounts(self) -> Fraction:
        """How many more are filled. Negative where it frees the stations of a crew."""
        made = self.design.made.model_copy(update=dict([self._listed]))
        after = Design(self.design.book, made, self.vehicle.owner.build.speller)
        return after.mounts_used - self.design.mounts_used

    @property
    def held(self) -> list[FittedPart]:
        return [each for each in self.design.fitted if each.part.id == self.part.id]

    @property
    def obstacle(self) -> str:
        """Why it does not fit, or "" if it does."""
        design, left = self.design, max(self.design.mounts_left, Fraction(0))
        if f"vehicle-part.{self.part.id}" in self.vehicle.owner.campaign.banned:
            return BANNED
        if self.part.tech_level > design.tech_level:
            return f"Needs Tech Level {self.part.tech_level}"
        if design.size and self.mounts > left:
            return f"Needs {mounts_phrase(self.mounts)}, with {mounts_text(left) if left else 'none'} left"
        return ""


def _refits_without(design: Design, fitted: FittedPart) -> list[TakenRefit]:
    refits = list(design.made.refits)
    for taken in refits:
        if fitted.refit and (taken.id, taken.part) == (fitted.refit.id, fitted.part.id):
            refits.remove(taken)
            break
    return refits


def set_refit(index: int, design: Design, fitted: FittedPart, refit: str | None) -> Edit:
    added = [TakenRefit(id=refit, part=fitted.part.id)] if refit else []
    return in_made(index, edits.put(("refits",), (*_refits_without(design, fitted), *added)))


def unfit(index: int, design: Design, fitted: FittedPart) -> Edit:
    """Its refit goes with it."""
    return edits.combine(set_refit(index, design, fitted, None), in_made(index, edits.remove(fitted.place)))


def set_core(index: int, processor: str | None) -> Edit:
    """With no core, its skills go too."""
    skills = () if processor else (edits.put(("skills",), None),)
    return in_made(index, edits.combine(edits.put(("processor",), processor), *skills))


def core_skills(design: Design) -> list[str]:
    """Those that the core has, after those that it would roll."""
    weapons = (each.part.weapon.skill for each in design.fitted if each.part.weapon)
    numbers = design.numbers
    return list(dict.fromkeys((numbers.piloting, numbers.alertness, *weapons, *design.made.skills)))


def core_ranks_left(design: Design) -> int:
    return design.core_ranks - sum(max(rank, 0) for rank in design.made.skills.values())


def design_changes(before: Design, after: Design) -> list[Change]:
    def figures(design: Design) -> dict[str, str]:
        return {
            "Mounts": f"{mounts_text(design.mounts_used)} of {mounts_text(design.mounts)}",
            "CR": design.cr.text,
            "Price": design.price_text,
            "Crew": str(design.crew),
            "Cargo": f"{design.cargo_kg:,} kg",
        }

    old, new = figures(before), figures(after)
    return [Change(name.lower(), name, old[name], text) for name, text in new.items() if text != old[name]]
