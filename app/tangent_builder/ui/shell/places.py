"""The rail that leads between Characters, Campaign, Encounters, Combat and Homebrew."""

from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton

from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.theme import color, display_font

from .opening_screen import BareRail
from .screen import Screen, ScreenId

# For each place: its glyph, its name and what it is for.
_PLACES: dict[ScreenId, tuple[str, str, str]] = {
    "library": ("characters", "Characters", "Your characters, the ready-made ones and the trash"),
    "desk": ("campaign", "Campaign", "The GM's desk: a campaign's rules, its players' files and the party"),
    "encounters": (
        "encounters",
        "Encounters",
        "NPCs, and tonight's fight: prepare it, see its odds, and run it",
    ),
    "combat": ("combat", "Combat", "Odds and duels between any two fighters"),
    "homebrew": ("homebrew", "Homebrew", "Your own species, features, items and more"),
}


def beside_places(screen: Screen, under: ScreenId | None = None) -> QHBoxLayout:
    """The screen's layout, with the rail in it. The screen adds the rest. A page is `under` its place."""
    rail = BareRail()
    for place, (key, name, purpose) in _PLACES.items():
        control = _Place(key, name, here=place in (screen.id, under))
        control.setToolTip(purpose)
        if place != screen.id:
            control.clicked.connect(partial(_go, screen, place))
        rail.column.addWidget(control)
    row = QHBoxLayout(screen)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(0)
    row.addWidget(rail)
    return row


def _go(screen: Screen, place: ScreenId) -> None:
    screen.shell.open(place)


class _Place(QPushButton):
    def __init__(self, key: str, name: str, *, here: bool) -> None:
        super().__init__(name)
        self._glyph, self._here = glyph("place", key), here
        self.setAccessibleName(name)
        self.setAccessibleDescription("You are here" if here else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)  # Enter presses it, as well as Space.
        self.setFixedHeight(62)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, box = "night_accent" if self._here else "night_text", self.rect()
        with QPainter(self) as painter:
            if self._here or self.underMouse():
                painter.fillRect(box, color("night_raised"))
            if self._here:
                painter.fillRect(QRect(0, 0, 3, box.height()), color(ink))
            painter.setPen(color(ink))
            if self.hasFocus():
                painter.drawRect(box.adjusted(4, 2, -3, -3))
            self._glyph.paint(painter, QRect(0, 11, box.width(), 22), ink)
            painter.setFont(display_font(11))
            painter.drawText(QRect(0, 37, box.width(), 16), Qt.AlignmentFlag.AlignCenter, self.text())
