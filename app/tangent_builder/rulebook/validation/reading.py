"""Turning the JSON of homebrew into a pack, with errors that name the entry by its id."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.bounds import MAX_NAME
from tangent_builder.rulebook.schema.pack import HEADING, HOMEBREW_TABLES, Pack
from tangent_builder.rulebook.schema.wording import cause_of, place_of
from tangent_builder.text import did_you_mean, either, quoted

# The key by which each form of requirement is known.
_FORMS = {
    "NeedsStat": "stat",
    "NeedsRanks": "ranks_in",
    "NeedsEntry": "has",
    "NeedsBody": "body",
    "NeedsGm": "gm",
    "NeedsAny": "any",
}


def pack_of(body: Mapping[str, Any]) -> Pack:
    """In the schema's shape, and not yet vetted. Raises PackError."""
    if strange := list(strange_tables(body)):
        raise PackError(*strange)
    try:
        return Pack.model_validate(body)
    except ValidationError as error:
        first: dict[tuple[Ref, Place], PackFault] = {}
        for fault in filter(None, (_explained(body, each) for each in error.errors())):
            first.setdefault((fault.entry, fault.place), fault)
        raise PackError(*first.values()) from None


def strange_tables(keys: Iterable[str]) -> Iterator[PackFault]:
    strange = [key[:MAX_NAME] for key in keys if key not in HOMEBREW_TABLES and key not in HEADING]
    for key in strange[: len(Pack.model_fields)]:
        otherwise = f"The tables are {', '.join(HOMEBREW_TABLES)}."
        way_out = did_you_mean(key.casefold(), HOMEBREW_TABLES, otherwise, cutoff=0.75)
        yield PackFault(f'"{key}" is not a table that homebrew can add to. {way_out}', kind="clause")


def _explained(body: Mapping[str, Any], error: ErrorDetails) -> PackFault | None:
    """None for the complaints of a form of requirement that the author did not mean."""
    place: list[str | int] = []
    node: Any = body
    cause = cause_of(error)
    for part in place_of(error):
        if part not in _FORMS or (isinstance(node, dict) and part in node):
            place.append(part)
            node = _child(node, part)
        elif not (isinstance(node, dict) and node.keys() & _FORMS.values()):
            cause = f"should be a table with the key {either(quoted(_FORMS.values()))}"
            break
        elif _FORMS[str(part)] not in node:
            if "any" in node and place[-2] == "any":
                cause = "cannot be a list of alternatives within another"
                break
            return None
    if len(place) < 2:
        return PackFault(cause, place=tuple(place))
    table, index, *within = place
    entry_id = _child(_child(body[str(table)], index), "id")
    if isinstance(entry_id, str) and entry_id:
        return PackFault(cause, f"{HOMEBREW_TABLES[str(table)]}.{entry_id}", tuple(within))
    return PackFault(cause, place=tuple(place))


def _child(node: Any, key: str | int) -> Any:
    if isinstance(node, list | tuple) and isinstance(key, int):
        return node[key] if key < len(node) else None
    return node.get(key) if isinstance(node, Mapping) else None
