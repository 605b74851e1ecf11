"""The plain inputs of a form. Each loads a value as a pack file holds it, and gives it back."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QCompleter,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tangent_builder.character.model import MAX_LINE
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.ui.kit.inputs import Combo
from tangent_builder.ui.kit.widgets import button, clear_layout, plain_tooltip

Options = Callable[[Rulebook], Mapping[Any, str]]
_CHIPS_PER_ROW = 3


class Input(QWidget):
    changed = Signal()
    """Only for what the user does."""

    def __init__(self, name: str, book: Rulebook) -> None:
        super().__init__()
        self.name, self.book = name, book
        self.first: QWidget | None = None
        """Takes the focus for it. Tab would stop at a focus proxy out of turn, and go round in a circle."""
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(6)

    def load(self, value: Any) -> None:
        raise NotImplementedError

    def value(self) -> Any:
        """None where it is empty."""
        raise NotImplementedError

    def problems(self) -> Iterator[str]:
        """Marks what is wrong inside it, and says where."""
        return iter(())

    def hold(self, control: QWidget) -> None:
        control.setAccessibleName(self.name)
        self.column.addWidget(control)
        self.first = control

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.first:
            self.first.setFocus(event.reason())


class Line(Input):
    def __init__(self, name: str, book: Rulebook, example: str = "") -> None:
        super().__init__(name, book)
        self.edit = QLineEdit()
        self.edit.setPlaceholderText(example)
        self.edit.textEdited.connect(self.changed)
        self.hold(self.edit)

    def load(self, value: Any) -> None:
        self.edit.setText("" if value is None else str(value))
        self.edit.setCursorPosition(0)

    def value(self) -> Any:
        return self.edit.text().strip() or None


class Number(Line):
    def __init__(self, name: str, book: Rulebook, example: str = "") -> None:
        super().__init__(name, book, example)
        self.edit.setValidator(QRegularExpressionValidator(QRegularExpression("[-+]?[0-9]{0,9}"), self))

    def value(self) -> int | None:
        return int(self.edit.text()) if self.edit.text().strip("+-") else None


class Paragraph(Input):
    def __init__(self, name: str, book: Rulebook) -> None:
        super().__init__(name, book)
        self.edit = QPlainTextEdit()
        self.edit.setTabChangesFocus(True)
        self.edit.setFixedHeight(68)
        self.edit.textChanged.connect(self.changed)
        self.hold(self.edit)

    def load(self, value: Any) -> None:
        with QSignalBlocker(self.edit):
            self.edit.setPlainText(value or "")

    def value(self) -> str | None:
        return self.edit.toPlainText().strip() or None


class Flag(Input):
    def __init__(self, name: str, book: Rulebook) -> None:
        super().__init__(name, book)
        self.box = QCheckBox(name.rpartition(": ")[2])
        self.box.clicked.connect(self.changed)
        self.hold(self.box)

    def load(self, value: Any) -> None:
        self.box.setChecked(bool(value))

    def value(self) -> bool:
        return self.box.isChecked()


class Picker(Combo):
    """A list of named values. A long one narrows as the user types."""

    def __init__(self, name: str, options: Mapping[Any, str], blank: str) -> None:
        super().__init__(name)
        self._values = list(options)
        self.addItems(list(options.values()))
        self.setPlaceholderText(blank)
        if len(options) > self.maxVisibleItems():
            self.setEditable(True)
            self.setInsertPolicy(Combo.InsertPolicy.NoInsert)
            self.lineEdit().setPlaceholderText(blank)
            self.completer().setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            self.completer().setFilterMode(Qt.MatchFlag.MatchContains)
        self.select(None)

    def select(self, value: Any) -> None:
        """A value that is not on offer joins the list, so that it is never lost."""
        if value is not None and value not in self._values:
            self._values.append(value)
            self.addItem(str(value))
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)
        self._show_selection()

    def selected(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys open the list. Left to Qt, they would pick each value that they pass."""
        arrow = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        if self.isEditable():
            opens = arrow and not self.completer().popup().isVisible()
        else:
            opens = arrow or event.text().isalnum()
        if opens:
            self.showPopup()
            if not arrow:
                self.view().keyboardSearch(event.text())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.isEditable() and event.reason() == Qt.FocusReason.MouseFocusReason:
            # After the click has placed the cursor, so that typing starts a new search.
            QTimer.singleShot(0, self, self.lineEdit().selectAll)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        before = self.currentIndex()
        with QSignalBlocker(self):
            super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            if self.currentIndex() != before:  # Its whole name was typed.
                self.picked.emit("")
            self._show_selection()

    def _show_selection(self) -> None:
        if self.isEditable():
            self.setEditText(self.itemText(self.currentIndex()))
            self.lineEdit().setCursorPosition(0)


class One(Input):
    def __init__(self, name: str, book: Rulebook, options: Options, none: str = "") -> None:
        """`none` names the option of picking nothing, where there is one."""
        super().__init__(name, book)
        self.picker = Picker(name, {**({None: none} if none else {}), **options(book)}, "Choose…")
        self.picker.picked.connect(self.changed)
        self.hold(self.picker)

    def load(self, value: Any) -> None:
        self.picker.select(value)

    def value(self) -> Any:
        return self.picker.selected()


class Chips(Input):
    """A list of values, each a button that removes it."""

    def __init__(self, name: str, book: Rulebook, adder: QWidget, names: Mapping[Any, str]) -> None:
        super().__init__(name, book)
        self._names = names
        self._values: list[Any] = []
        self.hold(adder)
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        for column in range(_CHIPS_PER_ROW):
            self._grid.setColumnStretch(column, 1)
        self.column.addLayout(self._grid)

    def load(self, value: Any) -> None:
        self._values = list(value or ())
        clear_layout(self._grid)
        for index, each in enumerate(self._values):
            self._grid.addWidget(self._chip(each), *divmod(index, _CHIPS_PER_ROW))

    def value(self) -> list[Any] | None:
        return list(self._values) or None

    def add(self, value: Any) -> None:
        if value and value not in self._values:
            self.load([*self._values, value])
            self.changed.emit()

    def _chip(self, value: Any) -> QWidget:
        name = self._names.get(value, str(value))
        shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 155)
        chip = button(f"{shown}  ×", "chip", lambda: self._remove(value))
        chip.setAccessibleName(f"{self.name}: remove {name}")
        chip.setToolTip(plain_tooltip(f"Remove {name}"))
        chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return chip

    def _remove(self, value: Any) -> None:
        self.setFocus()
        self.load([each for each in self._values if each != value])
        self.changed.emit()


class Several(Chips):
    def __init__(self, name: str, book: Rulebook, options: Options, blank: str = "Add…") -> None:
        names = options(book)
        picker = Picker(name, names, blank)
        super().__init__(name, book, picker, names)
        self._picker = picker
        picker.picked.connect(self._picked)

    def _picked(self) -> None:
        value = self._picker.selected()
        self._picker.select(None)
        self.add(value)


class Words(Chips):
    def __init__(self, name: str, book: Rulebook) -> None:
        edit = QLineEdit()
        super().__init__(name, book, edit, {})
        self._edit = edit
        edit.setMaxLength(MAX_LINE)
        edit.setPlaceholderText("Type one and press Enter")
        edit.editingFinished.connect(self._typed)

    def _typed(self) -> None:
        word = self._edit.text().strip()
        self._edit.clear()
        self.add(word)
