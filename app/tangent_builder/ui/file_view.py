"""Someone's file or sheet, judged. Neither the file nor the library is changed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from ..rules.character import Character
from ..rules.evaluation import Evaluation, evaluate
from .outputs import output_buttons
from .report import Report, background_line
from .shell import Screen, Shell
from .side_bar import SideBar
from .widgets import ElidedLabel, button, label, plain_tooltip, scrolling


class FileView(Screen):
    def __init__(self, shell: Shell, path: Path, character: Character, adopt: Callable[[], None]) -> None:
        super().__init__(shell)
        self._path, self._evaluation = path, evaluate(character, shell.campaign)
        self.report, side = Report(None), SideBar(shell.campaign.book)

        source = ElidedLabel(f"Viewing {path.name}. Add it to your library to edit a copy.", "muted")
        source.setToolTip(plain_tooltip(str(path)))
        top = QHBoxLayout()
        top.addWidget(button("←  Library", "quiet", shell.go_home))
        top.addWidget(source, 1)
        buttons = output_buttons(self, lambda: self._evaluation, primary=False)
        buttons.insertWidget(0, button("Add to library", "primary", adopt))
        buttons.addStretch(1)
        player = f"played by {character.player}" if character.player.strip() else ""

        column = QVBoxLayout()
        column.setContentsMargins(20, 8, 20, 14)
        column.setSpacing(8)
        column.addLayout(top)
        column.addWidget(ElidedLabel(character.title, "display"))
        column.addWidget(ElidedLabel(" · ".join(filter(None, (background_line(self._evaluation), player)))))
        column.addLayout(buttons)
        column.addWidget(self.report, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addLayout(column, 1)
        row.addWidget(side)

        description = label(character.description, "muted", wrap=True)
        description.setAlignment(Qt.AlignmentFlag.AlignTop)
        side.column.addWidget(scrolling(description), 1)
        side.show_evaluation(self._evaluation)
        self.report.show_evaluation(self._evaluation)

    def title(self) -> str:
        return self._path.name

    def subject(self) -> Evaluation:
        return self._evaluation

    def enter(self) -> None:
        self.report.ledger.setFocus()
