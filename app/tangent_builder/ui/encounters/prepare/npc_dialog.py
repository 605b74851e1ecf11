"""Changing an NPC of one encounter. Each change counts at once."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.npc import Npc
from tangent_builder.ui.encounters.npcs.editor import NpcEditor
from tangent_builder.ui.kit.widgets import ElidedLabel, button, size_dialog


class NpcDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        campaign: Campaign,
        npc: Npc,
        change: Callable[[str, Npc, object], None],
        keep: Callable[[], None],
    ) -> None:
        """`keep` saves it to the roster."""
        super().__init__(parent.window())
        self.setWindowTitle("An NPC of this encounter")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._change, self.editor = change, NpcEditor(campaign)
        self.editor.edited.connect(self._edit)
        column, foot = QVBoxLayout(self), QHBoxLayout()
        foot.addWidget(ElidedLabel("Changes are saved at once, for this encounter only.", "muted"), 1)
        foot.addWidget(saver := button("Save to the roster and close", "", keep))
        saver.clicked.connect(self.accept)
        foot.addWidget(button("Close", "primary", self.accept))
        column.setContentsMargins(16, 14, 16, 12)
        column.addWidget(self.editor, 1)
        column.addLayout(foot)
        size_dialog(self, 1060, 720)
        self.editor.show_npc(npc)
        self.editor.name.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field enters its value, and presses no button."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _edit(self, step: str, npc: Npc, run: object) -> None:
        self._change(step, npc, run)
        self.editor.show_npc(npc)
