"""Items: ruling C18."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.character.edits import put
from tangent_builder.rulebook.item_text import item_lines
from tangent_builder.rules.build.possessions import Possession, highest_rank
from tangent_builder.rules.stats.ownership import Ownership, kit_slot, spending_limit

from .common import banned, beyond_level

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    in_use: dict[str, Possession] = {}
    for owned in evaluation.build.possessions:
        item, taken, place, fix = owned.item, owned.taken, owned.place, removal(owned.place)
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
        yield from beyond_level(
            evaluation.profile, owned.label, owned.tech_level, item, "property", place, fix
        )
        yield from banned(evaluation.build, f"item.{item.id}", owned.label, "property", place, fix)
        most = highest_rank(item)
        if not 1 <= taken.rank <= most:
            message = f"{owned.label} is at rank {taken.rank}; it goes from 1 to {most}. Change it."
            yield Finding(
                Code.OUT_OF_RANGE,
                "property",
                place,
                message,
                removal((*place, "rank"), label="Set to 1"),
                item.id,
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


def _price(evaluation: Evaluation, owned: Possession) -> Iterator[Finding]:
    place, fix, profile = owned.place, removal(owned.place), evaluation.profile
    if owned.taken.custom:
        # The GM must see what is being approved.
        numbers = "".join(f": {line}" for line in item_lines(owned.item))
        message = f"{owned.label} is a custom item{numbers}."
        yield Finding(Code.GM_APPROVAL, "property", place, message, subject=owned.item.id, awaits="approval")
        return
    if owned.cr is None:
        rule = "has no printed price"
    else:
        rule = f"is CR {owned.cr}, and Wealth and Equipment cover CR {spending_limit(profile)}"
        if kit_slot(profile, owned.item):
            rule += f". The starting kit covers one such item, up to CR {evaluation.book.numbers.kit_cr}"
    yield Finding(
        Code.WEALTH, "property", place, f"{owned.label} {rule}.", fix, owned.item.id, remedy="Give it up"
    )
