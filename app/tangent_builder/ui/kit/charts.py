"""Charts that are only looked at: no zoom, no menu, and the same facts in words."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from .plot import STYLES, Plot, Series
from .widgets import ElidedLabel, clear_layout, label, plain_tooltip


class Chart(QFrame):
    def __init__(self, title: str, across: str, unit: str = "") -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.series: Sequence[Series] = ()
        self._across = across
        self.title, self.summary = label(title, "strong"), ElidedLabel(role="caption")
        self.head, self._key = QHBoxLayout(), QHBoxLayout()
        self._plot = Plot(unit)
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
        self.series = series
        self._plot.show_series(series, bars=bars, names=names or {}, top=top)
        self._caption.setText(across or self._across)
        self.summary.setText(summary)
        self.setToolTip(plain_tooltip(summary))
        for part in (self, self._plot):
            part.setAccessibleName(self.title.text())
            part.setAccessibleDescription(summary)
        clear_layout(self._key)
        if len(series) > 1:
            for each, style in zip(series, STYLES, strict=False):
                self._key.addWidget(label(style.key, tone=style.tone))
                self._key.addWidget(ElidedLabel(each.name))
                self._key.addSpacing(8)
