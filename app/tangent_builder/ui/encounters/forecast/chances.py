"""A bar for each fighter's chance to go down."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.forecast import Forecast
from tangent_builder.text import percent
from tangent_builder.ui.kit.rows import write
from tangent_builder.ui.kit.theme import color

_LINE, _FIGURE = 21, 46


class DownChance(NamedTuple):
    name: str
    chance: float
    """For a squad, that of each member on average."""
    in_party: bool
    is_down: bool
    """Already, and all of it."""


def down_chances(fight: Fight, found: Forecast) -> list[DownChance]:
    """The party first."""
    entrants = sorted(fight.encounter.entrants(), key=lambda each: each[0] != fight.party)
    return [
        DownChance(
            fight.name_of(each),
            fmean(found.down[one.key] for one in members),
            side == fight.party,
            all(one.down for one in members),
        )
        for side, each in entrants
        if (members := fight.members(each))
    ]


class DownBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chances: Sequence[DownChance] = ()
        self.setAccessibleName("Chance to go down")

    def show_chances(self, chances: Sequence[DownChance]) -> None:
        self.chances = chances
        self.setFixedHeight(_LINE * len(chances))
        self.setAccessibleDescription(", ".join(f"{each.name} {percent(each.chance, 0)}" for each in chances))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """While it is disabled its figures are out of date, so only the names are drawn."""
        named = min(self.width() * 2 // 5, 220)
        with QPainter(self) as painter:
            for place, (name, chance, in_party, _) in enumerate(self.chances):
                line, ink = QRect(0, place * _LINE, self.width(), _LINE), "text" if in_party else "muted"
                if not line.intersects(event.rect()):
                    continue
                write(painter, QRect(0, line.top(), named - 8, _LINE), name, ink)
                bar = QRect(named, line.top() + 7, self.width() - named - _FIGURE, 8)
                painter.fillRect(bar, color("border"))
                if self.isEnabled():
                    bar.setWidth(round(bar.width() * chance))
                    tone = "bad" if chance >= 0.5 else "warn" if chance >= 0.2 else "good"
                    painter.fillRect(bar, color(tone if in_party else "outline"))
                    write(
                        painter,
                        line,
                        percent(chance, 0),
                        ink,
                        strong=in_party,
                        align=Qt.AlignmentFlag.AlignRight,
                    )
