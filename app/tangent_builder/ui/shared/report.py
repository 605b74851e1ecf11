"""A character as a GM reads it: the verdict, the findings and the ledger."""

from collections import Counter
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QGridLayout,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from tangent_builder.campaign.findings import Severity
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.checklist import draft_label
from tangent_builder.rules import Evaluation
from tangent_builder.rules.costs.ledger import CATEGORIES, Ledger, LedgerLine
from tangent_builder.text import counted
from tangent_builder.ui.kit.rows import Index, write
from tangent_builder.ui.kit.theme import font
from tangent_builder.ui.kit.widgets import card, label, plain_tooltip, scrolling, set_tone

from .editor import Editor
from .findings_list import FindingsList
from .marks import verdict_marked, verdict_shown

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _NameAndDetail(QStyledItemDelegate):
    """Draws a line's detail in all the room that its own name leaves, which a column could not."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        box: QRect = option.rect  # type: ignore[attr-defined]
        room = box.adjusted(QFontMetrics(font()).horizontalAdvance(index.data()) + 18, 0, 0, 0)
        if room.width() > 0:
            painter.save()
            write(painter, room, index.sibling(index.row(), 1).data(), "muted", 11)
            painter.restore()


class LedgerTable(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Build Point ledger")
        self.setHeaderLabels(["Ledger", "", "BP"])
        self.headerItem().setTextAlignment(2, _RIGHT)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(2, QHeaderView.ResizeMode.ResizeToContents)
        self.setColumnHidden(1, True)
        self.setItemDelegateForColumn(0, _NameAndDetail(self))

    def show_ledger(self, ledger: Ledger, names: Mapping[str, str] = CATEGORIES) -> None:
        self.ensurePolished()  # Or the rows keep the height that they had before the stylesheet.
        position = self.verticalScrollBar().value()
        self.clear()
        self._add_group("Budget", ledger.budget, ledger.income)
        for category, bp in ledger.costs.items():
            if lines := [line for line in ledger.lines if line.category == category]:
                self._add_group(names[category], bp, lines)
        self._add_group("Spent", ledger.spent)
        self._add_group("Left", ledger.left)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)

    def _add_group(self, title: str, bp: int, lines: Sequence[LedgerLine] = ()) -> None:
        head = self._add_row(title, "", bp)
        for column in range(self.columnCount()):
            head.setFont(column, font(strong=True))
        for line in lines:
            row = self._add_row(f"    {line.label}", line.detail, line.bp)
            row.setToolTip(0, plain_tooltip(f"{line.label}\n{line.detail}".strip()))
            row.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, line.detail)

    def _add_row(self, name: str, detail: str, bp: int) -> QTreeWidgetItem:
        row = QTreeWidgetItem(self, [name, detail, str(bp)])
        row.setTextAlignment(2, _RIGHT)
        return row


class Report(QWidget):
    def __init__(self, editor: Editor | None, *, for_player: bool = True) -> None:
        """To its player, a character that is only unfinished is a draft."""
        super().__init__()
        self._for_player = for_player
        self.verdict, self.summary = label(role="title", wrap=True), label(wrap=True)
        self._banner = card()
        words = QVBoxLayout(self._banner)
        words.setContentsMargins(16, 10, 16, 12)
        words.setSpacing(2)
        words.addWidget(self.verdict)
        words.addWidget(self.summary)

        self.ledger = LedgerTable()
        self.findings = FindingsList(editor, after=self.ledger)
        findings_card = card()
        inside = QVBoxLayout(findings_card)
        inside.addWidget(label("FINDINGS", "eyebrow"))
        inside.addWidget(scrolling(self.findings))

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(10)
        grid.addWidget(self._banner, 0, 0)
        grid.addWidget(findings_card, 1, 0)
        grid.addWidget(self.ledger, 0, 1, 2, 1)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)

    def show_evaluation(self, evaluation: Evaluation) -> None:
        is_draft = self._for_player and draft_label(evaluation)
        words, tone = verdict_shown(evaluation) if is_draft else verdict_marked(evaluation.verdict)
        self.verdict.setText(words)
        set_tone(self.verdict, tone)
        set_tone(self._banner, tone)
        ledger = evaluation.ledger
        outlook = "A GM can accept it once every choice is made." if is_draft else _outlook(evaluation)
        self.summary.setText(f"{ledger.spent} of {ledger.budget} BP spent. {outlook}")
        self.findings.show_findings(evaluation.findings)
        self.ledger.show_ledger(ledger)


def background_line(evaluation: Evaluation) -> str:
    held = evaluation.build.backgrounds
    return " · ".join(held[kind].name for kind in BACKGROUNDS if kind in held)


def _outlook(evaluation: Evaluation) -> str:
    count = Counter(finding.severity for finding in evaluation.faults)
    parts = {Severity.ILLEGAL: "to fix", Severity.APPROVAL: "for the GM to approve"}
    said = [
        f"{counted(count[severity], 'thing')} {what}" for severity, what in parts.items() if count[severity]
    ]
    return f"{', and '.join(said)}." if said else "It breaks no rule."
