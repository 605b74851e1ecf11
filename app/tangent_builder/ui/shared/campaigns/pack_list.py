"""The homebrew that a campaign holds, beside the library's packs that it could."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.text import counted
from tangent_builder.ui.kit.widgets import button, label, plain_tooltip


class PackList(QWidget):
    chosen = Signal(list)
    """With the packs that the campaign should hold."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Pack] = []
        self._newer: dict[str, Pack] = {}
        self.list = QListWidget()
        self.list.setAccessibleName("Homebrew packs")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.renew = button("Update from my library", "", lambda: self._choose(self._newer))
        self._none = label("No packs yet. Write one under Homebrew, or import one.", "muted", wrap=True)
        self._none.setAlignment(Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self.list, self._none, self.renew):
            column.addWidget(part)
        # Queued, since the answer makes the rows anew.
        self.list.itemChanged.connect(lambda: self._choose({}), Qt.ConnectionType.QueuedConnection)

    def show_packs(self, held: Sequence[Pack], in_library: Sequence[Pack]) -> None:
        copies = {pack.id: pack for pack in held}
        self._newer = {pack.id: pack for pack in in_library if copies.get(pack.id, pack) != pack}
        others = [pack for pack in in_library if pack.id not in copies]
        self._rows = sorted((*held, *others), key=lambda pack: (pack.name.casefold(), pack.id))
        current = self.list.currentRow()
        with QSignalBlocker(self.list):
            self.list.clear()
            for pack in self._rows:
                name = pack.name or pack.id or "Unnamed pack"
                row = QListWidgetItem(f"▲ {name} (changed in my library)" if pack.id in self._newer else name)
                row.setToolTip(plain_tooltip(row.text()))
                row.setCheckState(Qt.CheckState.Checked if pack.id in copies else Qt.CheckState.Unchecked)
                self.list.addItem(row)
        self.list.setCurrentRow(current)
        self.list.setVisible(bool(self._rows))
        self._none.setVisible(not self._rows)
        self.renew.setText(f"Update {counted(len(self._newer), 'pack')} from my library")
        self.renew.setVisible(bool(self._newer))

    def _choose(self, swaps: dict[str, Pack]) -> None:
        ticked = (
            pack
            for row, pack in enumerate(self._rows)
            if self.list.item(row).checkState() is Qt.CheckState.Checked
        )
        self.chosen.emit([swaps.get(pack.id, pack) for pack in ticked])
