"""Attacks, armor and the five lists of inventory."""

import re
from dataclasses import dataclass, field
from typing import Any

from tangent_builder.character.model import MAX_TEXT
from tangent_builder.rulebook.schema.equipment import Item

from .custom_items import custom_item, in_words
from .dialect import dialect
from .draft import FolioDraft
from .names import NameMatch, Names, stem
from .source import Source
from .wording import as_text, quote

_ROWS = ("attacks", "armor")
"""The lists that describe an item which the inventory may hold as well."""


@dataclass
class _Owned:
    name: str
    list_key: str
    match: NameMatch[Item] | None
    row: dict[str, Any] = field(default_factory=dict)
    record: dict[str, Any] = field(default_factory=dict)


def read_items(source: Source, draft: FolioDraft) -> None:
    for owned in _paired(source, draft):
        name, match = owned.name, owned.match
        entry = Source(_merged(owned), draft.log, name)
        entry.tidy()
        if match and match.entry.innate:
            draft.log.keep(name, entry.left, f"Everyone has {match.entry.name}, so it is not an item.")
            continue
        if owned.list_key == "mecha" and not match:
            draft.add("companions", {"name": name, "kind": "vehicle", "notes": _notes(entry, draft, name)})
            draft.log.gather("Kept as vehicles with no design yet", quote(name))
            continue
        if match:
            draft.matched("item", name, match)
            item: dict[str, Any] = {"id": match.entry.id}
        else:
            item = {"name": name, "custom": custom_item(entry, dialect().inventory[owned.list_key], draft)}
            draft.log.gather("Custom items, which have no CR yet", in_words(name, item["custom"]), guess=True)
        if (quantity := entry.number("qty", 0)) is not None:
            item["quantity"] = quantity
        draft.add("items", item | {"notes": _notes(entry, draft, name)})


def _paired(source: Source, draft: FolioDraft) -> list[_Owned]:
    names, every = Names(draft.book.items.values()), list[_Owned]()
    unpaired: dict[str, _Owned] = {}
    for key in dialect().inventory:
        for entry in source.entries(key):
            name = entry.line("name")
            match = names.match(name)
            identity = f"item.{match.entry.id}" if match else stem(name)
            if key not in _ROWS and (owned := unpaired.pop(identity, None)):
                draft.log.gather("In two of Folio's lists, and read as one item", quote(name))
                if key == "mecha":
                    owned.list_key = key
            else:
                every.append(owned := _Owned(name, key, match))
            if key in _ROWS:
                owned.row, unpaired[identity] = entry.left, owned
            else:
                owned.record = entry.left
            entry.left = {}
    return every


def _merged(owned: _Owned) -> dict[str, Any]:
    """The row counts, being what is played from, but for what Folio fills in when it equips an item."""
    row, record = dict(owned.row), dict(owned.record)
    if record and isinstance(row.get("notes"), str):
        row["notes"] = re.sub(r"^TL \d+( • |$)", "", row["notes"])
        if row["notes"] != owned.row["notes"]:
            row = {key: value for key, value in row.items() if value != dialect().equipped.get(key)}
    for key, value in row.items():
        if key not in record or key in dialect().bookkeeping or not record[key]:
            record[key] = value
        elif value and stem(as_text(value)) != stem(as_text(record[key])):
            record |= {key: value, f"inventory {key}": record[key]}
    for copy, original in dialect().copies.items():
        if original in record:
            record.pop(copy, None)
    return record


def _notes(entry: Source, draft: FolioDraft, name: str) -> str:
    prose = dict.fromkeys(as_text(entry.take(key) or "") for key in dialect().prose)
    if entry.left:
        draft.log.gather("Folio's other figures do not count, and are in the notes of", quote(name))
    notes = "\n".join(filter(None, (*prose, f"In Folio: {as_text(entry.left)}" * bool(entry.left))))
    if len(notes) > MAX_TEXT:
        draft.log.keep(name, notes[MAX_TEXT:], f"The end of the notes on {quote(name)} does not fit there.")
    return notes[:MAX_TEXT]
