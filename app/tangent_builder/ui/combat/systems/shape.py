"""What a scenario's JSON schema says about one of its fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

Schema = Mapping[str, Any]
_KEY = re.compile(r"\b[a-z_]+(?:\.[a-z_]+)+\b")


@dataclass(frozen=True)
class Shape:
    title: str
    facts: Schema
    optional: bool
    definitions: Schema

    @property
    def hint(self) -> str:
        return str(self.facts.get("description", ""))

    @property
    def options(self) -> list[Any]:
        return list(self.facts.get("enum") or ([self.facts["const"]] if "const" in self.facts else []))

    @property
    def fields(self) -> dict[str, "Shape"]:
        return {key: self.part(each, words(key)) for key, each in self.facts.get("properties", {}).items()}

    def part(self, schema: Schema, title: str) -> "Shape":
        kinds = schema.get("anyOf", [schema])
        real = [kind for kind in kinds if kind.get("type") != "null"]
        facts = real[0] if len(real) == 1 else {"type": "string"}
        if "$ref" in facts:
            facts = self.definitions[facts["$ref"].rpartition("/")[2]]
        return Shape(
            schema.get("title", title), {**facts, **schema}, len(real) < len(kinds), self.definitions
        )

    def at(self, place: Iterable[str | int]) -> "Shape":
        """An entry of a table or list is titled after it."""
        shape = self
        for key in place:
            entry = shape.facts.get("items") or shape.facts.get("additionalProperties")
            if key in shape.fields:
                shape = shape.fields[str(key)]
            elif entry:
                shape = shape.part(entry, f"{shape.title}: {key + 1 if isinstance(key, int) else key}")
        return shape

    def named(self, place: Sequence[str | int]) -> str:
        titles = (self.at(place[: end + 1]).title for end in range(len(place)))
        return ", ".join(filter(None, dict.fromkeys(titles)))

    def retitled(self, fault: str) -> str:
        """An error names the key of a scenario file. Here that is a field with a title."""
        return _KEY.sub(lambda key: self.named(key[0].split(".")) or key[0], fault)

    def explain(self, error: ValidationError) -> str:
        fault = error.errors()[0]
        cause = (
            "this needs a value." if fault["input"] is None else fault["msg"].removeprefix("Value error, ")
        )
        return ": ".join(filter(None, (self.named(fault["loc"]), self.retitled(cause))))


def shape_of(model: type[BaseModel]) -> Shape:
    schema = model.model_json_schema()
    return Shape("", schema, False, schema.get("$defs", {}))


def words(key: object) -> str:
    text = str(key).replace("_", " ").replace("-", " ")
    return text[:1].upper() + text[1:]
