"""How much there is to judge in a character. The whole build is judged again at each award."""

from itertools import accumulate

from pydantic import BaseModel

from .model import Character

MAX_JUDGED = 200_000


def entries_judged(record: Character) -> int:
    """The entries of the build, added up over creation and every award."""
    at_creation = _entries(record.model_copy(update={"awards": (), "homebrew": {}}))
    added = (_entries(award.spent) for award in record.awards)
    return sum(accumulate(added, initial=at_creation + sum(map(len, record.homebrew.values()))))


def _entries(value: object) -> int:
    if isinstance(value, BaseModel):
        return sum(_entries(getattr(value, key)) for key in type(value).model_fields)
    if isinstance(value, dict):
        value = tuple(value.values())
    return sum(max(_entries(item), 1) for item in value) if isinstance(value, tuple) else 0
