"""The Concept step's question, with the archetypes for its answers."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.homebrew import with_packs
from tangent_builder.character.edits import put
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import button, card, label
from tangent_builder.ui.shared.editor import Editor

_QUESTION = "What do you want to play?"
_BUILD = "Build it for me"
_UNPICKED = "Pick an archetype for a head start, or leave this and make your own. It costs nothing."


class ArchetypeCard(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.choice = Combo("Archetype", keys_open_list=True)
        self.choice.changed.connect(lambda: self._pick(self.choice.value()))
        self._browse, self._build = (
            button("Browse…", "", lambda: self._open(to_build=False)),
            button(_BUILD, "primary", lambda: self._open(to_build=True)),
        )
        self._summary, face, row = label(role="muted", wrap=True), card(), QHBoxLayout()
        row.addWidget(self.choice, 1)
        row.addWidget(self._browse)
        row.addWidget(self._build)
        column = QVBoxLayout(face)
        column.setContentsMargins(18, 14, 18, 14)
        column.addWidget(label(_QUESTION, "heading"))
        column.addLayout(row)
        column.addWidget(self._summary)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(face)

    def refresh(self) -> None:
        evaluation = self._editor.evaluation
        archetype, banned = evaluation.build.archetype, evaluation.campaign.banned
        offered = sorted(evaluation.book.archetypes.values(), key=lambda each: each.name)
        names = {each.id: each.name for each in offered if f"archetype.{each.id}" not in banned}
        self.choice.show_options({None: "My own idea", **names}, evaluation.character.archetype)
        self._summary.setText(archetype.summary if archetype else _UNPICKED)
        for control in (self.choice, self._browse):
            control.setEnabled(not evaluation.rules.advancing)
        self._build.setVisible(
            bool(archetype) and evaluation.ledger.left > 0 and not self._editor.record.awards
        )

    def _pick(self, archetype: str | None) -> None:
        self._editor.apply("Archetype", put(("archetype",), archetype))

    def _open(self, *, to_build: bool) -> None:
        from tangent_builder.ui.shared.generator import archetype_dialog, dialog

        if not to_build:
            asking = archetype_dialog.ArchetypeDialog(
                self, self._editor.evaluation.book, _QUESTION, "Play this"
            )
            asking.picked.connect(self._pick)
            asking.open()
            return
        # It chooses among what the GM allows, and so not from the player's own packs.
        campaign = with_packs(self._editor.campaign, self._editor.campaign.packs)
        offering = dialog.GeneratorDialog(self, campaign, self._editor.record, "Use this one")
        offering.kept.connect(lambda built: self._editor.apply(_BUILD, lambda _: built))
        offering.open()
