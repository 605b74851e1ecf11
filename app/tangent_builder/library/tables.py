"""The library's tables. A change here needs a migration, and a new REVISION."""

from sqlmodel import Field, SQLModel

from .columns import Blob, LenientText, Seconds

REVISION = "0005"
"""The newest script in migrations/versions: four digits, counting up."""


class _Row(SQLModel):
    # A table's rows are never validated, so no validator need be built for them.
    model_config = SQLModel.model_config | {"defer_build": True}


class StoredCharacter(_Row, table=True):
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


class StoredCampaign(_Row, table=True):
    __tablename__ = "campaigns"

    id: str = Field(primary_key=True)
    name: str = Field(sa_type=LenientText)
    document: bytes = Field(sa_type=Blob)


class StoredPack(_Row, table=True):
    __tablename__ = "packs"

    id: str = Field(primary_key=True)
    name: str = Field(sa_type=LenientText)
    document: bytes = Field(sa_type=Blob)


class StoredSubmission(_Row, table=True):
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


class StoredDeskNote(_Row, table=True):
    """One fact of the GM's desk, such as a seat in the party."""

    __tablename__ = "desk_notes"

    campaign: str = Field(primary_key=True)
    kind: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    text: str = Field(sa_type=LenientText)


class PreparedRow(_Row):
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


class StoredPlayState(_Row, table=True):
    __tablename__ = "play_states"

    character: str = Field(primary_key=True)
    text: str = Field(sa_type=LenientText)


class StoredRevision(_Row, table=True):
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


class StoredPortrait(_Row, table=True):
    """Shared by the revisions of one character."""

    __tablename__ = "portraits"

    character: str = Field(primary_key=True)
    digest: str = Field(primary_key=True)
    picture: bytes = Field(sa_type=Blob)
