"""A character's face: the portrait, or else the glyph of its lineage."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.glyphs import Glyph, glyph
from tangent_builder.ui.kit.portraits import PortraitError, picture_of, square

_PIXELS = 112


class Face(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self.picture: QImage | None = None
        self._portrait = self.lineage = ""

    def show_face(self, evaluation: Evaluation | None) -> None:
        shown = (evaluation.character.portrait if evaluation else "", _lineage(evaluation))
        if shown != (self._portrait, self.lineage):
            self._portrait, self.lineage = shown
            self.picture = portrait_of(evaluation) if evaluation else None
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_face(painter, self.rect(), self.picture, glyph("lineage", self.lineage))


def portrait_of(evaluation: Evaluation) -> QImage | None:
    if not (portrait := evaluation.character.portrait):
        return None
    try:
        return square(picture_of(portrait), _PIXELS)
    except PortraitError:
        return None  # The Person step says what is wrong.


def lineage_glyph(evaluation: Evaluation | None) -> Glyph:
    return glyph("lineage", _lineage(evaluation))


def _lineage(evaluation: Evaluation | None) -> str:
    species = evaluation.build.species if evaluation else None
    return species.lineage if species else ""


def paint_face(painter: QPainter, box: QRect, portrait: QImage | None, otherwise: Glyph) -> None:
    if portrait is None:
        otherwise.paint_badge(painter, box)
        return
    plate, brush, scale = QPainterPath(), QBrush(portrait), box.width() / portrait.width()
    plate.addRoundedRect(QRectF(box), box.height() / 6, box.height() / 6)
    brush.setTransform(QTransform(scale, 0, 0, scale, box.x(), box.y()))
    painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
    painter.fillPath(plate, brush)
