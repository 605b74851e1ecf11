"""Edits that put the nearest known id or key in the place of an unknown one."""

from typing import Any

from pydantic import BaseModel, ValidationError

from tangent_builder.rulebook.places import Place

from .edits import Edit, combine, put
from .model import Character


def _at(character: Character, place: Place) -> Any:
    node: Any = character
    for key in place:
        node = getattr(node, str(key)) if isinstance(node, BaseModel) else node[key]
    return node


def respell_id(character: Character, place: Place, old: str, new: str) -> Edit | None:
    """None where the new id has a value already, which would be lost."""
    parent, value = _at(character, place[:-1]), _at(character, place)
    if isinstance(parent, dict):
        return None if new in parent else combine(put(place, None), put((*place[:-1], new), value))
    if isinstance(value, BaseModel):
        return put((*place, "custom", "skill") if getattr(value, "custom", None) else (*place, "id"), new)
    if isinstance(value, tuple):
        return put(place, tuple(new if pick.strip() == old else pick for pick in value))
    return put(place, new)


def respell_key(character: Character, place: Place, new: str) -> Edit | None:
    """None where the new key has a value already, or cannot hold this one."""
    part: BaseModel = _at(character, place[:-1])
    keys = part.model_dump(by_alias=True, exclude_defaults=True)
    if new in keys:
        return None
    keys[new] = keys.pop(str(place[-1]))
    try:
        value = getattr(type(part).model_validate(keys), new)
    except ValidationError:
        return None
    return combine(put(place, None), put((*place[:-1], new), value))
