"""Charts that are only looked at: no zoom, no menu, and the same facts in words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pyqtgraph as pg  # type: ignore[import-untyped]
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from ..theme import Tone, color, font, is_dark
from ..widgets import ElidedLabel, clear_layout, label, plain_tooltip

# The tone, stroke and marker of each line, and how its key draws them.
_STYLES: tuple[tuple[Tone, Qt.PenStyle, str, str], ...] = (
    ("accent", Qt.PenStyle.SolidLine, "o", "—●—"),
    ("warn", Qt.PenStyle.DashLine, "s", "- ■ -"),
)


class Series(NamedTuple):
    name: str
    points: Mapping[int, float]


class Chart(QFrame):
    def __init__(self, title: str, across: str, unit: str = "") -> None:
        self._dark: bool | None = None
        super().__init__()
        self.setProperty("role", "card")
        self.series: Sequence[Series] = ()
        self._bars, self._across, self._top = False, across, 0.0
        self._names: Mapping[int, str] = {}
        self.title, self.summary = label(title, "strong"), ElidedLabel(role="caption")
        self.head, self._key = QHBoxLayout(), QHBoxLayout()
        self._plot = pg.PlotWidget(background=None, enableMenu=False)
        self._plot.setStyleSheet("background: transparent; border: none;")
        self._plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._plot.setMouseEnabled(x=False, y=False)
        self._plot.setAntialiasing(True)
        self._plot.hideButtons()
        # No chart is linked to another, and pyqtgraph warns at exit about those still on its list.
        self._plot.getViewBox().unregister()
        self._plot.setMinimumHeight(110)
        self._plot.showGrid(y=True, alpha=0.18)
        self._plot.getAxis("left").tickStrings = lambda values, *_: [f"{each:g}{unit}" for each in values]
        for side in ("left", "bottom"):
            self._plot.getAxis(side).setStyle(tickFont=font(11), maxTickLevel=0 if side == "left" else 1)
        self._plot.getAxis("left").setTickDensity(1.6)
        self.head.addWidget(self.title, 1)
        self.head.addLayout(self._key)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 8, 12, 6)
        column.setSpacing(2)
        column.addLayout(self.head)
        column.addWidget(self.summary)
        column.addWidget(self._plot, 1)
        self._caption = label(across, "caption")
        column.addWidget(self._caption, alignment=Qt.AlignmentFlag.AlignHCenter)

    def show_series(
        self,
        series: Sequence[Series],
        summary: str,
        *,
        bars: bool = False,
        names: Mapping[int, str] | None = None,
        across: str = "",
        top: float = 0,
    ) -> None:
        """`names` label the places along the bottom. The scale reaches at least to `top`."""
        self.series, self._bars, self._names, self._top = series, bars, names or {}, top
        self._caption.setText(across or self._across)
        self.summary.setText(summary)
        self.setToolTip(plain_tooltip(summary))
        for part in (self, self._plot):
            part.setAccessibleName(self.title.text())
            part.setAccessibleDescription(summary)
        clear_layout(self._key)
        if len(series) > 1:
            for each, (tone, _, _, sample) in zip(series, _STYLES, strict=False):
                self._key.addWidget(label(sample, tone=tone))
                self._key.addWidget(ElidedLabel(each.name))
                self._key.addSpacing(8)
        self._draw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._dark not in (None, is_dark()):
            self._draw()

    def _draw(self) -> None:
        self._dark, plot = is_dark(), self._plot
        plot.clear()
        for side in ("left", "bottom"):
            plot.getAxis(side).setPen(color("outline"))
            plot.getAxis(side).setTextPen(color("muted"))
        for each, (tone, stroke, marker, _) in zip(self.series, _STYLES, strict=False):
            places, heights, ink = list(each.points), list(each.points.values()), color(tone)
            if not self._bars:
                pen = pg.mkPen(ink, width=2 * self.devicePixelRatioF(), style=stroke)
                plot.plot(
                    places,
                    heights,
                    pen=pen,
                    antialias=True,
                    symbol=marker,
                    symbolSize=7,
                    symbolBrush=ink,
                    symbolPen=None,
                )
            elif places:
                width = 0.8 * (places[1] - places[0] if len(places) > 1 else 1)
                plot.addItem(
                    pg.BarGraphItem(x=places, height=heights, width=width, brush=ink, pen=pg.mkPen(None))
                )
        points = [point for each in self.series for point in each.points.items()] or [(0, 0.0)]
        first, last = min(points)[0], max(points)[0]
        names = self._names or {place: str(place) for place in _round_numbers(first, last)}
        plot.getAxis("bottom").setTicks([list(names.items())])
        margin = max(0.6, (last - first) / 40)
        plot.setXRange(first - margin, last + margin, padding=0)
        plot.setYRange(0, 1.08 * (max(self._top, *(height for _, height in points)) or 1), padding=0)


def _round_numbers(first: int, last: int) -> range:
    """Whole numbers only: there is no half a round, and no half a point of damage."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if (last - first) / step <= 10)
    return range(-(-first // step) * step, last + 1, step)
