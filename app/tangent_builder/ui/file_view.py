"""Someone's file or sheet, judged. Neither the file nor the library is changed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from tangent_builder.character.model import Character
from tangent_builder.rules.evaluation import Evaluation, as_of, evaluate

from .advancement.stage_bar import StageChooser
from .campaigns.listing import reading_area
from .campaigns.picker import CampaignPicker, campaign_of, usual_id
from .outputs import output_buttons
from .report import Report, background_line
from .shell import Screen, Shell
from .side_bar import SideBar
from .widgets import ElidedLabel, button, label, plain_tooltip


class FileView(Screen):
    def __init__(self, shell: Shell, path: Path, character: Character, adopt: Callable[[str], None]) -> None:
        """`adopt` gets the id of the campaign that the character is being judged by."""
        super().__init__(shell)
        self._path, self._evaluation = path, evaluate(character, shell.campaign)
        self.report, side = Report(None), SideBar(shell.campaign.book)
        self._side, self.campaign_picker = side, CampaignPicker("Judge by")
        side.letters.file_name = path.name
        self.campaign_picker.show_campaigns(shell, campaign_of(shell, character))
        self._line, self.stage_chooser = ElidedLabel(), StageChooser()
        self.stage_chooser.show_stage(character, len(character.awards))

        source = ElidedLabel(f"Viewing {path.name}. Add it to your library to edit a copy.", "muted")
        source.setToolTip(plain_tooltip(str(path)))
        top = QHBoxLayout()
        top.addWidget(button("←  Library", "link", shell.go_home))
        top.addWidget(source, 1)
        top.addWidget(label("Judge by", "muted"))
        top.addWidget(self.campaign_picker)
        buttons = output_buttons(self, lambda: self._evaluation, primary=False)
        buttons.insertWidget(
            0, button("Add to library", "primary", lambda: adopt(self._evaluation.campaign.id))
        )
        buttons.addStretch(1)
        if character.awards:
            buttons.addWidget(label("As of", "muted"))
            buttons.addWidget(self.stage_chooser)

        column = QVBoxLayout()
        column.setContentsMargins(20, 8, 20, 14)
        column.setSpacing(8)
        column.addLayout(top)
        column.addWidget(ElidedLabel(character.title, "display"))
        column.addWidget(self._line)
        column.addLayout(buttons)
        column.addWidget(self.report, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addLayout(column, 1)
        row.addWidget(side)

        description = label(character.description, "muted", wrap=True)
        description.setAlignment(Qt.AlignmentFlag.AlignTop)
        reading = reading_area(description, "Description")
        reading.setEnabled(bool(character.description))
        side.column.addWidget(reading, 1)
        self.campaign_picker.activated.connect(self._judge)
        self.stage_chooser.activated.connect(self._judge)
        shell.campaigns_changed.connect(self._follow_rules)
        self._judge()

    def title(self) -> str:
        return self._path.name

    def subject(self) -> Evaluation:
        return self._evaluation

    def enter(self) -> None:
        self.report.ledger.setFocus()

    def _follow_rules(self) -> None:
        self.campaign_picker.show_campaigns(
            self.shell, self.campaign_picker.campaign_id or usual_id(self.shell)
        )
        self._judge()

    def _judge(self) -> None:
        """Someone else's character has no claim on this player's own packs."""
        character, chosen = self._evaluation.record, self.campaign_picker.campaign_id
        with self.shell.reporting("The campaign could not be read."):
            campaign = self.shell.library.campaigns.load(chosen) if chosen else self.shell.campaign
            stage = self.stage_chooser.currentIndex()
            self._evaluation = (
                as_of(character, campaign, stage) if character.awards else evaluate(character, campaign)
            )
        self.campaign_picker.setCurrentIndex(self.campaign_picker.findData(self._evaluation.campaign.id))
        player = f"played by {character.player}" if character.player.strip() else ""
        self._line.setText(" · ".join(filter(None, (background_line(self._evaluation), player))))
        self._side.show_evaluation(self._evaluation)
        self.report.show_evaluation(self._evaluation)
