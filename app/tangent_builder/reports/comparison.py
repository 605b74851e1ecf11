"""Two entries side by side: what each is, and what each would do to one character."""

from collections.abc import Mapping
from typing import NamedTuple

from tangent_builder.rulebook.stat_names import RARE
from tangent_builder.rules.preview import Preview

Line = tuple[str, str, str]
"""What it is about, and what each of the two has."""
NOTHING = "—"


class Candidate(NamedTuple):
    name: str
    preview: Preview
    """Of taking it. For one that is held already, nothing changes."""
    figures: Mapping[str, str]
    facts: Mapping[str, str]
    """In words."""
    remark: str = ""
    """About its figures."""


def lines(one: Mapping[str, str], other: Mapping[str, str]) -> list[Line]:
    return [(name, one.get(name) or NOTHING, other.get(name) or NOTHING) for name in {**one, **other}]


def differences(one: Candidate, other: Candidate) -> list[Line]:
    """The character's numbers with each, where they differ."""
    previews = (one.preview, other.preview)
    keys = [dict.fromkeys(each.after.profile.stat_keys()) for each in previews]
    moved = {change.key for each in previews for change in each.changes}
    found = [
        ("BP left", str(one.preview.after.ledger.left), str(other.preview.after.ledger.left)),
        ("Size", one.preview.after.profile.size.name, other.preview.after.profile.size.name),
    ]
    for key in keys[0] | keys[1]:
        first, second = (
            each.after.stat(key) if key in own or key in RARE else None
            for each, own in zip(previews, keys, strict=True)
        )
        if (stat := first or second) and (key in moved or not (first and second)):
            found.append((stat.name, first.text if first else NOTHING, second.text if second else NOTHING))
    return [line for line in found if line[1] != line[2]]
