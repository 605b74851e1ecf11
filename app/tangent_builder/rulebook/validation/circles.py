"""Proof that no rule depends on itself."""

from graphlib import CycleError, TopologicalSorter

from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.rulebook import PackError, Rulebook
from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.mechanics import NeedsEntry


def refuse_circles(book: Rulebook) -> list[Ref]:
    """Every perk, after those that it grants."""
    perks = {f"{kind}.{perk.id}": perk for kind, table in book.perks.items() for perk in table.values()}
    in_order(
        "Prerequisites",
        {ref: [need.has for need in p.requires if isinstance(need, NeedsEntry)] for ref, p in perks.items()},
    )
    return in_order("Grants", {ref: [grant.entry for grant in perk.grants] for ref, perk in perks.items()})


def in_order(what: str, graph: dict[str, list[str]]) -> list[str]:
    """Each after those that it lists. Raises PackError for a circle."""
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        raise PackError(
            PackFault(f"{what} run in a circle", refs=tuple(error.args[1]), kind="circle")
        ) from None
