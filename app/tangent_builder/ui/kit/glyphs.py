"""A glyph and a color for each lineage, faction, discipline, step and place (see resources/glyphs.json)."""

import json
import zlib
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from tangent_builder.bundled import RESOURCES

from .theme import HUES, TOKENS, color

GlyphKind = Literal["lineage", "chassis", "faction", "discipline", "step", "place", "sign"]

_SVG = (
    "<svg xmlns='http://www.w3.org/2000/svg' width='{side}' height='{side}' viewBox='0 0 24 24' fill='none' "
    "color='{ink}' stroke='{ink}' stroke-width='{stroke}' stroke-linecap='round' stroke-linejoin='round'>"
    "{shape}</svg>"
)


class Glyph(NamedTuple):
    shape: str
    token: str
    """Its color, for `theme.color`. It is legible as text too."""

    def paint(self, painter: QPainter, box: QRect, token: str = "") -> None:
        """In the middle of `box`, as large as fits. `token` overrides the color."""
        side = min(box.width(), box.height())
        picture = self.pixmap(side, painter.device().devicePixelRatioF(), token)
        painter.drawPixmap(box.x() + (box.width() - side) // 2, box.y() + (box.height() - side) // 2, picture)

    def paint_badge(self, painter: QPainter, box: QRect) -> None:
        """On a tinted plate that fills `box`."""
        tint = color(self.token)
        tint.setAlphaF(0.14)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint)
        painter.drawRoundedRect(QRectF(box), box.height() / 6, box.height() / 6)
        painter.restore()
        margin = box.height() // 5
        self.paint(painter, box.adjusted(margin, margin, -margin, -margin))

    def pixmap(self, side: int, ratio: float = 1.0, token: str = "") -> QPixmap:
        """In today's theme: ask while painting."""
        return _drawn(self.shape, color(token or self.token).name(), side, ratio)

    def icon(self) -> QIcon:
        """For buttons and items, which keep it: its shade lies between the themes, and shows on both."""
        light, dark = (QColor(value) for value in TOKENS[self.token])
        between = QColor(
            (light.red() + dark.red()) // 2,
            (light.green() + dark.green()) // 2,
            (light.blue() + dark.blue()) // 2,
        )
        return QIcon(_drawn(self.shape, between.name(), 48, 1.0))


@cache
def glyph(kind: GlyphKind, key: str) -> Glyph:
    """`key` is an id. Homebrew gets its kind's plain shape, in a color that its id decides."""
    assigned = _read("glyphs.json")[kind]
    found = assigned.get(key) or assigned["*"]
    if key and key not in assigned and found["color"] in HUES:
        return Glyph(found["shape"], list(HUES)[zlib.crc32(key.encode(errors="replace")) % len(HUES)])
    return Glyph(found["shape"], found["color"])


class GlyphView(QWidget):
    """A glyph in a layout. It is decoration: the words beside it say what it stands for."""

    def __init__(self, shown: Glyph | None = None, side: int = 20, *, badge: bool = False) -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self._shown, self._badge = shown, badge

    def set_glyph(self, shown: Glyph | None) -> None:
        if shown != self._shown:
            self._shown = shown
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown:
            with QPainter(self) as painter:
                (self._shown.paint_badge if self._badge else self._shown.paint)(painter, self.rect())


@cache
def _read(name: str) -> Any:
    return json.loads((RESOURCES / name).read_text(encoding="utf-8"))


@lru_cache(maxsize=512)
def _drawn(shape: str, ink: str, side: int, ratio: float) -> QPixmap:
    source = _SVG.format(
        side=round(side * ratio),
        ink=ink,
        stroke=2 if side < 28 else 1.6,
        shape=_read("icons/lucide.json")[shape],
    )
    picture = QPixmap()
    picture.loadFromData(source.encode(), "svg")  # type: ignore[call-overload]
    picture.setDevicePixelRatio(ratio)
    return picture
