"""The step for the character's archetype, name, player and description."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.findings import Finding
from tangent_builder.text import counted
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.widgets import button, card, label
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.text_fields import TextField

from .archetype_card import ArchetypeCard
from .base import StepPage


class ConceptPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.unlisted = UnlistedEntries(editor, "concept")
        self.archetype = ArchetypeCard(editor)
        self.name = TextField(editor, ("name",), "Name", "What the crew calls you", one_line=True)
        self.player = TextField(editor, ("player",), "Player", "Your own name", one_line=True)
        self.description = TextField(
            editor, ("description",), "Description", "What do you do, and what do you want?"
        )
        self._terms = label(_terms(editor.evaluation.campaign), "caption", wrap=True)
        form = card()
        grid = self._grid = QGridLayout(form)
        grid.setContentsMargins(18, 16, 18, 16)
        grid.setSpacing(14)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(2, 1)
        grid.addWidget(self.name, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.player, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.description, 2, 0, 1, 2)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(self.unlisted)
        page.addWidget(self.archetype)
        page.addWidget(form)

    def offer_campaigns(self, picker: QWidget) -> None:
        """The campaign is the library's to keep, not the character's, so the builder brings the control."""
        column = QVBoxLayout()
        column.setSpacing(4)
        column.addWidget(label("Campaign", "strong"))
        column.addWidget(picker)
        self._grid.addLayout(column, 1, 0)
        terms, campaign = QVBoxLayout(), self.editor.evaluation.campaign
        terms.setSpacing(2)
        terms.addStretch(1)
        terms.addWidget(self._terms)
        self._grid.addLayout(terms, 1, 1)
        tab_in_order(self.player.input, picker)
        if campaign.id:
            read = button("Read the pitch and house rules", "link", self._read_house_rules)
            terms.addWidget(read, 0, Qt.AlignmentFlag.AlignLeft)
            tab_in_order(picker, read)

    def _read_house_rules(self) -> None:
        from tangent_builder.ui.shared.campaigns.reading import HouseRulesDialog

        HouseRulesDialog(self, self.editor.evaluation.campaign).open()

    def refresh(self) -> None:
        character = self.editor.character
        self.unlisted.refresh()
        self.archetype.refresh()
        self.name.show_text(character.name)
        self.player.show_text(character.player)
        self.description.show_text(character.description)

    def reveal(self, finding: Finding) -> None:
        if not self.unlisted.reveal(finding):
            self.focus_search()

    def focus_search(self) -> None:
        self.name.setFocus()


def _terms(campaign: Campaign) -> str:
    if not campaign.id:
        return f"{campaign.budget} BP. If your GM hands out a campaign file, import it and choose it here."
    terms = [f"{campaign.budget} BP", "strict caps" if campaign.strict else "suggested caps"]
    terms += [f"{counted(len(campaign.banned), 'entry', 'entries')} banned"] if campaign.banned else []
    terms += [counted(len(campaign.packs), "homebrew pack")] if campaign.packs else []
    return " · ".join(terms)
