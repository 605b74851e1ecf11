"""Asking for a folder of characters."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QDir
from PySide6.QtWidgets import QFileDialog, QWidget

from tangent_builder.ui.kit.settings import stored


def ask_for_folder(parent: QWidget, then: Callable[[list[Path]], object]) -> None:
    dialog = QFileDialog(parent.window(), "Review a folder", str(stored().value("folder", QDir.homePath())))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
