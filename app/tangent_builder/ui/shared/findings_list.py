"""Findings as a checklist, each a link to the control that fixes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QGridLayout,
    QLabel,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tangent_builder.campaign.findings import Finding
from tangent_builder.planning.fixes import PricedFix, fixes_for
from tangent_builder.reports.checklist import Alike, Urgency, checklist, is_background_to_choose, lead
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import label, plain_caption, plain_tooltip, set_tone

from .editor import Editor
from .marks import URGENCY_MARKS, SeverityMark

# A file can hold thousands of faults, and each row is several widgets.
MOST_SHOWN = 60
_BUTTON_PADDING = 16
_TEXT_TONES: dict[Urgency, Tone] = {Urgency.ERROR: "bad", Urgency.ADVICE: "muted"}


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


@dataclass(frozen=True)
class _Line:
    """A finding, or a fold that stands for several."""

    urgency: Urgency
    text: str
    key: object
    """What unfolding it is remembered by."""
    unfolded: bool | None
    """None if there is no more to see."""
    finding: Finding = field(compare=False)
    is_fold: bool = False
    indented: bool = False


class FindingRow(QFrame):
    """Right and Left, or a click on its arrow, show more and less."""

    followed = Signal(object)
    toggled = Signal(object)
    finding: Finding

    def __init__(self, editor: Editor | None) -> None:
        super().__init__()
        self._editor = editor
        self.setProperty("role", "link" if editor else "stop")
        if editor:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.mark, self.message, self.arrow = SeverityMark(), label(wrap=True), label(role="muted")
        self.message.setMinimumWidth(40)  # A long word must not widen the column.
        self.arrow.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        self.arrow.setFixedWidth(14)
        self.fixes: list[FixButton] = []
        self._line: _Line | None = None
        grid = self._grid = QGridLayout(self)
        grid.setHorizontalSpacing(3)
        grid.setVerticalSpacing(1)
        grid.addWidget(self.mark, 0, 0)
        grid.addWidget(self.message, 0, 1)
        grid.addWidget(self.arrow, 0, 2)
        grid.setColumnStretch(1, 1)

    def show_line(self, line: _Line) -> None:
        # One Enter too many must not apply whichever fix takes the place of the one that was pressed.
        if any(control.hasFocus() for control in self.fixes):
            self.setFocus()
        before, self._line, self.finding = self._line, line, line.finding
        if before is None or line != before or line.finding != before.finding:
            self._show_words(line)
        if self._editor:
            self._show_fixes(
                self._editor, [] if line.is_fold else fixes_for(self._editor.evaluation, line.finding)
            )

    def _show_words(self, line: _Line) -> None:
        whole = line.text if line.is_fold else line.finding.with_decision
        self._grid.setContentsMargins(14 if line.indented else 2, 2, 2, 2)
        self.mark.show_mark(*URGENCY_MARKS[line.urgency], line.urgency)
        self.message.setText(line.text)
        set_tone(self.message, _TEXT_TONES.get(line.urgency, ""))
        self.arrow.setText("▾" if line.unfolded else "▸")
        self.arrow.setVisible(line.unfolded is not None)
        self.setToolTip(plain_tooltip(whole) if whole != line.text else "")
        self.setAccessibleName(f"{line.urgency}: {whole}")
        self.setAccessibleDescription(("Unfolded" if line.unfolded else "Folded") if line.is_fold else "")

    def _show_fixes(self, editor: Editor, fixes: Sequence[PricedFix]) -> None:
        while len(self.fixes) < len(fixes):
            made = FixButton(editor)
            self._grid.addWidget(made, len(self.fixes) + 1, 1, 1, 2)
            self.setTabOrder((self, *self.fixes)[-1], made)
            self.fixes.append(made)
        for control, fix in zip(self.fixes, fixes, strict=False):
            control.show_fix(fix)
        for position, control in enumerate(self.fixes):
            control.setVisible(position < len(fixes))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._activate(on_arrow=self.arrow.isVisible() and event.position().x() >= self.arrow.x())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        unfolded = self._line.unfolded if self._line else None
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate(on_arrow=False)
        elif unfolded is not None and event.key() == (Qt.Key.Key_Left if unfolded else Qt.Key.Key_Right):
            self._activate(on_arrow=True)
        else:
            super().keyPressEvent(event)

    def _activate(self, *, on_arrow: bool) -> None:
        if self._line and (on_arrow or self._line.is_fold):
            self.toggled.emit(self._line.key)
        else:
            self.followed.emit(self.finding)


class FindingsList(QWidget):
    followed = Signal(object)

    def __init__(self, editor: Editor | None, after: QWidget, *, brief: bool = False) -> None:
        """With no editor the findings are only to be read. Tab reaches them from `after`.

        A `brief` list folds like findings and clips long ones, until they are asked for.
        """
        super().__init__()
        self._editor, self._after, self._brief = editor, after, brief
        self._shown = 0
        self._groups: list[Alike] = []
        self._unfolded: set[object] = set()
        self._rows: list[FindingRow] = []
        self._headings: dict[Urgency, QLabel] = {}
        self._places: dict[Urgency, int] = {}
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
        if self._editor:
            findings = [*map(self._editor.evaluation.where_mended, findings)]
        self._groups = checklist(findings)
        self._show_groups()

    def _toggle(self, key: object) -> None:
        self._unfolded ^= {key}
        self._show_groups()

    def _show_groups(self) -> None:
        entries = list(self._entries())
        lines = [self._line(group, finding) for group, finding in entries[:MOST_SHOWN]]
        self._shown = len(lines)
        # Rows are used again, which is quick and leaves the focus where it is.
        while len(self._rows) < self._shown:
            self._add_row()
        for row, line in zip(self.rows, lines, strict=True):
            row.show_line(line)
            row.show()
        self._hide_spare_rows()
        self._place_headings(lines)
        more = len(entries) - self._shown
        self._remark.setText(f"…and {more} more." if more else "Nothing to fix.")
        self._remark.setVisible(bool(more) or not entries)

    def _entries(self) -> Iterator[tuple[Alike, Finding | None]]:
        """None stands for the group's fold."""
        for group in self._groups:
            folds = self._brief and group.summary
            if folds:
                yield group, None
            if not folds or group.key in self._unfolded:
                yield from ((group, finding) for finding in group.findings)

    def _line(self, group: Alike, finding: Finding | None) -> _Line:
        if finding is None:
            unfolded = group.key in self._unfolded
            return _Line(group.urgency, group.summary, group.key, unfolded, group.findings[0], is_fold=True)
        whole, key = finding.with_decision, (finding.code, finding.place, finding.stage)
        short = lead(finding) if self._brief else whole
        has_more = short != whole and not is_background_to_choose(finding)
        shown = has_more and key in self._unfolded
        return _Line(
            group.urgency,
            whole if shown else short,
            key,
            shown if has_more else None,
            finding,
            indented=self._brief and bool(group.summary),
        )

    def _place_headings(self, lines: Sequence[_Line]) -> None:
        places: dict[Urgency, int] = {}
        for position, line in enumerate(lines):
            places.setdefault(line.urgency, position)
        if places == self._places:
            return
        self._places = places
        for urgency, heading in self._headings.items():
            self._column.removeWidget(heading)
            heading.setVisible(urgency in places)
        for urgency, position in places.items():
            if urgency not in self._headings:
                self._headings[urgency] = label(urgency.upper(), "eyebrow", tone=URGENCY_MARKS[urgency][1])
                self._headings[urgency].setContentsMargins(0, 5, 0, 1)
            self._column.insertWidget(self._column.indexOf(self._rows[position]), self._headings[urgency])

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
        row.toggled.connect(self._toggle)
        self._column.insertWidget(self._column.indexOf(self._remark), row)
        self.setTabOrder((self._rows[-1], *self._rows[-1].fixes)[-1] if self._rows else self._after, row)
        self._rows.append(row)
