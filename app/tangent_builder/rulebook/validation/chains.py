"""That grants and prerequisites come to an end, and soon."""

from collections.abc import Iterator, Mapping

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Species
from tangent_builder.rulebook.schema.base import Entry, Ref
from tangent_builder.rulebook.schema.bounds import MAX_GRANTED, MAX_SKILL_CHAIN
from tangent_builder.rulebook.schema.mechanics import NeedsRanks
from tangent_builder.rulebook.schema.perks import Perk

from .circles import in_order, refuse_circles
from .parts import label, parts


def problems(book: Rulebook, entries: Mapping[Ref, Entry]) -> Iterator[str]:
    """Raises PackError for a circle."""
    brought: dict[Ref, int] = {}

    def brings(giver: Perk | Species) -> int:
        return sum(grant.ranks * (1 + brought[grant.entry]) for grant in giver.grants)

    for ref in refuse_circles(book):
        brought[ref] = min(brings(book.perk(ref)), MAX_GRANTED + 1)
    for ref, entry in entries.items():
        if any(isinstance(p, Perk | Species) and brings(p) > MAX_GRANTED for _, _, p in parts(entry)):
            yield f"{label(ref)}: grants come to more than {MAX_GRANTED} ranks, with what those grant."
    if any(ref.startswith("skill.") for ref in entries):
        yield from _skill_chains(book)


def _skill_chains(book: Rulebook) -> Iterator[str]:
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
            yield f"{label(ref)}: requires leads through more than {MAX_SKILL_CHAIN} skills."
