"""Where augmentations sit, and how much room they leave: ruling C19."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.equipment import Augmentation, Band
from tangent_builder.rulebook.schema.mechanics import LostPart
from tangent_builder.rulebook.schema.weapons import Region

from .holdings import Stack

_LIMB_OF: dict[LostPart, Region] = {"hand": "arm", "arm": "arm", "foot": "leg", "leg": "leg"}


class Fitting(NamedTuple):
    stack: Stack
    entry: Augmentation
    parts: tuple[str, ...]
    """Empty where it is spread over the whole body."""


def parts_for(book: Rulebook, entry: Augmentation) -> list[str]:
    return [part.id for region in entry.regions for part in book.body_parts.values() if part.region == region]


def needs_location(book: Rulebook, entry: Augmentation) -> bool:
    return not entry.paired and len(parts_for(book, entry)) > 1


class Body:
    def __init__(self, book: Rulebook, stacks: Iterable[Stack]) -> None:
        self.book = book
        self.room = {part.id: part.nodes for part in book.body_parts.values()}
        self.used = dict.fromkeys(self.room, 0)
        self.fittings: list[Fitting] = []
        fitted = [(stack, entry) for stack in stacks if isinstance(entry := stack.first.entry, Augmentation)]
        # What has a fixed place goes in first. The rest go, largest first, where there is most room.
        for stack, entry in sorted(
            fitted,
            key=lambda pair: (needs_location(book, pair[1]) and not pair[0].first.location, -pair[1].nodes),
        ):
            parts = parts_for(book, entry)
            if needs_location(book, entry):
                parts = [stack.first.location or self.roomiest(parts)]
            self.fittings.append(Fitting(stack, entry, tuple(parts)))
            for part in parts:
                self.used[part] += entry.nodes
                self.room[part] += entry.adds_nodes

    def replacement_for(self, lost: Collection[LostPart]) -> Fitting | None:
        """One that stands in for any of these parts."""
        for fitting in self.fittings:
            limbs = {self.book.body_parts[part].region for part in fitting.parts}
            if any(
                part in lost and (not limbs or _LIMB_OF[part] in limbs) for part in fitting.entry.restores
            ):
                return fitting
        return None

    def roomiest(self, parts: Iterable[str]) -> str:
        return max(parts, key=lambda part: self.room[part] - self.used[part])

    @property
    def total_used(self) -> int:
        return sum(self.used.values()) + sum(f.entry.nodes for f in self.fittings if not f.parts)

    @property
    def total_room(self) -> int:
        return sum(self.room.values()) + sum(f.entry.adds_nodes for f in self.fittings if not f.parts)

    @property
    def stigma(self) -> Band | None:
        noticed = sum(fitting.entry.stage != "negligible" for fitting in self.fittings)
        forced = {fitting.entry.stigma for fitting in self.fittings}
        reached = [band for band in self.book.stigmas.values() if noticed >= band.min or band.id in forced]
        return max(reached, key=lambda band: band.min, default=None)
