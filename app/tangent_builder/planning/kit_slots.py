"""The starting kit slot by slot: what fills each, or else what is suggested for it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rules import Evaluation


class KitSlot(NamedTuple):
    key: str
    group: str
    name: str
    fits: Callable[[Item], bool]
    owned: list[Item]
    suggested: list[Item]


def kit_slots(evaluation: Evaluation, missing: list[Item]) -> list[KitSlot]:
    """`missing` is what the starting kit would add. Each of those is in exactly one slot."""
    book = evaluation.book
    stock = [item for item in book.items.values() if not item.innate]
    armed = {item.weapon.skill for item in stock if item.weapon}
    tooled = {skill for item in stock for skill in item.tool_for}
    trained = [skill for skill in book.skills.values() if evaluation.build.ranks[skill.id] > 0]
    kinds: list[tuple[str, str, str, Callable[[Item], bool]]] = [
        *((f"weapon.{s.id}", "Weapons", s.name, partial(_arms, s.id)) for s in trained if s.id in armed),
        ("armor", "Protection", "Armor", lambda item: bool(item.armor) and not _is_helmet(item)),
        ("helmet", "Protection", "Helmet", _is_helmet),
        ("field", "Protection", "Force field", lambda item: bool(item.field)),
        *((f"tool.{s.id}", "Tools", s.name, partial(_serves, s.id)) for s in trained if s.id in tooled),
    ]
    tests = [fits for *_, fits in kinds]
    kinds.append(("rest", "The rest", "Other things", lambda item: not any(fits(item) for fits in tests)))
    owned, slots = [each.item for each in evaluation.build.possessions], []
    for key, group, name, fits in kinds:
        suggested = [item for item in missing if fits(item)]
        missing = [item for item in missing if not fits(item)]
        slots.append(KitSlot(key, group, name, fits, [item for item in owned if fits(item)], suggested))
    return slots


def _arms(skill: str, item: Item) -> bool:
    return bool(item.weapon and item.weapon.skill == skill)


def _serves(skill: str, item: Item) -> bool:
    return skill in item.tool_for


def _is_helmet(item: Item) -> bool:
    return bool(item.armor and item.armor.covers == ("head",))
