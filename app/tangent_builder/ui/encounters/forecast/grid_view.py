"""Who can hurt whom: a table for each side, of the damage that its fighters do to each foe in a round."""

from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QVBoxLayout, QWidget

from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.grid import Threat, grid
from tangent_builder.text import percent
from tangent_builder.ui.kit.rows import NO_PARENT, Index
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import clear_layout, plain_tooltip

_STYLE = """
QHeaderView::section:horizontal { padding: 0; }
QHeaderView::section:vertical { padding: 0 0 0 4px; }
QTableCornerButton::section { background: transparent; border: none; }
"""
_Role = Qt.ItemDataRole
_ROW, _MOST_ROWS, _LEAST_COLUMN, _NAMES = 24, 12, 38, 124


class _Cell(NamedTuple):
    text: str
    tone: str
    about: str


class SideGrid(NamedTuple):
    side: str
    attackers: list[str]
    targets: list[str]
    cells: list[list[_Cell]]


def side_grids(fight: Fight) -> list[SideGrid]:
    """All that is slow, so that it can be done off the window's thread. Raises ScenarioError."""
    sides, found = {each.key: side for side, each in fight.encounter.entrants()}, []
    for side, group in groupby(grid(fight), lambda row: sides[row.attacker.key]):
        rows = list(group)
        names, foes = (
            [fight.name_of(row.attacker) for row in rows],
            [fight.name_of(foe) for foe, _ in rows[0].threats],
        )
        cells = [
            [_cell(name, foe, threat) for foe, (_, threat) in zip(foes, row.threats, strict=True)]
            for name, row in zip(names, rows, strict=True)
        ]
        found += [SideGrid(fight.side_names[side], names, foes, cells)] if foes else []
    return found


def _cell(attacker: str, target: str, threat: Threat | None) -> _Cell:
    if not (threat and threat.worn_down.harm):
        return _Cell("none", "", f"{attacker} cannot hurt {target}.")
    mean, to_fell = threat.per_round, threat.side.to_fell
    about = (
        f"{attacker} → {target}, with {threat.attack.name}\n"
        f"The first attack hits {percent(threat.first.hit, 0)} of the time, "
        f"and does harm {percent(threat.first.harm, 0)}.\n"
        f"With no defense or field left, it does harm {percent(threat.worn_down.harm, 0)} of the time.\n"
        f"One attacker averages {mean:.1f} damage a round, and needs {to_fell}."
    )
    tone = "bad_soft" if mean * 2 >= to_fell else "warn_soft" if mean * 5 >= to_fell else ""
    return _Cell(f"{mean:.0f}" if mean >= 1 else "<1", tone, about)


class _Model(QAbstractTableModel):
    def __init__(self, shown: SideGrid, parent: QWidget) -> None:
        super().__init__(parent)
        self._shown = shown

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._shown.attackers)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._shown.targets)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        cell = self._shown.cells[index.row()][index.column()]
        if role == _Role.DisplayRole:
            return cell.text
        if role == _Role.BackgroundRole:
            return color(cell.tone) if cell.tone else None
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == _Role.AccessibleDescriptionRole:
            return cell.about
        return plain_tooltip(cell.about) if role == _Role.ToolTipRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        across = orientation == Qt.Orientation.Horizontal
        name = (self._shown.targets if across else self._shown.attackers)[section]
        if role == _Role.DisplayRole:
            return name
        return plain_tooltip(name) if role == _Role.ToolTipRole else None


class GridView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[QTableView] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)

    def show_grids(self, grids: list[SideGrid]) -> None:
        clear_layout(self._column)
        self.tables = [_table(each) for each in grids]
        for table in self.tables:
            self._column.addWidget(table)


def _table(shown: SideGrid) -> QTableView:
    table = QTableView()
    table.setAccessibleName(f"Whom {shown.side} can hurt")
    table.setModel(_Model(shown, table))
    table.setTabKeyNavigation(False)
    table.setCornerButtonEnabled(False)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    across, down = table.horizontalHeader(), table.verticalHeader()
    across.setMinimumSectionSize(_LEAST_COLUMN)
    across.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    across.setTextElideMode(Qt.TextElideMode.ElideRight)
    down.setTextElideMode(Qt.TextElideMode.ElideRight)
    table.setStyleSheet(_STYLE)
    down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    down.setMinimumSectionSize(_ROW)
    down.setDefaultSectionSize(_ROW)
    down.setMaximumWidth(_NAMES)
    across.setFixedHeight(_ROW + 2)
    bar = 10 * (len(shown.targets) > 5)
    table.setFixedHeight(_ROW * (min(len(shown.attackers), _MOST_ROWS) + 1) + 4 + bar)
    return table
