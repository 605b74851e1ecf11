"""The fields of a form for a scenario's JSON schema."""

from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.ui.kit.form import (
    COLUMNS,
    Field,
    Flag,
    Make,
    choice,
    group,
    line,
    number,
    optional,
    pairs,
    rows,
)

from .schema import SchemaNode, words

_LONGEST_HALF_FLAG = 17


def schema_fields(node: SchemaNode, *, inner: bool = False) -> list[Field]:
    """Boxes come first, two to a row, then check boxes, and then lists and groups."""
    parts = sorted(node.fields.items(), key=lambda part: _rank(part[1]))
    return [schema_field(key, part, inner=inner) for key, part in parts]


def schema_field(key: str, node: SchemaNode, *, inner: bool = False) -> Field:
    """A group that is inside another has a smaller heading."""
    span = COLUMNS if _rank(node) > 1 else 0
    if not node.fields or node.optional:
        return Field(key, node.title, _input(node), span, node.hint, node.facts.get("default"))
    if inner:
        return Field(key, "", _group(node, node.title), span, name=node.title)
    return Field(key, node.title, _group(node), span)


def _input(node: SchemaNode) -> Make:
    facts, kind = node.facts, node.facts.get("type")
    if node.fields:
        return optional(_group(node)) if node.optional else _group(node)
    if node.options:
        return choice([*[(None, "—")] * node.optional, *((each, words(each)) for each in node.options)])
    if kind == "array":
        return rows("", _input(node.part(facts["items"], "")), facts.get("maxItems"), compact=True)
    if kind == "object":
        key = schema_field("", node.part(facts.get("propertyNames", {}), ""))._replace(name="Kind")
        return pairs("", key, schema_field("", node.part(facts["additionalProperties"], "")), compact=True)
    if kind == "boolean":
        return Flag
    empty = "Not set" if node.optional else None
    if kind == "integer":
        return number(facts.get("minimum", -MAX_NUMBER), facts.get("maximum", MAX_NUMBER), empty=empty)
    return line(empty or "")


def _group(node: SchemaNode, *heading: str) -> Make:
    return group(*heading, *schema_fields(node, inner=True), compact=True)


def _rank(node: SchemaNode) -> int:
    kind = node.facts.get("type")
    if kind == "boolean":
        return 1 if len(node.title) <= _LONGEST_HALF_FLAG else 2
    return 3 if kind in ("array", "object") else 0
