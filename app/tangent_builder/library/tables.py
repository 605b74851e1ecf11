"""The library's tables, but for the GM's. A change to any needs a migration, and a new REVISION."""

from sqlmodel import Field, SQLModel

from .columns import Blob, LenientText, Seconds

REVISION = "0005"
"""The newest script in migrations/versions: four digits, counting up."""


class StoredRow(SQLModel):
    # A table's rows are never validated, so no validator need be built for them.
    model_config = SQLModel.model_config | {"defer_build": True}


class StoredCharacter(StoredRow, table=True):
    """`document` is the character file. The columns before it repeat just enough to list it unparsed."""

    __tablename__ = "characters"

    id: str = Field(primary_key=True)
    name: str = Field(index=True, sa_type=LenientText)
    player: str = Field(sa_type=LenientText)
    species: str | None = Field(sa_type=LenientText)
    origin: str | None = Field(sa_type=LenientText)
    faction: str | None = Field(sa_type=LenientText)
    occupation: str | None = Field(sa_type=LenientText)
    updated: float = Field(sa_type=Seconds)
    trashed: bool
    document: bytes = Field(sa_type=Blob)
    campaign: str | None = None
    """The id of the one that it is built against."""
    campaign_seen: bytes | None = Field(default=None, sa_type=Blob)
    """That campaign's file when the character was last opened, to show what has changed since."""


class StoredCampaign(StoredRow, table=True):
    __tablename__ = "campaigns"

    id: str = Field(primary_key=True)
    name: str = Field(sa_type=LenientText)
    document: bytes = Field(sa_type=Blob)


class StoredPack(StoredRow, table=True):
    __tablename__ = "packs"

    id: str = Field(primary_key=True)
    name: str = Field(sa_type=LenientText)
    document: bytes = Field(sa_type=Blob)


class StoredPlayState(StoredRow, table=True):
    __tablename__ = "play_states"

    character: str = Field(primary_key=True)
    text: str = Field(sa_type=LenientText)


class StoredRevision(StoredRow, table=True):
    """A version of a character that a later save replaced."""

    __tablename__ = "revisions"
    # An open History window holds numbers, so one must never come to mean another revision.
    __table_args__ = ({"sqlite_autoincrement": True},)

    number: int | None = Field(default=None, primary_key=True)
    character: str = Field(index=True)
    saved: float = Field(sa_type=Seconds)
    reason: str = Field(sa_type=LenientText)
    portrait: str | None = Field(sa_type=LenientText)
    """The digest of the one that `document` lacks."""
    document: bytes = Field(sa_type=Blob)


class StoredPortrait(StoredRow, table=True):
    """Shared by the revisions of one character."""

    __tablename__ = "portraits"

    character: str = Field(primary_key=True)
    digest: str = Field(primary_key=True)
    picture: bytes = Field(sa_type=Blob)
