"""What brings a companion or a vehicle, and each companion's BP: ruling K1."""

from typing import NamedTuple

from tangent_builder.character.companions import name_key
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.npcs import NpcTier
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rules.build.holdings import Holding, Stack
from tangent_builder.rules.stats.profile import Profile


class CompanionShares(NamedTuple):
    given: dict[int, list[Holding]]
    """By a companion's place in the file, the ranks and bonds that pay for it."""
    spare: list[Holding]
    """Those that go to none."""


def entries_bringing(profile: Profile, kind: str) -> list[Stack]:
    """What the character holds that brings a "companion" or a "vehicle"."""
    return [
        stack
        for stack in profile.stacks
        if stack.first.entry.brings == kind and stack.rank >= stack.first.entry.brings_from_rank
    ]


def bp_of(holding: Holding) -> int:
    return holding.entry.companion_bp if isinstance(holding.entry, Feature) else 0


def is_rank(holding: Holding) -> bool:
    """Whether it brings a companion, where a bond only adds to one."""
    return holding.entry.brings == "companion"


def shares(profile: Profile) -> CompanionShares:
    """A rank that names nobody, as a species' does, goes to the first companion that has none."""
    listed = {at: each for at, each in enumerate(profile.character.companions) if each.kind == "companion"}
    by_name = {name_key(each.name): at for at, each in reversed(listed.items()) if each.name.strip()}
    held = [
        holding
        for stack in profile.stacks
        if bp_of(stack.first) or is_rank(stack.first)
        for holding in stack.holdings[: stack.rank]
    ]
    given: dict[int, list[Holding]] = {at: [] for at in listed}
    if len(listed) == 1:
        return CompanionShares(dict.fromkeys(listed, held), [])
    loose, spare = list[Holding](), list[Holding]()
    for holding in filter(is_rank, held):
        if (at := by_name.get(name_key(holding.picks[0]) if holding.picks else "")) is not None:
            given[at].append(holding)
        else:
            (loose if holding.granted_by or not holding.picks else spare).append(holding)
    unpaid = [at for at, ranks in given.items() if not ranks]
    for at, holding in zip(unpaid, loose, strict=False):
        given[at].append(holding)
    spare += loose[len(unpaid) :]
    bonds = [holding for holding in held if not is_rank(holding)]
    bonded = min(listed, key=lambda at: (not listed[at].bonded, not given[at]), default=None)
    (spare if bonded is None else given[bonded]).extend(bonds)
    return CompanionShares(given, spare)


def tier_for(book: Rulebook, budget: int) -> NpcTier:
    """Ruling K3."""
    return max((tier for tier in book.npc_tiers.values() if tier.bp <= budget), key=lambda tier: tier.bp)
