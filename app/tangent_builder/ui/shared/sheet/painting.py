"""How the cards, cells and chips of a sheet look."""

from contextlib import suppress
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from tangent_builder.ui.kit.portraits import PortraitError, picture_of, square
from tangent_builder.ui.kit.theme import color, display_font, font

from . import layout
from .cells import Cell, Section
from .layout import INSET, LINE, PAD, PICTURE, SMALL, TITLE, Spot, text_height, text_width

_MIDDLE, _CENTER = Qt.AlignmentFlag.AlignVCenter, Qt.AlignmentFlag.AlignCenter


def paint_card(painter: QPainter, box: QRect, section: Section) -> None:
    _rounded(painter, box, f"{section.tone}_soft" if section.tone else "surface", section.tone or "border", 8)
    if section.title:
        line = QRect(box.left() + PAD + INSET, box.top() + PAD, box.width() - 2 * (PAD + INSET), 20)
        _line(painter, line, section.title.upper(), "accent", 11, strong=True, display=True)


def paint_spot(painter: QPainter, spot: Spot, *, rolls: bool, hovered: bool, focused: bool) -> None:
    """With `rolls`, its figure looks like the button that it is."""
    box, cell, chip = spot
    if chip:
        _rounded(painter, box, "accent_soft" if hovered else "surface", "outline", 10)
        _line(painter, box, chip.text, "text", SMALL, align=_CENTER)
    else:
        if hovered:
            _rounded(painter, box, "raised")
        (_tile if cell.shape == "tile" else _row)(painter, box, cell, rolls)
    if focused:
        _rounded(painter, box, "", "accent", 10 if chip else 6, 2)


def _tile(painter: QPainter, box: QRect, cell: Cell, rolls: bool) -> None:
    if rolls:
        _rounded(painter, box.adjusted(2, 2, -2, -2), "accent_soft")
    ink, pixels = cell.tone or ("accent" if rolls else "text"), 18
    if text_width(cell.figure, pixels) > box.width() - 4:
        pixels = 13
    _line(
        painter,
        box.adjusted(0, 3, 0, -19),
        cell.figure,
        ink,
        pixels,
        strong=True,
        display=True,
        align=_CENTER,
    )
    _line(painter, box.adjusted(1, 26, -1, -4), cell.name, "muted", 11, align=_CENTER)


def _row(painter: QPainter, box: QRect, cell: Cell, rolls: bool) -> None:
    left, room = box.left() + layout.indent(cell), layout.name_width(cell, box.width())
    height = layout.name_height(cell, box.width())
    if cell.picture:
        _picture(painter, QRect(box.left() + INSET, box.top() + 2, PICTURE, PICTURE), cell)
    if cell.figure:
        width = layout.figure_width(cell)
        pill = QRect(box.right() - INSET - width + 1, box.top() + 2, width, LINE - 4)
        if rolls:
            _rounded(painter, pill, "accent_soft")
        ink = cell.tone or ("accent" if rolls else "text")
        _line(painter, pill, cell.figure, ink, strong=True, align=_CENTER)
    strong = cell.shape != "pair"
    if cell.shape == "title":
        _wrapped(painter, QRect(left, box.top() + 2, room, height), cell.name, "text", TITLE, strong=True)
    elif strong:
        _wrapped(painter, QRect(left, box.top() + 4, room, height), cell.name, "text", 13, strong=True)
    else:
        _line(painter, QRect(left, box.top(), room, LINE), cell.name, "muted" if cell.minor else "text")
    used = text_width(cell.name, 13, strong) + 8
    if cell.note and room - used > 24:
        _line(painter, QRect(left + used, box.top() + 1, room - used - 4, LINE), cell.note, "muted", SMALL)
    top, room = box.top() + height, box.right() + 1 - INSET - left
    for text, ink in ((cell.facts, "text"), (cell.text, "muted")):
        if height := text_height(text, room):
            _wrapped(painter, QRect(left, top, room, height), text, ink, SMALL)
            top += height


def _picture(painter: QPainter, box: QRect, cell: Cell) -> None:
    if not isinstance(cell.picture, str):
        _rounded(painter, box, "raised")
        cell.picture.paint(painter, box.adjusted(9, 9, -9, -9))
    elif portrait := _portrait(cell.picture):
        painter.drawImage(box, portrait)


@lru_cache(maxsize=4)
def _portrait(stored: str) -> QImage | None:
    with suppress(PortraitError):  # The Person step says what is wrong with it.
        return square(picture_of(stored), 2 * PICTURE)
    return None


def _rounded(
    painter: QPainter, box: QRect, fill: str, edge: str = "", radius: int = 6, weight: int = 1
) -> None:
    painter.setPen(QPen(color(edge), weight) if edge else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(color(fill) if fill else Qt.BrushStyle.NoBrush)
    inset = weight / 2
    painter.drawRoundedRect(QRectF(box).adjusted(inset, inset, -inset, -inset), radius, radius)


def _line(
    painter: QPainter,
    box: QRect,
    text: str,
    ink: str,
    pixels: int = 13,
    *,
    strong: bool = False,
    display: bool = False,
    align: Qt.AlignmentFlag = _MIDDLE,
) -> None:
    painter.setFont(display_font(pixels) if display else font(pixels, strong=strong))
    painter.setPen(color(ink))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine, text)


def _wrapped(
    painter: QPainter, box: QRect, text: str, ink: str, pixels: int, *, strong: bool = False
) -> None:
    painter.setFont(font(pixels, strong=strong))
    painter.setPen(color(ink))
    painter.drawText(QRectF(box.adjusted(0, 0, 0, 4)), text, layout.wrapping())
