"""Turning the JSON of homebrew into a pack, with errors that name the entry by its id."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tangent_builder.rulebook.places import path_text
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.schema.bounds import MAX_NAME
from tangent_builder.rulebook.schema.pack import HEADING, HOMEBREW_TABLES, Pack
from tangent_builder.rulebook.schema.wording import cause_of, place_of
from tangent_builder.text import did_you_mean, either, quoted

from .parts import label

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
    """In the schema's shape, and not yet vetted. Raises PackError, with one line for each problem."""
    problems = list(strange_tables(body))
    try:
        if not problems:
            return Pack.model_validate(body)
    except ValidationError as error:
        causes: dict[str, str] = {}
        for place, cause in filter(None, (_explained(body, each) for each in error.errors())):
            causes.setdefault(place, cause)
        problems = [f"{place} {cause}." for place, cause in causes.items()]
    raise PackError("\n".join(" ".join(problem.splitlines()) for problem in problems))


def strange_tables(keys: Iterable[str]) -> Iterator[str]:
    strange = [key[:MAX_NAME] for key in keys if key not in HOMEBREW_TABLES and key not in HEADING]
    for key in strange[: len(Pack.model_fields)]:
        otherwise = f"The tables are {', '.join(HOMEBREW_TABLES)}."
        way_out = did_you_mean(key.casefold(), HOMEBREW_TABLES, otherwise, cutoff=0.75)
        yield f'"{key}" is not a table that homebrew can add to. {way_out}'


def _explained(body: Mapping[str, Any], error: ErrorDetails) -> tuple[str, str] | None:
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
        return path_text(tuple(place)), cause
    table, index, *within = place
    entry_id = _child(_child(body[str(table)], index), "id")
    named = isinstance(entry_id, str) and entry_id
    entry = label(f"{HOMEBREW_TABLES[str(table)]}.{entry_id}") if named else path_text((table, index))
    return (f"{entry}: {path_text(tuple(within))}" if within else entry), cause


def _child(node: Any, key: str | int) -> Any:
    if isinstance(node, list | tuple) and isinstance(key, int):
        return node[key] if key < len(node) else None
    return node.get(key) if isinstance(node, Mapping) else None
