"""Plain words for the numbers of items, augmentations, upgrades and invocations."""

from collections.abc import Iterator

from tangent_builder.rulebook.effect_text import figure_text, immunity_text, stance_rule_text, uses_text
from tangent_builder.rulebook.item_text import (
    armor_line,
    duration_text,
    field_line,
    rider_text,
    save_text,
    scale_text,
    weapon_line,
)
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.equipment import Augmentation, Device, Item
from tangent_builder.rulebook.schema.perks import Perk
from tangent_builder.rulebook.schema.powers import Amount, Invocation
from tangent_builder.text import counted, either, joined


def device_facts(book: Rulebook, entry: Entry) -> Iterator[tuple[str, str]]:
    if isinstance(entry, Perk) and entry.weapon:
        yield "Attack", f"{book.skills[entry.weapon.skill].name}: {weapon_line(entry.weapon)}"
    if isinstance(entry, Item):
        yield "Armor", armor_line(entry.armor) if entry.armor else ""
        yield "Field", field_line(entry.field) if entry.field else ""
        credits = f" ({entry.credits:,} credits)" if entry.credits else ""
        yield "Price", "None is printed" if entry.cr is None else f"CR {entry.cr}{credits}"
        yield "A tool for", ", ".join(book.skills[skill].name for skill in entry.tool_for)
    if isinstance(entry, Augmentation):
        yield "Stage", entry.stage.capitalize()
        place = f"both {entry.regions[0]}s" if entry.paired else either(entry.regions) or "whole body"
        yield "Fitted to", place.capitalize() + (f", {counted(entry.nodes, 'node')}" if entry.nodes else "")
        yield "Price", f"CR {entry.cr}" if entry.cr and not entry.bp else ""
        yield "Drawbacks", " ".join(entry.drawbacks)
    if isinstance(entry, Device):
        yield "Tech Level", str(entry.tech_level or "")
        yield "Meta Level", str(entry.meta_level or "")
        yield from entry.details.items()
    if isinstance(entry, Invocation):
        yield from _invocation(book, entry)
    if isinstance(entry, Perk | Invocation):
        yield from _rules(book, entry)


def _rules(book: Rulebook, entry: Perk | Invocation) -> Iterator[tuple[str, str]]:
    yield "Brings", "; ".join(map(rider_text, entry.riders))
    yield "Numbers", "; ".join(map(figure_text, entry.figures))
    if stance := entry.stance:
        yield "Attack option" if stance.option else "While it is on", stance_rule_text(book, stance)
    if isinstance(entry, Perk):
        yield "Immunity", immunity_text(book, entry.immune) if entry.immune else ""
        sneak = entry.sneak
        ability = f", and {book.abilities[sneak.ability].name} once" if sneak and sneak.ability else ""
        yield "Sneak Attack", f"{sneak.dice} for each rank{ability}" if sneak else ""
        yield "Recoil", f"{entry.steady} less" if entry.steady else ""
        yield "Uses", uses_text(book, entry.uses) if entry.uses else ""


def amount_kind(amount: Amount) -> str:
    """What follows the dice of an invocation's damage."""
    kind = either(amount.types) or amount.printed_type or "direct" * amount.direct
    return joined(kind, amount.nonlethal and "non-lethal", amount.each_round and "each round")


def _amount(amount: Amount | None) -> str:
    if amount is None:
        return ""
    return joined(
        f"{amount.dice or amount.points}{f' per {amount.per}' if amount.per else ''}", amount_kind(amount)
    )


def _invocation(book: Rulebook, entry: Invocation) -> Iterator[tuple[str, str]]:
    if entry.skill:
        skill = book.skills[entry.skill]
        yield "Skill", f"{skill.name} ({book.name(f'discipline.{skill.discipline}')})"
    yield "Composite of", either((book.disciplines[name].name for name in entry.composite), "and")
    yield "CR", entry.cr
    yield "Time", joined(entry.time, entry.minor and "minor", entry.at_will and "at will").capitalize()
    yield "Range", entry.range.capitalize()
    yield "Area", entry.area.capitalize()
    yield "Duration", duration_text(entry.lasts) if entry.lasts else entry.duration.capitalize()
    if save := entry.save:
        harder = save.harder and f"at a CR higher by {scale_text(save.harder)}"
        yield "Save", joined(save_text(book.checks[save.check].name, save), harder)
    yield "Resisted by", "; ".join(entry.resistance)
    yield "Damage", _amount(entry.damage)
    yield "Healing", _amount(entry.healing)
    yield "Similar to", book.invocations[entry.similar_to].name if entry.similar_to else ""
