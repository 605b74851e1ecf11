"""Numbers that grow with a stage, a rank or an ability."""

from typing import Literal

from pydantic import Field

from .base import Record, Ref


class Scale(Record):
    """The sum of its parts. The stage is a power's; the rank is a power's or the entry's."""

    base: int = 0
    per_stage: int = 0
    by_stage: tuple[int, ...] = ()
    """From stage 1 up. The last holds for any higher stage."""
    per_rank: int = 0
    every: int = Field(default=1, ge=1)
    """So many ranks count as one."""
    squared: bool = False
    """The stage and the rank count times themselves."""
    per: dict[Ref, int] = Field(default_factory=dict)
    """So much for each point of an ability, a check or a speed, or for each rank of a skill."""
    best: bool = False
    """Only the greatest of `per` counts."""


Scaled = int | Scale


class Duration(Record):
    amount: Scaled = 1
    unit: Literal["round", "minute", "hour"] = "round"


class Figure(Record):
    """A number of an entry that is worked out and shown, for the table to use."""

    of: Literal["range", "area", "targets", "duration", "bonus", "cr", "sense", "amount"] = "amount"
    label: str
    amount: Scaled
    die: int = Field(default=0, ge=0)
    """The amount is so many dice with this many sides."""
    unit: str = ""
