"""Awakening disciplines, training their skills, and the Essence that this gives."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character import edits
from tangent_builder.planning.casting import awakened, awakening, casting_skills
from tangent_builder.planning.training import train_to
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.stats.ranks import rank_cap
from tangent_builder.ui.kit.glyphs import GlyphView, glyph
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import ElidedLabel, button, card, label, plain_tooltip, set_tone
from tangent_builder.ui.shared.details import price_text
from tangent_builder.ui.shared.editor import Editor

_CARD_WIDTH, _MOST_COLUMNS = 225, 3


class SkillRank(QWidget):
    def __init__(self, editor: Editor, skill: Skill) -> None:
        super().__init__()
        self._editor, self.skill = editor, skill
        self.caption, self.stepper = ElidedLabel(), Stepper(f"{skill.name} rank")
        self.stepper.edited.connect(self._train)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        row.addWidget(self.caption, 1)
        row.addWidget(self.stepper)

    def _train(self, rank: int) -> None:
        self._editor.apply(f"Set {self.skill.name}", train_to(self._editor.evaluation, self.skill.id, rank))

    def refresh(self, is_open: bool) -> None:
        evaluation, skill = self._editor.evaluation, self.skill
        rank, stat = evaluation.build.ranks[skill.id], evaluation.stat(f"skill.{skill.id}")
        fault = next((f.message for f in evaluation.faults if f.subject == skill.id), "")
        self.stepper.ceiling = rank_cap(evaluation.profile, skill)[0]
        self.stepper.show_value(rank)
        self.caption.setText(f"{'✗ ' * bool(fault)}{skill.name} {stat.signed if rank else ''}".strip())
        set_tone(self.caption, "bad" if fault else "")
        self.setToolTip(plain_tooltip("\n".join(filter(None, (fault, skill.summary, stat.explain())))))
        self.setVisible(is_open or bool(rank))


class DisciplineCard(QFrame):
    def __init__(self, editor: Editor, discipline: Entry) -> None:
        super().__init__()
        self._editor, self._discipline = editor, discipline
        self.setProperty("role", "card")
        self.title = ElidedLabel(role="heading")
        self.remove = button("Remove", "link", self._remove)
        self.remove.setAccessibleName(f"Remove {discipline.name}")
        self.awaken, self._source = button("", on_click=self._awaken), ElidedLabel(role="caption")
        self.ranks = [SkillRank(editor, s) for s in casting_skills(editor.evaluation.book, discipline.id)]
        column, top = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(10, 8, 10, 8)
        column.setSpacing(4)
        column.addLayout(top)
        top.addWidget(GlyphView(glyph("discipline", discipline.id), 26, badge=True))
        top.addWidget(self.title, 1)
        top.addWidget(self.remove)
        column.addWidget(label(discipline.summary, "muted", wrap=True))
        column.addWidget(self._source)
        column.addStretch()
        for widget in (*self.ranks, self.awaken):
            column.addWidget(widget)

    def _awakening(self) -> edits.Edit:
        return awakening(self._editor.evaluation).take((self._discipline.id,))

    def _awaken(self) -> None:
        self._editor.apply(f"Awaken {self._discipline.name}", self._awakening())
        self.ranks[0].stepper.setFocus()

    def _remove(self) -> None:
        place = awakened(self._editor.evaluation)[self._discipline.id].bought[-1].place
        self._editor.apply(f"Remove {self._discipline.name}", edits.remove(place))
        self.awaken.setFocus()

    def refresh(self) -> None:
        name, stack = self._discipline.name, awakened(self._editor.evaluation).get(self._discipline.id)
        giver = stack.first.granted_by if stack else ""
        self.title.setText(f"✓ {name}" if stack else name)
        set_tone(self.title, "accent" if stack else "")
        self._source.setText(f"Comes with {giver}" if giver else "")
        self._source.setVisible(bool(giver))
        self.remove.setVisible(bool(stack and stack.bought))
        self.awaken.setVisible(not stack)
        if not stack:
            price = price_text(self._editor.preview(self._awakening()).cost)
            self.awaken.setText(f"Awaken · {price}")
            self.awaken.setAccessibleName(f"Awaken {name} · {price}")
        for rank in self.ranks:
            rank.refresh(bool(stack))


class Disciplines(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, book = editor, editor.evaluation.book
        self.shared = [SkillRank(editor, skill) for skill in casting_skills(book, None)]
        self._shared_card, self.essence = card(), label(wrap=True)
        self._essence_card = _essence_card(self.essence, book.numbers.essence_by_cr)
        self.cards = {key: DisciplineCard(editor, entry) for key, entry in book.disciplines.items()}
        column, grid, row = QVBoxLayout(self), QGridLayout(), QHBoxLayout(self._shared_card)
        column.setContentsMargins(0, 8, 0, 0)
        column.setSpacing(6)
        row.setContentsMargins(10, 6, 10, 6)
        row.setSpacing(14)
        for rank in self.shared:
            rank.setFixedWidth(216)
            row.addWidget(rank)
        price = f"The cheapest pool pays for each rank, or else {book.numbers.rank_bp} BP."
        row.addWidget(label(f"Aims your powers and sets their save CR. {price}", "muted", wrap=True), 1)
        column.addWidget(self._shared_card)
        column.addLayout(grid)
        self._grid, self._columns = grid, 0
        self._arrange(2)
        column.addWidget(self._essence_card)
        column.addStretch(1)

    def _arrange(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for at, each in enumerate(self.cards.values()):
                self._grid.addWidget(each, *divmod(at, columns))
            for at in range(_MOST_COLUMNS):
                self._grid.setColumnStretch(at, int(at < columns))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(min(max(self.width() // _CARD_WIDTH, 2), _MOST_COLUMNS))

    def refresh(self) -> None:
        profile = self._editor.evaluation.profile
        is_awake = bool(profile.key_ability_options)
        for rank in self.shared:
            rank.refresh(is_awake)
        self._shared_card.setVisible(not all(rank.isHidden() for rank in self.shared))
        for each in self.cards.values():
            each.refresh()
        self.essence.setText(profile.stat("essence").explain())
        self._essence_card.setVisible(is_awake)


def _essence_card(sources: QWidget, essence_by_cr: dict[int, int]) -> QFrame:
    made = card()
    grid = QGridLayout(made)
    grid.setContentsMargins(10, 8, 10, 8)
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(2)
    grid.addWidget(sources, 0, 0, 2, 1)
    grid.setColumnStretch(0, 1)
    for column, pair in enumerate([("CR", "Essence cost"), *sorted(essence_by_cr.items())], 1):
        for row, cell in enumerate(pair):
            text = label(str(cell), "strong" if row and column > 1 else "muted")
            grid.addWidget(text, row, column, Qt.AlignmentFlag.AlignRight)
    return made
