"""What every record of a rule pack has in common."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, WithJsonSchema
from typing_extensions import TypeAliasType

M = TypeVar("M", bound=BaseModel)
# Pydantic works out a named alias once, and any other anew for each key that has it.
Id = TypeAliasType("Id", Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")])
# A kind and an id, such as "skill.melee", "group.combat" or "feature.dodge".
Ref = str
Ids = TypeAliasType("Ids", tuple[Id, ...])
Refs = TypeAliasType("Refs", tuple[Ref, ...])

_MULTIPLE = r"^[0-9]{1,4}(/[1-9][0-9]{0,2}|\.[0-9]{1,2})?$"
_MOST_TIMES = 99


def _multiple(value: object) -> Fraction:
    # Fraction itself would take "1e999999999", and work on it for hours.
    if not re.match(_MULTIPLE, str(value)) or (times := Fraction(str(value))) > _MOST_TIMES:
        raise ValueError(f'should be a number from 0 to {_MOST_TIMES}, or a fraction such as "3/2"')
    return times


Multiple = TypeAliasType(
    "Multiple",
    Annotated[
        Fraction,
        BeforeValidator(_multiple),
        WithJsonSchema(
            {
                "anyOf": [
                    {"type": "number", "minimum": 0, "maximum": _MOST_TIMES},
                    {"type": "string", "pattern": _MULTIPLE},
                ]
            }
        ),
    ],
)


class Record(BaseModel):
    # Validators are built once, for the whole pack, instead of once per class. Nor is every key of
    # every class searched for pydantic's own "model_" names.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, protected_namespaces=())


class Entry(Record):
    id: Id
    name: str
    aliases: tuple[str, ...] = ()
    """Other names that it is known by."""
    summary: str = ""
    note: str = ""
    """Where the book is unclear, and which reading was taken. Shown to the player."""


def shared_default(model: type[M]) -> Callable[[], M]:
    """One for all, since nothing changes it. Calling the class would build a validator for it alone."""
    return cache(lambda: model.model_construct())


def id_of(ref: Ref) -> str:
    return ref.partition(".")[2]


def kind_of(ref: Ref) -> str:
    return ref.partition(".")[0]
