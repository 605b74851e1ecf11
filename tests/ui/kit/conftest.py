import pytest
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget


@pytest.fixture
def shown(qtbot):
    """Shows a widget in an active window, ahead of another control, and gives it the focus."""
    windows = []

    def shown(widget):
        windows.append(window := QWidget())
        qtbot.addWidget(window)
        column, after = QVBoxLayout(window), QLineEdit()
        after.setAccessibleName("After")
        column.addWidget(widget)
        column.addWidget(after)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        widget.setFocus()
        return widget

    return shown
