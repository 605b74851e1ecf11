"""What the GM's desk remembers beside the submissions themselves."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import uuid4

from sqlalchemy import delete
from sqlmodel import col, select

from tangent_builder.library.database import Database
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.tables import StoredCampaign

from .tables import StoredDeskNote, StoredSubmission

_Rows = dict[tuple[str, str], str]
_SEAL = re.compile(r"[0-9a-f]{32}")
_DRAFT = ("", "draft", "")


@dataclass
class Notes:
    party: set[str] = field(default_factory=set)
    """The keys of the submissions that are in it."""
    guests: set[str] = field(default_factory=set)
    """The ids of the library's characters that are in it."""
    reports: dict[str, list[str]] = field(default_factory=dict)
    """What importing each submission changed or could not place."""
    unreadable: dict[str, str] = field(default_factory=dict)
    """The cause, by path."""
    comments: dict[str, str] = field(default_factory=dict)
    """Those that wait for their decision, by `comment_key`."""
    replies: dict[str, str] = field(default_factory=dict)
    """By character, a digest of what its last reply held."""
    stored: _Rows = field(default_factory=dict, compare=False)
    """As last read or saved."""


def comment_key(holder: str, seal: str) -> str:
    return f"{seal} {holder}"


def comments_for(notes: Notes, holder: str) -> list[tuple[str, str]]:
    """The seal and text of each on a finding that waits for a decision. A note that is not sent is none."""
    parts = ((*key.partition(" "), text) for key, text in sorted(notes.comments.items()))
    return [(seal, text) for seal, _, whose, text in parts if whose == holder and _SEAL.fullmatch(seal)]


class DeskNotes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, campaign_id: str) -> Notes:
        notes = Notes()
        with self._database.reading() as session:
            for row in session.exec(select(StoredDeskNote).where(StoredDeskNote.campaign == campaign_id)):
                if row.kind in ("party", "guest"):
                    (notes.party if row.kind == "party" else notes.guests).add(row.key)
                elif row.kind in ("unreadable", "comment"):
                    (notes.unreadable if row.kind == "unreadable" else notes.comments)[row.key] = row.text
                elif row.kind == "reply":
                    notes.replies[row.key] = row.text
                else:
                    with suppress(ValueError, TypeError):
                        notes.reports[row.key] = [str(line) for line in json.loads(row.text)]
        notes.stored = _rows(notes)
        return notes

    def save(self, campaign_id: str, notes: Notes) -> None:
        """Writes only what has changed in these notes, so that another window's changes stay."""
        if (rows := _rows(notes)) == notes.stored:
            return
        with self._database.writing() as session:
            for kind, key in notes.stored.keys() - rows.keys():
                gone = delete(StoredDeskNote).filter_by(campaign=campaign_id, kind=kind, key=key)
                session.connection().execute(gone)
            for (kind, key), text in rows.items():
                if notes.stored.get((kind, key)) != text:
                    session.merge(StoredDeskNote(campaign=campaign_id, kind=kind, key=key, text=text))
        notes.stored = rows

    def seats(self) -> list[tuple[str, str]]:
        """The campaign's id and the key of each submission that is in a party."""
        query = select(StoredDeskNote.campaign, StoredDeskNote.key).where(StoredDeskNote.kind == "party")
        with self._database.reading() as session:
            return list(session.exec(query).all())

    def draft_id(self) -> str:
        """The id that submissions are kept under while there is no campaign, and that it is made with."""
        homeless = select(StoredSubmission.campaign).where(
            col(StoredSubmission.campaign).not_in(select(StoredCampaign.id))
        )
        with self._database.reading() as session:
            if found := session.exec(homeless.order_by(col(StoredSubmission.number)).limit(1)).first():
                return found
            row = session.get(StoredDeskNote, _DRAFT)
            if row and not session.get(StoredCampaign, row.text):
                return row.text
        campaign, kind, key = _DRAFT
        fresh = str(uuid4())
        # A library that cannot be written can still be looked at.
        with suppress(LibraryError), self._database.writing() as session:
            session.merge(StoredDeskNote(campaign=campaign, kind=kind, key=key, text=fresh))
        return fresh


def _rows(notes: Notes) -> _Rows:
    return {
        **{("party", key): "" for key in notes.party},
        **{("guest", key): "" for key in notes.guests},
        **{("report", key): json.dumps(lines) for key, lines in notes.reports.items()},
        **{("unreadable", path): cause for path, cause in notes.unreadable.items()},
        **{("comment", key): text for key, text in notes.comments.items()},
        **{("reply", key): text for key, text in notes.replies.items()},
    }
