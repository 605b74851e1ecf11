"""The History dialog: a character's revisions, to read, export, restore or copy."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QTabWidget,
    QTextBrowser,
    QVBoxLayout,
)

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.versions.revisions import Revision
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, size_dialog
from tangent_builder.ui.shared.marks import verdict_shown
from tangent_builder.ui.shared.outputs import output_buttons
from tangent_builder.ui.shared.report import Report
from tangent_builder.ui.shell.window import Shell

from .restoring import restore_revision
from .rows import DETAIL, STANDING, TONE, RevisionRow
from .versions import Versions, occasion, when


class HistoryDialog(QDialog):
    def __init__(
        self, shell: Shell, character_id: str, revisions: Sequence[Revision], campaign: Campaign
    ) -> None:
        super().__init__(shell)
        self.setWindowTitle("History")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        size_dialog(self, 1120, 620)
        self._shell, self._character_id = shell, character_id
        self._versions = Versions(shell.library, character_id, revisions, campaign)
        self._evaluation: Evaluation
        self.list, self.tabs = QListWidget(), QTabWidget()
        self.list.setAccessibleName("Revisions")
        self.list.setFixedWidth(380)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setItemDelegate(RevisionRow(self.list))
        self.list.addItems([when(revision) for revision in revisions])
        self.changes, self.effect, self.report = QTextBrowser(), QTextBrowser(), Report(None)
        self.tabs.setAccessibleName("Views of the revision")
        for page, name in (
            (self.changes, "What changed"),
            (self.effect, "If you restore it"),
            (self.report, "Report"),
        ):
            page.setAccessibleName(name)
            self.tabs.addTab(page, name)
        self._outputs = output_buttons(self, lambda: self._evaluation, primary=False)
        self._copy = button("Copy as a new character", "", self._make_copy)
        self._restore = button("Restore this version", "primary", self._go_back)
        self._lay_out()

        # One row at a time, so that a long history opens at once.
        self._described = 0
        self._describer = QTimer(self)
        self._describer.timeout.connect(self._describe_next)
        self._describer.start(0)
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(0)
        self.list.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the list must not press whichever button comes first."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        now = self._versions.judged(0)
        title = "History" if isinstance(now, LibraryError) else f"History of {now.character.title}"
        remark = (
            "Each version is judged by today's rules. Restoring one keeps the present version here too."
            if self.list.count() > 1
            else "No earlier versions yet. One is kept whenever you come back to edit, and at each award."
        )
        body, foot, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        body.setSpacing(14)
        body.addWidget(self.list)
        body.addWidget(self.tabs, 1)
        foot.addLayout(self._outputs)
        foot.addStretch(1)
        for control in (self._copy, self._restore, button("Close", "", self.reject)):
            foot.addWidget(control)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(8)
        column.addWidget(ElidedLabel(title, "title"))
        column.addWidget(label(remark, "muted", wrap=True))
        column.addLayout(body, 1)
        column.addLayout(foot)

    def _describe_next(self) -> None:
        row, self._described = self._described, self._described + 1
        if self._described == self.list.count():
            self._describer.stop()
        item, judged = self.list.item(row), self._versions.judged(row)
        if isinstance(judged, LibraryError):
            standing, tone = "✗ Damaged", "bad"
        else:
            verdict, tone = verdict_shown(judged)
            standing = f"{verdict} · {judged.ledger.spent} of {judged.ledger.budget} BP"
        detail = " · ".join(filter(None, (occasion(self._versions.revisions[row]), self._versions.gist(row))))
        item.setData(STANDING, standing)
        item.setData(TONE, tone)
        item.setData(DETAIL, detail)
        item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{item.text()}. {standing}. {detail}")

    def _show(self, row: int) -> None:
        judged = self._versions.judged(row)
        intact = not isinstance(judged, LibraryError)
        for control in (
            self._copy,
            *(self._outputs.itemAt(n).widget() for n in range(self._outputs.count())),
        ):
            control.setEnabled(intact)
        self._restore.setEnabled(intact and row > 0)
        self.tabs.setTabEnabled(1, intact and row > 0)
        self.tabs.setTabEnabled(2, intact)
        if isinstance(judged, LibraryError):
            self.changes.setPlainText(str(judged))
            return
        self._evaluation = judged
        self.report.show_evaluation(judged)
        show_sections(
            self.changes, self._versions.changes(row + 1, row), "There is no earlier version to compare."
        )
        show_sections(
            self.effect, self._versions.changes(0, row), "It takes the place of the damaged version."
        )

    def _go_back(self) -> None:
        revision = self._versions.revisions[self.list.currentRow()]
        self.accept()
        if revision.number is not None:
            remark = f"Restored the version of {when(revision)}."
            restore_revision(self._shell, self._character_id, revision.number, remark)

    def _make_copy(self) -> None:
        shell, revision = self._shell, self._versions.revisions[self.list.currentRow()]
        self.accept()
        with shell.reporting("The character could not be copied."):
            copy = shell.library.duplicate(self._character_id, revision.number)
            shell.library_changed.emit(copy.id)
            notify(shell, f"Added {copy.title} to your library")


def show_sections(view: QTextBrowser, sections: dict[str, list[str]] | None, otherwise: str) -> None:
    view.document().setDocumentMargin(10)
    if not sections:
        view.setPlainText(otherwise if sections is None else "No change.")
        return
    blocks = (
        "<br>".join((f"<b>{escape(head)}</b>", *map(escape, lines))) for head, lines in sections.items()
    )
    view.setHtml("".join(f"<p>{block}</p>" for block in blocks))
