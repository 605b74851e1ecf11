"""Attacks, armor and the five lists of inventory."""

import re
from typing import Any, get_args

from tangent_builder.character.model import MAX_TEXT
from tangent_builder.rulebook.schema.mechanics import ItemKind
from tangent_builder.rulebook.schema.weapons import DICE_PATTERN, DamageType

from .dialect import dialect
from .draft import FolioDraft
from .names import Names, stem, words
from .source import Source, quote

_WORN = ("attacks", "armor")
"""The lists that describe an item which the inventory may hold as well."""


def read_items(source: Source, draft: FolioDraft) -> None:
    names = Names(draft.book.items.values())
    described: dict[str, dict[str, Any]] = {}
    for key, kind in dialect().inventory.items():
        for entry in source.entries(key):
            name, quantity = entry.line("name"), entry.number("qty", 0)
            entry.take("id")
            match = names.match(name)
            if match and match.entry.innate:
                why = f"Everyone has {match.entry.name}, so Folio's line for it is not an item."
                draft.log.keep(name, entry.left, why)
                entry.left = {}
                continue
            identity = f"item.{match.entry.id}" if match else stem(name)
            if key not in _WORN and (item := described.pop(identity, None)):
                draft.log.tell(f"{quote(name)} is in two of Folio's lists, and is read as one item.")
            else:
                item = {"id": match.entry.id} if match else {"name": name, "custom": _custom(entry, kind)}
                draft.add("items", item)
                if match:
                    draft.matched("item", name, match)
                else:
                    draft.log.tell(f"No item is named {quote(name)}. {_made(item['custom'])}")
            if key in _WORN:
                described[identity] = item
            if quantity is not None:
                item["quantity"] = quantity
            _note_the_rest(entry, draft, item, name)


def _custom(entry: Source, kind: ItemKind) -> dict[str, Any]:
    made: dict[str, Any] = {"kind": kind}
    if kind == "armor":
        made["dr"] = entry.number("resistance", 0) or 0
    elif kind == "weapon":
        said, weapons = words(str(entry.left.get("type", ""))), dialect().weapons
        made |= next((weapons[word] for word in said if word in weapons), next(iter(weapons.values())))
        made["type"] = next((word for word in said if word in get_args(DamageType)), made["type"])
        if isinstance(dice := entry.left.get("damage"), str) and re.fullmatch(DICE_PATTERN, dice, re.ASCII):
            made["dice"] = "".join(entry.text("damage").split())
    return made


def _made(custom: dict[str, Any]) -> str:
    if custom["kind"] == "weapon":
        return (
            f"It is kept as a custom weapon: {custom.get('dice', 'no dice')}, guessed to deal "
            f"{custom['type']} damage with the {custom['skill'].title()} skill. Check those, and give it "
            "a range and a CR."
        )
    if custom["kind"] == "armor":
        return (
            f"It is kept as custom armor with DR {custom['dr']} on the torso. Check that, and give it a CR."
        )
    return "It is kept as custom gear. Give it a CR."


def _note_the_rest(entry: Source, draft: FolioDraft, item: dict[str, Any], name: str) -> None:
    own = entry.text("notes")
    typed = ", ".join(f"{key} {draft.log.as_text(value)}" for key, value in entry.left.items())
    entry.left = {}
    if typed:
        draft.log.tell(f"What else Folio has for {quote(name)} does not count, and is in that item's notes.")
    notes = "\n".join(filter(None, (item.get("notes"), own, typed and f"In Folio: {typed}")))
    if len(notes) > MAX_TEXT:
        draft.log.keep(name, notes[MAX_TEXT:], f"The end of the notes on {quote(name)} does not fit there.")
    item["notes"] = notes[:MAX_TEXT]
