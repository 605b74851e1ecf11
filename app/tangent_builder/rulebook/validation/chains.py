"""That grants and prerequisites come to an end, and soon."""

from collections.abc import Iterator, Mapping

from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Species
from tangent_builder.rulebook.schema.base import Entry, Ref
from tangent_builder.rulebook.schema.bounds import MAX_GRANTED, MAX_SKILL_CHAIN
from tangent_builder.rulebook.schema.companions import CompanionPackage
from tangent_builder.rulebook.schema.mechanics import NeedsRanks
from tangent_builder.rulebook.schema.perks import Perk

from .circles import in_order, refuse_circles
from .parts import parts


def faults(book: Rulebook, entries: Mapping[Ref, Entry]) -> Iterator[PackFault]:
    """Raises PackError for a circle."""
    brought: dict[Ref, int] = {}

    def brings(giver: Perk | Species | CompanionPackage) -> int:
        own = sum(grant.ranks * (1 + brought[grant.entry]) for grant in giver.grants)
        listed = set(giver.parts) if isinstance(giver, CompanionPackage) else ()
        return own + sum(brings(book.parts[part]) for part in listed)

    for ref in refuse_circles(book):
        brought[ref] = min(brings(book.perk(ref)), MAX_GRANTED + 1)
    for ref, entry in entries.items():
        if any(
            isinstance(p, Perk | Species | CompanionPackage) and brings(p) > MAX_GRANTED
            for _, _, p in parts(entry)
        ):
            cause = f"grants come to more than {MAX_GRANTED} ranks, with what those grant"
            yield PackFault(cause, ref, ("grants",), kind="clause")
    replacing = (part for part in book.vehicle_parts.values() if part.replaces)
    in_order("Replacements", {f"vehicle-part.{p.id}": [f"vehicle-part.{p.replaces}"] for p in replacing})
    if any(ref.startswith("skill.") for ref in entries):
        yield from _skill_chains(book)


def _skill_chains(book: Rulebook) -> Iterator[PackFault]:
    asked = {
        f"skill.{skill.id}": [
            f"skill.{other}"
            for _, _, need in parts(skill.requires)
            if isinstance(need, NeedsRanks)
            for other in sorted(book.skills_in((need.ranks_in,)))
        ]
        for skill in book.skills.values()
    }
    depth: dict[Ref, int] = {}
    for ref in in_order("Prerequisites", asked):
        depth[ref] = max((depth[other] + 1 for other in asked[ref]), default=0)
        if depth[ref] == MAX_SKILL_CHAIN + 1:
            yield PackFault(f"leads through more than {MAX_SKILL_CHAIN} skills", ref, ("requires",))
