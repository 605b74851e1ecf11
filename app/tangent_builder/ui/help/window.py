"""The help: a window of its own, which stays open beside the work."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QHBoxLayout, QTabBar, QTextBrowser, QVBoxLayout, QWidget

from tangent_builder.reports.glossary import Meaning, step_guide
from tangent_builder.reports.help_pages import BASICS, GLOSSARY, RULINGS, articles
from tangent_builder.reports.mentions import mentions
from tangent_builder.reports.search import Index
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.text import counted
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import SearchField
from tangent_builder.ui.shell.window import Shell

from .screen_text import passages
from .tips import book_in_use

_SCREEN, _TERMS = "This screen", "Terms"
_PAGES = {"basics": BASICS, "screen": _SCREEN, "glossary": GLOSSARY, "rulings": RULINGS}
_MOST_HITS = 80


def help_window(shell: Shell) -> "HelpWindow":
    found = shell.findChild(HelpWindow)
    return found if isinstance(found, HelpWindow) else HelpWindow(shell)


@lru_cache(maxsize=1)
def _index(book: Rulebook) -> Index:
    return Index(book)


class HelpWindow(QDialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.setWindowTitle("Help")
        self._shell, self._marked = shell, ""
        self._explained = ("", "")
        self.listed: list[Meaning] = []
        self.search, self.tabs, self.text = SearchField("Search the help"), QTabBar(), QTextBrowser()
        self.search.setPlaceholderText("Search words, rulings and entries")
        self.tabs.setAccessibleName("Pages of the help")
        self.tabs.setExpanding(False)
        self.tabs.setUsesScrollButtons(False)
        for title in _PAGES.values():
            self.tabs.addTab(title)
        self.text.setAccessibleName("Help text")
        self.text.setOpenLinks(False)
        self.text.document().setDocumentMargin(8)
        column, head = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(14, 10, 14, 14)
        column.setSpacing(8)
        column.addLayout(head)
        head.addWidget(self.tabs)
        head.addSpacing(12)
        head.addWidget(self.search, 1)
        column.addWidget(self.text, 1)
        self.resize(min(820, shell.width() - 60), min(760, shell.height() - 40))
        self.tabs.currentChanged.connect(self._turn_page)
        self.tabs.tabBarClicked.connect(self.search.clear)
        self.search.textChanged.connect(self._show)
        self.search.went_down.connect(self.text.setFocus)
        self.search.returnPressed.connect(self.text.setFocus)
        # Queued, so that the new step is on screen to be read.
        shell.state_changed.connect(self._follow_screen, Qt.ConnectionType.QueuedConnection)
        for keys in ("Ctrl+F", "Ctrl+K"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._focus_search)

    def open_at(self, key: str) -> None:
        """At a page or an article. With neither, it is ready for a search."""
        book = book_in_use(self._shell)
        page = _PAGES.get(key) or next(
            (page for page in (GLOSSARY, BASICS, RULINGS) if any(a.key == key for a in articles(book, page))),
            self.tabs.tabText(self.tabs.currentIndex()),
        )
        with QSignalBlocker(self.tabs), QSignalBlocker(self.search):
            self.tabs.setCurrentIndex(list(_PAGES.values()).index(page))
            self.search.clear()
        self._marked = key
        self.show()
        self._show()
        self.raise_()
        self.activateWindow()
        (self.text if key else self.search).setFocus()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._show()

    def _place(self) -> tuple[str, str]:
        return self._shell.current.id or "", self._shell.current.step()

    def _follow_screen(self) -> None:
        is_explaining = self.tabs.tabText(self.tabs.currentIndex()) == _SCREEN and not self.search.text()
        if self.isVisible() and is_explaining and self._place() != self._explained:
            self._show()

    def _focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _turn_page(self) -> None:
        self._marked = ""
        with QSignalBlocker(self.search):
            self.search.clear()
        self._show()

    def _show(self) -> None:
        book, page = book_in_use(self._shell), self.tabs.tabText(self.tabs.currentIndex())
        self._explained = self._place()
        if query := self.search.text().strip():
            self.listed = _found(book, query)
        else:
            self.listed = _on_screen(self._shell, book) if page == _SCREEN else articles(book, page)
        nothing = "Nothing matches. Try fewer words." if query else "No word here needs explaining."
        self.text.document().setDefaultStyleSheet(
            ".topic { font-weight: 600; font-size: 11px; margin: 14px 0 2px 6px; }"
            f".topic {{ color: {color('muted').name()}; }}"
            f".name {{ color: {color('accent').name()}; font-weight: 600; }}"
            f".kind {{ color: {color('muted').name()}; font-weight: 400; font-size: 11px; }}"
            f".marked {{ background-color: {color('accent_soft').name()}; }}"
        )
        self.text.setHtml(_html(self.listed, self._marked) or nothing)
        if not query:
            self.text.scrollToAnchor(self._marked)


def _found(book: Rulebook, query: str) -> list[Meaning]:
    hits = _index(book).search(query)
    heading = counted(len(hits), "result") + f", the first {_MOST_HITS} shown" * (len(hits) > _MOST_HITS)
    return [
        Meaning("", f"{topic.entry.name}\n{topic.kind}", topic.entry.summary or why, heading)
        for topic, _, why in hits[:_MOST_HITS]
    ]


def _on_screen(shell: Shell, book: Rulebook) -> list[Meaning]:
    """The step's guide, the words of the control that has the focus, and then all the others."""
    guide = step_guide(book, shell.current.step())
    found = {guide: Meaning("", "How to choose", guide, "This step")} if guide else {}
    focused = shell.focusWidget()
    near = [each._replace(topic="Where you are") for each in _named_in(focused, book)] if focused else []
    rest = sorted(
        _named_in(shell.current, book), key=lambda each: (each.topic != _TERMS, each.name.casefold())
    )
    for each in (*near, *rest):
        found.setdefault(each.text, each)
    return list(found.values())


def _named_in(part: QWidget, book: Rulebook) -> Iterator[Meaning]:
    for passage in passages(part):
        for mention in mentions(book, passage.text):
            if mention.is_term:
                yield mention.meanings[0]._replace(topic=_TERMS)
            elif not passage.is_caption:
                for each in mention.meanings:
                    yield each._replace(name=f"{each.name}\n{each.topic.capitalize()}", topic="Names")


def _html(listed: Iterable[Meaning], marked: str) -> str:
    html = ""
    for topic, some in groupby(listed, key=lambda each: each.topic):
        rows = "".join(_row(each, marked) for each in some)
        html += f"<p class=topic>{escape(topic.upper())}</p>" if topic else ""
        html += f'<table width="100%" cellspacing=0 cellpadding=6>{rows}</table>'
    return html


def _row(article: Meaning, marked: str) -> str:
    """A second line in its name says what kind of thing it is."""
    name, _, kind = escape(article.name).partition("\n")
    kind = kind and f"<br><span class=kind>{kind}</span>"
    text = escape(article.text).replace("\n", "<br>")
    look = " class=marked" if marked and article.key == marked else ""
    anchor = f'<a name="{escape(article.key)}">'
    if article.name == article.topic:
        return f"<tr{look}><td colspan=2>{anchor}{text}</a></td></tr>"
    return (
        f"<tr{look}><td width=150><span class=name>{anchor}{name}</a></span>{kind}</td><td>{text}</td></tr>"
    )
