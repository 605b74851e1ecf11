"""Which items a character may simply own: ruling C18."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from tangent_builder.character.model import TakenItem
from tangent_builder.rulebook.schema.equipment import Device, Item
from tangent_builder.rulebook.schema.mechanics import ItemKind
from tangent_builder.rules.build.possessions import Possession

from .profile import Profile


class Ownership(StrEnum):
    WEALTH = "Within Wealth"
    KIT = "Starting kit"
    GIFT = "Comes with a feature"
    NONE = "Needs approval"
    GONE = "None left"


class _Gift(NamedTuple):
    """The one item that a rank of Heirloom Gear, or its like, gives."""

    kinds: tuple[ItemKind, ...]
    tech_level: int
    names: tuple[str, ...]
    """The player's picks, without case."""

    def fits(self, owned: Possession) -> bool:
        return (
            owned.taken.quantity == 1
            and not (owned.taken.custom or owned.item.innate)
            and owned.tech_level <= self.tech_level
            and (not self.kinds or owned.item.kind in self.kinds)
        )


def spending_limit(profile: Profile) -> int:
    """The highest CR that is owned without question."""
    return profile.stat("wealth").number + profile.stat("equipment").number


def vehicle_limit(profile: Profile) -> int:
    """Ruling V2. The situation of an entry that brings a vehicle always holds for one (C13)."""
    bringers = {stack.key for stack in profile.stacks if stack.first.entry.brings == "vehicle"}
    modifiers = (each for key in ("wealth", "equipment") for each in profile.stat(key).situational)
    return spending_limit(profile) + sum(each.add for each in modifiers if each.origin in bringers)


def kit_limit(profile: Profile) -> int:
    return profile.stat("kit_cr").number


def kit_slot(profile: Profile, device: Device) -> str | None:
    """The place in the starting kit that it could fill: "armor", a weapon's skill, or its own id."""
    ranks = profile.build.ranks
    if isinstance(device, Item) and device.armor:
        return "armor"
    if device.weapon:
        return f"skill.{device.weapon.skill}" if ranks[device.weapon.skill] > 0 else None
    is_tool = isinstance(device, Item) and any(ranks[skill] > 0 for skill in device.tool_for)
    return f"item.{device.id}" if is_tool else None


def filled_slots(profile: Profile, held: Mapping[Possession, Ownership]) -> set[str | None]:
    return {kit_slot(profile, owned.item) for owned, title in held.items() if title is Ownership.KIT}


def claim(profile: Profile, device: Device, cr: int | None, filled: set[str | None]) -> Ownership:
    """The title of one more thing at this price. The slot of the kit that it takes is added to `filled`."""
    if cr is None:
        return Ownership.NONE
    if cr <= spending_limit(profile):
        return Ownership.WEALTH
    if (slot := kit_slot(profile, device)) and slot not in filled and cr <= kit_limit(profile):
        filled.add(slot)
        return Ownership.KIT
    return Ownership.NONE


def ownerships(profile: Profile, possessions: Collection[Possession]) -> dict[Possession, Ownership]:
    """Each gift goes to an item that needs it, so the order of the list does not matter."""
    found = paid_for(profile, possessions)
    gifts: dict[Possession, Ownership] = {}
    for gift in _gifts(profile) if possessions else ():
        if wants := {o: want for o in found if gift.fits(o) and (want := _want(profile, gift, o, found[o]))}:
            gifts[max(wants, key=wants.__getitem__)] = Ownership.GIFT
            found = paid_for(profile, [owned for owned in possessions if owned not in gifts])
    return found | gifts


def ownership_if_taken(
    profile: Profile, held: Mapping[Possession, Ownership], item: Item, *, as_gift: bool = True
) -> Ownership:
    """The title of one more item, if all that is `held` is to keep its own."""
    title = claim(profile, item, item.cr, filled_slots(profile, held))
    given = sum(each is Ownership.GIFT for each in held.values())
    if as_gift and len(_gifts(profile)) > given:
        added = Possession("", item, TakenItem(id=item.id), ())
        titles = ownerships(profile, [*held, added])
        if (
            titles[added] is Ownership.GIFT
            and sum(each is Ownership.GIFT for each in titles.values()) > given
        ):
            return Ownership.GIFT
    return title


def paid_for(
    profile: Profile, possessions: Iterable[Possession], filled: set[str | None] | None = None
) -> dict[Possession, Ownership]:
    """By Wealth, or by the slots of the starting kit that are not `filled`."""
    found: dict[Possession, Ownership] = {}
    filled = set(filled or ())
    for owned in sorted(possessions, key=lambda owned: (-(owned.cr or 0), owned.item.name)):
        if not owned.is_present:
            found[owned] = Ownership.GONE
        elif owned.taken.custom:
            found[owned] = Ownership.NONE
        else:
            # The kit holds one of a thing.
            slots = filled if owned.taken.quantity == 1 else {kit_slot(profile, owned.item)}
            found[owned] = claim(profile, owned.item, owned.cr, slots)
    return found


def _gifts(profile: Profile) -> list[_Gift]:
    """The narrowest first. What can be taken off gives none."""
    gifts = []
    for stack in profile.stacks:
        if (gift := stack.first.entry.gives_item) and stack.first.step != "property":
            names = stack.first.pick_key
            chosen = (kinds for pick, kinds in gift.kinds_by_choice.items() if pick.casefold() in names)
            gifts += [_Gift(next(chosen, gift.kinds), gift.up_to_tech_level, names)] * stack.rank
    return sorted(gifts, key=lambda gift: (not gift.kinds, len(gift.kinds), gift.tech_level))


def _want(profile: Profile, gift: _Gift, owned: Possession, title: Ownership) -> tuple[int, ...]:
    """Empty if the item needs no gift. Highest where the pick names it, then where nothing else helps."""
    too_advanced = owned.tech_level > profile.stat("tech_level").number
    if title is not Ownership.NONE and not too_advanced:
        return ()
    return owned.item.name.casefold() in gift.names, too_advanced, owned.cr is None, owned.cr or 0
