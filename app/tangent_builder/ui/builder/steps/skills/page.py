"""The step for skills: every pool, and BP, in one table."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSizePolicy, QVBoxLayout

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.ui.builder.pickers.browser import ENTER_KEYS
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import SearchField
from tangent_builder.ui.shared.details import Details, DetailsView
from tangent_builder.ui.shared.editor import Editor

from .model import POOL_COLUMNS, SkillModel
from .specializations import SpecializationList
from .table import SkillTable

_DETAILS_LEAST, _DETAILS_MOST = 72, 180
_COLUMNS: dict[object, int] = {pool: column for column, pool in POOL_COLUMNS.items()}


class SkillsPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.unlisted, self.search = UnlistedEntries(editor, "skills"), SearchField("Search skills")
        self.pool, self.trained = Combo("Show the skills of"), QCheckBox("Trained only")
        self.trained.setAccessibleName("Trained only")
        self.pool.setMinimumContentsLength(22)
        self.model = SkillModel(editor)
        self.table, self.details = SkillTable(self.model), DetailsView("About the skill")
        # A share of the window's height, whatever it holds, so that no row moves from under the mouse.
        self.details.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.details.setMinimumHeight(_DETAILS_LEAST)
        self.details.setMaximumHeight(_DETAILS_MOST)
        self.details.document().setDocumentMargin(2)
        self.fields = SpecializationList(editor)
        column, bar = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addWidget(self.unlisted)
        column.addLayout(bar)
        bar.addWidget(self.search, 1)
        bar.addWidget(self.pool)
        bar.addWidget(self.trained)
        column.addWidget(self.table, 8)
        column.addWidget(self.details, 1)
        if editor.evaluation.rules.makeup:  # A companion has no pools, and no place for specializations.
            self.pool.hide()
        else:
            column.addWidget(self.fields)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._refilter)
        self.pool.changed.connect(self._refilter)
        self.trained.toggled.connect(self._refilter)
        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.table.letter_typed.connect(self._start_search)

    def refresh(self) -> None:
        pools = self.editor.evaluation.pools
        self.unlisted.refresh()
        self.model.refresh()
        if self.fields.parentWidget():
            self.fields.refresh()
        for kind, pool in pools.items():
            self.table.setColumnHidden(_COLUMNS[kind], not (pool.points or pool.ranks))
        lists: dict[str, str] = {
            kind: f"{kind.capitalize()}: {pool.giver}" for kind, pool in pools.items() if pool.points
        }
        self.pool.offer({"": "All skills", "any": "On any pool's list", **lists})
        if self.table.currentIndex().isValid():
            self._hide_rows(keep=self.table.currentIndex().row())
        else:
            self._refilter()
        self._show_current()
        self.table.executeDelayedItemsLayout()  # Left to its timer, it would bring a second paint.

    def reveal(self, finding: Finding) -> None:
        if self.unlisted.reveal(finding):
            return
        if finding.place[0] == "specializations":
            self.focus_search()  # One that has been given back has no row.
            self.fields.reveal(finding.place)
            return
        kind = next((part for part in finding.place[1:2] if part in _COLUMNS), "bp")
        self.search.clear()
        self.trained.setChecked(False)
        to_spend = finding.code == Code.UNUSED
        if (wanted := kind if to_spend else "") != self.pool.value():
            self.pool.choose(wanted)
            self._refilter()
        rows = [row for row, skill in self.shown().items() if finding.subject in ("", skill.id)]
        indexes = [self.model.index(row, _COLUMNS[kind]) for row in rows]
        if not (finding.subject or to_spend):
            indexes = [index for index in indexes if self.model.ranks(index)]
        if indexes:
            self.table.setCurrentIndex(indexes[0])
            self.table.scrollTo(indexes[0])
        self.table.setFocus()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def shown(self) -> dict[int, Skill]:
        items = enumerate(self.model.items)
        return {
            row: item for row, item in items if isinstance(item, Skill) and not self.table.isRowHidden(row)
        }

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if leaves := pressed in (Qt.Key.Key_Down, *ENTER_KEYS):
            self.table.setFocus()
        return leaves

    def _start_search(self, letter: str) -> None:
        self.search.setFocus()
        self.search.setText(letter)

    def _accepts(self, skill: Skill) -> bool:
        evaluation, wanted = self.editor.evaluation, self.pool.value()
        group = evaluation.book.skill_groups[skill.group].name
        pools = [evaluation.pools[kind] for kind in BACKGROUNDS if wanted in (kind, "any")]
        listed = any(p.lists(skill.id) or p.could_list(skill.id) or skill.id in p.ranks for p in pools)
        return (
            self.search.matches(" ".join((skill.name, *skill.aliases, skill.summary, group)))
            and (listed or not wanted)
            and (bool(evaluation.build.ranks[skill.id]) or not self.trained.isChecked())
        )

    def _hide_rows(self, keep: int = -1) -> None:
        group_is_shown = False
        for row, item in reversed(list(enumerate(self.model.items))):
            if isinstance(item, Skill):
                shown = row == keep or self._accepts(item)
                group_is_shown |= shown
            else:
                shown, group_is_shown = group_is_shown, False
            self.table.setRowHidden(row, not shown)

    def _refilter(self) -> None:
        self._hide_rows()
        shown, current = self.shown(), self.table.currentIndex()
        row = current.row()
        if self.search.text() or row not in shown:
            row = min(shown, key=lambda at: not self.search.matches(shown[at].name), default=-1)
        kept = current.column() if current.column() in POOL_COLUMNS else _COLUMNS["bp"]
        self.table.setCurrentIndex(self.model.index(row, _COLUMNS.get(self.pool.value(), kept)))
        self._show_current()

    def _show_current(self) -> None:
        evaluation, skill = self.editor.evaluation, self.model.skill_at(self.table.currentIndex())
        details = Details()
        if skill is None:
            details.text("No skills match. Try fewer words or another filter.", "muted")
        else:
            details.text(evaluation.stat(f"skill.{skill.id}").explain().replace("\n", "; "), "accent")
            details.findings(f for f in evaluation.faults if f.step == "skills" and f.subject == skill.id)
            details.text(skill.summary)
            details.text(skill.note and f"Rules note: {skill.note}", "muted")
            details.text(
                " · ".join(f"{name}: {text}" for name, text in facts(evaluation.book, skill)), "muted"
            )
        self.details.show_details(skill.id if skill else "", details)
        if self.fields.parentWidget():
            self.fields.show_skill(skill)
