"""Findings, each a link to the control that fixes it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout, QWidget

from ..rules.findings import Finding
from .editor import Editor
from .widgets import SeverityMark, button, label, plain_caption, plain_tooltip

# A file can hold thousands of faults, and each row is several widgets.
MOST_SHOWN = 60


class FindingRow(QFrame):
    followed = Signal(object)
    finding: Finding

    def __init__(self, editor: Editor | None) -> None:
        super().__init__()
        self._editor = editor
        if editor:
            self.setProperty("role", "link")
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.mark, self.message = SeverityMark(), label(wrap=True)
        self.message.setMinimumWidth(40)  # A long word must not widen the column.
        self.fix = button("", "link", self._apply_fix)
        self.fix.setMinimumWidth(40)
        grid = QGridLayout(self)
        grid.setContentsMargins(3, 4, 3, 4)
        grid.setHorizontalSpacing(5)
        grid.setVerticalSpacing(1)
        grid.addWidget(self.mark, 0, 0)
        grid.addWidget(self.message, 0, 1)
        grid.addWidget(self.fix, 1, 1, Qt.AlignmentFlag.AlignLeft)
        grid.setColumnStretch(1, 1)

    def show_finding(self, finding: Finding) -> None:
        self.finding = finding
        self.mark.show_severity(finding.severity)
        self.message.setText(finding.message)
        self.setAccessibleName(f"{self.mark.accessibleName()}: {finding.message}")
        remedy = finding.fix.label if finding.fix and self._editor else ""
        self.fix.setText(plain_caption(remedy))
        self.fix.setAccessibleName(remedy)
        self.fix.setToolTip(plain_tooltip(remedy))
        self.fix.setVisible(bool(remedy))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.followed.emit(self.finding)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.followed.emit(self.finding)
        else:
            super().keyPressEvent(event)

    def _apply_fix(self) -> None:
        if self._editor and (fix := self.finding.fix):
            self._editor.apply(fix.label, fix.edit)


class FindingsList(QWidget):
    followed = Signal(object)

    def __init__(self, editor: Editor | None, after: QWidget) -> None:
        """With no editor the findings are only to be read. Tab reaches them from `after`."""
        super().__init__()
        self._editor, self._last_stop = editor, after
        self._rows: list[FindingRow] = []
        self._remark = label(role="muted", wrap=True)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self._remark)
        self._column.addStretch(1)

    @property
    def rows(self) -> list[FindingRow]:
        return [row for row in self._rows if not row.isHidden()]

    def show_findings(self, findings: Sequence[Finding]) -> None:
        # Rows are used again, which is quick and leaves the focus where it is.
        shown = findings[:MOST_SHOWN]
        while len(self._rows) < len(shown):
            row = FindingRow(self._editor)
            row.followed.connect(self.followed)
            self._column.insertWidget(len(self._rows), row)
            self._rows.append(row)
            for stop in (row, row.fix):
                self.setTabOrder(self._last_stop, stop)
                self._last_stop = stop
        for row, finding in zip(self._rows, shown, strict=False):
            row.show_finding(finding)
        for position, row in enumerate(self._rows):
            row.setVisible(position < len(shown))
        more = len(findings) - len(shown)
        self._remark.setText(f"…and {more} more." if more else "Nothing to fix.")
        self._remark.setVisible(bool(more) or not findings)
