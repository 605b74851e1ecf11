"""Items: ruling C18."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.character.edits import put
from tangent_builder.rulebook.item_text import item_lines
from tangent_builder.rulebook.schema.equipment import Device
from tangent_builder.rules.build.possessions import Possession, highest_rank
from tangent_builder.rules.stats.armor import spare_suits
from tangent_builder.rules.stats.ownership import Ownership, kit_limit, kit_slot, spending_limit
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.text import joined

from .common import banned, beyond_level, numbers_of

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    in_use: dict[str, Possession] = {}
    for owned in evaluation.build.possessions:
        item, taken, place, fix = owned.item, owned.taken, owned.place, removal(owned.place)
        if not owned.is_present:
            continue
        if item.innate:
            yield Finding(
                Code.ADVICE,
                "property",
                place,
                f"Everyone has {item.name}; they need no listing.",
                fix,
                item.id,
            )
            continue
        if evaluation.ownerships[owned] is Ownership.NONE:
            yield from _price(evaluation, owned)
        level = 0 if evaluation.ownerships[owned] is Ownership.GIFT else owned.tech_level
        label = owned.label
        yield from beyond_level(evaluation.payer, label, level, item, "property", place, fix)
        yield from banned(evaluation.build, f"item.{item.id}", label, "property", place, fix)
        most = highest_rank(item)
        if not 1 <= taken.rank <= most:
            message = f"{owned.label} is at rank {taken.rank}; it goes from 1 to {most}."
            yield Finding(
                Code.OUT_OF_RANGE,
                "property",
                place,
                message,
                removal((*place, "rank"), label="Set to 1"),
                item.id,
                remedy="Change it",
            )
        # One field and one shield work at a time, and no suit can be worn twice.
        slot = item.kind if item.kind in ("field", "shield") else item.armor and not taken.custom and item.id
        if owned.equipped and slot and (other := in_use.setdefault(slot, owned)) is not owned:
            message = f"{owned.label} cannot be used together with {other.label}."
            yield Finding(
                Code.DUPLICATE,
                "property",
                place,
                message,
                Fix("Carry it", put((*place, "equipped"), False)),
                item.id,
                remedy="Carry one of them instead",
            )


def notes(evaluation: Evaluation) -> Iterator[Finding]:
    for owned in evaluation.build.possessions:
        if not owned.is_present:
            message, fix = f"{owned.label} has a quantity of 0, so it does nothing.", removal(owned.place)
            restock = Fix("Have one", put((*owned.place, "quantity"), 1))
            yield Finding(
                Code.ADVICE, "property", owned.place, message, fix, owned.item.id, options=(restock,)
            )
    numbers = evaluation.book.numbers
    for owned in spare_suits(evaluation.profile):
        message = (
            f"{owned.label} is worn and adds no DR. On each location the best {numbers.suits_counted} "
            f"suits count, at most {numbers.hard_suits_counted} of them hard."
        )
        fix = Fix("Carry it", put((*owned.place, "equipped"), False))
        yield Finding(Code.ADVICE, "property", owned.place, message, fix, owned.item.id)


def too_dear(profile: Profile, label: str, device: Device, cr: int | None) -> str:
    """Why it is not simply owned, and what it gives."""
    if cr is None:
        rule = "has no printed price"
    else:
        rule = f"is CR {cr}, and Wealth and Equipment cover CR {spending_limit(profile)}"
        if kit_slot(profile, device):
            rule += f". The starting kit covers one such item, up to CR {kit_limit(profile)}"
    return f"{label} {rule}.{numbers_of(profile.book, device)}"


def _price(evaluation: Evaluation, owned: Possession) -> Iterator[Finding]:
    item, place, fix, count = owned.item, owned.place, removal(owned.place), owned.taken.quantity
    label = owned.label + (f" ×{count:,}" if count > 1 else "")
    if not owned.taken.custom:
        message = too_dear(evaluation.payer, label, item, owned.cr)
        yield Finding(Code.WEALTH, "property", place, message, fix, item.id, remedy="Give it up")
        return
    # The GM must see what is being approved.
    weapon = item.weapon
    numbers = joined(
        *item_lines(item),
        weapon and f"{weapon.kind} weapon for {evaluation.book.skills[weapon.skill].name}",
        owned.cr is not None and f"CR {owned.cr}",
        owned.tech_level and f"Tech Level {owned.tech_level}",
    )
    message = f"{label} is a custom item{f': {numbers}' if numbers else ''}."
    yield Finding(Code.GM_APPROVAL, "property", place, message, fix, item.id, awaits="approval")
