"""A character's revisions, each judged and compared with the one before when it is first asked for."""

from collections.abc import Sequence

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.homebrew import carry
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import Library
from tangent_builder.library.versions.revisions import Reason, Revision
from tangent_builder.reports.diff import by_section, differences
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.text import moment

_REASONS: dict[str, str] = {
    Reason.AWARD: "Before an award",
    Reason.AWARD_REMOVED: "Before an award was removed",
    Reason.RESTORE: "Before a restore",
    Reason.IMPORT: "Before an import",
    Reason.REPLACED: "Before another library file took this one's place",
    Reason.CLASH: "Set aside when two windows clashed",
    Reason.VARIANT: "Before a variant was kept",
    Reason.TEXT_REMOVED: "Before text was deleted",
}


def when(revision: Revision) -> str:
    return moment(revision.saved)


def occasion(revision: Revision) -> str:
    return "As it is now" if revision.number is None else _REASONS.get(revision.reason, "")


class Versions:
    """By row: 0 is the present version, and the last is the oldest."""

    def __init__(
        self, library: Library, character_id: str, revisions: Sequence[Revision], campaign: Campaign
    ) -> None:
        self.revisions = revisions
        self._library, self._character_id, self._campaign = library, character_id, campaign
        self._judged: dict[int, Evaluation | LibraryError] = {}

    def judged(self, row: int) -> Evaluation | LibraryError:
        if row not in self._judged:
            try:
                record = self._library.revisions.load(self._character_id, self.revisions[row].number)
                self._judged[row] = evaluate(carry(self._campaign)(record), self._campaign)
            except LibraryError as error:
                self._judged[row] = error
        return self._judged[row]

    def changes(self, start: int, end: int) -> dict[str, list[str]] | None:
        """By section, going from one row to another. None if either is missing or damaged."""
        if start >= len(self.revisions):
            return None
        before, after = self.judged(start), self.judged(end)
        if isinstance(before, LibraryError) or isinstance(after, LibraryError):
            return None
        return by_section(differences(before.record, after.record, after.book))

    def gist(self, row: int) -> str:
        changes = self.changes(row + 1, row)
        if changes is None:
            return "The oldest version" if row + 1 == len(self.revisions) else ""
        return "; ".join(line for lines in changes.values() for line in lines) or "No change"
