"""Ways to tell the player something, or to ask. All text is shown as it is, never as markup."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from os.path import lexists
from pathlib import Path

from PySide6 import QtWidgets  # It makes each class when that is first named, which takes time.
from PySide6.QtCore import QDir, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from .settings import stored
from .widgets import ElidedLabel, button

Offer = tuple[str, Callable[[], object]]
REMARK_MS, OFFER_MS = 3500, 9000
STAYS_IN_BACKUPS = "Backups that were made earlier still hold it, until you delete those: see File > Backups."
_LINES_SHOWN = 8
TOAST_HEIGHT, _MENUS_WIDTH = 26, 220


class Toast(QFrame):
    """A passing remark beside the menus, where it covers no control. It takes no room and no focus."""

    def __init__(self, window: QWidget, text: str, offer: Offer | None) -> None:
        super().__init__(window)
        self.setProperty("role", "card")
        self.setProperty("tone", "accent")
        self.setAccessibleName(text)
        self.label = ElidedLabel(text)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 0, 14, 0)
        row.addWidget(self.label)
        if offer:
            self.offer = button(offer[0], "link", offer[1])
            self.offer.clicked.connect(self.dismiss)
            row.addWidget(self.offer)
        else:
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        timer = QTimer(self)
        timer.timeout.connect(self.dismiss)
        timer.start(OFFER_MS if offer else REMARK_MS)
        window.installEventFilter(self)
        self.show()
        self._place()

    def dismiss(self) -> None:
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        room = self.window().width()
        width = min(self.sizeHint().width(), room - _MENUS_WIDTH)
        self.setGeometry(max((room - width) // 2, _MENUS_WIDTH), 0, width, TOAST_HEIGHT)


def notify(parent: QWidget, text: str, offer: Offer | None = None) -> None:
    window = parent.window()
    while owner := window.parentWidget():  # A dialog has no band for it.
        window = owner.window()
    for old in window.children():
        if isinstance(old, Toast):
            old.dismiss()
    Toast(window, text, offer)


def message_box(parent: QWidget, headline: str, text: str) -> QtWidgets.QMessageBox:
    box = QtWidgets.QMessageBox(parent.window())
    box.setWindowTitle("Tangent Builder")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{headline}\n\n{text}")
    box.finished.connect(box.deleteLater)
    return box


def complain(parent: QWidget, headline: str, *causes: object) -> None:
    lines = [str(cause) for cause in causes]
    box = message_box(parent, headline, "\n\n".join(lines[:_LINES_SHOWN]))
    if len(lines) > _LINES_SHOWN:
        box.setText(f"{box.text()}\n\n…and {len(lines) - _LINES_SHOWN} more.")
        box.setDetailedText("\n".join(lines))
    box.open()


def confirm(parent: QWidget, headline: str, text: str, verb: str) -> bool:
    """For what cannot be undone. Enter and Escape both decline."""
    box = message_box(parent, headline, text)
    proceed = box.addButton(verb, QtWidgets.QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QtWidgets.QMessageBox.StandardButton.Cancel))
    box.exec()
    return box.clickedButton() is proceed


def ask_to_open(
    parent: QWidget, title: str, kinds: Sequence[str], then: Callable[[list[Path]], object], *, many: bool
) -> None:
    dialog = _file_dialog(parent, title, kinds)
    dialog.setFileMode(
        QtWidgets.QFileDialog.FileMode.ExistingFiles if many else QtWidgets.QFileDialog.FileMode.ExistingFile
    )
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.open()


def ask_to_save(
    parent: QWidget, title: str, name: str, kinds: Sequence[str], then: Callable[[Path, str], object]
) -> None:
    """`then` gets the path and the kind that was chosen. The first kind is the one offered."""
    dialog = _file_dialog(parent, title, kinds)
    dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
    suffix = kinds[0].partition("*.")[2].rstrip(")")
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)

    def chosen() -> None:
        path, kind = Path(dialog.selectedFiles()[0]), dialog.selectedNameFilter()
        # Qt takes all that follows a dot for a suffix, as in "Dr. Oto".
        if path.suffix.casefold() != f".{suffix.rpartition('.')[2]}":
            path = path.with_name(f"{path.name.removesuffix('.tangent')}.{suffix}")
            if lexists(path) and not confirm(
                parent, f"Replace {path.name}?", "A file has that name.", "Replace"
            ):
                return
        then(path, kind)

    dialog.accepted.connect(chosen)
    dialog.open()


def _file_dialog(parent: QWidget, title: str, kinds: Sequence[str]) -> QtWidgets.QFileDialog:
    dialog = QtWidgets.QFileDialog(parent.window(), title, str(stored().value("folder", QDir.homePath())))
    dialog.setNameFilters(kinds)
    dialog.accepted.connect(lambda: stored().setValue("folder", str(Path(dialog.selectedFiles()[0]).parent)))
    dialog.finished.connect(dialog.deleteLater)
    return dialog
