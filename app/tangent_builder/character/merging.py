"""Joining two sets of edits that were made to one character at the same time."""

from typing import Any, TypeVar

from .model import FilePart

P = TypeVar("P", bound=FilePart)


class Clash(ValueError):
    """Both sides changed the same value, each in its own way."""


def merged(base: P, mine: P, theirs: P, *, mine_wins: bool = False) -> P:
    """`base` with the changes of both, key by key. Raises Clash, unless `mine_wins`."""
    keys = type(mine).model_fields
    changes = {
        key: _merged(getattr(base, key), getattr(mine, key), getattr(theirs, key), mine_wins) for key in keys
    }
    joined = mine.model_copy(update=changes)
    joined.__pydantic_extra__ = _merged(base.model_extra, mine.model_extra, theirs.model_extra, mine_wins)
    return joined


def _merged(base: Any, mine: Any, theirs: Any, mine_wins: bool) -> Any:
    if base == theirs or mine == theirs:
        return mine
    if base == mine:
        return theirs
    sides = base, mine, theirs
    # Two entries of a list are joined key by key only if they are one entry.
    if (
        all(isinstance(side, FilePart) for side in sides)
        and len({getattr(side, "id", "") for side in sides}) == 1
    ):
        return merged(base, mine, theirs, mine_wins=mine_wins)
    if all(isinstance(side, dict) for side in (base or {}, mine, theirs)):
        values = {
            key: _merged((base or {}).get(key), mine.get(key), theirs.get(key), mine_wins)
            for key in mine | theirs
        }
        return {key: value for key, value in values.items() if value is not None}
    if all(isinstance(side, tuple) for side in sides):
        if len(base) == len(mine) == len(theirs):
            return tuple(_merged(b, m, t, mine_wins) for b, m, t in zip(base, mine, theirs, strict=True))
        for grown, other in ((mine, theirs), (theirs, mine)):
            if grown[: len(base)] == base:
                return (*other, *grown[len(base) :])
    if mine_wins:
        return mine
    raise Clash
