import pytest
from PySide6.QtWidgets import QMainWindow

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.ui.builder.step_list import STEPS
from tangent_builder.ui.shared.editor import Editor
from tests.support import plain


@pytest.fixture
def open_step(qtbot):
    """Shows one step in a window that treats it as the builder does."""
    windows = []

    def show(step, character=None, campaign=None, **keys):
        window = QMainWindow()
        windows.append(window)
        qtbot.addWidget(window)
        editor = Editor(character or plain(**keys), campaign or core_campaign())
        editor.setParent(window)
        page = next(info for info in STEPS if info.id == step).create(editor)
        editor.changed.connect(page.refresh)
        window.setCentralWidget(page)
        window.resize(780, 560)
        page.refresh()
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return page

    return show
