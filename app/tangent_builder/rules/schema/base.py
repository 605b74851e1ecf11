"""What every record of a rule pack has in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
# A kind and an id, such as "skill.melee", "group.combat" or "feature.dodge".
Ref = str


class Record(BaseModel):
    # Validators are built once, for the whole pack, instead of once per class.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Entry(Record):
    id: Id
    name: str
    aliases: tuple[str, ...] = ()
    summary: str = ""
    note: str = ""
    """Where the book is unclear, and which reading was taken. Shown to the player."""


def id_of(ref: Ref) -> str:
    return ref.partition(".")[2]


def kind_of(ref: Ref) -> str:
    return ref.partition(".")[0]
