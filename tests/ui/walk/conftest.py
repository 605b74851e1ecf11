from unittest.mock import Mock

import pytest
from PySide6.QtGui import QDesktopServices

from tangent_builder.ui.shared import printing


@pytest.fixture(autouse=True)
def no_printer_or_viewer(monkeypatch):
    """A stray click must not print, or start another program."""
    dialog = Mock()
    dialog.return_value.exec.return_value = False
    monkeypatch.setattr(printing, "QPrinter", Mock())
    monkeypatch.setattr(printing, "QPrintDialog", dialog)
    monkeypatch.setattr(printing, "_DIALOG_NEEDS_PRINTER", False)
    monkeypatch.setattr(QDesktopServices, "openUrl", Mock())
