"""What a new campaign is called until the GM names it."""

from collections.abc import Collection
from itertools import chain, count

_NAME = "My campaign"


def unused_name(taken: Collection[str]) -> str:
    names = chain([_NAME], (f"{_NAME} {number}" for number in count(2)))
    return next(name for name in names if name not in taken)
