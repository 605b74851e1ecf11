"""Finish my build: the proposed changes, to accept, reroll or cancel."""

from itertools import groupby
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.planning.finish import finished
from tangent_builder.reports.diff import Difference, differences
from tangent_builder.rules import Evaluation
from tangent_builder.text import counted
from tangent_builder.ui.kit.list_dialog import reading_area
from tangent_builder.ui.kit.widgets import at_top, button, clear_layout, label, rule, set_tone, size_dialog
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import verdict_shown

TITLE = "Finish my build"
_COLUMNS = 3


class FinishDialog(QDialog):
    def __init__(self, parent: QWidget, editor: Editor) -> None:
        super().__init__(parent)
        title = "Spend my points" if editor.stage else TITLE
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._editor, self._seed, self._proposal = editor, 0, editor.character
        self.summary, changes = label(role="strong", wrap=True), QWidget()
        self._grid = QGridLayout()
        at_top(changes, self._grid)
        self._grid.setContentsMargins(4, 2, 4, 2)
        self._grid.setHorizontalSpacing(16)
        self._grid.setVerticalSpacing(10)
        for place in range(_COLUMNS):
            self._grid.setColumnStretch(place + 1, 1)
        area = reading_area(changes, "Proposed changes")
        self._reroll, self._accept = (
            button("Reroll", "", self._propose),
            button("Accept", "primary", self._apply),
        )
        foot = QHBoxLayout()
        foot.addWidget(self._reroll)
        foot.addWidget(label("All your choices are kept. One Undo takes this back.", "caption"), 1)
        foot.addWidget(button("Cancel", "", self.reject))
        foot.addWidget(self._accept)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(8)
        for part in (label(title, "title"), self.summary, rule()):
            column.addWidget(part)
        column.addWidget(area, 1)
        column.addLayout(foot)
        self._accept.setDefault(True)
        self._accept.setFocus()
        self._propose()
        # An award buys a few things, and a whole build fills the screen.
        size_dialog(
            self, 1000, min(max(column.minimumSize().height() + changes.sizeHint().height(), 240), 640)
        )

    def _propose(self) -> None:
        before = self._editor.evaluation
        self._proposal = finished(before, self._seed)
        self._seed += 1
        after = before.of(self._proposal)
        found = differences(before.character, self._proposal, before.book)
        verdict, tone = verdict_shown(after)
        self.summary.setText(f"{verdict}. {_outcome(before, after)}")
        set_tone(self.summary, tone)
        self._accept.setEnabled(bool(found))
        self._reroll.setEnabled(bool(found))
        clear_layout(self._grid)
        for row, (section, lines) in enumerate(groupby(found, lambda difference: difference.section)):
            self._grid.addWidget(label(section, "strong"), row, 0, Qt.AlignmentFlag.AlignTop)
            texts = _listed(list(lines))
            height = ceil(len(texts) / _COLUMNS)
            for place, first in enumerate(range(0, len(texts), height), 1):
                cell = label("\n".join(texts[first : first + height]), wrap=True)
                cell.setAlignment(Qt.AlignmentFlag.AlignTop)
                self._grid.addWidget(cell, row, place)

    def _apply(self) -> None:
        self._editor.apply(TITLE, lambda _: self._proposal)
        self.accept()


def _outcome(before: Evaluation, after: Evaluation) -> str:
    left = after.ledger.left
    rest = f"leaves {left}" if left >= 0 else f"is {-left} over the budget"
    spent = f"Spends {before.ledger.left - left} BP and {rest}."
    outcome = "There is nothing left to add." if after.character == before.character else spent
    if after.faults:
        outcome += f" Still open: {counted(len(after.faults), 'finding')} that it cannot settle."
    return outcome


def _listed(lines: list[Difference]) -> list[str]:
    """Additions under one label are run together."""
    parts = []
    for (name, added), group in groupby(lines, lambda line: (line.label, not line.before)):
        texts = [line.after if added else str(line) for line in group]
        parts += [f"{name}: {', '.join(texts)}"] if name and added else texts
    return parts
