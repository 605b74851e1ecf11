"""The builder's editor as Play uses it, for loot, what is equipped, and notes."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal

from tangent_builder.ui.shared.editor import Editor


class BuildEditor(Editor):
    """It is always at the latest stage, and its steps go into Play's history, among the rolls."""

    stepped = Signal(str, object, object, object)
    """With a step's label, its states before and after, and its run."""

    def add_step(self, label: str, before: object, after: object, topic: str, run: object) -> None:
        self.stepped.emit(label, before, after, run)

    def _hold(self, state: Any) -> None:
        super()._hold(replace(state, stage=len(state.record.awards)))
