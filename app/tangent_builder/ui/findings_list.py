"""Findings, each a link to the control that fixes it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from ..rules.findings import Finding
from ..rules.fixes import PricedFix, fixes_for
from .editor import Editor
from .widgets import SeverityMark, label, plain_caption, plain_tooltip

# A file can hold thousands of faults, and each row is several widgets.
MOST_SHOWN = 60
# A price takes an evaluation, so the rows that are out of sight get theirs while the window is idle.
PRICED_AT_ONCE = 8
_BUTTON_PADDING = 16


def worded(finding: Finding) -> str:
    """Its message, and the GM's decision on it."""
    if finding.approved is None:
        return f"{finding.message}\nGM: {finding.comment}" if finding.comment else finding.message
    decision = "✓ Approved by the GM" if finding.approved else "✗ Refused by the GM"
    return f"{finding.message}\n{decision}{f': {finding.comment}' if finding.comment else '.'}"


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
        self.clicked.connect(lambda: editor.apply(self.fix.label, self.fix.edit))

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
        if editor:
            self.setProperty("role", "link")
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.mark, self.message = SeverityMark(), label(wrap=True)
        self.message.setMinimumWidth(40)  # A long word must not widen the column.
        self.fixes: list[FixButton] = []
        grid = self._grid = QGridLayout(self)
        grid.setContentsMargins(3, 4, 3, 4)
        grid.setHorizontalSpacing(5)
        grid.setVerticalSpacing(1)
        grid.addWidget(self.mark, 0, 0)
        grid.addWidget(self.message, 0, 1)
        grid.setColumnStretch(1, 1)

    def show_finding(self, finding: Finding) -> None:
        self.finding = finding
        self.mark.show_severity(finding.severity)
        self.message.setText(worded(finding))
        self.setAccessibleName(f"{self.mark.accessibleName()}: {self.message.text()}")

    def show_fixes(self, *, priced: bool) -> None:
        """Until they are priced there are none, so that an old one cannot be pressed."""
        editor = self._editor
        # A fault of an earlier stage is mended there, where its link leads.
        here = priced and self.finding.stage is None
        fixes = fixes_for(editor.evaluation, self.finding) if editor and here else []
        while editor and len(self.fixes) < len(fixes):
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
        self._unpriced: list[FindingRow] = []
        self._idle = QTimer(self)
        self._idle.timeout.connect(self._price_next)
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
            last = (self._rows[-1], *self._rows[-1].fixes)[-1] if self._rows else self._after
            self.setTabOrder(last, row)
            self._rows.append(row)
        for position, (row, finding) in enumerate(zip(self._rows, shown, strict=False)):
            row.show_finding(finding)
            row.show_fixes(priced=position < PRICED_AT_ONCE)
        self._unpriced = self._rows[PRICED_AT_ONCE : len(shown)]
        self._priced_for = self._editor and self._editor.evaluation
        self._idle.start()
        for position, row in enumerate(self._rows):
            row.setVisible(position < len(shown))
        more = len(findings) - len(shown)
        self._remark.setText(f"…and {more} more." if more else "Nothing to fix.")
        self._remark.setVisible(bool(more) or not findings)

    def _price_next(self) -> None:
        # A list on a page that is not shown hears of no edit, and its findings go out of date.
        if self._unpriced and self._editor and self._editor.evaluation is self._priced_for:
            self._unpriced.pop(0).show_fixes(priced=True)
        else:
            self._idle.stop()
