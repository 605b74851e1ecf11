"""Every skill against every pool, as a table model."""

from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.model import MAX_NUMBER, POOLS, PoolName
from tangent_builder.planning.obstacles import BANNED
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.stats.ranks import set_pool_ranks
from tangent_builder.rules.stats.skills import skill_line
from tangent_builder.text import signed
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.kit.rows import NO_PARENT, Index
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

POOL_COLUMNS: dict[int, PoolName] = dict(enumerate(POOLS, start=1))
NAME, RANK, ABILITY, MODIFIERS, TOTAL = 0, *range(len(POOLS) + 1, len(POOLS) + 5)
_TITLES = {NAME: "Skill", RANK: "Rank", ABILITY: "Ability", MODIFIERS: "Mods", TOTAL: "Total"}
_Role = Qt.ItemDataRole


class Cell(NamedTuple):
    text: str
    tone: str = "text"
    tip: str = ""
    listed: bool = False
    """The column's pool may pay for the row's skill."""


class SkillModel(QAbstractTableModel):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._faults: dict[str, Finding] = {}
        self._cells: dict[tuple[int, int], Cell] = {}
        book = editor.evaluation.book
        self.items: list[Skill | str] = []
        """A string is the heading of a group."""
        for group in book.skill_groups.values():
            if skills := [skill for skill in book.skills.values() if skill.group == group.id]:
                # The topmost group holds every skill, so its name says nothing.
                path = book.groups_of(skills[0])[-2::-1] or [group.id]
                self.items += [" · ".join(book.skill_groups[each].name for each in path), *skills]

    def refresh(self) -> None:
        faults = reversed(self._editor.evaluation.faults)
        self._faults = {fault.subject: fault for fault in faults if fault.step == "skills"}
        # Only a cell that has been read can be out of date, and the view visits each one that it is told of.
        read = [row for row, _ in self._cells]
        self._cells.clear()
        if read:
            self.dataChanged.emit(self.index(min(read), 0), self.index(max(read), TOTAL))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, TOTAL)

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else TOTAL + 1

    def skill_at(self, index: Index) -> Skill | None:
        item = self.items[index.row()] if index.isValid() else None
        return item if isinstance(item, Skill) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not self.skill_at(index):
            return Qt.ItemFlag.NoItemFlags
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() in POOL_COLUMNS else flags

    def ranks(self, index: Index) -> int:
        skill, pool = self.skill_at(index), POOL_COLUMNS.get(index.column())
        return self._editor.character.skills.of(pool).get(skill.id, 0) if skill and pool else 0

    def setData(self, index: Index, value: int, role: int = _Role.EditRole) -> bool:
        skill, pool = self.skill_at(index), POOL_COLUMNS.get(index.column())
        if not skill or not pool or abs(value) > MAX_NUMBER:
            return False
        if pool == "bp":
            edit = edits.set_ranks(pool, skill.id, value)
        else:
            edit = set_pool_ranks(self._editor.evaluation.pools[pool], skill.id, value)
        self._editor.apply(f"Set {skill.name}", edit)
        return True

    def step(self, index: Index, by: int) -> None:
        if by > 0 or self.ranks(index) > 0:
            self.setData(index, self.ranks(index) + by)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self.cell(index).text
        if role == _Role.ToolTipRole:
            return plain_tooltip(self.cell(index).tip)
        return self.cell(index).tip if role == _Role.AccessibleDescriptionRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole and section == NAME:
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        evaluation, kind = self._editor.evaluation, POOL_COLUMNS.get(section)
        if kind is None:
            text, tip = (
                _TITLES[section],
                "* marks a total that changes in some situations." * (section == TOTAL),
            )
        elif kind == "bp":
            text = f"BP\n{_left(evaluation.ledger.left)}"
            prices = evaluation.rules.prices
            block = ", or {1} BP for {0} in one skill".format(*prices.block) if prices.block else ""
            tip = f"Any skill, at {prices.rank} BP a rank{block}."
        else:
            pool = evaluation.pools[kind]
            text = f"{kind.capitalize()}\n{_left(pool.left)}"
            tip = f"{pool.giver or kind.capitalize()}: {pool.spent} of {pool.points} free points spent."
        return {_Role.DisplayRole.value: text, _Role.ToolTipRole.value: plain_tooltip(tip)}.get(role)

    def cell(self, index: Index) -> Cell:
        key = (index.row(), index.column())
        if key not in self._cells:
            item = self.items[index.row()]
            if isinstance(item, Skill):
                self._cells[key] = self._skill_cell(item, index)
            else:
                self._cells[key] = Cell(item if index.column() == NAME else "")
        return self._cells[key]

    def _skill_cell(self, skill: Skill, index: Index) -> Cell:
        if kind := POOL_COLUMNS.get(index.column()):
            return self._pool_cell(skill, kind, self.ranks(index))
        line = skill_line(self._editor.evaluation.profile, skill.id)
        tone, sum_text = "text" if line.rank else "muted", line.total.explain()
        if index.column() == NAME:
            if fault := self._faults.get(skill.id):
                mark, tone = SEVERITY_MARKS[fault.severity]
                return Cell(f"{mark} {skill.name}", tone, fault.message)
            if self._is_banned(skill):
                return Cell(f"{skill.name} (banned)", "muted", BANNED)
            if self._is_used_up(skill):
                return Cell(f"{step_rule.MARK} {skill.name}", "accent", f"{step_rule.RAISED}.")
            return Cell(skill.name, tip=skill.summary)
        ability = f"{line.ability.name[:3]} {line.ability.signed}"
        return {
            RANK: Cell(str(line.rank or ""), tone, sum_text),
            ABILITY: Cell(ability, "muted", line.ability.explain()),
            MODIFIERS: Cell(signed(line.modifiers) if line.modifiers else "", "muted", sum_text),
            TOTAL: Cell(line.total.signed + "*" * bool(line.total.situational), tone, sum_text),
        }[index.column()]

    def _is_banned(self, skill: Skill) -> bool:
        return f"skill.{skill.id}" in self._editor.evaluation.campaign.banned

    def _is_used_up(self, skill: Skill) -> bool:
        now, place = self._editor.evaluation, ("skills", "bp", skill.id)
        if not now.previous or now.previous.build.ranks[skill.id] == now.build.ranks[skill.id]:
            return False
        more = edits.put(place, now.character.skills.bp.get(skill.id, 0) + 1)
        return step_rule.is_used_up(self._editor, place, more)

    def _pool_cell(self, skill: Skill, kind: PoolName, ranks: int) -> Cell:
        text = str(ranks or "")
        if self._is_banned(skill):
            return Cell(text, "muted", BANNED)
        if kind == "bp":
            return Cell(text, tip=f"Ranks of {skill.name} bought with BP.", listed=True)
        pool = self._editor.evaluation.pools[kind]
        if pool.lists(skill.id):
            return Cell(text, tip=f"{skill.name} is on the list of {pool.giver}.", listed=True)
        if pool.could_list(skill.id) and not ranks:
            return Cell("pick", "muted", f"A rank here uses one of the open picks of {pool.giver}.")
        tip = f"{skill.name} is not on the list of {pool.giver or f'your {kind}'}."
        return Cell(f"✗ {ranks}", "bad", tip) if ranks else Cell("", "muted", tip)


def _left(points: int) -> str:
    return f"{points} left" if points > 0 else f"✗ {-points} over" if points else "✓ spent"
