"""What the desk remembers beside the submissions themselves."""

from contextlib import suppress
from uuid import uuid4

from pydantic import BaseModel, Field, ValidationError
from PySide6.QtCore import QSettings

from ...library.home import data_home


class Notes(BaseModel):
    party: set[str] = Field(default_factory=set)
    """The keys of the submissions that are in it."""
    guests: set[str] = Field(default_factory=set)
    """The ids of the library's characters that are in it."""
    reports: dict[str, list[str]] = Field(default_factory=dict)
    """What importing each submission changed or could not place."""
    unreadable: dict[str, str] = Field(default_factory=dict)
    """The cause, by path."""


def _stored() -> QSettings:
    # Not among the settings, which are read often: a thousand import reports would slow that down.
    return QSettings(str(data_home() / "desk.ini"), QSettings.Format.IniFormat)


def read_notes(campaign_id: str) -> Notes:
    with suppress(ValidationError):
        return Notes.model_validate_json(str(_stored().value(f"notes/{campaign_id}", "{}")))
    return Notes()


def write_notes(campaign_id: str, notes: Notes) -> None:
    _stored().setValue(f"notes/{campaign_id}", notes.model_dump_json())


def last_campaign() -> str:
    return str(_stored().value("campaign", ""))


def remember_campaign(campaign_id: str) -> None:
    _stored().setValue("campaign", campaign_id)


def draft_id(taken: dict[str, str]) -> str:
    """The id that submissions are kept under while there is no campaign, and that it is then made with."""
    found = str(_stored().value("draft", ""))
    if not found or found in taken:
        found = str(uuid4())
        _stored().setValue("draft", found)
    return found
