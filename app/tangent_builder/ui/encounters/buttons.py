"""The small controls that the pages share."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtWidgets import QMenu, QPushButton

from tangent_builder.text import shortened
from tangent_builder.ui.kit.typed_input import finish_typing
from tangent_builder.ui.kit.widgets import ButtonRole, button, plain_caption, plain_tooltip

MenuEntry = tuple[str, "Callable[[], object] | Sequence[MenuEntry] | None"]
"""Its text, and its command or its own entries. With neither it is disabled, and with no text a rule."""
RULE: MenuEntry = ("", None)
_LONGEST = 60


def menu_button(text: str, entries: Callable[[], Iterable[MenuEntry]], role: ButtonRole = "") -> QPushButton:
    """Its menu is filled as it opens."""

    def open_menu() -> None:
        finish_typing()
        inners: Iterable[QMenu] = menu.findChildren(QMenu)
        for inner in inners:
            inner.deleteLater()
        menu.clear()
        _fill(menu, entries())

    made = button(f"{text}   ", role)  # With room for the arrow.
    made.setAccessibleName(text)
    made.setMenu(menu := QMenu(made))
    menu.aboutToShow.connect(open_menu)
    return made


def _fill(menu: QMenu, entries: Iterable[MenuEntry]) -> None:
    for text, does in entries:
        caption = plain_caption(shortened(text, _LONGEST))
        if not text:
            menu.addSeparator()
        elif callable(does):
            menu.addAction(caption).triggered.connect(lambda _checked=False, run=does: run())
        elif does:
            _fill(menu.addMenu(caption), does)
        else:
            menu.addAction(caption).setEnabled(False)


def remove_button(name: str, remove: Callable[[], object]) -> QPushButton:
    made = button("×", "link", remove)
    made.setAccessibleName(name)
    made.setToolTip(plain_tooltip(name))
    return made
