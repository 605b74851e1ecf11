"""What a scenario's JSON schema says about one of its fields."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from tangent_builder.combat.resolution.scenario import ScenarioError

Schema = Mapping[str, Any]


@dataclass(frozen=True)
class SchemaNode:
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
    def fields(self) -> dict[str, "SchemaNode"]:
        return {key: self.part(each, words(key)) for key, each in self.facts.get("properties", {}).items()}

    def part(self, schema: Schema, title: str) -> "SchemaNode":
        kinds = schema.get("anyOf", [schema])
        real = [kind for kind in kinds if kind.get("type") != "null"]
        facts = real[0] if len(real) == 1 else {"type": "string"}
        if "$ref" in facts:
            facts = self.definitions[facts["$ref"].rpartition("/")[2]]
        return SchemaNode(
            schema.get("title", title), {**facts, **schema}, len(real) < len(kinds), self.definitions
        )

    def at(self, place: Iterable[str | int]) -> "SchemaNode":
        """An entry of a table or list is titled after it."""
        node = self
        for key in place:
            entry = node.facts.get("items") or node.facts.get("additionalProperties")
            if key in node.fields:
                node = node.fields[str(key)]
            elif entry:
                node = node.part(entry, f"{node.title}: {key + 1 if isinstance(key, int) else key}")
        return node

    def named(self, place: Sequence[str | int]) -> str:
        titles = (self.at(place[: end + 1]).title for end in range(len(place)))
        return ", ".join(filter(None, dict.fromkeys(titles)))

    def explain(self, error: ValidationError | ScenarioError) -> str:
        """With the titles of the fields, in place of the keys of a scenario file."""
        if isinstance(error, ScenarioError):
            return error.worded(self.named)
        fault = error.errors()[0]
        cause = str(fault["ctx"]["error"]) if fault["type"] == "value_error" else fault["msg"]
        cause = "this needs a value." if fault["input"] is None else cause
        return ": ".join(filter(None, (self.named(fault["loc"]), cause)))


def schema_of(model: type[BaseModel]) -> SchemaNode:
    schema = model.model_json_schema()
    return SchemaNode("", schema, False, schema.get("$defs", {}))


def words(key: object) -> str:
    text = str(key).replace("_", " ").replace("-", " ")
    return text[:1].upper() + text[1:]
