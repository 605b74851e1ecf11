"""Right-to-left and joined scripts, which reportlab cannot lay out. Qt shapes them into outlines."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from PySide6.QtCore import QLoggingCategory, Qt
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QGlyphRun,
    QPainterPath,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QApplication
from reportlab.pdfgen.canvas import Canvas

from .fonts import FALLBACKS, FOLDER, code_point, is_invisible
from .lines import Line, Span

# Text is shaped this many pixels high and scaled down, so that nothing is rounded to a pixel grid.
_EM = 128
_FILL_NON_ZERO = 1


@dataclass(frozen=True)
class ShapedLine:
    outline: QPainterPath
    scale: float
    width: float

    def draw(self, canvas: Canvas, x: float, baseline: float) -> None:
        path = canvas.beginPath()
        curve: list[float] = []
        for index in range(self.outline.elementCount()):
            element: Any = self.outline.elementAt(index)
            point = (x + element.x * self.scale, baseline - element.y * self.scale)
            if element.isMoveTo():
                path.moveTo(*point)
            elif element.isLineTo():
                path.lineTo(*point)
            elif len(curve := [*curve, *point]) == 6:
                path.curveTo(*curve)
                curve = []
        if not self.outline.isEmpty():
            canvas.drawPath(path, stroke=0, fill=1, fillMode=_FILL_NON_ZERO)


def shaped_lines(spans: Sequence[Span], size: float, width: float, from_right: bool) -> list[Line]:
    scale = size / _EM
    layout = _layout(
        [Span("".join(map(_printable, text)), bold) for text, bold in spans], width / scale, from_right
    )
    lines: list[Line] = []
    for line in map(layout.lineAt, range(layout.lineCount())):
        outline = _outline(line.glyphRuns())
        outline.translate(-line.naturalTextRect().left(), -line.y() - line.ascent())
        lines.append(ShapedLine(outline, scale, line.naturalTextWidth() * scale))
    return lines


@cache
def _font() -> QFont:
    """The bundled fonts first; Qt goes on to those of the system."""
    if not QApplication.instance():
        QApplication(["tangent", "-platform", "offscreen"])
        # Qt would name every font that lacks a script; the sheet shows what is missing.
        QLoggingCategory.setFilterRules("default.warning=false")
    files = (*FALLBACKS, "DejaVuSans-Bold.ttf")
    loaded = [QFontDatabase.addApplicationFont(str(FOLDER / file)) for file in files]
    font = QFont([QFontDatabase.applicationFontFamilies(number)[0] for number in loaded])
    font.setPixelSize(_EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _layout(spans: Sequence[Span], width: float, from_right: bool) -> QTextLayout:
    font = _font()
    layout = QTextLayout("".join(span.text for span in spans), font)
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.RightToLeft if from_right else Qt.LayoutDirection.LeftToRight)
    layout.setTextOption(option)
    layout.setFormats(_weights(spans))
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout


def _weights(spans: Sequence[Span]) -> list[QTextLayout.FormatRange]:
    ranges, start = [], 0
    for text, bold in spans:
        style = QTextCharFormat()
        style.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
        stretch: Any = QTextLayout.FormatRange()
        # Qt counts in UTF-16 units.
        stretch.start, stretch.length, stretch.format = start, len(text.encode("utf-16-le")) // 2, style
        start += stretch.length
        ranges.append(stretch)
    return ranges


@cache
def _printable(character: str) -> str:
    if unicodedata.category(character) == "Zs" or is_invisible(character):
        return character
    # With no font for it Qt draws a box from a font with no tables; a color font gives no outline.
    glyph_runs: list[Any] = _layout([Span(character)], 100 * _EM, False).glyphRuns()
    found = all(run.rawFont().fontTable("cmap").size() and all(run.glyphIndexes()) for run in glyph_runs)
    return character if found and not _outline(glyph_runs).isEmpty() else code_point(character)


def _outline(glyph_runs: Sequence[QGlyphRun]) -> QPainterPath:
    outline = QPainterPath()
    for run in glyph_runs:
        face = run.rawFont()
        for glyph, position in zip(run.glyphIndexes(), run.positions(), strict=True):
            outline.addPath(face.pathForGlyph(glyph).translated(position))
    return outline
