"""A vehicle's design, looked up, with its mounts, crew and price: ruling V1."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple, TypeVar

from tangent_builder.campaign.findings import Code, Finding, Speller, removal
from tangent_builder.character.model import VehicleDesign
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.equipment import ForceField
from tangent_builder.rulebook.schema.vehicles import VehiclePart, VehiclePartKind, VehicleRefit
from tangent_builder.rules.stats.stat import Stat, Term
from tangent_builder.text import counted

E = TypeVar("E", bound=Entry)
PART_LISTS: dict[VehiclePartKind, str] = {
    "drive": "drives",
    "armor": "armor",
    "weapon": "weapons",
    "module": "modules",
    "component": "components",
}
"""The key under which a design lists each kind of part."""
_DEAREST_CR = 200


class FittedPart(NamedTuple):
    part: VehiclePart
    place: Place
    mounts: Fraction
    refit: VehicleRefit | None = None

    @property
    def label(self) -> str:
        return f"{self.part.name} ({self.refit.name})" if self.refit else self.part.name

    @property
    def tech_level(self) -> int:
        return self.part.tech_level + (self.refit.extra_tech_level if self.refit else 0)


class MountUse(NamedTuple):
    kind: str
    """That of a part, or "crew" or "cargo"."""
    label: str
    mounts: Fraction


def mounts_text(mounts: Fraction) -> str:
    return f"{float(mounts):,.2f}".rstrip("0").removesuffix(".")


def mounts_counted(mounts: Fraction) -> str:
    return "1 mount" if mounts == 1 else f"{mounts_text(mounts)} mounts"


def parts_of(book: Rulebook, kind: VehiclePartKind) -> dict[str, VehiclePart]:
    return {part.id: part for part in book.vehicle_parts.values() if part.kind == kind}


class Design:
    """What cannot be looked up becomes a problem, and takes no mounts."""

    def __init__(self, book: Rulebook, made: VehicleDesign, speller: Speller) -> None:
        self.book, self.made, self._speller = book, made, speller
        self.numbers = numbers = book.vehicle_numbers
        self.problems: list[Finding] = []
        self.size = self._find(("size",), "size", made.size, book.sizes)
        self.hull = numbers.hulls[self.size.id] if self.size else None
        self.scale = self.size.scale if self.size else Fraction(1)
        self.frame = self._find(("frame",), "frame", made.frame, book.frames)
        asked = numbers.usual_tech_level if made.tech_level is None else made.tech_level
        self.tech_level = min(max(asked, min(numbers.tech_level_cr)), max(numbers.tech_level_cr))
        self.processor = self._part(("processor",), "processor", made.processor) if made.processor else None
        self.fitted = self._refitted(list(self._fitted()))
        """With the processor."""

    def _find(self, place: Place, kind: str, picked: str | None, table: Mapping[str, E]) -> E | None:
        if picked and picked not in table:
            self.problems.append(self._speller.unknown_id("companions", place, kind, picked, table))
        return table.get(picked or "")

    def _part(self, place: Place, kind: VehiclePartKind, picked: str) -> VehiclePart | None:
        if not (part := self.book.vehicle_parts.get(picked)):
            table = parts_of(self.book, kind)
            self.problems.append(self._speller.unknown_id("companions", place, kind, picked, table))
        elif part.kind != kind:
            home = PART_LISTS.get(part.kind, part.kind)
            message = f'{part.name} is listed under "{place[0]}", and belongs under "{home}".'
            self.problems.append(
                Finding(
                    Code.NOT_OFFERED, "companions", place, message, removal(place), part.id, remedy="Move it"
                )
            )
        return part if part and part.kind == kind else None

    def _fitted(self) -> Iterator[FittedPart]:
        """The first drive and the first standard cockpit take no mounts."""
        had: set[str] = set()
        for kind, key in PART_LISTS.items():
            for index, picked in enumerate(getattr(self.made, key)):
                if part := self._part((key, index), kind, picked):
                    family = kind if kind == "drive" else f"{kind}.{part.id}"
                    is_free = (kind == "drive" or part.first_free) and family not in had
                    had.add(family)
                    mounts = part.mounts * (0 if is_free else self.scale if kind == "armor" else 1)
                    yield FittedPart(part, (key, index), mounts)
        if self.processor:
            yield FittedPart(self.processor, ("processor",), self.processor.mounts)

    def _refitted(self, fitted: list[FittedPart]) -> list[FittedPart]:
        """Each refit goes to one part with its id, the bulkiest first."""
        plain: dict[str, list[int]] = {}
        for at in sorted(range(len(fitted)), key=lambda at: (fitted[at].mounts, -at)):
            plain.setdefault(fitted[at].part.id, []).append(at)
        for index, taken in enumerate(self.made.refits):
            place = ("refits", index)
            if not (refit := self.book.refits.get(taken.id)):
                self.problems.append(
                    self._speller.unknown_id("companions", place, "refit", taken.id, self.book.refits)
                )
            elif plain.get(taken.part):
                each = fitted[at := plain[taken.part].pop()]
                mounts = min(each.mounts, Fraction(ceil(each.mounts * refit.mounts_percent / 100)))
                fitted[at] = each._replace(mounts=mounts, refit=refit)
            else:
                name = self.book.name(f"vehicle-part.{taken.part}") or "no part"
                message = f"The refit {refit.name} is for {name}, and none is fitted that has no refit yet."
                self.problems.append(
                    Finding(
                        Code.INCOMPLETE,
                        "companions",
                        place,
                        message,
                        removal(place),
                        refit.id,
                        remedy="Fit one",
                    )
                )
        return fitted

    def of_kind(self, kind: VehiclePartKind) -> list[FittedPart]:
        return [each for each in self.fitted if each.part.kind == kind]

    @property
    def name(self) -> str:
        """Such as "Huge Platform"."""
        return " ".join(each.name for each in (self.size, self.frame) if each) or "No size or frame"

    @cached_property
    def crew(self) -> int:
        if self.processor:
            return 0
        return 1 if any(each.part.replaces_crew for each in self.fitted) else max(int(self.scale), 1)

    @cached_property
    def mount_uses(self) -> list[MountUse]:
        """The pilot's station is the cockpit."""
        made, stations = self.made, max(self.crew - 1, 0)
        others = (
            MountUse("crew", counted(stations, "crew station"), Fraction(stations)),
            MountUse("crew", counted(made.passengers, "passenger"), Fraction(made.passengers)),
            MountUse("cargo", f"{made.cargo * self.numbers.cargo_kg:,} kg of cargo", Fraction(made.cargo)),
        )
        parts = (MountUse(each.part.kind, each.label, each.mounts) for each in self.fitted)
        return [use for use in (*parts, *others) if use.mounts]

    @property
    def mounts(self) -> Fraction:
        return self.hull.mounts if self.hull else Fraction(0)

    @cached_property
    def mounts_used(self) -> Fraction:
        return sum((use.mounts for use in self.mount_uses), Fraction(0))

    @property
    def mounts_left(self) -> Fraction:
        return self.mounts - self.mounts_used

    @property
    def cargo_kg(self) -> int:
        bays = sum(each.part.mounts for each in self.fitted if each.part.holds_cargo)
        return int((self.made.cargo + bays) * self.numbers.cargo_kg)

    @cached_property
    def cr(self) -> Stat:
        """The highest of the chassis and its parts, plus refits."""
        terms = [
            Term(f"{self.size.name} size", self.hull.cr, "size") if self.size and self.hull else Term("", 0),
            Term(f"{self.frame.name} frame", self.frame.cr, "frame") if self.frame else Term("", 0),
            Term(f"Tech Level {self.tech_level}", self.numbers.tech_level_cr[self.tech_level], "tech_level"),
        ]
        dearest = max((each.part for each in self.fitted), key=lambda part: part.cr, default=None)
        if dearest and dearest.cr > sum(term.amount for term in terms):
            terms = [Term(f"{dearest.name}, the dearest part", dearest.cr, f"vehicle-part.{dearest.id}")]
        terms += [Term(each.label, each.refit.cr, "refit") for each in self.fitted if each.refit]
        return Stat.sum("cr", "CR", terms).at_least_zero()

    @property
    def credits(self) -> int | None:
        """None where it is beyond any price."""
        numbers, cr = self.numbers, self.cr.number
        price: float = numbers.price_base * numbers.price_factor ** (
            min(cr, _DEAREST_CR) / numbers.price_step
        )
        return round(price) if cr <= _DEAREST_CR else None

    @property
    def price_text(self) -> str:
        return "beyond price" if self.credits is None else f"{self.credits:,} credits"

    @property
    def core_ranks(self) -> int:
        return self.numbers.core_ranks * (self.processor.rating + 1) if self.processor else 0

    @property
    def core_rank_cap(self) -> int:
        rating = self.processor.rating if self.processor else 0
        return max(self.numbers.core_rank_cap, self.numbers.core_rank_cap_per_rating * rating)

    def scaled(self, amount: int) -> int:
        return int(amount * self.scale)

    def speed_of(self, feet: int) -> int:
        return max(self.scaled(feet), 1)

    def shield_of(self, field: ForceField) -> ForceField:
        numbers = field.model_dump(include={"dr", "ap", "dr_energy", "dr_adapted"}, exclude_none=True)
        return field.model_copy(update={key: self.scaled(value) for key, value in numbers.items()})
