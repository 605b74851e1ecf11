"""Asking for a folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QDir
from PySide6.QtWidgets import QFileDialog, QWidget

from tangent_builder.ui.kit.settings import stored


def ask_for_folder(
    parent: QWidget, then: Callable[[list[Path]], object], title: str = "Review a folder", start: str = ""
) -> None:
    dialog = QFileDialog(parent.window(), title, start or str(stored().value("folder", QDir.homePath())))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
