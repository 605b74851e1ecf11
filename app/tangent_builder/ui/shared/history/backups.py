"""The library's backups, to look into and to go back to. It works while the library cannot be opened."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QPlainTextEdit, QVBoxLayout

from tangent_builder.character.model import Character
from tangent_builder.home import LIBRARY_FILE, data_home
from tangent_builder.library.backups import Backup, BackupKind, Backups
from tangent_builder.library.errors import LibraryError
from tangent_builder.ui.kit.messages import complain, confirm, notify
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.shell.window import Shell

_REMARK = (
    "Your whole library is copied every hour while you change it. "
    "Restoring a copy loses nothing: the library that it replaces joins this list."
)
_KINDS = {
    BackupKind.ROUTINE: "Backup",
    BackupKind.FLAWED: "Backup, with a damaged item",
    BackupKind.UPGRADE: "Before an upgrade",
    BackupKind.REPLACED: "The library that was replaced",
    BackupKind.LOG: "With the edits of a leftover log",
}
_KEPT = "Your library as it is now is kept among the backups."


class BackupsDialog(QDialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.setWindowTitle("Backups")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(780, 480)
        self._shell, self._backups = shell, Backups(data_home().absolute() / LIBRARY_FILE)
        self._listed: list[Backup] = []
        self.list, self.contents = QListWidget(), QPlainTextEdit()
        self.list.setAccessibleName("Backups")
        self.list.setFixedWidth(290)
        self.list.currentRowChanged.connect(self._show)
        self.contents.setAccessibleName("What the backup holds")
        self.contents.setReadOnly(True)
        self.contents.setPlaceholderText("There are no backups yet.")
        self.contents.setTabChangesFocus(True)
        self.restore = button("Restore…", "primary", self._restore)
        self.restore.setEnabled(False)
        body, foot, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        body.addWidget(self.list)
        body.addWidget(self.contents, 1)
        foot.addWidget(self.restore)
        foot.addWidget(button("Back up now", "", self._make))
        foot.addWidget(button("Show the folder", "", self._show_folder))
        foot.addWidget(button("Start an empty library…", "danger", self._start_empty))
        foot.addStretch(1)
        foot.addWidget(button("Close", "", self.reject))
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(8)
        column.addWidget(label("Backups", "title"))
        column.addWidget(label(_REMARK, "muted", wrap=True))
        column.addLayout(body, 1)
        column.addLayout(foot)
        self._fill()
        self.list.setFocus()

    def _fill(self) -> None:
        self.list.clear()
        self._listed = self._backups.listed()
        self.list.addItems([f"{_when(each)}\n{_KINDS[each.kind]}" for each in self._listed])
        self.list.setCurrentRow(0)

    def _show(self, row: int) -> None:
        self.restore.setEnabled(False)
        if row < 0:
            return
        try:
            held = self._backups.contents(self._listed[row].path)
        except LibraryError as error:
            self.contents.setPlainText(str(error))
            return
        names = [name.strip() or Character().title for name in held.characters]
        self.contents.setPlainText("\n".join([held.summary, "", *names]))
        self.restore.setEnabled(True)

    def _make(self) -> None:
        try:
            made = self._shell.library.backups.make()
        except LibraryError as error:
            complain(self, "No backup was made.", error)
        else:
            self._fill()
            notify(self, "Backed up." if made else "Your library is empty.")

    def _show_folder(self) -> None:
        folder = self._backups.folder
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder if folder.is_dir() else folder.parent))

    def _restore(self) -> None:
        backup = self._listed[self.list.currentRow()]
        if confirm(self, f"Go back to the library of {_when(backup)}?", _KEPT, "Restore"):
            self._replace(lambda: self._backups.restore(backup), f"Restored the library of {_when(backup)}.")

    def _start_empty(self) -> None:
        if confirm(self, "Start an empty library?", _KEPT, "Start empty"):
            self._replace(self._backups.set_aside, "Your old library is in File > Backups.")

    def _replace(self, replace: Callable[[], None], remark: str) -> None:
        shell = self._shell
        # A screen that stayed open would save what it holds into the other library.
        if shell.current is not shell.home and not shell.go_home():
            return
        shell.close_library()
        try:
            replace()
        except LibraryError as error:
            complain(self, "Your library is as it was.", error)
            return
        self.accept()
        shell.go_home()
        notify(shell, remark)


def _when(backup: Backup) -> str:
    made = backup.made.astimezone()
    return f"{made.day} {made:%B %Y, %H:%M}"
