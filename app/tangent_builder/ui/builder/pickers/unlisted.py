"""What a character holds that is unknown or no longer on offer, and so has no control of its own."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QListWidget, QVBoxLayout

from tangent_builder.campaign.findings import Code, Finding, Step
from tangent_builder.character import edits
from tangent_builder.ui.kit.widgets import button, plain_tooltip
from tangent_builder.ui.shared.editor import Editor


def is_unlisted(finding: Finding) -> bool:
    if finding.code == Code.DUPLICATE:
        return finding.place[0] == "non_abilities"
    return finding.code in (Code.UNKNOWN_ID, Code.NOT_OFFERED) and finding.place[2:] != ("choice",)


class UnlistedEntries(QFrame):
    def __init__(self, editor: Editor, step: Step) -> None:
        super().__init__()
        self._editor, self._step = editor, step
        self._findings: list[Finding] = []
        self.setProperty("role", "card")
        self.setProperty("tone", "bad")
        self.list = QListWidget()
        self.list.setAccessibleName("Entries that do not fit")
        self.list.setProperty("role", "inset")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.remove = button("Remove", on_click=self._remove_one)
        self.remove_all = button("Remove all", on_click=self._remove_all)
        row, buttons = QHBoxLayout(self), QVBoxLayout()
        row.setContentsMargins(6, 5, 8, 5)
        row.addWidget(self.list, 1)
        row.addLayout(buttons)
        buttons.setSpacing(4)
        buttons.addWidget(self.remove)
        buttons.addWidget(self.remove_all)
        self.hide()

    def refresh(self) -> None:
        # A place in an earlier stage may hold something else in this one.
        findings = (finding for finding in self._editor.evaluation.findings if finding.stage is None)
        found = [finding for finding in findings if finding.step == self._step and is_unlisted(finding)]
        if found != self._findings:
            row, self._findings = max(self.list.currentRow(), 0), found
            self.list.clear()
            for at, finding in enumerate(found):
                self.list.addItem(f"✗ {finding.message}")
                self.list.item(at).setToolTip(plain_tooltip(finding.message))
            self.list.setCurrentRow(min(row, len(found) - 1))
        self.setFixedHeight(92 if len(found) > 1 else 54)
        self.remove_all.setVisible(len(found) > 1)
        self.setVisible(bool(found))

    def reveal(self, finding: Finding) -> bool:
        """Whether the finding is one of those that it lists."""
        if finding not in self._findings:
            return False
        self.list.setCurrentRow(self._findings.index(finding))
        self.remove.setFocus()
        return True

    def _remove_one(self) -> None:
        place = self._findings[self.list.currentRow()].place
        self._editor.apply("Remove what does not fit", edits.remove(place))

    def _remove_all(self) -> None:
        places = {finding.place for finding in self._findings}
        self._editor.apply("Remove all that does not fit", edits.remove(*places))
