"""The About box, and the licences of all that ships with the program."""

from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from tangent_builder.bundled import RESOURCES

from .kit.messages import message_box
from .kit.theme import icon
from .kit.widgets import button, label

# Qt's notice speaks of the other two.
_FIRST = ("Qt", "LGPL-3", "GPL-3")


def show_about(parent: QWidget) -> None:
    box = message_box(
        parent,
        f"Tangent Builder {version('tangent-builder')}",
        "An unofficial character builder for the Tangent science-fiction role-playing game.\n\n"
        "Tangent is the work of Brian T Wolfe and Tangent LLC, who neither made nor endorse "
        "this program.\n\nMade with Qt for Python, © The Qt Company, under the GNU LGPL 3. "
        "Set in Inter, by Rasmus Andersson, and Oxanium, by Severin Meyer, with icons from Lucide.",
    )
    box.setIconPixmap(icon("app").pixmap(64))
    licences = box.addButton("&Licences…", box.ButtonRole.ActionRole)
    licences.clicked.connect(lambda: LicenceDialog(parent).open())
    close = box.addButton(box.StandardButton.Close)
    box.setDefaultButton(close)
    box.setEscapeButton(close)
    box.open()


def licence_files() -> dict[str, Path]:
    """The desktop build adds a file to `licenses` for each library that it bundles."""
    files = {path.stem: path for path in (RESOURCES / "licenses").glob("*.txt")}
    for path in (RESOURCES / "fonts").glob("*LICENSE*"):
        files[f"{path.stem.replace('LICENSE', '').strip('-')} font"] = path
    rest = sorted(files.keys() - _FIRST, key=str.casefold)
    return {name: files[name] for name in (*_FIRST, *rest)}


class LicenceDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Licences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(900, 580)
        files = licence_files()
        self.names, self.text = QListWidget(), QPlainTextEdit()
        self.names.setAccessibleName("Libraries and fonts")
        self.names.setFixedWidth(210)
        self.names.addItems(list(files))
        self.text.setAccessibleName("Licence")
        self.text.setReadOnly(True)
        self.names.currentTextChanged.connect(
            lambda name: self.text.setPlainText(files[name].read_text("utf-8", errors="replace"))
        )
        self.names.setCurrentRow(0)
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(8)
        column.addWidget(label("Licences", "title"))
        column.addWidget(label("The libraries and fonts that come with Tangent Builder.", "muted"))
        column.addLayout(row, 1)
        row.addWidget(self.names)
        row.addWidget(self.text, 1)
        column.addWidget(button("Close", "primary", self.reject), 0, Qt.AlignmentFlag.AlignRight)
