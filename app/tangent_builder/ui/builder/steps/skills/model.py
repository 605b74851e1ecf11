"""The skills and their specializations as a table model, each with one rank."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.model import MAX_NUMBER, POOLS
from tangent_builder.planning.obstacles import BANNED
from tangent_builder.planning.training import is_overridden, train_to
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.stats.skills import skill_line
from tangent_builder.rules.stats.specializations import orphaned_levels
from tangent_builder.text import signed
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.kit.rows import NO_PARENT, Index
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

from .payers import payer_name

NAME, RANK, PAYERS, ABILITY, MODIFIERS, TOTAL = range(6)
_TITLES = ("Skill", "Rank", "Paid by", "Ability", "Mods", "Total")
_Role = Qt.ItemDataRole


class SkillCell(NamedTuple):
    text: str
    tone: str = "text"
    tip: str = ""


class FieldRow(NamedTuple):
    """A specialization, under its skill."""

    skill: Skill
    place: Place

    @property
    def name(self) -> str:
        return f"{self.skill.name} ({self.place[2]})"


Item = Skill | FieldRow | str
"""A string is the heading of a group."""


class SkillModel(QAbstractTableModel):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._faults: dict[str, Finding] = {}
        self._cells: dict[tuple[int, int], SkillCell] = {}
        self._groups: dict[str, list[Skill]] = {}
        self.items: list[Item] = []
        self.arrange(lambda _: True)

    def arrange(self, accepts: Callable[[Skill], bool]) -> None:
        """The trained first. No edit does this, so that no row moves from under the mouse."""
        book, ranks = self._editor.evaluation.book, self._editor.evaluation.build.ranks
        skills = list(filter(accepts, book.skills.values()))
        self._groups = {"Trained": sorted((s for s in skills if ranks[s.id]), key=lambda s: s.name)}
        for group in book.skill_groups.values():
            if rest := [skill for skill in skills if skill.group == group.id and not ranks[skill.id]]:
                # The topmost group holds every skill, so its name says nothing.
                path = book.groups_of(rest[0])[-2::-1] or [group.id]
                heading = " · ".join(book.skill_groups[each].name for each in path)
                self._groups.setdefault(heading, []).extend(rest)
        self.refresh()

    def refresh(self) -> None:
        faults = reversed(self._editor.evaluation.faults)
        self._faults = {fault.subject: fault for fault in faults if fault.step == "skills"}
        # Only a cell that has been read can be out of date, and the view visits each one that it is told of.
        read, items = [row for row, _ in self._cells], self._items()
        self._cells.clear()
        if items != self.items:
            self.beginResetModel()
            self.items = items
            self.endResetModel()
        elif read:
            self.dataChanged.emit(self.index(min(read), 0), self.index(max(read), TOTAL))

    def _items(self) -> list[Item]:
        evaluation, items = self._editor.evaluation, list[Item]()
        places = [*(each.place for each in evaluation.specializations), *orphaned_levels(evaluation.profile)]
        for heading, skills in self._groups.items():
            items += [heading] * bool(skills)
            for skill in skills:
                items += [skill, *(FieldRow(skill, place) for place in places if place[1] == skill.id)]
        return items

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else TOTAL + 1

    def skill_at(self, index: Index) -> Skill | None:
        """For a specialization, its skill."""
        item = self.items[index.row()] if index.isValid() else None
        return item.skill if isinstance(item, FieldRow) else item if isinstance(item, Skill) else None

    def field_at(self, index: Index) -> FieldRow | None:
        item = self.items[index.row()] if index.isValid() else None
        return item if isinstance(item, FieldRow) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not self.skill_at(index):
            return Qt.ItemFlag.NoItemFlags
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == RANK else flags

    def ranks(self, index: Index) -> int:
        """For a specialization, its levels."""
        if not (skill := self.skill_at(index)):
            return 0
        if field := self.field_at(index):
            return self._editor.character.specializations.get(skill.id, {}).get(str(field.place[2]), 0)
        return self._editor.evaluation.build.ranks[skill.id]

    def setData(self, index: Index, value: int, role: int = _Role.EditRole) -> bool:
        if not (skill := self.skill_at(index)) or abs(value) > MAX_NUMBER:
            return False
        if field := self.field_at(index):
            self._editor.apply(f"Set {field.name}", edits.put(field.place, value))
        elif value != self.ranks(index):
            self._editor.apply(f"Set {skill.name}", train_to(self._editor.evaluation, skill.id, value))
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
        if role == _Role.TextAlignmentRole and section in (NAME, PAYERS):
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ToolTipRole and section == PAYERS:
            prices = self._editor.evaluation.rules.prices
            block = ", or {1} BP for {0} in one skill".format(*prices.block) if prices.block else ""
            return plain_tooltip(f"Free points pay first. Then it is {prices.rank} BP a rank{block}.")
        return _TITLES[section] if role == _Role.DisplayRole else None

    def cell(self, index: Index) -> SkillCell:
        key = (index.row(), index.column())
        if key not in self._cells:
            item = self.items[index.row()]
            if isinstance(item, Skill):
                self._cells[key] = self._skill_cell(item, index.column())
            elif isinstance(item, FieldRow):
                self._cells[key] = self._field_cell(item, index.column(), self.ranks(index))
            else:
                self._cells[key] = SkillCell(item if index.column() == NAME else "")
        return self._cells[key]

    def _skill_cell(self, skill: Skill, column: int) -> SkillCell:
        if column == NAME:
            return self._name_cell(skill)
        if column == PAYERS:
            return self._payers_cell(skill)
        line = skill_line(self._editor.evaluation.profile, skill.id)
        tone, sum_text = "text" if line.rank else "muted", line.total.explain()
        return {
            RANK: SkillCell(str(line.rank), tone, f"{skill.name}: {sum_text}"),
            ABILITY: SkillCell(
                f"{line.ability.name[:3]} {line.ability.signed}", "muted", line.ability.explain()
            ),
            MODIFIERS: SkillCell(signed(line.modifiers) if line.modifiers else "", "muted", sum_text),
            TOTAL: SkillCell(line.total.signed, tone, sum_text),
        }[column]

    def _name_cell(self, skill: Skill) -> SkillCell:
        if fault := self._faults.get(skill.id):
            mark, tone = SEVERITY_MARKS[fault.severity]
            return SkillCell(f"{mark} {skill.name}", tone, fault.message)
        if self._is_banned(skill):
            return SkillCell(f"{skill.name} (banned)", "muted", BANNED)
        if self._is_used_up(skill):
            return SkillCell(f"{step_rule.MARK} {skill.name}", "accent", f"{step_rule.RAISED}.")
        return SkillCell(skill.name, tip=skill.summary)

    def _payers_cell(self, skill: Skill) -> SkillCell:
        evaluation = self._editor.evaluation
        paid = {
            pool: ranks for pool in POOLS if (ranks := evaluation.character.skills.of(pool).get(skill.id))
        }
        if not paid:
            free = not self._is_banned(skill) and any(p.room(skill.id) for p in evaluation.pools.values())
            return SkillCell("free" * free, "good", "Free points can pay for the next rank." * free)
        text = " + ".join(f"{ranks} {payer_name(evaluation, pool)}" for pool, ranks in paid.items())
        if any(pool != "bp" and not evaluation.pools[pool].lists(skill.id) for pool in paid):
            return SkillCell(f"✗ {text}", "bad", f"{text}. {skill.name} is not on the list of each.")
        if is_overridden(evaluation.character, skill.id):
            return SkillCell(
                f"Chosen: {text}", "accent", f"{text}. You chose who pays, so these ranks stay put."
            )
        return SkillCell(text, "text" if "bp" in paid else "muted", text)

    def _field_cell(self, field: FieldRow, column: int, levels: int) -> SkillCell:
        evaluation = self._editor.evaluation
        opened = next((each for each in evaluation.specializations if each.place == field.place), None)
        tip = opened.total.explain() if opened else "No feature opens these levels."
        if column == NAME:
            name, more = str(field.place[2]), edits.put(field.place, min(levels + 1, MAX_NUMBER))
            if not opened:
                return SkillCell(f"✗ {name}", "bad", tip)
            if step_rule.is_used_up(self._editor, field.place, more):
                return SkillCell(f"{step_rule.MARK} {name}", "accent", f"{step_rule.RAISED}.")
            return SkillCell(name, tip=f"A specialization of {field.skill.name}. Its levels add to the rank.")
        texts = {
            RANK: str(levels),
            PAYERS: f"{levels * evaluation.rules.prices.rank} BP" * bool(levels),
            TOTAL: opened.total.signed if opened else "",
        }
        return SkillCell(texts.get(column, ""), tip=tip)

    def _is_banned(self, skill: Skill) -> bool:
        return f"skill.{skill.id}" in self._editor.evaluation.campaign.banned

    def _is_used_up(self, skill: Skill) -> bool:
        now, place = self._editor.evaluation, ("skills", "bp", skill.id)
        if not now.previous or now.previous.build.ranks[skill.id] == now.build.ranks[skill.id]:
            return False
        more = edits.put(place, now.character.skills.bp.get(skill.id, 0) + 1)
        return step_rule.is_used_up(self._editor, place, more)
