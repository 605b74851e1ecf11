"""The open character: its evaluation, and the one way to change it."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ..rules.campaign import Campaign
from ..rules.character import Character
from ..rules.edits import Edit
from ..rules.evaluation import Evaluation, evaluate
from ..rules.homebrew import carry, unpack
from ..rules.preview import Preview, preview


class Editor(QObject):
    changed = Signal()
    """After every edit, undo and redo."""

    def __init__(self, character: Character, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.evaluation: Evaluation = _opened(character, campaign)
        self.undo_stack = QUndoStack(self)

    @property
    def character(self) -> Character:
        return self.evaluation.character

    def apply(self, label: str, edit: Edit, *, typing: bool = False) -> None:
        """`typing` folds a run of edits with the same label into one undo step."""
        edited = self._carrying(edit)(self.character)
        if edited != self.character:
            self.undo_stack.push(_Change(self, label, edited, typing))

    def preview(self, edit: Edit) -> Preview:
        return preview(self.evaluation, self._carrying(edit))

    def move_to(self, campaign: Campaign) -> None:
        """Says nothing to the pages, which list the old campaign's entries and must be made anew."""
        self.evaluation = _opened(self.character, campaign)

    def show(self, character: Character) -> None:
        campaign = self.evaluation.campaign
        # An undo can bring back a character from before a change of campaign.
        self.evaluation = evaluate(carry(campaign)(character), campaign)
        self.changed.emit()

    def _carrying(self, edit: Edit) -> Edit:
        return lambda character: carry(self.evaluation.campaign)(edit(character))


def _opened(character: Character, campaign: Campaign) -> Evaluation:
    """What the character carries stays on offer, so that trying another entry does not lose it."""
    book = unpack(character, campaign).book
    offered = campaign if book is campaign.book else replace(campaign, book=book)
    return evaluate(carry(offered)(character), offered)


class _Change(QUndoCommand):
    def __init__(self, editor: Editor, label: str, after: Character, typing: bool) -> None:
        super().__init__(label)
        self._editor, self._before, self._after, self._typing = editor, editor.character, after, typing

    def redo(self) -> None:
        self._editor.show(self._after)

    def undo(self) -> None:
        self._editor.show(self._before)

    def id(self) -> int:
        return 1 if self._typing else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Change) or other.text() != self.text():
            return False
        self._after = other._after
        return True
