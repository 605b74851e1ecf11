"""What the library holds but cannot read: each can be exported as it stands, or removed."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QVBoxLayout

from tangent_builder.exchange.files import safe_stem
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.library.damage import Damage, Damaged
from tangent_builder.library.tables import StoredCampaign, StoredCharacter
from tangent_builder.ui.kit.messages import STAYS_IN_BACKUPS, ask_to_save, confirm
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.shared.outputs import write_export
from tangent_builder.ui.shell.window import Shell

_REMARK = (
    "The rest of your library works without these. An exported copy can often be mended in a text editor "
    "and imported. A damaged character may have a sound version in its History."
)
_GOES_WITH_IT: dict[object, str] = {
    StoredCharacter: " Its history and play state go with it.",
    StoredCampaign: " Its submissions go with it, and all else in it goes back to the core rules.",
}


class DamagedDialog(QDialog):
    def __init__(self, shell: Shell, items: list[Damaged]) -> None:
        super().__init__(shell)
        self.setWindowTitle("Damaged items")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(680, 420)
        self._shell, self._items = shell, items
        self.list = QListWidget()
        self.list.setAccessibleName("Damaged items")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._fill()
        foot, column = QHBoxLayout(), QVBoxLayout(self)
        foot.addWidget(button("Export as it is…", "primary", self._export))
        foot.addWidget(button("Remove", "danger", self._remove))
        foot.addStretch(1)
        foot.addWidget(button("Close", "", self.reject))
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(8)
        column.addWidget(label("Damaged items", "title"))
        column.addWidget(label(_REMARK, "muted", wrap=True))
        column.addWidget(self.list, 1)
        column.addLayout(foot)

    def _export(self) -> None:
        item = self._items[self.list.currentRow()]

        def write(path: Path, _kind: str) -> None:
            write_export(self, path, FileKind.BROKEN_JSON, item.content)

        ask_to_save(self, "Export as it is", f"{safe_stem(item.name)}.json", ["JSON (*.json)"], write)

    def _remove(self) -> None:
        shell, item = self._shell, self._items[self.list.currentRow()]
        warning = f"This cannot be undone.{_GOES_WITH_IT.get(item.table, '')} {STAYS_IN_BACKUPS}"
        if not confirm(self, f"Remove “{item.name}” for good?", warning, "Remove for good"):
            return
        with shell.reporting("Nothing was removed."):
            Damage(shell.library).remove(item)
            self._items = Damage(shell.library).find()
            self._fill()
            shell.campaigns_changed.emit()
            if not self._items:
                self.accept()

    def _fill(self) -> None:
        self.list.clear()
        self.list.addItems([f"{item.name}\n{item.cause}" for item in self._items])
        self.list.setCurrentRow(0)
