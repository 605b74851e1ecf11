"""The starting kit, slot by slot."""

from functools import partial

from PySide6.QtCore import Signal

from tangent_builder.character import edits
from tangent_builder.planning.kit_slots import KitSlot, kit_slots
from tangent_builder.planning.shop import has_room
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.kit.focus import enable
from tangent_builder.ui.kit.rows import ListRow, RowLook
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shared.details import Details
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.stock_opponent import foresee

from .text import cr_text, numbers_of


class Kit(Browser):
    shop_wanted = Signal(object)
    """With the slot to shop for."""

    def __init__(self, editor: Editor) -> None:
        super().__init__("slots")
        self._editor = editor
        self.missing: list[Item] = []
        """What the starting kit would add. Its page works that out."""
        self._slots: dict[str, KitSlot] = {}
        self.take = button("Take what is suggested", "primary", self._take)
        self.browse = button("Choose in the shop", on_click=lambda: self.shop_wanted.emit(self._slot))
        self.footer.addWidget(self.take)
        self.footer.addWidget(self.browse)
        self.highlighted.connect(self._show_current)
        self.activated.connect(self.take.click)

    @property
    def _slot(self) -> KitSlot | None:
        return self._slots.get(self.current.key) if self.current else None

    def refresh(self) -> None:
        self._slots = {slot.key: slot for slot in kit_slots(self._editor.evaluation, self.missing)}
        self.show_rows(
            ListRow(
                key, slot.group, Entry(id="slot", name=slot.name), partial(_look, slot), words=_names(slot)
            )
            for key, slot in self._slots.items()
        )
        self._show_current()

    def _show_current(self) -> None:
        slot = self._slot
        enable(self.take, bool(slot and slot.suggested) and has_room(self._editor.evaluation), self.list)
        self.browse.setEnabled(slot is not None)
        if slot is None:
            self.show_nothing()
            return
        details = Details(slot.name, slot.group)
        for heading, items in (("Yours", slot.owned), ("Suggested", slot.suggested)):
            details.facts(
                ((item.name, f"{cr_text(item.cr)} · {numbers_of(item)}") for item in items), heading
            )
        if slot.suggested:
            preview = self._editor.preview(_taking(slot))
            details.changes(preview)
            details.text(foresee(preview), "accent")
        elif not slot.owned:
            details.text("The starting kit has nothing for it. The shop shows what each choice would need.")
        self.details.show_details(slot.key, details)

    def _take(self) -> None:
        if slot := self._slot:
            self._editor.apply(f"Take {', '.join(item.name for item in slot.suggested)}", _taking(slot))


def _taking(slot: KitSlot) -> edits.Edit:
    return edits.combine(*(edits.add_item(item.id) for item in slot.suggested))


def _names(slot: KitSlot) -> str:
    return ", ".join(item.name for item in slot.owned or slot.suggested)


def _look(slot: KitSlot) -> RowLook:
    if slot.owned:
        return RowLook("", _names(slot), held=True)
    if slot.suggested:
        return RowLook("Empty", f"Suggested: {_names(slot)}")
    return RowLook("Empty", "Nothing is suggested", dimmed=True)
