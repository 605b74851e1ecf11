"""Search everything: type, and go to the entry."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QListView, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.reports.search import Hit, Index, Topic
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.basics import Check
from tangent_builder.text import counted
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.rows import ListRow, RowLook, RowModel, RowPainter
from tangent_builder.ui.kit.widgets import SearchField, label

from .pickers.browser import ENTER_KEYS, Browser
from .step_list import STEPS

if TYPE_CHECKING:
    from .screen import Builder

_MOVE_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_STEP_TOPICS = [
    Topic(
        Entry(id=step.id, name=step.title, summary=step.hint),
        "Step",
        "review" if step.id == "advancement" else step.id,
    )
    for step in STEPS
]


@cache
def _index(book: Rulebook) -> Index:
    return Index(book, _STEP_TOPICS)


class SearchPalette(QDialog):
    def __init__(self, builder: Builder) -> None:
        super().__init__(builder)
        self.setWindowTitle("Search everything")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._builder, self.topics = builder, _STEP_TOPICS
        self.search, self.status = SearchField("Search everything"), label(role="muted")
        self.search.setPlaceholderText("A name, a word to explain, or something to raise, such as Reflex")
        self.model, self.list = RowModel(), QListView()
        self.list.setAccessibleName("Results")
        self.list.setModel(self.model)
        self.list.setItemDelegate(RowPainter(self.model))
        self.list.setUniformItemSizes(True)
        self.list.setMouseTracking(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column = QVBoxLayout(self)
        for part in (self.search, self.list, self.status):
            column.addWidget(part)
        self.resize(660, 520)
        self.search.textChanged.connect(self._show_hits)
        self.search.installEventFilter(self)
        self.list.clicked.connect(self._go)
        self._show_hits("")

    def _show_hits(self, query: str) -> None:
        if query.strip():
            hits = _index(self._builder.editor.evaluation.book).search(query)
            self.topics, rows = [hit.topic for hit in hits], [_row(hit.topic, hit) for hit in hits]
        else:
            self.topics, rows = _STEP_TOPICS, [_row(topic) for topic in _STEP_TOPICS]
        self.model.beginResetModel()
        self.model.items = [*rows]
        self.model.endResetModel()
        self.list.setCurrentIndex(self.model.index(0))
        found = f"{counted(len(rows), 'result')}. ↑ and ↓ choose, Enter goes there, Esc closes."
        self.status.setText(found if rows else "Nothing matches. Try fewer words.")

    def _go(self) -> None:
        if (index := self.list.currentIndex()).isValid():
            self.accept()
            go_to_topic(self._builder, self.topics[index.row()])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in ENTER_KEYS:
            self._go()
        elif event.key() in _MOVE_KEYS:
            QApplication.sendEvent(self.list, event)
        elif event.key() == Qt.Key.Key_Escape:
            self.reject()
        else:
            return False
        return True


def _row(topic: Topic, hit: Hit | None = None) -> ListRow:
    return ListRow(topic.entry.id, "", topic.entry, lambda: RowLook(topic.kind, hit.why if hit else ""))


def go_to_topic(builder: Builder, topic: Topic) -> None:
    entry, step = topic.entry, topic.step
    if topic in _STEP_TOPICS:
        builder.visit(STEPS[_STEP_TOPICS.index(topic)].id)
        return
    if not step:
        builder.shell.help_wanted.emit(entry.id)
        return
    builder.go_to(step)
    if step in ("skills", "abilities"):
        table = (
            ("skills", "bp") if step == "skills" else ("checks" if isinstance(entry, Check) else "abilities",)
        )
        builder.follow(Finding(Code.ADVICE, step, (*table, entry.id), "", subject=entry.id))
    elif not _highlight(builder.page, entry):
        # Only a trait can be missing: a step lists just those that this character is offered.
        if topic.owner and _highlight(builder.page, topic.owner):
            notify(builder.shell, f"{entry.name} comes with {topic.owner.name}.")
        else:
            builder.focus_search()
            missing = f"Your {step} does not offer {entry.name}."
            if step == "companions":
                missing = f"{entry.name} is for a companion or a vehicle. Add or open one here."
            notify(builder.shell, missing)


def _highlight(page: QWidget, entry: Entry) -> bool:
    """Whether one of the page's lists has the entry. Of two tabs that do, the first is its home."""
    tabbed: Iterable[QTabWidget] = page.findChildren(QTabWidget)
    for tabs in (each for each in tabbed if each.isVisible()):
        for index in filter(tabs.isTabVisible, range(tabs.count())):
            tabs.setCurrentIndex(index)  # A tab may fill its list only when it is shown.
            if _highlight_in_sight(page, entry):
                return True
        tabs.setCurrentIndex(0)
    return _highlight_in_sight(page, entry)


def _highlight_in_sight(page: QWidget, entry: Entry) -> bool:
    browsers: Iterable[Browser] = page.findChildren(Browser)
    for browser in browsers:
        for row in browser.model.items if browser.isVisible() else ():
            if isinstance(row, ListRow) and row.entry is entry:
                browser.select(row.key)
                browser.list.setFocus()
                return True
    return False
