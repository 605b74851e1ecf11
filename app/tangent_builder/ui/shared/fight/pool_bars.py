"""A bar for each of a fighter's pools."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.supplies import Gauge
from tangent_builder.ui.kit.rows import write
from tangent_builder.ui.kit.theme import color

_POOL_COLORS = {"vitality": "good", "health": "red", "structure": "orange", "temporary": "teal", "ap": "blue"}
_GAP = 8


class PoolBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(20)
        self._pools: Sequence[Gauge] = ()

    def show_fighter(self, now: CharacterInPlay | None) -> None:
        pools = fighting_pools(now) if now else []
        if pools != self._pools:
            self._pools = pools
            self.setAccessibleName(pools_text(pools))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_pools(painter, self.rect(), self._pools)


def fighting_pools(now: CharacterInPlay) -> list[Gauge]:
    return [each for key, each in now.pools.items() if key in _POOL_COLORS]


def pools_text(pools: Sequence[Gauge]) -> str:
    return ", ".join(f"{each.name} {each.now} of {each.full}" for each in pools)


def paint_pools(painter: QPainter, room: QRect, pools: Sequence[Gauge], columns: int = 1) -> None:
    """Side by side, in at least so many columns."""
    width = (room.width() + _GAP) // max(len(pools), columns) - _GAP
    for place, pool in enumerate(pools):
        box = QRect(room.x() + place * (width + _GAP), room.y(), width, 15)
        used = write(painter, box, str(pool.now), "text", 11, strong=True, align=Qt.AlignmentFlag.AlignRight)
        write(painter, box.adjusted(0, 0, -used - 2, 0), pool.name, "muted", 11)
        paint_bar(painter, QRect(box.x(), box.y() + 16, width, 3), pool)


def paint_bar(painter: QPainter, box: QRect, pool: Gauge) -> None:
    filled = box.width() * min(max(pool.now, 0), pool.full) // max(pool.full, 1)
    painter.fillRect(box, color("border"))
    painter.fillRect(QRect(box.x(), box.y(), filled, box.height()), color(_POOL_COLORS[pool.key]))
