"""Editors that show one part of the open character, so that its own pickers serve for a companion."""

from tangent_builder.campaign.homebrew import carry
from tangent_builder.character.companions import in_companion
from tangent_builder.character.edits import Edit
from tangent_builder.planning.companions import AsJudged, companion_preview, to_record
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.preview import Preview, preview
from tangent_builder.ui.kit.document import Document
from tangent_builder.ui.shared.editor import Editor


class _InnerEditor(Editor):
    """It has no history and saves nothing: each edit goes to the editor that it looks into."""

    def __init__(self, outer: Editor) -> None:
        Document.__init__(self, outer.undo_stack)
        self.setParent(outer)
        self.campaign, self.stage = outer.campaign, 0

    def _show(self, evaluation: Evaluation) -> None:
        self.evaluation, self.record = evaluation, evaluation.character
        self._evaluations = {0: evaluation}


class TodaysEditor(_InnerEditor):
    """The character at its latest stage, whichever one is on screen, and the companion that is open."""

    def __init__(self, outer: Editor) -> None:
        super().__init__(outer)
        self.outer, self.index = outer, 0
        self.refresh()

    def refresh(self) -> None:
        self._show(self.outer.latest)

    @property
    def companion(self) -> EvaluatedCompanion:
        return self.evaluation.companions[self.index]

    @property
    def _is_on_screen(self) -> bool:
        return self.outer.stage == self.outer.last_stage

    def apply(self, label: str, edit: Edit, *, typing: int = 0) -> None:
        if self._is_on_screen:
            self.outer.apply(label, edit, typing=typing)
        else:
            self.outer.apply_to_record(label, lambda _: to_record(self.evaluation, edit), typing=typing)

    def preview(self, edit: Edit) -> Preview:
        if self._is_on_screen:
            return self.outer.preview(edit)
        return preview(self.evaluation, lambda build: carry(self.campaign)(edit(build)))


class CompanionEditor(_InnerEditor):
    """The open companion, as if it were a character."""

    def __init__(self, owner: TodaysEditor) -> None:
        super().__init__(owner)
        self.owner = owner
        self.refresh()

    def refresh(self) -> None:
        self._show(AsJudged(self.owner.companion))

    def apply(self, label: str, edit: Edit, *, typing: int = 0) -> None:
        owner = self.owner
        owner.apply(
            f"{label} for {owner.companion.taken.title}", in_companion(owner.index, edit), typing=typing
        )

    def preview(self, edit: Edit) -> Preview:
        index = self.owner.index
        found = companion_preview(self.owner.preview(in_companion(index, edit)), index)
        assert found
        return found
