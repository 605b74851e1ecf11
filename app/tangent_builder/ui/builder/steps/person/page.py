"""The step for what has no price: a portrait, a personality and a past."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QMimeDatabase
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QGridLayout, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.kit.widgets import card
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.text_fields import TextField

from .portrait import PortraitBox

LOOKS, STORY = range(2)
_PROMPTS = {
    "appearance": "What does a stranger notice first?",
    "personality": "How do you talk, decide and quarrel?",
    "flaws": "What gets you into trouble?",
    "bonds": "Whom or what would you not abandon?",
    "backstory": "What brought you here?",
    "notes": "Anything else that you want on the sheet",
}


class PersonPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.setAcceptDrops(True)
        self.portrait, self.tabs = PortraitBox(editor), QTabWidget()
        self.fields = {key: TextField(editor, (key,), key.capitalize(), _PROMPTS[key]) for key in _PROMPTS}
        self.tabs.tabBar().setAccessibleName("Parts of the person step")
        looks, story = self._add_tab("Looks and character"), self._add_tab("Backstory and notes")
        looks.addWidget(self.portrait, 0, 0, 4, 1)
        for row, key in enumerate(("appearance", "personality", "flaws", "bonds")):
            looks.addWidget(self.fields[key], row, 1)
        for row, (key, share) in enumerate((("backstory", 3), ("notes", 2))):
            story.addWidget(self.fields[key], row, 0)
            story.setRowStretch(row, share)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(self.tabs)

    def _add_tab(self, title: str) -> QGridLayout:
        tab, sheet = QWidget(), card()
        inner, grid = QVBoxLayout(tab), QGridLayout(sheet)
        inner.setContentsMargins(0, 8, 0, 0)
        inner.addWidget(sheet)
        grid.setContentsMargins(18, 14, 18, 16)
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(8)
        self.tabs.addTab(tab, title)
        return grid

    def refresh(self) -> None:
        character = self.editor.character
        for key, field in self.fields.items():
            field.show_text(getattr(character, key))
        self.portrait.refresh()

    def reveal(self, finding: Finding) -> None:
        self.tabs.setCurrentIndex(LOOKS)
        self.portrait.choose.setFocus()

    def focus_search(self) -> None:
        firsts = (self.fields["appearance"], self.fields["backstory"])
        firsts[self.tabs.currentIndex()].setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_picture_in(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _picture_in(event.mimeData()):
            event.accept()
            self.tabs.setCurrentIndex(LOOKS)
            self.portrait.load(path)


def _picture_in(dragged: QMimeData) -> Path | None:
    """Any other file is left to the window, which imports characters."""
    types, by_name = QMimeDatabase(), QMimeDatabase.MatchMode.MatchExtension
    files = (url.toLocalFile() for url in dragged.urls() if url.isLocalFile())
    return next(
        (Path(f) for f in files if types.mimeTypeForFile(f, by_name).name().startswith("image/")), None
    )
