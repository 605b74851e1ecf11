"""The GM's tables. A change here needs a migration, and a new REVISION."""

from sqlmodel import Field

from tangent_builder.library.columns import Blob, LenientText, Seconds
from tangent_builder.library.tables import StoredRow


class StoredSubmission(StoredRow, table=True):
    """One version of a character that a player has handed to the GM."""

    __tablename__ = "submissions"

    number: int | None = Field(default=None, primary_key=True)
    campaign: str = Field(index=True)
    holder: str = Field(sa_type=LenientText)
    label: str = Field(sa_type=LenientText)
    received: float = Field(sa_type=Seconds)
    document: bytes = Field(sa_type=Blob)
    written: float = Field(default=0, sa_type=Seconds, sa_column_kwargs={"server_default": "0"})
    """The date of the file that it came in, to tell an older file from a newer, or 0."""


class StoredDeskNote(StoredRow, table=True):
    """One fact of the GM's desk, such as a seat in the party."""

    __tablename__ = "desk_notes"

    campaign: str = Field(primary_key=True)
    kind: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    text: str = Field(sa_type=LenientText)


class PreparedRow(StoredRow):
    """Something that the GM has prepared."""

    id: str = Field(primary_key=True)
    campaign: str = Field(index=True)
    """Empty for none."""
    name: str = Field(sa_type=LenientText)
    updated: float = Field(sa_type=Seconds)
    document: bytes = Field(sa_type=Blob)


class StoredNpc(PreparedRow, table=True):
    __tablename__ = "npcs"


class StoredEncounter(PreparedRow, table=True):
    __tablename__ = "encounters"
