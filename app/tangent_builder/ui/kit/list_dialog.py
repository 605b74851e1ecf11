"""A dialog of headed lists, which scrolls however long they are."""

from collections.abc import Mapping, Sequence
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from .messages import Offer
from .widgets import ElidedLabel, button, label, rule, scrolling

Sections = Mapping[str, Sequence[str]]
_WIDTH, _TALLEST = 720, 580
_AROUND_THE_LISTS, _BESIDE_THE_LISTS = 200, 60


def bullets(lines: Sequence[str]) -> str:
    """Rich text, so that a long line wraps under its own first word."""
    items = "".join(f'<li style="margin-bottom: 4px">{escape(line)}</li>' for line in lines)
    return items and f'<ul style="-qt-list-indent: 0; margin-left: 16px">{items}</ul>'


def reading_area(content: QWidget, name: str) -> QScrollArea:
    """Text that the keyboard can scroll. It shows when it has the focus."""
    area = scrolling(content)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setAccessibleName(name)
    area.setStyleSheet(
        "QScrollArea { border: 1px solid transparent; border-radius: 6px; padding: 3px; }"
        "QScrollArea:focus { border-color: palette(highlight); }"
    )
    return area


class ListDialog(QDialog):
    answered = Signal()
    """After the dialog has closed, and what was chosen has been done."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        remark: str,
        sections: Sections,
        offer: Offer | None = None,
        decline: str = "Close",
        alternative: Offer | None = None,
        *,
        decline_by_default: bool = False,
        warning: str = "",
    ) -> None:
        """Enter takes the offer, unless `decline_by_default` leaves it on declining."""
        super().__init__(parent.window())
        self.setWindowTitle("Tangent Builder")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.sections = {heading: lines for heading, lines in sections.items() if lines}
        body = QWidget()
        lists = QVBoxLayout(body)
        lists.setContentsMargins(0, 0, 8, 0)
        lists.setSpacing(3)
        for heading, lines in self.sections.items():
            text = label(bullets(lines), wrap=True)
            text.setTextFormat(Qt.TextFormat.RichText)
            text.setMinimumWidth(40)  # A long word must not widen the dialog.
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            lists.addWidget(ElidedLabel(heading, "strong"))
            lists.addWidget(text)
            lists.addSpacing(8)
        lists.addStretch(1)
        area = reading_area(body, title)
        buttons = [button(decline, "" if offer else "primary", self.reject)]
        self._chosen = offer
        if alternative:
            buttons.append(button(alternative[0], "", lambda: self._choose(alternative)))
        if offer:
            buttons.append(button(offer[0], "" if decline_by_default else "primary", self.accept))
        foot, column = QHBoxLayout(), QVBoxLayout(self)
        foot.addStretch(1)
        for control in buttons:
            foot.addWidget(control)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(8)
        column.addWidget(ElidedLabel(title, "title"))
        if warning:
            column.addWidget(label(warning, "strong", tone="warn", wrap=True))
        for part in (label(remark, "muted", wrap=True), rule()):
            column.addWidget(part)
        column.addWidget(area, 1)
        column.addLayout(foot)
        wanted = _AROUND_THE_LISTS + max(lists.totalHeightForWidth(_WIDTH - _BESIDE_THE_LISTS), 0)
        self.resize(_WIDTH, min(wanted, _TALLEST))
        usual = buttons[0 if decline_by_default else -1]
        usual.setDefault(True)
        usual.setFocus()

    def done(self, result: int) -> None:
        super().done(result)
        if result and self._chosen:
            self._chosen[1]()
        self.answered.emit()

    def _choose(self, offer: Offer) -> None:
        self._chosen = offer
        self.accept()
