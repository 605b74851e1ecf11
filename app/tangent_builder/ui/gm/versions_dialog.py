"""Every version that was handed in for one row of the desk, to put any of them back on it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QTextBrowser, QVBoxLayout, QWidget

from tangent_builder.library.gm.submissions import Submission
from tangent_builder.reports.diff import by_section, differences
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.text import counted, moment
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label
from tangent_builder.ui.shared.history.dialog import show_sections


class VersionsDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        versions: Sequence[Submission],
        book: Rulebook,
        use: Callable[[Submission], object],
    ) -> None:
        """The last of the versions is the one on the desk."""
        super().__init__(parent.window())
        self.setWindowTitle("Versions")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(820, 460)
        self._versions, self._book = versions[::-1], book
        self.list, self.changes = QListWidget(), QTextBrowser()
        self.list.setAccessibleName("Versions")
        self.list.setFixedWidth(320)
        self.list.setSpacing(3)
        self.list.setStyleSheet("QListView::item { padding: 5px; }")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([_caption(each, each is versions[-1]) for each in self._versions])
        self.changes.setAccessibleName("What using it would change")
        self._use = button("Use this version", "primary", self.accept)
        self.accepted.connect(lambda: use(self._versions[self.list.currentRow()]))
        body, foot, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        body.addWidget(self.list)
        body.addWidget(self.changes, 1)
        foot.addStretch(1)
        foot.addWidget(button("Close", "", self.reject))
        foot.addWidget(self._use)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(8)
        column.addWidget(ElidedLabel(f"Versions of {versions[-1].character.title}", "title"))
        column.addWidget(label("All of them are kept, whichever is on the desk.", "muted"))
        column.addLayout(body, 1)
        column.addLayout(foot)
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(0)
        self.list.setFocus()

    def _show(self, row: int) -> None:
        self._use.setEnabled(row > 0)
        found = differences(self._versions[0].character, self._versions[row].character, self._book)
        show_sections(
            self.changes, by_section(found) if row else None, "Choose another to see how it differs."
        )


def _caption(version: Submission, current: bool) -> str:
    about = f"{moment(version.received)} · {counted(len(version.character.awards), 'award')}"
    return f"{' '.join(version.label.split())}\n{about}{' · on the desk' * current}"
