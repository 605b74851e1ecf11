"""The step for skills: one rank for each, which the cheapest pools pay for."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.costs.pools import Pool
from tangent_builder.text import counted
from tangent_builder.ui.builder.pickers.browser import ENTER_KEYS
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import enable
from tangent_builder.ui.kit.widgets import ElidedLabel, SearchField, button, plain_tooltip, set_tone
from tangent_builder.ui.shared.details import Details, DetailsView
from tangent_builder.ui.shared.editor import Editor

from .model import PAYERS, RANK, FieldRow, Item, SkillModel
from .payers import PayersDialog
from .specializations import SpecializationBar
from .table import SkillTable

_DETAILS_LEAST, _DETAILS_MOST = 68, 180


class SkillsPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.unlisted, self.search = UnlistedEntries(editor, "skills"), SearchField("Search skills")
        self.pool, self.points = Combo("Show the skills of"), ElidedLabel()
        self.pool.setMinimumContentsLength(16)
        self.payers = button("Who pays…", "", self._choose_payers)
        self.model = SkillModel(editor)
        self.table, self.details = SkillTable(self.model), DetailsView("About the skill")
        # A share of the window's height, whatever it holds, so that no row moves from under the mouse.
        self.details.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.details.setMinimumHeight(_DETAILS_LEAST)
        self.details.setMaximumHeight(_DETAILS_MOST)
        self.details.document().setDocumentMargin(2)
        self.fields = SpecializationBar(editor)
        column, bar = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.unlisted)
        column.addLayout(bar)
        bar.addWidget(self.search, 1)
        bar.addWidget(self.pool)
        column.addWidget(self.points)
        column.addWidget(self.table, 8)
        bar.addWidget(self.payers)
        column.addWidget(self.details, 1)
        column.addWidget(self.fields)
        if editor.evaluation.rules.makeup:  # A companion has no pools, and no place for specializations.
            for part in (self.pool, self.payers, self.points, self.fields):
                part.hide()
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._refilter)
        self.pool.changed.connect(self._refilter)
        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.table.letter_typed.connect(self._start_search)
        self.table.payers_wanted.connect(self.payers.click)
        self.fields.taken.connect(self._reveal_field)

    def refresh(self) -> None:
        pools = [pool for pool in self.editor.evaluation.pools.values() if pool.points or pool.spent]
        self.unlisted.refresh()
        lists: dict[str, str] = {pool.kind: f"List of {pool.giver}" for pool in pools if pool.points}
        self.pool.offer({"": "All skills", "any": "On any pool's list", **lists})
        self._show_points(pools)
        current = self._current()
        if self.isVisible() and current:
            scrolled = self.table.verticalScrollBar().value()
            self.model.refresh()
            if not self._current():
                self.table.executeDelayedItemsLayout()
                self.table.verticalScrollBar().setValue(scrolled)
                self._highlight(current)
            self._show_current()
        else:
            self._refilter()
        self.table.executeDelayedItemsLayout()  # Left to its timer, it would bring a second paint.

    def reveal(self, finding: Finding) -> None:
        if self.unlisted.reveal(finding):
            return
        kind = next((each for each in BACKGROUNDS if finding.place[:2] == ("skills", each)), None)
        self.search.clear()
        self.pool.choose(kind if kind and finding.code == Code.UNUSED else "")
        self._refilter()
        if finding.place[0] == "specializations":
            self._reveal_field(finding.place)
            return
        skills = list(self.shown().values())
        if finding.subject:
            skills = [skill for skill in skills if skill.id == finding.subject]
        elif kind and finding.code != Code.UNUSED:
            skills = [skill for skill in skills if self.editor.character.skills.of(kind).get(skill.id)]
        if skills:
            self._highlight(skills[0])
        self.table.setFocus()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def shown(self) -> dict[int, Skill]:
        return {row: item for row, item in enumerate(self.model.items) if isinstance(item, Skill)}

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if leaves := pressed in (Qt.Key.Key_Down, *ENTER_KEYS):
            self.table.setFocus()
        return leaves

    def _show_points(self, pools: list[Pool]) -> None:
        unspent = [f"{pool.giver} {pool.left}" for pool in pools if pool.left > 0]
        text = f"Free points left: {' · '.join(unspent)}" if unspent else "✓ All free points are spent."
        if over := [f"{pool.giver or pool.kind} by {-pool.left}" for pool in pools if pool.left < 0]:
            text = f"✗ Overspent: {' · '.join(over)}. {text * bool(unspent)}"
        self.points.setText(
            text if pools else "An origin, a faction and an occupation each give free points."
        )
        set_tone(self.points, "bad" if over else "good" if unspent else "")
        lines = (
            f"{pool.giver or pool.kind}: {pool.spent} of {pool.points} spent"
            + f", and {counted(pool.picks_left, 'skill')} to add to its list" * bool(pool.picks_left)
            for pool in pools
        )
        self.points.setToolTip(plain_tooltip("\n".join(lines)))

    def _current(self) -> Item | None:
        index = self.table.currentIndex()
        return self.model.field_at(index) or self.model.skill_at(index)

    def _highlight(self, item: Item | None) -> None:
        """A specialization that is gone leaves its skill highlighted."""
        items = self.model.items
        if isinstance(item, FieldRow) and item not in items:
            item = item.skill
        index = self.model.index(items.index(item) if item in items else min(self.shown(), default=-1), RANK)
        self.table.setCurrentIndex(index)
        self.table.scrollTo(index)

    def _reveal_field(self, place: Place) -> None:
        if len(place) > 1 and (skill := self.editor.evaluation.book.skills.get(str(place[1]))):
            self._highlight(FieldRow(skill, place))
        self.table.setFocus()

    def _choose_payers(self) -> None:
        if skill := self.model.skill_at(self.table.currentIndex()):
            PayersDialog(self, self.editor, skill).open()

    def _start_search(self, letter: str) -> None:
        self.search.setFocus()
        self.search.setText(letter)

    def _accepts(self, skill: Skill) -> bool:
        evaluation, wanted = self.editor.evaluation, self.pool.value()
        group = evaluation.book.skill_groups[skill.group].name
        pools = [evaluation.pools[kind] for kind in BACKGROUNDS if wanted in (kind, "any")]
        listed = any(p.lists(skill.id) or p.could_list(skill.id) or p.ranks.get(skill.id) for p in pools)
        words = " ".join((skill.name, *skill.aliases, skill.summary, group))
        return self.search.matches(words) and (listed or not wanted)

    def _refilter(self) -> None:
        current = self._current()
        self.model.arrange(self._accepts)
        if self.search.text():
            current = next(
                (skill for skill in self.shown().values() if self.search.matches(skill.name)), None
            )
        self._highlight(current)
        self._show_current()

    def _show_current(self) -> None:
        evaluation, index = self.editor.evaluation, self.table.currentIndex()
        skill, field, details = self.model.skill_at(index), self.model.field_at(index), Details()
        if skill is None:
            details.text("No skills match. Try fewer words or another filter.", "muted")
        else:
            total = self.model.cell(index.siblingAtColumn(PAYERS)).tip if field else ""
            details.text(
                (total or evaluation.stat(f"skill.{skill.id}").explain()).replace("\n", "; "), "accent"
            )
            details.findings(f for f in evaluation.faults if f.step == "skills" and f.subject == skill.id)
            details.text(skill.summary)
            details.text(skill.note and f"Rules note: {skill.note}", "muted")
            details.text(
                " · ".join(f"{name}: {text}" for name, text in facts(evaluation.book, skill)), "muted"
            )
        self.details.show_details(skill.id if skill else "", details)
        if not evaluation.rules.makeup:
            self.fields.show_skill(skill, field)
        enable(
            self.payers, not (field or evaluation.rules.makeup) and self.model.ranks(index) > 0, self.table
        )
