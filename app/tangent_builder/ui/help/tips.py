"""A tooltip, with the meanings of the words that are pointed at."""

from collections.abc import Iterator
from html import escape

from PySide6.QtCore import QRect
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from tangent_builder.reports.glossary import Meaning, book_to_quote
from tangent_builder.reports.mentions import Mention, mentions
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shell.window import Shell

from .screen_text import Passage, passage_at, plain

_MOST_MEANINGS = 3
_SHORT = 3
"""In so few words, even a common one is the point."""
_WIDTH = 380


def book_in_use(shell: Shell) -> Rulebook:
    """With the homebrew and the limits of the character on screen."""
    subject = shell.current.subject()
    return book_to_quote(subject) if subject else core_rulebook()


def show_tip(shell: Shell, widget: QWidget, event: QHelpEvent) -> None:
    passage = passage_at(widget, event.pos())
    # It tells a tooltip that is left over from one that the widget has just shown.
    stamp = f"<!--explained {hash((passage.text, passage.box and passage.box.getRect(), id(widget)))}-->"
    if passage.box and QToolTip.isVisible() and QToolTip.text().endswith(stamp):
        return
    QApplication.sendEvent(widget, event)
    own = QToolTip.text() if QToolTip.isVisible() and "<!--explained " not in QToolTip.text() else ""
    found = _meanings(book_in_use(shell), passage, "" if widget.property("long_tips") else plain(own))
    own = own if own.startswith("<") else plain_tooltip(own)
    if found:
        cells = [own.replace('white-space:pre"', 'white-space:pre-wrap"')] if own else []
        rows = "".join(f"<tr><td>{cell}</td></tr>" for cell in (*cells, *map(_html, found)))
        own = f"<table width={_WIDTH} cellspacing=0 cellpadding=4>{rows}</table>"
    QToolTip.showText(event.globalPos(), own and own + stamp, widget, passage.box or QRect())


def _meanings(book: Rulebook, passage: Passage, own: str) -> list[Meaning]:
    """Of the words pointed at, then of those in the widget's own tooltip. Nothing is said twice."""
    found: dict[str, Meaning] = {}
    for mention in (*_worth_telling(book, passage), *_worth_telling(book, Passage(own))):
        if not any(each.text in own for each in mention.meanings):
            found |= {each.text: each for each in mention.meanings}
    return list(found.values())[:_MOST_MEANINGS]


def _worth_telling(book: Rulebook, passage: Passage) -> Iterator[Mention]:
    is_short = len(passage.text.partition("\n")[0].split()) <= _SHORT
    for mention in mentions(book, passage.text):
        if passage.at is not None:
            wanted = mention.start <= passage.at <= mention.end
        elif mention.meanings[0].common:
            wanted = is_short and not passage.is_caption and "\n" not in passage.text[: mention.start]
        else:
            wanted = mention.is_term or not passage.is_caption
        if wanted:
            yield mention


def _html(found: Meaning) -> str:
    kind = f" · {escape(found.topic)}" if found.topic[:1].islower() else ""
    name = f'<b style="color:{color("accent").name()}">{escape(found.name)}</b>'
    return f'{name}<span style="color:{color("muted").name()}">{kind}</span><br>{escape(found.text)}'
