"""The skills that a Tech Level's bonuses go to."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from tangent_builder.character import edits
from tangent_builder.character.model import MAX_ENTRIES
from tangent_builder.rules.stats.technology import pick_totals, tech_picks_left
from tangent_builder.ui.kit.widgets import SearchField, label, plain_tooltip
from tangent_builder.ui.shared.editor import Editor

_PLACE = ("picks", "technology", "skills")


class _Ticks(QTreeWidget):
    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would not highlight the row that Space ticks until an arrow is pressed."""
        super().focusInEvent(event)
        if row := self.currentItem():
            row.setSelected(True)


class TechSkillPicks(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.skills: list[str] = []
        self._shown: dict[int, object] = {}
        self.status, self.search = label(role="heading", wrap=True), SearchField("Search skills")
        self.list = _Ticks()
        self.list.setAccessibleName("Skills that get the bonus")
        self.list.setHeaderLabels(["Skill", "Rank", "Total"])
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAllColumnsShowFocus(True)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, 44)
        header.resizeSection(2, 84)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(6)
        for part in (self.status, self.search, self.list):
            column.addWidget(part)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._enter)
        self.search.went_down.connect(self._go_to_list)
        self.list.itemChanged.connect(self._toggle)
        self.list.itemActivated.connect(self._toggle)

    def refresh(self) -> None:
        evaluation = self._editor.evaluation
        profile, skills, ranks = evaluation.profile, evaluation.book.skills, evaluation.build.ranks
        picked, left = len(profile.tech_skill_bonuses), tech_picks_left(profile)
        self.status.setText(
            f"Free skill bonuses: {picked} of {picked + left} picked"
            if left
            else "✓ All picked. Untick one to swap it."
        )
        self.skills = sorted(skills, key=lambda skill: (-ranks[skill], skills[skill].name))
        self.list.blockSignals(True)
        for at, skill in enumerate(self.skills):
            before, after = pick_totals(profile, skill)
            is_picked = skill in profile.tech_skill_bonuses
            if self._shown.get(at) == (shown := (skill, ranks[skill], before, after, is_picked)):
                continue
            self._shown[at] = shown
            row = self.list.topLevelItem(at) or QTreeWidgetItem(self.list)
            row.setText(0, skills[skill].name)
            row.setText(1, str(ranks[skill] or ""))
            row.setText(2, f"{before.signed} → {after.signed}" if after else before.signed)
            row.setToolTip(2, plain_tooltip((after or before).explain()))
            row.setCheckState(0, Qt.CheckState.Checked if is_picked else Qt.CheckState.Unchecked)
            row.setDisabled(after is None)
        self.list.blockSignals(False)
        self._filter()

    def _rows(self) -> list[QTreeWidgetItem]:
        return [row for at in range(len(self.skills)) if (row := self.list.topLevelItem(at))]

    def _filter(self) -> None:
        for row in self._rows():
            if row.isHidden() == (found := self.search.matches(row.text(0))):
                row.setHidden(not found)

    def _open_rows(self) -> list[QTreeWidgetItem]:
        return [row for row in self._rows() if not (row.isHidden() or row.isDisabled())]

    def _go_to_list(self) -> None:
        if rows := self._open_rows():
            self.list.setCurrentItem(rows[0])
        self.list.setFocus()

    def _enter(self) -> None:
        """Picks the best match, and is then ready for the next name."""
        typed = self.search.text().strip().casefold()
        if not typed:
            self._go_to_list()
        elif rows := self._open_rows():
            best = min(rows, key=lambda row: not row.text(0).casefold().startswith(typed))
            self._toggle(best)
            self.search.clear()
            self.list.scrollToItem(best)

    def _toggle(self, row: QTreeWidgetItem) -> None:
        at = self.list.indexOfTopLevelItem(row)
        self._shown.pop(at, None)  # Qt has moved the tick already, and the edit may be refused.
        skill = self.skills[at]
        picks = self._editor.character.picks.technology.skills
        others = tuple(pick for pick in picks if pick != skill)
        if skill in self._editor.evaluation.profile.tech_skill_bonuses:
            self._editor.apply(f"Unpick {row.text(0)}", edits.put(_PLACE, others))
        else:
            self._editor.apply(f"Pick {row.text(0)}", edits.put(_PLACE, (*others, skill)[-MAX_ENTRIES:]))
