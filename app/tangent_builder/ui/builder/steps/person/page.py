"""The step for what has no price: a portrait, a personality and a past."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QMimeDatabase
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from tangent_builder.campaign.findings import Finding
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.kit.widgets import card
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.text_fields import TextField

from .portrait import PortraitBox

_PROMPTS = {
    "appearance": "What does a stranger notice first? A scar, a walk, a coat…",
    "personality": "How do you talk, decide and quarrel?",
    "flaws": "What gets you into trouble? Flaws that give BP are under Disadvantages.",
    "bonds": "Whom or what would you not abandon? A sister, a ship, an oath…",
    "backstory": "What brought you here? Say where you began, why you left and what you want now.",
    "notes": "Anything else that you want on the sheet",
}


class PersonPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.setAcceptDrops(True)
        self.portrait, sheet = PortraitBox(editor), card()
        self.fields = {key: TextField(editor, (key,), key.capitalize(), _PROMPTS[key]) for key in _PROMPTS}
        grid = QGridLayout(sheet)
        grid.setContentsMargins(14, 10, 14, 14)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(8)
        grid.addWidget(self.portrait, 0, 0, 2, 1)
        for at, key in enumerate(("appearance", "personality", "flaws", "bonds")):
            grid.addWidget(self.fields[key], at // 2, 1 + at % 2)
        grid.addWidget(self.fields["backstory"], 2, 0, 1, 2)
        grid.addWidget(self.fields["notes"], 2, 2)
        for row, share in enumerate((2, 2, 3)):
            grid.setRowStretch(row, share)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(sheet)

    def refresh(self) -> None:
        character = self.editor.character
        for key, field in self.fields.items():
            field.show_text(getattr(character, key))
        self.portrait.refresh()

    def reveal(self, finding: Finding) -> None:
        self.portrait.choose.setFocus()

    def focus_search(self) -> None:
        self.fields["appearance"].setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_picture_in(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _picture_in(event.mimeData()):
            event.accept()
            self.portrait.load(path)


def _picture_in(dragged: QMimeData) -> Path | None:
    """Any other file is left to the window, which imports characters."""
    types, by_name = QMimeDatabase(), QMimeDatabase.MatchMode.MatchExtension
    files = (url.toLocalFile() for url in dragged.urls() if url.isLocalFile())
    return next(
        (Path(f) for f in files if types.mimeTypeForFile(f, by_name).name().startswith("image/")), None
    )
