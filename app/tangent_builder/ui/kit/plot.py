"""The picture in a chart: bars or lines over two axes."""

from collections.abc import Callable, Mapping, Sequence
from math import floor, log10
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from .theme import Tone, color, font

_GAP = 6
_MARKER = 7
_LEAST_ROW = 26
_Place = Callable[[float, float], QPointF]


class Series(NamedTuple):
    name: str
    points: Mapping[int, float]


class PlotStyle(NamedTuple):
    tone: Tone
    stroke: Qt.PenStyle
    round_marker: bool
    key: str


STYLES = (
    PlotStyle("accent", Qt.PenStyle.SolidLine, True, "—●—"),
    PlotStyle("warn", Qt.PenStyle.DashLine, False, "- ■ -"),
)


class Plot(QWidget):
    def __init__(self, unit: str) -> None:
        super().__init__()
        self.setFont(font(11))
        self.setMinimumHeight(110)
        self._unit = unit
        self.show_series((), bars=False, names={}, top=0)

    def show_series(
        self, series: Sequence[Series], *, bars: bool, names: Mapping[int, str], top: float
    ) -> None:
        self._series, self._bars = series, bars
        points = sorted(point for each in series for point in each.points.items()) or [(0, 0.0)]
        first, last = points[0][0], points[-1][0]
        self._bar_width = 0.8 * (points[1][0] - first if len(points) > 1 else 1)
        margin = max(0.6, (last - first) / 40, 0.75 * self._bar_width if bars else 0)
        self._left, self._right = first - margin, last + margin
        self._top = 1.08 * (max(top, *(height for _, height in points)) or 1)
        self._names = names or {place: str(place) for place in round_numbers(first, last)}
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        height = self.height() - 1.5 * metrics.height() - _GAP
        levels = {
            level: f"{level:g}{self._unit}" for level in round_levels(self._top, int(height // _LEAST_ROW))
        }
        left = max(map(metrics.horizontalAdvance, levels.values())) + _GAP
        area = QRectF(left, metrics.height() / 2, self.width() - left - 1, height)

        def place(across: float, up: float) -> QPointF:
            share = (across - self._left) / (self._right - self._left)
            return QPointF(area.left() + share * area.width(), area.bottom() - up / self._top * area.height())

        with QPainter(self) as painter:
            self._draw_levels(painter, area, place, levels)
            self._draw_names(painter, area, place)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw = self._draw_bars if self._bars else self._draw_line
            for each, style in zip(self._series, STYLES, strict=False):
                draw(painter, place, each, style)

    def _draw_levels(
        self, painter: QPainter, area: QRectF, place: _Place, levels: Mapping[float, str]
    ) -> None:
        for level, text in levels.items():
            y = place(0, level).y()
            painter.setPen(color("border" if level else "outline"))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(color("muted"))
            room = QRectF(0, y - _LEAST_ROW / 2, area.left() - _GAP, _LEAST_ROW)
            painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)

    def _draw_names(self, painter: QPainter, area: QRectF, place: _Place) -> None:
        """A name that would run into the one before it is left out."""
        metrics, free = self.fontMetrics(), 0.0
        for across, text in sorted(self._names.items()):
            foot, width = place(across, 0), metrics.horizontalAdvance(text)
            painter.setPen(color("outline"))
            painter.drawLine(foot, foot + QPointF(0, _GAP / 2))
            start = max(0, min(foot.x() - width / 2, self.width() - width))
            if start >= free:
                painter.setPen(color("muted"))
                painter.drawText(QPointF(start, area.bottom() + _GAP + metrics.ascent()), text)
                free = start + width + _GAP

    def _draw_bars(self, painter: QPainter, place: _Place, series: Series, style: PlotStyle) -> None:
        half = self._bar_width / 2
        for across, up in series.points.items():
            painter.fillRect(QRectF(place(across - half, up), place(across + half, 0)), color(style.tone))

    def _draw_line(self, painter: QPainter, place: _Place, series: Series, style: PlotStyle) -> None:
        points, ink = [place(*point) for point in series.points.items()], color(style.tone)
        painter.setPen(QPen(ink, 2, style.stroke))
        painter.drawPolyline(points)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        corner = _MARKER / 2 if style.round_marker else 0
        for point in points:
            marker = QRectF(0, 0, _MARKER, _MARKER)
            marker.moveCenter(point)
            painter.drawRoundedRect(marker, corner, corner)


def round_numbers(first: int, last: int) -> range:
    """Whole numbers only: there is no half a round, and no half a point of damage."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if (last - first) / step <= 10)
    return range(-(-first // step) * step, last + 1, step)


def round_levels(top: float, most: int) -> list[float]:
    """Zero, and no more than `most` round heights above it."""
    least = top / (most + 1)
    steps = (digit * 10.0 ** floor(log10(least)) for digit in (1, 2, 5, 10, 20))
    step = next(step for step in steps if step > least)
    return [step * row for row in range(int(top / step) + 1)]
