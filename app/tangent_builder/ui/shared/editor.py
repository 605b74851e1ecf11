"""The open character: its evaluation at one stage, and the one way to change it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from PySide6.QtCore import Signal

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.homebrew import carry, unpack
from tangent_builder.character.advancement import FixedAtCreation
from tangent_builder.character.edits import Edit
from tangent_builder.character.merging import merged
from tangent_builder.character.model import Character
from tangent_builder.exchange.character_file import limit_passed
from tangent_builder.rules import Evaluation, as_of, evaluate
from tangent_builder.rules.preview import Preview, preview
from tangent_builder.ui.kit.document import Document, UndoHistory

Store = Callable[[Character], Character]
"""Saves a record, and gives it back with any changes that were made elsewhere. Raises LibraryError."""


@dataclass(frozen=True)
class _State:
    """What an undo returns to."""

    record: Character
    stage: int = field(compare=False)


class Editor(Document[_State]):
    """`changed` also follows a move to another stage, and a refusal."""

    record: Character
    """What to save: the creation build with all of its awards."""
    stage: int
    """The award that is shown and edited, or 0 for creation."""
    evaluation: Evaluation

    refused = Signal(str)
    """With the reason why an edit can be made only at creation."""
    overflowed = Signal(str)
    """With the limit that a refused edit would have passed."""

    def __init__(
        self, record: Character, campaign: Campaign, history: UndoHistory[_State] | None = None
    ) -> None:
        super().__init__(history)
        self.store: Store | None = None
        """Without one, it is a draft that is saved nowhere."""
        self.campaign = _offering(record, campaign)
        self._foreseen: Preview | None = None
        self._hold(_State(record, len(record.awards)))
        self._attach()

    @property
    def state(self) -> _State:
        return _State(self.record, self.stage)

    @property
    def character(self) -> Character:
        """The build at this stage, which has no awards."""
        return self.evaluation.character

    @property
    def last_stage(self) -> int:
        return len(self.record.awards)

    @property
    def latest(self) -> Evaluation:
        return self.at(self.last_stage)

    def at(self, stage: int) -> Evaluation:
        if stage not in self._evaluations:
            record, campaign = self.record, self.campaign
            self._evaluations[stage] = (
                as_of(record, campaign, stage) if record.awards else evaluate(record, campaign)
            )
        return self._evaluations[stage]

    def apply(self, label: str, edit: Edit, *, typing: int = 0) -> None:
        """Edits this stage. Edits with the same label and `typing` number are one undo step."""
        build, stage = edit(self.character), self.evaluation.rules.stage
        try:
            record = stage.record_with(build) if stage else build
        except FixedAtCreation as refusal:
            self.changed.emit()
            self.refused.emit(str(refusal))
        else:
            self.apply_to_record(label, lambda _: record, typing=typing)

    def apply_to_record(self, label: str, edit: Edit, *, stage: int | None = None, typing: int = 0) -> None:
        """Then shows `stage`. Without one, the latest stays the latest and any other stays as it is."""
        record = carry(self.campaign)(edit(self.record))
        if stage is None:
            stage = len(record.awards) if self.stage == self.last_stage else self.stage
        if record == self.record:
            return
        # One that is already too large must be open to trimming.
        if (cause := limit_passed(record)) and not limit_passed(self.record):
            self.changed.emit()
            self.overflowed.emit(cause)
        else:
            self.change(label, _State(record, stage), run=(label, stage, typing) if typing else None)

    def save_with(self, store: Store) -> bool:
        """As `save`, by another way."""
        return self._attempt(lambda: self._write(store))

    def follow(self, record: Character) -> None:
        """Shows what another window saved. Undo here still takes back only the edits made here."""
        self._hold(_State(record, len(record.awards) if self.stage == self.last_stage else self.stage))
        self._catch_up(as_step=False)
        self.changed.emit()

    def preview(self, edit: Edit) -> Preview:
        self._foreseen = preview(self.evaluation, lambda build: carry(self.campaign)(edit(build)))
        return self._foreseen

    def go_to_stage(self, stage: int) -> None:
        if stage != self.stage:
            self._hold(_State(self.record, stage))
            self.changed.emit()

    def move_to(self, campaign: Campaign) -> None:
        """Says nothing to the pages, which list the old campaign's entries and must be made anew."""
        self.campaign = _offering(self.record, campaign)
        self._hold(_State(self.record, self.stage))
        self._catch_up(as_step=False)

    def _write(self, store: Store | None = None) -> None:
        record, store = self.record, store or self.store
        if store and (saved := store(record)) is not record:
            self.follow(saved)

    def _rebased(self, start: _State, end: _State) -> _State:
        return _State(merged(start.record, end.record, self.record, mine_wins=True), end.stage)

    def _hold(self, state: _State) -> None:
        # An undo can bring back a character from before a change of campaign.
        self.record = carry(self.campaign)(state.record)
        self._evaluations: dict[int, Evaluation] = {}
        # Most edits are the one that was last previewed, whose findings and odds are worked out already.
        after = self._foreseen and self._foreseen.after
        if (
            after
            and not after.rules.stage
            and after.campaign is self.campaign
            and after.character == self.record
        ):
            self._evaluations[0] = after
        self.stage = min(state.stage, self.last_stage)
        self.evaluation = self.at(self.stage)


def _offering(record: Character, campaign: Campaign) -> Campaign:
    """What the character carries stays on offer, so that trying another entry does not lose it."""
    book = unpack(record, campaign).book
    return campaign if book is campaign.book else replace(campaign, book=book)
