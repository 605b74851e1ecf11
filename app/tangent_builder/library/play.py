"""Each character's state at the table, as the text that Play stores."""

import json

from .database import Database
from .errors import LibraryError
from .rows import character_row
from .tables import StoredPlayState

_SHARED_ENTRIES = 10


class PlayedElsewhere(LibraryError):
    """Another window saved since this one last loaded. After `load`, a save is accepted again."""


class PlayStates:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._seen: dict[str, str | None] = {}

    def load(self, character_id: str) -> str | None:
        """None for a character that has not been played."""
        text = self._seen[character_id] = self.look_at(character_id)
        return text

    def look_at(self, character_id: str) -> str | None:
        """Unlike `load`, it gives no later `save` leave to replace this state."""
        with self._database.reading() as session:
            row = session.get(StoredPlayState, character_id)
            return row.text if row else None

    def save(self, character_id: str, text: str) -> None:
        """On disk when it returns. Raises PlayedElsewhere sooner than replace a state not seen here."""
        with self._database.writing() as session:
            character_row(session, character_id)
            row = session.get(StoredPlayState, character_id)
            if row and row.text not in (text, self._seen.get(character_id)):
                raise PlayedElsewhere(
                    "This character has been played in another window, so this change was not saved. "
                    "Open it again to carry on from there."
                )
            session.merge(StoredPlayState(character=character_id, text=text))
        self._seen[character_id] = text


def follows(later: str, earlier: str) -> bool:
    """Whether one state was reached by playing on from the other. Their logs say so."""
    try:
        log, old_log = (json.loads(text).get("log", []) for text in (later, earlier))
    except (ValueError, AttributeError):
        return later == earlier
    if later == earlier or not (old_log and isinstance(log, list) and isinstance(old_log, list)):
        return later == earlier or earlier == "{}"
    if log == old_log:  # Only its items, or its format, have changed.
        return True
    # A long log has lost its first entries.
    return any(log[:end] == old_log[-end:] for end in range(min(len(old_log), _SHARED_ENTRIES), len(log)))
