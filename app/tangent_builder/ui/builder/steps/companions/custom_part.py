"""The form for a companion's part that no rule pack has."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QWidget

from tangent_builder.character.model import MAX_LINE, MAX_TEXT, TakenPart
from tangent_builder.ui.kit.inputs import Line, Number, Paragraph
from tangent_builder.ui.kit.widgets import button, label


class CustomPartDialog(QDialog):
    def __init__(self, parent: QWidget, taken: TakenPart, save: Callable[[TakenPart], None]) -> None:
        super().__init__(parent.window())
        self._taken, self._save = taken, save
        self.setWindowTitle("Custom part")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.name = Line("Custom part name", "Such as Ink Cloud", MAX_LINE)
        self.price, self.notes = Number("Price", suffix=" BP"), Paragraph("What it does")
        form, buttons = QFormLayout(self), QHBoxLayout()
        form.setContentsMargins(16, 14, 16, 14)
        form.setSpacing(8)
        form.addRow(label(self.windowTitle(), "title"))
        for caption, field, value in (
            ("Name", self.name, taken.name),
            ("Price", self.price, taken.bp),
            ("What it does", self.notes, taken.notes),
        ):
            field.load(value)
            form.addRow(label(caption, "muted"), field)
        form.addRow(buttons)
        buttons.addWidget(label("It needs the GM's approval.", "muted"), 1)
        buttons.addWidget(button("Cancel", on_click=self.reject))
        buttons.addWidget(keep := button("Save part", "primary", self.accept))
        keep.setDefault(True)
        self.setMinimumWidth(440)

    def accept(self) -> None:
        notes = (self.notes.value() or "")[:MAX_TEXT]
        made = {"name": self.name.value() or "", "bp": self.price.value(), "notes": notes}
        super().accept()
        self._save(self._taken.model_copy(update=made))
