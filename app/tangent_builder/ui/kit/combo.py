"""The combo box."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QCompleter

from .inputs import Input

Options = Mapping[Any, str] | Iterable[tuple[Any, str]]
"""Each value, with its name."""
_MOST_SHOWN = 20
_WIDEST_LIST = 600
_NOTHING = object()


class Combo(Input, QComboBox):
    """One of some Python values. A list that is too long to be seen whole narrows as the user types."""

    closed = Signal()
    """Its list, whether or not something was picked."""

    def __init__(
        self, name: str, options: Options = (), *, empty: str = "", keys_open_list: bool = False
    ) -> None:
        """With `empty` it starts with nothing picked, and shows that hint.

        `keys_open_list` is for a pick that does much: left to Qt, the keys pick each value that they pass.
        """
        super().__init__()
        self.name, self._keys_open_list = name, keys_open_list
        self.options: dict[Any, str] = {}
        self._searchable = False
        self.setAccessibleName(name)
        self.setPlaceholderText(empty)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(9)
        self.setMaxVisibleItems(_MOST_SHOWN)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.offer(options)
        self.activated.connect(self.changed)

    def fit_options(self) -> None:
        """Makes it as wide as its longest name. Otherwise it never widens its column."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    def value(self) -> Any:
        return list(self.options)[self.currentIndex()] if self.currentIndex() >= 0 else None

    def offer(self, options: Options) -> None:
        """Keeps the present value if it is still offered."""
        held, offered = self.value() if self.currentIndex() >= 0 else _NOTHING, dict(options)
        if list(offered.items()) != list(self.options.items()):
            self.options = offered
            with QSignalBlocker(self):
                self.clear()
                self.addItems(list(offered.values()))
                self._set_searchable(len(offered) > _MOST_SHOWN)
            self.choose(held)

    def choose(self, value: object) -> None:
        """That value if it is offered, or else the one that it starts with."""
        usual = -1 if self.placeholderText() else 0
        with QSignalBlocker(self):
            self.setCurrentIndex(list(self.options).index(value) if value in self.options else usual)
            self._end_search()

    def load(self, value: Any) -> None:
        """A value that is not on offer joins the list, so that it is never lost."""
        self.show_options(self.options, value)

    def show_options(self, options: Mapping[Any, str], value: Any) -> None:
        """Offers the options and loads the value."""
        known = value is None or value in options
        self.offer(options if known else {**options, value: str(value) or "Choose…"})
        self.choose(value)

    def _set_searchable(self, searchable: bool) -> None:
        if searchable != self._searchable:
            self._searchable = searchable
            self.setEditable(searchable)
            if searchable:
                self.lineEdit().setPlaceholderText(self.placeholderText())
                self.lineEdit().installEventFilter(self)
                self.lineEdit().editingFinished.connect(self._leave_search)
                self.completer().setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
                self.completer().setFilterMode(Qt.MatchFlag.MatchContains)
                # Qt writes the picked name last of all, over whatever the pick has led to.
                self.completer().activated.connect(self._end_search, Qt.ConnectionType.QueuedConnection)
                self.completer().setMaxVisibleItems(_MOST_SHOWN)

    def _end_search(self) -> None:
        if self._searchable:
            self.setEditText(self.itemText(self.currentIndex()))
            self.lineEdit().setCursorPosition(0)
            if self.hasFocus():
                self.lineEdit().selectAll()  # So that typing starts a new search.

    def _take_match(self, *ways: Qt.MatchFlag) -> None:
        """Picks the first name that matches what is typed, in the first way that finds one."""
        typed = self.currentText().strip()
        row = next((row for way in ways if typed and (row := self.findText(typed, way)) >= 0), -1)
        picked = row not in (-1, self.currentIndex())
        self.choose(list(self.options)[row] if picked else self.value())
        if picked:
            self.changed.emit()

    def _leave_search(self) -> None:
        """The start of a name picks it, as in a short list. A pick that does much needs the whole name."""
        if self._is_searching():
            start = () if self._keys_open_list else (Qt.MatchFlag.MatchStartsWith,)
            self._take_match(Qt.MatchFlag.MatchFixedString, *start)

    def _is_searching(self) -> bool:
        return self._searchable and self.currentText() != self.itemText(self.currentIndex())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, _WIDEST_LIST))
        super().showPopup()

    def hidePopup(self) -> None:
        super().hidePopup()
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        matches = self.completer().popup() if self._searchable else None
        listing = matches is not None and matches.isVisible()
        arrow = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and matches
            and (listing or self._is_searching())
        ):
            if listing and matches.currentIndex().isValid():
                event.ignore()  # The list takes it, and picks its highlighted name.
            else:
                matches.hide()
                flag = Qt.MatchFlag
                self._take_match(flag.MatchFixedString, flag.MatchStartsWith, flag.MatchContains)
                event.accept()
        elif event.key() == Qt.Key.Key_Escape and matches and self._is_searching():
            matches.hide()
            self._end_search()
            event.accept()
        elif self._keys_open_list and arrow and not listing:
            self.showPopup()
        elif self._keys_open_list and event.text().isalnum() and not self._searchable:
            self.showPopup()
            self.view().keyboardSearch(event.text())
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click on the text opens a long list too, and typing then narrows it."""
        if event.type() == QEvent.Type.MouseButtonRelease and self.isEnabled() and not self._is_searching():
            self.lineEdit().selectAll()
            self.completer().setCompletionPrefix("")
            self.completer().complete()
        return False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._searchable and not self._is_searching():
            self.lineEdit().selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._leave_search()
        super().focusOutEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
