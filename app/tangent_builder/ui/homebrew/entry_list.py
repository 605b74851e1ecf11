"""A pack's entries, by kind."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from tangent_builder.rulebook.schema.base import Ref, kind_of
from tangent_builder.ui.kit.headings import Headings
from tangent_builder.ui.kit.theme import font
from tangent_builder.ui.kit.widgets import SearchField

from .kinds import KINDS
from .pack_document import PackState, entries_of

_REF = Qt.ItemDataRole.UserRole


class EntryList(QListWidget):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Entries")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(Headings(self))
        self.currentItemChanged.connect(self._moved)

    def _moved(self, item: QListWidgetItem | None) -> None:
        if item:
            self.picked.emit(item.data(_REF))

    def show_entries(self, state: PackState | None, current: Ref, search: SearchField) -> None:
        entries = entries_of(state.pack) if state else {}
        with QSignalBlocker(self):
            position = self.verticalScrollBar().value()
            self.clear()
            for kind, about in KINDS.items():
                refs = [
                    ref
                    for ref, entry in entries.items()
                    if kind_of(ref) == kind and search.matches(f"{entry.name} {entry.summary} {about.noun}")
                ]
                if refs:
                    heading = QListWidgetItem(about.plural.upper(), self)
                    heading.setFlags(Qt.ItemFlag.NoItemFlags)
                    heading.setFont(font(11, strong=True))
                for ref in sorted(refs, key=lambda ref: entries[ref].name.casefold()):
                    unsaved = state and ref in state.unsaved
                    item = QListWidgetItem(("✗ " if unsaved else "") + entries[ref].name, self)
                    item.setData(_REF, ref)
                    item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, "Not saved" if unsaved else "")
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)
            self.mark(current)

    def mark(self, ref: Ref) -> None:
        for row in range(self.count()):
            if self.item(row).data(_REF) == ref:
                self.setCurrentRow(row)
