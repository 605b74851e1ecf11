"""The library's tables. A change here needs a migration, and a new REVISION."""

from sqlmodel import Field, SQLModel

REVISION = "0001"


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
