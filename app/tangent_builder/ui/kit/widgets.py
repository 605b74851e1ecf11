"""The small parts that every screen is made of. None of them reads its text as markup."""

from collections.abc import Callable
from functools import cache
from html import escape
from typing import Literal

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from .theme import Tone, icon
from .typed_input import finish_typing

LabelRole = Literal[
    "", "display", "title", "heading", "lead", "strong", "number", "muted", "caption", "eyebrow", "chip"
]
ButtonRole = Literal["", "primary", "quiet", "danger", "link", "chip"]


def set_tone(widget: QWidget, tone: Tone) -> None:
    """Colors a label, chip or card."""
    if (widget.property("tone") or "") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def set_role(control: QPushButton, role: ButtonRole) -> None:
    if control.property("role") != role:
        control.setProperty("role", role)
        control.style().unpolish(control)
        control.style().polish(control)


def plain_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that shows exactly this text."""
    wrapping = "pre" if max(map(len, text.splitlines()), default=0) <= 80 else "pre-wrap"
    return f'<p style="white-space:{wrapping}">{escape(text)}</p>' if text else ""


def plain_caption(text: str) -> str:
    """For buttons, check boxes, tabs and menus, where a lone & would vanish."""
    return text.replace("&", "&&")


def show_tab(tabs: QTabWidget, tab: int, title: str, *, visible: bool = True) -> None:
    """Told what they know already, the tabs would still lay out and paint the whole page."""
    if tabs.isTabVisible(tab) != visible:
        tabs.setTabVisible(tab, visible)
    if tabs.tabText(tab) != plain_caption(title):
        tabs.setTabText(tab, plain_caption(title))


def label(text: str = "", role: LabelRole = "", *, tone: Tone = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if tone:
        made.setProperty("tone", tone)
    return made


def chip(text: str = "", tone: Tone = "") -> QLabel:
    return label(text, "chip", tone=tone)


def button(text: str, role: ButtonRole = "", on_click: Callable[[], object] | None = None) -> QPushButton:
    made = QPushButton(plain_caption(text))
    made.setProperty("role", role)
    made.setAccessibleName(text)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)  # Enter presses it, as well as Space.
    made.clicked.connect(finish_typing)  # A click leaves the focus where it is.
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def frame(role: str) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    return made


def card() -> QFrame:
    """Give it a layout."""
    return frame("card")


def rule() -> QFrame:
    line = frame("rule")
    line.setFixedHeight(1)
    return line


def at_top(parent: QWidget, layout: QLayout) -> None:
    """A layout that is aligned to the top instead gets too little height for lines that wrap."""
    column = QVBoxLayout(parent)
    column.setContentsMargins(0, 0, 0, 0)
    column.addLayout(layout)
    column.addStretch(1)


def own_viewport(view: QAbstractScrollArea) -> None:
    """For the first screens: to wrap a viewport that Qt made, PySide loads every class of widget."""
    view.setViewport(QWidget())


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    _watch_focus()
    return area


@cache
def _watch_focus() -> None:
    if isinstance(app := QApplication.instance(), QApplication):
        app.focusChanged.connect(_bring_into_sight)


def _bring_into_sight(old: QWidget | None, new: QWidget | None) -> None:
    """Qt scrolls after a Tab within an area, but not after the one that enters it."""

    def scroll() -> None:
        if new and new.hasFocus() and new.visibleRegion().isEmpty() and (area := area_around(new)):
            area.ensureWidgetVisible(new)

    # With no `old`, the window has only become active again.
    if old and new and new.visibleRegion().isEmpty():
        QTimer.singleShot(0, new, scroll)


def area_around(widget: QWidget) -> QScrollArea | None:
    area: QWidget | None = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    return area if isinstance(area, QScrollArea) else None


def size_dialog(dialog: QWidget, width: int, height: int) -> None:
    """No larger than the window that it opens over, which may fill a small screen."""
    wanted, parent = QSize(width, height), dialog.parentWidget()
    dialog.resize(wanted.boundedTo(parent.window().size()) if parent else wanted)


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear_layout(inner)


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis, and so never widens its column."""

    def __init__(self, text: str = "", role: LabelRole = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width() + 2, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        line = " ".join(self.text().splitlines())
        box = self.contentsRect()
        shown = self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, box.width())
        with QPainter(self) as painter:
            painter.drawText(box, self.alignment(), shown)


class SearchField(QLineEdit):
    """Edit > Find focuses the first one that is visible. Escape empties it."""

    went_down = Signal()
    """The Down key, which leads to what was found."""

    def __init__(self, name: str = "Search") -> None:
        super().__init__()
        self.setPlaceholderText(name)
        self.setAccessibleName(name)
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)

    def matches(self, text: str) -> bool:
        """Whether every word typed is in the text, literally and in any case."""
        folded = text.casefold()
        return all(word in folded for word in self.text().casefold().split())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            if event.key() == Qt.Key.Key_Down:
                self.went_down.emit()
            super().keyPressEvent(event)
