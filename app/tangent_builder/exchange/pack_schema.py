"""The JSON Schema of a homebrew pack, for editors that check and complete as one types."""

import ast
import inspect
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pydantic import create_model

from tangent_builder.rulebook.schema import bounds
from tangent_builder.rulebook.schema.base import Record
from tangent_builder.rulebook.schema.pack import HEADING, HOMEBREW_TABLES, Pack

_RECORDS = Record.__module__.rpartition(".")[0]


def pack_schema() -> dict[str, Any]:
    fields: dict[str, Any] = {
        key: (field.annotation, field.default)
        for key, field in Pack.model_fields.items()
        if key in HEADING or key in HOMEBREW_TABLES
    }
    model: type[Record] = create_model("Pack", __base__=Record, **fields)
    schema, meanings = _without_aliases(model.model_json_schema()), dict(_meanings(Record, {}))
    for name, record in (("Pack", schema), *schema["$defs"].items()):
        for key, rule in record["properties"].items():
            _bound(rule, key, name)
    for name, record in schema["$defs"].items():
        for key, meaning in meanings.get(name, {}).items():
            record["properties"][key]["description"] = meaning
    for table in HOMEBREW_TABLES:
        schema["properties"][table]["maxItems"] = bounds.MAX_ENTRIES
    schema["properties"]["$schema"] = {"type": "string"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "Tangent homebrew pack",
        "required": ["format", "version"],
    }


def _without_aliases(schema: dict[str, Any]) -> dict[str, Any]:
    """Each use of one gets its own copy, since the bounds depend on the key."""
    named = schema["$defs"]
    aliases = {f"#/$defs/{name}": named.pop(name) for name in list(named) if "properties" not in named[name]}

    def spelt_out(part: Any) -> Any:
        if isinstance(part, list):
            return [spelt_out(each) for each in part]
        if not isinstance(part, dict):
            return part
        if part.get("$ref") in aliases:
            part = aliases[part["$ref"]] | {key: each for key, each in part.items() if key != "$ref"}
        return {key: spelt_out(each) for key, each in part.items()}

    return {key: spelt_out(each) for key, each in schema.items()}


def _meanings(base: type[Record], inherited: dict[str, str]) -> Iterator[tuple[str, dict[str, str]]]:
    """The docstrings of each record's keys. Pydantic can read them, but would do so at every start."""
    for record in base.__subclasses__():
        if record.__module__.startswith(_RECORDS):
            own = inherited | dict(_docstrings(record))
            yield record.__name__, own
            yield from _meanings(record, own)


def _docstrings(record: type[Record]) -> Iterator[tuple[str, str]]:
    for node in ast.parse(inspect.getsource(sys.modules[record.__module__])).body:
        if isinstance(node, ast.ClassDef) and node.name == record.__name__:
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                        yield key, text


def _bound(rule: dict[str, Any], key: str, model: str) -> None:
    rule.pop("title", None)
    match rule.get("type"):
        case "integer" if "const" not in rule:
            least, rule["maximum"] = bounds.range_of(key, model)
            rule.setdefault("minimum", least)
        case "string" if not rule.keys() & {"enum", "const"}:
            rule["maxLength"] = bounds.longest(key)
        case "array":
            rule.setdefault("maxItems", bounds.MAX_ITEMS)
        case "object":
            rule["maxProperties"] = bounds.MAX_ITEMS
    for inner in (*rule.get("anyOf", ()), rule.get("items"), rule.get("additionalProperties")):
        if isinstance(inner, dict):
            _bound(inner, key, model)
