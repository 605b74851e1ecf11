"""Right-to-left and joined scripts, which reportlab cannot lay out. Qt shapes them into outlines."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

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

from tangent_builder.bundled import FALLBACK_FONTS, SHAPED_FONTS

from .fonts import FOLDER, code_point, is_invisible
from .lines import Span, TextLine

# Text is shaped this many pixels high and scaled down, so that nothing is rounded to a pixel grid.
_EM = 128
_FILL_NON_ZERO = 1
# Qt sets the loose accents of regular DejaVu a line too high, so these come from another font.
_ACCENTED = re.compile("(.[\u0300-\u036f]+)")


class ShapedGlyph(NamedTuple):
    name: str
    outline: QPainterPath


_GLYPHS: dict[tuple[str, int], ShapedGlyph] = {}


@dataclass(frozen=True)
class ShapedLine:
    glyphs: list[tuple[ShapedGlyph, float, float]]
    """Each with its distance to the right of the line's start, and below its baseline."""
    scale: float
    width: float

    def draw(self, canvas: Canvas, x: float, baseline: float) -> None:
        canvas.saveState()
        canvas.transform(self.scale, 0, 0, -self.scale, x, baseline)
        pen = (0.0, 0.0)
        for glyph, right, down in self.glyphs:
            if not canvas.hasForm(glyph.name):
                _define(canvas, glyph)
            canvas.addLiteral(f"1 0 0 1 {right - pen[0]:.2f} {down - pen[1]:.2f} cm")
            canvas.doForm(glyph.name)
            pen = (right, down)
        canvas.restoreState()


def _define(canvas: Canvas, glyph: ShapedGlyph) -> None:
    """A PDF holds each outline once, however often it is drawn."""
    box = glyph.outline.boundingRect().toAlignedRect()
    canvas.beginForm(glyph.name, box.left() - 1, box.top() - 1, box.right() + 2, box.bottom() + 2)
    path = canvas.beginPath()
    curve: list[float] = []
    for index in range(glyph.outline.elementCount()):
        element: Any = glyph.outline.elementAt(index)
        point = (element.x, element.y)
        if element.isMoveTo():
            path.moveTo(*point)
        elif element.isLineTo():
            path.lineTo(*point)
        elif len(curve := [*curve, *point]) == 6:
            path.curveTo(*curve)
            curve = []
    canvas.drawPath(path, stroke=0, fill=1, fillMode=_FILL_NON_ZERO)
    canvas.endForm()


def shaped_lines(spans: Sequence[Span], size: float, width: float, from_right: bool) -> list[TextLine]:
    scale = size / _EM
    layout = _layout(
        [Span("".join(map(_printable, text)), bold) for text, bold in spans], width / scale, from_right
    )
    lines: list[TextLine] = []
    for line in map(layout.lineAt, range(layout.lineCount())):
        glyphs = _placed(line.glyphRuns(), line.naturalTextRect().left(), line.y() + line.ascent())
        lines.append(ShapedLine(glyphs, scale, line.naturalTextWidth() * scale))
    return lines


@cache
def _font() -> QFont:
    """The bundled fonts first; Qt goes on to those of the system."""
    if not QApplication.instance():
        QApplication(["tangent", "-platform", "offscreen"])
        # Qt would name every font that lacks a script; the sheet shows what is missing.
        QLoggingCategory.setFilterRules("default.warning=false\nqt.text.font.db=false")
    files = (*FALLBACK_FONTS, *SHAPED_FONTS, "DejaVuSans-Bold.ttf")
    font = QFont([_family(file) for file in files])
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
    layout.setFormats(_formats(spans))
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout


def _formats(spans: Sequence[Span]) -> list[QTextLayout.FormatRange]:
    ranges, start = [], 0
    for text, bold in spans:
        for at, part in enumerate(_ACCENTED.split(text)):
            style = QTextCharFormat()
            style.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
            if at % 2 and not bold:
                style.setFontFamilies([_family("Inter-Regular.otf")])
            stretch: Any = QTextLayout.FormatRange()
            # Qt counts in UTF-16 units.
            stretch.start, stretch.length, stretch.format = start, len(part.encode("utf-16-le")) // 2, style
            start += stretch.length
            ranges.append(stretch)
    return ranges


@cache
def _family(file: str) -> str:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(FOLDER / file)))[0]


@cache
def _printable(character: str) -> str:
    if unicodedata.category(character) == "Zs" or is_invisible(character):
        return character
    # With no font for it Qt draws a box from a font with no tables; a color font gives no outline.
    glyph_runs: list[Any] = _layout([Span(character)], 100 * _EM, False).glyphRuns()
    found = all(run.rawFont().fontTable("cmap").size() and all(run.glyphIndexes()) for run in glyph_runs)
    return character if found and _placed(glyph_runs, 0, 0) else code_point(character)


def _placed(
    glyph_runs: Sequence[QGlyphRun], left: float, baseline: float
) -> list[tuple[ShapedGlyph, float, float]]:
    """The glyphs that leave a mark."""
    placed = []
    for run in glyph_runs:
        face = run.rawFont()
        face_name = f"{face.familyName()} {face.styleName()} {face.weight()}"
        for index, position in zip(run.glyphIndexes(), run.positions(), strict=True):
            if not (glyph := _GLYPHS.get((face_name, index))):
                glyph = ShapedGlyph(f"g{crc32(face_name.encode()):x}.{index}", face.pathForGlyph(index))
                _GLYPHS[face_name, index] = glyph
            if not glyph.outline.isEmpty():
                placed.append((glyph, round(position.x() - left, 2), round(position.y() - baseline, 2)))
    return placed
