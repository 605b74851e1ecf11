"""The fields for whatever an entry lets the player choose."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFormLayout, QLabel, QWidget

from tangent_builder.character.model import MAX_LINE
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.mechanics import Choice
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.widgets import label

_NO_ARROW = "QComboBox::drop-down { width: 0; } QComboBox::down-arrow { image: none; }"


class PickField(Combo):
    """One pick: from a list, or as any text with the list as suggestions."""

    def __init__(self) -> None:
        self._free = False
        super().__init__("")
        self.editTextChanged.connect(self._typed)

    def _typed(self) -> None:
        if self._free:
            self.changed.emit()

    def value(self) -> str:
        return self.currentText().strip()[:MAX_LINE] if self._free else super().value() or ""

    def show_pick(self, name: str, options: Mapping[str, str], value: str, *, free: bool) -> None:
        self.setAccessibleName(name)
        if free != self._free:
            with QSignalBlocker(self):
                self.offer({})
                self._free = free
                self.setEditable(free)
        if (sheet := _NO_ARROW if free and not options else "") != self.styleSheet():
            self.setStyleSheet(sheet)
        if not free:
            self.show_options(options, value)
            return
        line = self.lineEdit()
        line.setPlaceholderText("Pick or type" if options else "Type it here")
        line.setMaxLength(MAX_LINE)
        if self.hasFocus() and line.text().strip() == value:
            return
        self.show_options({"": "", **options}, value)
        with QSignalBlocker(self):
            self.setEditText(value)

    def _set_searchable(self, searchable: bool) -> None:
        super()._set_searchable(searchable and not self._free)


class ChoiceEditor(QWidget):
    changed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._book = book
        self._choice: Choice | None = None
        self._rows: list[tuple[QLabel, PickField]] = []
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(4)

    @property
    def fields(self) -> list[PickField]:
        count = self._choice.count + self._choice.specialization if self._choice else 0
        return [field for _, field in self._rows[:count]]

    def picks(self) -> tuple[str, ...]:
        values = [field.value() for field in self.fields]
        if self._choice and self._choice.specialization and not all(values[:-1]):
            values.pop()  # A field with no skill before it would be read as the skill.
        return tuple(filter(None, values))

    def show_choice(self, choice: Choice | None, picks: Sequence[str], suggested: Sequence[str] = ()) -> None:
        """`suggested` are offered for a choice of free text."""
        self._choice = choice
        self.setVisible(choice is not None)
        if choice is None:
            return
        count = choice.count + choice.specialization
        while len(self._rows) < count:
            self._add_row()
        for index in range(len(self._rows)):
            self._form.setRowVisible(index, index < count)
        values, options = [*picks, *[""] * (choice.count + 1)], self._book.options(choice)
        options |= {name: name for name in suggested}
        if choice.kind == "skill":
            options = dict(sorted(options.items(), key=lambda option: option[1]))
        for index in range(choice.count):
            name = choice.noun[:1].upper() + choice.noun[1:] + (f" {index + 1}" if choice.count > 1 else "")
            self._show_row(index, name, options, values[index], free=choice.kind == "text")
        self._show_specialization(values[choice.count])

    def focus_first_gap(self) -> None:
        if fields := self.fields:
            field = next((field for field in fields if not field.value()), fields[0])
            field.setFocus()
            if field.isEditable():
                field.lineEdit().selectAll()  # So that typing replaces a suggestion.

    def _add_row(self) -> None:
        caption, field = label(role="muted"), PickField()
        field.changed.connect(self._picked)
        self._form.addRow(caption, field)
        tab_in_order(self._rows[-1][1] if self._rows else self._stop_before(), field)
        self._rows.append((caption, field))

    def _stop_before(self) -> QWidget:
        widget = self.previousInFocusChain()
        while widget and not widget.focusPolicy() & widget.focusPolicy().TabFocus and widget is not self:
            widget = widget.previousInFocusChain()
        return widget or self

    def _show_row(self, index: int, name: str, options: Mapping[str, str], value: str, *, free: bool) -> None:
        caption, field = self._rows[index]
        caption.setText(name)
        field.show_pick(name, options, value, free=free)

    def _show_specialization(self, value: str) -> None:
        if self._choice and self._choice.specialization:
            skill = self._book.skills.get(self.fields[0].value())
            names = {name: name for name in skill.specializations} if skill else {}
            self._show_row(self._choice.count, "Field", names, value, free=True)

    def _picked(self) -> None:
        if self.sender() is not self.fields[-1]:
            self._show_specialization(self.fields[-1].value())
        self.changed.emit()
