"""Walking through an entry."""

from collections.abc import Iterator

from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.base import Record
from tangent_builder.rulebook.schema.bounds import MAX_NAME


def parts(node: object, place: Place = (), key: str = "") -> Iterator[tuple[Place, str, object]]:
    """Every value within, with its place and the name of the field that holds it."""
    yield place, key, node
    if isinstance(node, Record):
        for name, value in node:
            yield from parts(value, (*place, name), name)
    elif isinstance(node, dict):
        for name, value in node.items():
            yield place, key, name
            yield from parts(value, (*place, str(name)[:MAX_NAME]), key)
    elif isinstance(node, tuple):
        for index, value in enumerate(node):
            yield from parts(value, (*place, index), key)
