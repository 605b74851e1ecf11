"""That no number, text or list of a pack is out of bounds."""

import re
from collections.abc import Iterator

from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.schema import bounds
from tangent_builder.rulebook.schema.pack import HOMEBREW_TABLES, Pack

from .parts import parts


def faults(pack: Pack) -> Iterator[PackFault]:
    for key in ("id", "name"):
        if cause := _excess(key, getattr(pack, key)):
            yield PackFault(f"The pack's {key} {cause}", kind="clause")
    for table in HOMEBREW_TABLES:
        if len(getattr(pack, table)) > bounds.MAX_ENTRIES:
            yield PackFault(f"has more than {bounds.MAX_ENTRIES} entries", place=(table,))
            return
    for ref, entry in pack.homebrew():
        for place, key, value in parts(entry):
            if cause := _excess(key, value, type(entry).__name__):
                yield PackFault(cause, ref, place)
                break


def _excess(key: str, value: object, model: str = "") -> str:
    if isinstance(value, int) and not isinstance(value, bool):
        least, most = bounds.range_of(key, model)
        return "" if least <= value <= most else f"should be from {least:,} to {most:,}"
    if isinstance(value, tuple | dict) and len(value) > bounds.MAX_ITEMS:
        return f"has more than {bounds.MAX_ITEMS} items"
    if not isinstance(value, str):
        return ""
    if len(value) > bounds.longest(key):
        return f"is longer than {bounds.longest(key):,} characters"
    dice = re.match(r"\s*(\d*)[dD](\d+)", value) if key in ("dice", "dice_from_size") else None
    if dice and (int(dice[1] or 1) > bounds.MAX_DICE or int(dice[2]) > bounds.MAX_SIDES):
        return f"should be at most {bounds.MAX_DICE} dice of at most {bounds.MAX_SIDES} sides"
    return ""
