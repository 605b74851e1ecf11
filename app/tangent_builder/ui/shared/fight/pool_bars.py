"""A bar for each of a fighter's pools."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.supplies import Gauge
from tangent_builder.ui.kit.rows import write
from tangent_builder.ui.kit.theme import color

_POOL_COLORS = {"vitality": "good", "health": "red", "structure": "orange", "ap": "blue"}
_GAP = 8


class PoolBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(20)
        self._pools: Sequence[Gauge] = ()

    def show_fighter(self, now: CharacterInPlay | None) -> None:
        pools = [each for key, each in now.pools.items() if key in _POOL_COLORS] if now else []
        if pools != self._pools:
            self._pools = pools
            self.setAccessibleName(", ".join(f"{each.name} {each.now} of {each.full}" for each in pools))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() + _GAP) // max(len(self._pools), 1) - _GAP
        with QPainter(self) as painter:
            for place, pool in enumerate(self._pools):
                box = QRect(place * (width + _GAP), 0, width, 15)
                used = write(
                    painter, box, str(pool.now), "text", 11, strong=True, align=Qt.AlignmentFlag.AlignRight
                )
                write(painter, box.adjusted(0, 0, -used - 2, 0), pool.name, "muted", 11)
                filled = width * min(max(pool.now, 0), pool.full) // max(pool.full, 1)
                painter.fillRect(QRect(box.x(), 16, width, 3), color("border"))
                painter.fillRect(QRect(box.x(), 16, filled, 3), color(_POOL_COLORS[pool.key]))
