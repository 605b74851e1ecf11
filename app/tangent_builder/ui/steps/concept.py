"""The step for the character's name, player and description."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from ...rules.findings import Finding
from ..editor import Editor
from ..pickers.strays import Strays
from ..widgets import card
from .base import StepPage
from .text_fields import TextField


class ConceptPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.strays = Strays(editor, "concept")
        self.name = TextField(editor, ("name",), "Name", "What the crew calls you", one_line=True)
        self.player = TextField(editor, ("player",), "Player", "Your own name", one_line=True)
        self.description = TextField(
            editor, ("description",), "Description", "What do you do, and what do you want?"
        )
        form = card()
        grid = QGridLayout(form)
        grid.setContentsMargins(18, 16, 18, 16)
        grid.setSpacing(14)
        grid.addWidget(self.name, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.player, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.description, 1, 0, 1, 2)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(self.strays)
        page.addWidget(form)

    def refresh(self) -> None:
        character = self.editor.character
        self.strays.refresh()
        self.name.show_text(character.name)
        self.player.show_text(character.player)
        self.description.show_text(character.description)

    def reveal(self, finding: Finding) -> None:
        if not self.strays.reveal(finding):
            self.focus_search()

    def focus_search(self) -> None:
        self.name.setFocus()
