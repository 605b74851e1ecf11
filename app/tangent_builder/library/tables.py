"""The library's tables. A change here needs a migration, and a new REVISION."""

from sqlmodel import Field, SQLModel

REVISION = "0002"


class StoredCharacter(SQLModel, table=True):
    """`document` is the character file. The columns before it repeat just enough to list it unparsed."""

    __tablename__ = "characters"

    id: str = Field(primary_key=True)
    name: str = Field(index=True)
    player: str
    species: str | None
    origin: str | None
    faction: str | None
    occupation: str | None
    updated: float
    """Seconds since 1970."""
    trashed: bool
    document: bytes
    campaign: str | None = None
    """The id of the one that it is built against."""
    campaign_seen: bytes | None = None
    """That campaign's file when the character was last opened, to show what has changed since."""


class StoredCampaign(SQLModel, table=True):
    __tablename__ = "campaigns"

    id: str = Field(primary_key=True)
    name: str
    document: bytes


class StoredPack(SQLModel, table=True):
    __tablename__ = "packs"

    id: str = Field(primary_key=True)
    name: str
    document: bytes


class StoredSubmission(SQLModel, table=True):
    """One version of a character that a player has handed to the GM."""

    __tablename__ = "submissions"

    number: int | None = Field(default=None, primary_key=True)
    campaign: str = Field(index=True)
    holder: str
    label: str
    received: float
    document: bytes


class StoredPlayState(SQLModel, table=True):
    __tablename__ = "play_states"

    character: str = Field(primary_key=True)
    text: str


class StoredRevision(SQLModel, table=True):
    """A version of a character that a later save replaced."""

    __tablename__ = "revisions"
    # An open History window holds numbers, so one must never come to mean another revision.
    __table_args__ = ({"sqlite_autoincrement": True},)

    number: int | None = Field(default=None, primary_key=True)
    character: str = Field(index=True)
    saved: float
    reason: str
    portrait: str | None
    """The digest of the one that `document` lacks."""
    document: bytes


class StoredPortrait(SQLModel, table=True):
    """Shared by the revisions of one character."""

    __tablename__ = "portraits"

    character: str = Field(primary_key=True)
    digest: str = Field(primary_key=True)
    picture: bytes
