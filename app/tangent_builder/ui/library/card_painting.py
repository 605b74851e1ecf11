"""How a character's card, and the heading above it, are painted."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen, QPixmap, QPixmapCache
from PySide6.QtWidgets import QStyle

from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.rows import write
from tangent_builder.ui.kit.theme import color, display_font, font, is_dark
from tangent_builder.ui.shared.cards import Card
from tangent_builder.ui.shared.faces import lineage_glyph, paint_face
from tangent_builder.ui.shared.marks import verdict_shown

CARD_HEIGHT = 194
_MARGIN, _FACE, _CUT = 13, 54, 14
_DATE_WIDTH = 74
_BLURB_LENGTH, _BLURB_LINES = 300, 2


def paint_heading(painter: QPainter, box: QRect, campaign: str) -> None:
    glyph("place", "campaign").paint(painter, QRect(box.x(), box.y(), 16, box.height()))
    used = _display(painter, box.adjusted(24, 0, 0, 0), campaign, "text", 15)
    painter.setPen(color("border"))
    painter.drawLine(min(box.x() + used + 36, box.right()), box.center().y(), box.right(), box.center().y())


def paint_card(painter: QPainter, box: QRect, card: Card, state: QStyle.StateFlag) -> None:
    """From a picture that is kept, since a card has some twenty pieces of text."""
    ratio, whole = painter.device().devicePixelRatioF(), box.adjusted(-1, -1, 1, 1)
    key, picture = f"card {card.serial} {box.width()} {is_dark()} {ratio}", QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(whole.size() * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(color("window"))
        with QPainter(picture) as drawing:
            _draw(drawing, box.translated(-whole.topLeft()), card)
        QPixmapCache.insert(key, picture)
    painter.drawPixmap(whole.topLeft(), picture)
    _edge(painter, box, state)
    painter.fillRect(QRect(box.x(), box.y() + _MARGIN, 3, _FACE), color(lineage_glyph(card.evaluation).token))


def _draw(painter: QPainter, box: QRect, card: Card) -> None:
    sign, evaluation = lineage_glyph(card.evaluation), card.evaluation
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(color("border"))
    painter.setBrush(color("surface"))
    painter.drawPolygon(_plate(box))
    face = QRect(box.x() + _MARGIN, box.y() + _MARGIN, _FACE, _FACE)
    paint_face(painter, face, card.face, sign)
    head = QRect(face.right() + 12, face.y() - 1, box.right() - face.right() - 12 - _MARGIN, 20)
    _display(painter, head, card.name, "text", 17)
    write(painter, head.translated(0, 19), card.role or "Nothing chosen yet", sign.token, 12, strong=True)
    foot = QRect(face.x(), box.bottom() - 26, box.width() - 2 * _MARGIN, 18)
    if not evaluation:
        write(painter, foot, "✗ Cannot be read", "bad", 12, strong=True)
        return
    _faction(painter, head.translated(0, 37), evaluation)
    _blurb(painter, QRect(foot.x(), face.bottom() + 9, foot.width(), 16), evaluation.character.description)
    _numbers(painter, QRect(foot.x(), foot.y() - 48, foot.width(), 42), card.numbers)
    verdict, tone = verdict_shown(evaluation)
    standing = f"{verdict} · {evaluation.ledger.spent}/{evaluation.ledger.budget} BP"
    used = write(painter, foot, standing, tone, 12, strong=True)
    if card.updated and foot.width() - used >= _DATE_WIDTH:
        day = card.updated.astimezone()
        write(painter, foot, f"{day.day} {day:%b %Y}", "muted", 11, align=Qt.AlignmentFlag.AlignRight)


def _plate(card: QRect) -> list[QPointF]:
    """A rectangle with its top right corner cut off."""
    box = QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5)
    cut = (box.topRight() - QPointF(_CUT, 0), box.topRight() + QPointF(0, _CUT))
    return [box.topLeft(), *cut, box.bottomRight(), box.bottomLeft()]


def _edge(painter: QPainter, box: QRect, state: QStyle.StateFlag) -> None:
    """Over the picture, so that choosing a card or pointing at it draws no text again."""
    flag = QStyle.StateFlag
    if state & (flag.State_Selected | flag.State_MouseOver | flag.State_HasFocus):
        token = "accent" if flag.State_Selected in state else "outline"
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(color(token), 2 if flag.State_HasFocus in state else 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolygon(_plate(box))


def _faction(painter: QPainter, box: QRect, evaluation: Evaluation) -> None:
    if faction := evaluation.book.backgrounds["faction"].get(evaluation.character.faction or ""):
        glyph("faction", faction.id).paint(painter, QRect(box.x(), box.y(), 14, box.height()))
        write(painter, box.adjusted(19, 0, 0, 0), faction.name, "muted", 12)


def _numbers(painter: QPainter, box: QRect, numbers: dict[str, str]) -> None:
    painter.fillRect(box, color("window"))
    width, middle = box.width() // len(numbers), Qt.AlignmentFlag.AlignHCenter
    for place, (caption, number) in enumerate(numbers.items()):
        cell = QRect(box.x() + place * width, box.y() + 4, width, 20)
        _display(painter, cell, number, "text", 16, middle)
        write(painter, cell.translated(0, 16), caption, "muted", 10, align=middle)


def _display(
    painter: QPainter,
    box: QRect,
    text: str,
    token: str,
    pixels: int,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> int:
    """Draws one elided line in the display font, and returns its width."""
    painter.setFont(display_font(pixels))
    painter.setPen(color(token))
    metrics = painter.fontMetrics()
    shown = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, shown)
    return metrics.horizontalAdvance(shown)


def _blurb(painter: QPainter, box: QRect, text: str) -> None:
    """The last line takes all that is left, and so ends in an ellipsis."""
    metrics, lines = QFontMetrics(font(12)), [""]
    for word in text[:_BLURB_LENGTH].split():
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and len(lines) < _BLURB_LINES and metrics.horizontalAdvance(longer) > box.width():
            lines.append(word)
        else:
            lines[-1] = longer
    for number, line in enumerate(lines):
        write(painter, box.translated(0, 16 * number), line, "text", 12)
