import sys
from unittest.mock import Mock

import pytest
from PySide6.QtGui import QDesktopServices


@pytest.fixture(autouse=True)
def no_printer_or_viewer(monkeypatch):
    """A stray click must not print, or start another program."""
    printing = Mock()
    printing.QPrintDialog.return_value.exec.return_value = False
    monkeypatch.setitem(sys.modules, "PySide6.QtPrintSupport", printing)
    monkeypatch.setattr(QDesktopServices, "openUrl", Mock())
