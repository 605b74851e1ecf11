"""What the GM has said of whole characters, and the awards that the GM has given."""

from typing import Annotated, Self

from pydantic import Field, StringConstraints

from tangent_builder.character.model import MAX_AWARDS, MAX_ENTRIES, Count, Line, Number, TakenItem
from tangent_builder.rulebook.schema.base import Record

MAX_NOTE = 10_000
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE)]


class Remark(Record):
    """A veto or a comment on one line of a character."""

    line: Line
    """A digest of the line's key."""
    veto: bool = False
    form: Line = ""
    amount: Number = 0
    """A veto holds while the line has this form, and this amount or more."""
    comment: Note = ""
    label: Line = ""
    """For people who read the campaign; it binds nothing."""

    def bare(self) -> Self:
        return self.model_copy(update={"comment": "", "label": ""})


class Review(Record):
    character: str
    """As for a decision."""
    accepted: tuple[dict[Line, Line], ...] = Field(default=(), max_length=MAX_AWARDS + 1)
    """For creation and each award that was accepted, a digest of each kind of choice (P7)."""
    version: Line = ""
    """A digest of the version that was last accepted or sent back."""
    accepted_version: Line = ""
    """A digest of the version that was last accepted, by which the desk finds it to compare with."""
    sent_back: bool = False
    note: Note = ""
    remarks: tuple[Remark, ...] = Field(default=(), max_length=MAX_ENTRIES)
    name: Line = ""

    @property
    def is_empty(self) -> bool:
        return not (self.accepted or self.sent_back or self.note or self.remarks)

    def bare(self) -> Self:
        """It still binds, and says nothing of whom or what it is about."""
        vetoes = tuple(each.bare() for each in self.remarks if each.veto)
        return self.model_copy(update={"note": "", "name": "", "remarks": vetoes})


class Loot(Record):
    seal: Line
    """A digest of one of it."""
    quantity: Count = 1
    item: TakenItem | None = None
    """None in a handout."""


class GivenAward(Record):
    """What one character got for one game."""

    game: Line
    """An id, shared by all who got it."""
    character: str
    points: Number = 0
    date: Line = ""
    reason: Line = ""
    plot_points: Count = 0
    loot: tuple[Loot, ...] = Field(default=(), max_length=MAX_ENTRIES)
    name: Line = ""
    """Empty in a handout, which confirms an award and does not deliver it."""

    def bare(self) -> Self:
        loot = tuple(each.model_copy(update={"item": None}) for each in self.loot)
        return self.model_copy(update={"name": "", "plot_points": 0, "loot": loot})
