"""Which items a character may simply own: ruling C18."""

from collections.abc import Collection, Mapping
from enum import StrEnum

from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rules.build.possessions import Possession

from .profile import Profile


class Ownership(StrEnum):
    WEALTH = "Within Wealth"
    KIT = "Starting kit"
    NONE = "Needs approval"


def spending_limit(profile: Profile) -> int:
    """The highest CR that is owned without question."""
    return profile.stat("wealth").number + profile.stat("equipment").number


def kit_slot(profile: Profile, item: Item) -> str | None:
    """The place in the starting kit that the item could fill: "armor", a weapon's skill, or its own id."""
    ranks = profile.build.ranks
    if item.armor:
        return "armor"
    if item.weapon:
        return f"skill.{item.weapon.skill}" if ranks[item.weapon.skill] > 0 else None
    return f"item.{item.id}" if any(ranks[skill] > 0 for skill in item.tool_for) else None


def ownerships(profile: Profile, possessions: Collection[Possession]) -> dict[Possession, Ownership]:
    found: dict[Possession, Ownership] = {}
    filled, limit = set[str](), spending_limit(profile) if possessions else 0
    for owned in sorted(possessions, key=lambda owned: (-(owned.cr or 0), owned.label)):
        if owned.cr is None or owned.taken.custom:
            found[owned] = Ownership.NONE
        elif owned.cr <= limit:
            found[owned] = Ownership.WEALTH
        elif (
            (slot := kit_slot(profile, owned.item))
            and slot not in filled
            and owned.cr <= profile.book.numbers.kit_cr
            and owned.taken.quantity <= 1
        ):
            filled.add(slot)
            found[owned] = Ownership.KIT
        else:
            found[owned] = Ownership.NONE
    return found


def ownership_if_taken(profile: Profile, held: Mapping[Possession, Ownership], item: Item) -> Ownership:
    """The title of one more item, if all that is `held` is to keep its own."""
    if item.cr is None:
        return Ownership.NONE
    if item.cr <= spending_limit(profile):
        return Ownership.WEALTH
    slot = kit_slot(profile, item)
    filled = (kit_slot(profile, owned.item) for owned, title in held.items() if title is Ownership.KIT)
    return (
        Ownership.KIT
        if slot and item.cr <= profile.book.numbers.kit_cr and slot not in filled
        else Ownership.NONE
    )
