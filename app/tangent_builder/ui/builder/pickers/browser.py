"""A searchable list beside the details of its highlighted entry."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QHBoxLayout, QListView, QVBoxLayout, QWidget

from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.rows import ROW_HEIGHT, TALL_ROW_HEIGHT, ListRow, RowModel, RowPainter
from tangent_builder.ui.kit.widgets import SearchField, card
from tangent_builder.ui.shared.details import Details, DetailsView

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
LIST_SHARE = 45
_NARROWEST_FILTER = 70
_MOVE_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Browser(QWidget):
    """Its owner fills `filters` and `footer`, gives it rows, and shows details when `highlighted`."""

    highlighted = Signal()
    activated = Signal()
    """Enter, or a double click."""

    def __init__(self, noun: str, *, chips: bool = False) -> None:
        """`noun` is a plural. With `chips`, its rows have a line for them."""
        super().__init__()
        self.accepts: Callable[[ListRow], bool] = lambda row: True
        self.is_filtered: Callable[[], bool] = lambda: True
        """While it is not, `accepts` is spared a question for every row."""
        self._hidden: set[int] = set()
        self._unchosen: str | None = None
        """The key of a row that was highlighted only for being the first."""
        self._noun, self._was_shown = noun, False
        self.search = SearchField(f"Search {noun}")
        self.model, self.list = RowModel(), QListView()
        self.list.setAccessibleName(noun.capitalize())
        self.list.setModel(self.model)
        painter = RowPainter(self.model)
        painter.row_height = TALL_ROW_HEIGHT if chips else ROW_HEIGHT
        self.list.setItemDelegate(painter)
        self.list.setMouseTracking(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.details = DetailsView("Details")
        self.filters, self.footer = QHBoxLayout(), QVBoxLayout()
        self._lay_out()
        self.search.textChanged.connect(self.refilter)
        self.list.selectionModel().currentChanged.connect(self.highlighted)
        self.list.doubleClicked.connect(self.activated)
        self.details.link_followed.connect(self.select)
        self.search.installEventFilter(self)
        self.list.installEventFilter(self)

    def _lay_out(self) -> None:
        self.offered, self.side, pane = QWidget(), QBoxLayout(QBoxLayout.Direction.TopToBottom), card()
        """`side` is all that is beside the details: what is `offered`, and any list of what is held."""
        self.side.setSpacing(6)
        self.side.addWidget(self.offered, 1)
        self.above_list = left = QVBoxLayout()
        column = QVBoxLayout(self.offered)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(6)
        column.addLayout(left)
        column.addWidget(self.list)
        left.setSpacing(6)
        left.addWidget(self.search)
        left.addLayout(self.filters)
        right = QVBoxLayout(pane)
        right.setContentsMargins(2, 2, 2, 2)
        right.setSpacing(0)
        right.addWidget(self.details, 1)
        right.addLayout(self.footer)
        self.footer.setContentsMargins(10, 6, 10, 8)
        self.footer.setSpacing(6)
        self._halves = row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(10)
        row.addLayout(self.side)
        row.addWidget(pane)
        self.share_width(LIST_SHARE)

    def share_width(self, percent: int) -> None:
        """How much of it is beside the details."""
        self._halves.setStretch(0, percent)
        self._halves.setStretch(1, 100 - percent)

    def filter_by(self, accepts: Callable[[ListRow], bool], *boxes: Combo) -> None:
        """Puts the boxes under the search, and asks `accepts` again whenever one changes."""
        self.accepts = accepts
        for box in boxes:
            box.setMinimumWidth(_NARROWEST_FILTER)
            self.filters.addWidget(box, max(len(box.currentText()), 10))
            box.changed.connect(self.refilter)
        tab_in_order(self.search, *boxes)

    @property
    def current(self) -> ListRow | None:
        index = self.list.currentIndex()
        item = self.model.items[index.row()] if index.isValid() else None
        return item if isinstance(item, ListRow) else None

    def shown(self) -> dict[int, ListRow]:
        """The rows that pass the search and the filters, by position."""
        items = enumerate(self.model.items)
        return {at: item for at, item in items if isinstance(item, ListRow) and at not in self._hidden}

    def show_rows(self, rows: Iterable[ListRow]) -> None:
        """Keeps the scroll position and the highlight, even if a filter would now hide it."""
        groups: dict[str, list[ListRow]] = {}
        for row in rows:
            groups.setdefault(row.group, []).append(row)
        items: list[ListRow | str] = []
        for group, members in groups.items():
            items += [group, *members] if group and len(groups) > 1 else members
        key = self.current.key if self.current else ""
        if list(map(_identity, items)) == list(map(_identity, self.model.items)):
            old, self.model.items = self.model.items, items
            self._paint_changes(old)
        else:
            position = self.list.verticalScrollBar().value()
            if key == self._unchosen and not self.isVisible():
                key, position = "", 0  # It was only the first of another order.
            self.model.beginResetModel()
            self.model.items = items
            self._hidden.clear()
            self.model.endResetModel()
            self._highlight(key)
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(position)
        self._hide_rows(keep=key)
        if not self.current:
            self._highlight_best()
            self._unchosen = self.current.key if self.current else None

    def refilter(self) -> None:
        self._hide_rows()
        if self.search.text() or self.list.currentIndex().row() not in self.shown():
            self._highlight_best()
        self.list.scrollTo(self.list.currentIndex())

    def select(self, key: str) -> None:
        """Highlights a row, even one that the search or a filter hides."""
        self._unchosen = None
        if all(row.key != key for row in self.shown().values()):
            self.search.clear()
            self._hide_rows(keep=key)
        self._highlight(key)
        self.list.scrollTo(self.list.currentIndex())

    def showEvent(self, event: QShowEvent) -> None:
        """Until it is first shown, the list has no height to find the middle of."""
        if not self._was_shown:
            self._was_shown = True
            self.list.scrollTo(self.list.currentIndex(), QListView.ScrollHint.PositionAtCenter)

    def show_nothing(self) -> None:
        hidden = Details(f"No {self._noun} match", "Try fewer words or another filter.")
        self.details.show_details(
            "", hidden if self.model.items else Details(f"No {self._noun} to choose from")
        )

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _paint_changes(self, old: list[ListRow | str]) -> None:
        """An edit leaves most rows as they were."""
        view = self.list.viewport()
        for at, (was, row) in enumerate(zip(old, self.model.items, strict=True)):
            if isinstance(was, ListRow) and isinstance(row, ListRow) and was.is_worked_out:
                box = self.list.visualRect(self.model.index(at))
                if box.intersects(view.rect()) and (was.look != row.look or was.entry is not row.entry):
                    view.update(box)

    def _highlight(self, key: str) -> None:
        for at, item in enumerate(self.model.items):
            if isinstance(item, ListRow) and item.key == key:
                self.list.setCurrentIndex(self.model.index(at))

    def _highlight_best(self) -> None:
        shown, typed = self.shown(), self.search.text().strip().casefold()

        def distance(at: int) -> tuple[bool, ...]:
            name = shown[at].entry.name.casefold()
            return name != typed, not name.startswith(typed), not self.search.matches(name)

        self.list.setCurrentIndex(self.model.index(min(shown, key=distance, default=-1)))

    def _hide_rows(self, keep: str = "") -> None:
        group_is_shown, searching = False, bool(self.search.text())
        filtered = self.is_filtered()
        for at, item in reversed(list(enumerate(self.model.items))):
            if isinstance(item, ListRow):
                found = not searching or self.search.matches(item.search_text)
                shown = item.key == keep or (found and (not filtered or self.accepts(item)))
                group_is_shown |= shown
            else:
                shown, group_is_shown = group_is_shown, False
            if (at in self._hidden) == shown:
                self._hidden ^= {at}
                self.list.setRowHidden(at, not shown)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in ENTER_KEYS:
            if watched is self.search and not self.search.text():
                self.list.setFocus()  # One Enter too many on the way here must not take the first entry.
            elif self.current and not event.isAutoRepeat():
                if watched is self.search:
                    self.search.selectAll()  # So that the next name replaces this one.
                self.activated.emit()
        elif watched is self.search and event.key() in _MOVE_KEYS:
            if not self.search.text():
                self.list.setFocus()  # So that Enter takes the entry that was moved to.
            QApplication.sendEvent(self.list, event)
        elif watched is self.list and event.text().isalnum():
            self.focus_search()
            self.search.setText(event.text())
        else:
            return False
        return True


def _identity(item: ListRow | str) -> str:
    return item.key if isinstance(item, ListRow) else item
