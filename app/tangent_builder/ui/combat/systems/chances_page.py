"""A borrowed system's exact odds."""

from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from tangent_builder.combat.resolution.scenario import ScenarioPart
from tangent_builder.damage_systems.interface import DamageSystem
from tangent_builder.text import percent
from tangent_builder.ui.combat.damage_chart import DamageChart
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.figures import FigureTile

from .schema import words


class ChancesPage(QWidget):
    def __init__(self, system: DamageSystem[Any]) -> None:
        super().__init__()
        self._system, self._results = system, QWidget()
        self.hit, self.harm, self.mean = tiles = [
            FigureTile(name) for name in ("To hit", "Does damage", f"Mean {system.unit}")
        ]
        self.damage_chart, self.events = DamageChart(), QTreeWidget()
        self.events.setAccessibleName("What else can come of it")
        self.events.setHeaderLabels(["What else can come of it", "Chance"])
        self.events.setRootIsDecorated(False)
        header = self.events.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        whole, column = QVBoxLayout(self), QVBoxLayout(self._results)
        whole.setContentsMargins(0, 8, 0, 0)
        whole.addWidget(self._results)
        column.setContentsMargins(0, 0, 0, 0)
        figures, below = QHBoxLayout(), QHBoxLayout()
        column.addLayout(figures)
        column.addLayout(below, 1)
        for tile in tiles:
            figures.addWidget(tile, 1)
        below.addWidget(self.damage_chart, 3)
        below.addWidget(self.events, 2)

    def show_scenario(self, scenario: ScenarioPart) -> None:
        chances = self._system.odds(scenario)
        self.hit.show_figure(percent(chances.hit))
        self.harm.show_figure(percent(chances.damage.at_least(1)), "At least 1 point gets through.")
        self.mean.show_figure(f"{chances.damage.mean:.2f}", "Over all attempts: a miss counts as 0.")
        self.damage_chart.show_damage(chances.damage, words(self._system.unit))
        self.events.clear()
        for name, chance in chances.events.items():
            QTreeWidgetItem(self.events, [name, percent(chance)]).setToolTip(0, plain_tooltip(name))
        self.events.setVisible(bool(chances.events))

    def set_valid(self, valid: bool) -> None:
        """Numbers for an earlier scenario must not pass for this one's."""
        self._results.setVisible(valid)
