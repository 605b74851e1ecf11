"""Findings, each a link to the control that fixes it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QGridLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tangent_builder.campaign.findings import Finding
from tangent_builder.planning.fixes import PricedFix, fixes_for
from tangent_builder.ui.kit.widgets import label, plain_caption, plain_tooltip

from .editor import Editor
from .marks import SeverityMark

# A file can hold thousands of faults, and each row is several widgets.
MOST_SHOWN = 60
_BUTTON_PADDING = 16


class FixButton(QPushButton):
    """In a narrow column the label is cut short, and never the price."""

    fix: PricedFix

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.setProperty("role", "link")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._said: object = None
        self._editor = editor
        self.clicked.connect(self._apply)

    def _apply(self) -> None:
        self._editor.apply(self.fix.label, self.fix.edit)

    def show_fix(self, fix: PricedFix) -> None:
        self.fix = fix
        if (said := (fix.label, fix.price, fix.steps)) == self._said:
            return
        self._said = said
        self._price = f" ({fix.price_text})" if fix.price_text else ""
        self.setAccessibleName(fix.label + self._price)
        self.setAccessibleDescription(". ".join(fix.steps))
        self.setToolTip(plain_tooltip("\n".join((fix.label + self._price, *fix.steps))))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        room = self.width() - _BUTTON_PADDING - metrics.horizontalAdvance(self._price)
        shown = metrics.elidedText(self.fix.label, Qt.TextElideMode.ElideRight, room)
        self.setText(plain_caption(shown + self._price))


class FindingRow(QFrame):
    followed = Signal(object)
    finding: Finding

    def __init__(self, editor: Editor | None) -> None:
        super().__init__()
        self._editor = editor
        self.setProperty("role", "link" if editor else "stop")
        if editor:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.mark, self.message = SeverityMark(), label(wrap=True)
        self.message.setMinimumWidth(40)  # A long word must not widen the column.
        self.fixes: list[FixButton] = []
        self._shown: Finding | None = None
        grid = self._grid = QGridLayout(self)
        grid.setContentsMargins(3, 4, 3, 4)
        grid.setHorizontalSpacing(5)
        grid.setVerticalSpacing(1)
        grid.addWidget(self.mark, 0, 0)
        grid.addWidget(self.message, 0, 1)
        grid.setColumnStretch(1, 1)

    def show_finding(self, finding: Finding) -> None:
        if finding.stage is not None and finding is self._shown:
            return  # An earlier stage's has no fix to price again.
        self._shown = finding
        # One Enter too many must not apply whichever fix takes the place of the one that was pressed.
        if any(control.hasFocus() for control in self.fixes):
            self.setFocus()
        self.finding = finding
        self.mark.show_severity(finding.severity)
        self.message.setText(finding.with_decision)
        self.setAccessibleName(f"{self.mark.accessibleName()}: {self.message.text()}")
        if self._editor:
            self._show_fixes(self._editor)

    def _show_fixes(self, editor: Editor) -> None:
        fixes = fixes_for(editor.evaluation, self.finding)
        while len(self.fixes) < len(fixes):
            made = FixButton(editor)
            self._grid.addWidget(made, len(self.fixes) + 1, 1)
            self.setTabOrder((self, *self.fixes)[-1], made)
            self.fixes.append(made)
        for control, fix in zip(self.fixes, fixes, strict=False):
            control.show_fix(fix)
        for position, control in enumerate(self.fixes):
            control.setVisible(position < len(fixes))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.followed.emit(self.finding)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.followed.emit(self.finding)
        else:
            super().keyPressEvent(event)


class FindingsList(QWidget):
    followed = Signal(object)

    def __init__(self, editor: Editor | None, after: QWidget) -> None:
        """With no editor the findings are only to be read. Tab reaches them from `after`."""
        super().__init__()
        self._editor, self._after = editor, after
        self._shown = 0
        self._rows: list[FindingRow] = []
        self._remark = label(role="muted", wrap=True)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self._remark)
        self._column.addStretch(1)

    @property
    def rows(self) -> list[FindingRow]:
        return self._rows[: self._shown]

    def show_findings(self, findings: Sequence[Finding]) -> None:
        self._shown = min(len(findings), MOST_SHOWN)
        # Rows are used again, which is quick and leaves the focus where it is.
        while len(self._rows) < self._shown:
            self._add_row()
        for row, finding in zip(self.rows, findings, strict=False):
            row.show_finding(finding)
            row.show()
        self._hide_spare_rows()
        more = len(findings) - self._shown
        self._remark.setText(f"…and {more} more." if more else "Nothing to fix.")
        self._remark.setVisible(bool(more) or not findings)

    def _hide_spare_rows(self) -> None:
        focused = QApplication.focusWidget()
        for row in self._rows[self._shown :]:
            if focused and row.isAncestorOf(focused):
                # Or it would slip to the button that leaves the character.
                (self._after, *self.rows)[-1].setFocus()
            row.hide()

    def _add_row(self) -> None:
        row = FindingRow(self._editor)
        row.followed.connect(self.followed)
        self._column.insertWidget(len(self._rows), row)
        self.setTabOrder((self._rows[-1], *self._rows[-1].fixes)[-1] if self._rows else self._after, row)
        self._rows.append(row)
