"""A character's face: the portrait, or else the glyph of its lineage."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QTransform

from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.glyphs import Glyph, glyph
from tangent_builder.ui.kit.portraits import PortraitError, picture_of, square

_PIXELS = 112


def portrait_of(evaluation: Evaluation) -> QImage | None:
    if not (portrait := evaluation.character.portrait):
        return None
    try:
        return square(picture_of(portrait), _PIXELS)
    except PortraitError:
        return None  # The Person step says what is wrong.


def lineage_glyph(evaluation: Evaluation | None) -> Glyph:
    species = evaluation.book.species.get(evaluation.character.species or "") if evaluation else None
    return glyph("lineage", species.lineage if species else "")


def paint_face(painter: QPainter, box: QRect, portrait: QImage | None, otherwise: Glyph) -> None:
    if portrait is None:
        otherwise.paint_badge(painter, box)
        return
    plate, brush, scale = QPainterPath(), QBrush(portrait), box.width() / portrait.width()
    plate.addRoundedRect(QRectF(box), box.height() / 6, box.height() / 6)
    brush.setTransform(QTransform(scale, 0, 0, scale, box.x(), box.y()))
    painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
    painter.fillPath(plate, brush)
