"""Someone's file or sheet, judged. Neither the file nor the library is changed."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.model import Character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.kinds import FileKind, kind_of_file
from tangent_builder.exchange.readings import Reading, read_with_report
from tangent_builder.library.importing import character_import
from tangent_builder.rules import Evaluation, as_of, evaluate
from tangent_builder.ui.kit.list_dialog import reading_area
from tangent_builder.ui.kit.messages import complain
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_tooltip
from tangent_builder.ui.shared.campaigns.picker import CampaignPicker, campaign_of
from tangent_builder.ui.shared.importing import carry_out, import_files, show_choices
from tangent_builder.ui.shared.outputs import output_buttons
from tangent_builder.ui.shared.report import Report, background_line
from tangent_builder.ui.shared.side_bar import SideBar
from tangent_builder.ui.shared.stage_chooser import StageChooser
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell


def open_screen(shell: Shell, request: Request) -> None:
    path = request.paths[0]
    try:
        if kind_of_file(path) is FileKind.ENCOUNTER:  # It can only be looked at in the library.
            import_files(shell, [path])
            return
        character, report = read_with_report(path)
    except FileProblem as problem:
        complain(shell, "The file could not be opened.", problem)
        return
    if shell.go(lambda: FileView(shell, path, character)) and report.lines:
        show_choices(shell, evaluate(character), report)


class FileView(Screen):
    id = "file"

    def __init__(self, shell: Shell, path: Path, character: Character) -> None:
        super().__init__(shell)
        self._path, self._evaluation = path, evaluate(character, core_campaign())
        self.report, side = Report(None, for_player=False), SideBar(core_campaign().book)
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
        buttons.insertWidget(0, button("Add to library", "primary", self._adopt))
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
        self.campaign_picker.changed.connect(self._judge)
        self.stage_chooser.changed.connect(self._judge)
        shell.campaigns_changed.connect(self._follow_rules)
        self._judge()

    def title(self) -> str:
        return self._path.name

    def subject(self) -> Evaluation:
        return self._evaluation

    def enter(self) -> None:
        self.report.ledger.setFocus()

    def _adopt(self) -> None:
        shell, reading = self.shell, Reading(str(self._path), self._evaluation.record)
        with shell.reporting("The character could not be added to your library."):
            step = character_import(shell.library, reading, self._evaluation.campaign.id)
            carry_out(shell, [step], show=lambda character: shell.open("builder", str(character.id)))

    def _follow_rules(self) -> None:
        self.campaign_picker.show_campaigns(
            self.shell, self.campaign_picker.campaign_id or campaign_of(self.shell, self._evaluation.record)
        )
        self._judge()

    def _judge(self) -> None:
        """Someone else's character has no claim on this player's own packs."""
        character, chosen = self._evaluation.record, self.campaign_picker.campaign_id
        with self.shell.reporting("The campaign could not be read."):
            campaign = self.shell.library.campaigns.load(chosen) if chosen else core_campaign()
            stage = self.stage_chooser.value()
            self._evaluation = (
                as_of(character, campaign, stage) if character.awards else evaluate(character, campaign)
            )
        self.campaign_picker.choose(self._evaluation.campaign.id)
        player = f"played by {character.player}" if character.player.strip() else ""
        self._line.setText(" · ".join(filter(None, (background_line(self._evaluation), player))))
        self._side.show_evaluation(self._evaluation)
        self.report.show_evaluation(self._evaluation)
