"""The step for abilities and their checks."""

import re

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rules import Evaluation
from tangent_builder.text import joined
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import ElidedLabel, label, plain_tooltip, rule, scrolling, set_tone
from tangent_builder.ui.shared.details import price_text
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS, StatTile

from .base import StepPage
from .key_ability import KeyAbilityBox

_TALL = 620
"""From this height there is room to name each ability's skills."""


class Score(QWidget):
    """An ability or a check: its total, how it adds up, and the points bought."""

    def __init__(self, editor: Editor, entry: Entry, kind: str, table: str) -> None:
        super().__init__()
        self._editor, self._entry, self._key = editor, entry, f"{kind}.{entry.id}"
        self._table, self.place = table, (table, entry.id)
        self.total = StatTile(signed=True)
        self.total.name.hide()
        self.total.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Its sum stands beside it.
        self.total.setFixedSize(42, 36)
        self.stepper = Stepper(f"{entry.name} bought", narrow=True)
        self.stepper.edited.connect(self._buy)
        self._used_up = False
        self.stepper.more.installEventFilter(self)
        self.setFixedHeight(46)  # So that a longer sum never moves a button from under the mouse.
        self.formula = label(role="caption", wrap=True)
        self.formula.setMinimumWidth(60)
        self.formula.setMaximumHeight(28)  # Two whole lines. The tooltip has the rest.
        self.formula.setAlignment(Qt.AlignmentFlag.AlignTop)
        name = label(entry.name, "heading" if kind == "ability" else "")
        name.setToolTip(plain_tooltip(entry.note))
        row, words = QHBoxLayout(self), QVBoxLayout()
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.total)
        row.addLayout(words, 1)
        words.setSpacing(0)
        words.addStretch()
        words.addWidget(name)
        words.addWidget(self.formula)
        words.addStretch()
        row.addWidget(self.stepper)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A price takes an evaluation, so the next point gets one only when its tooltip is asked for."""
        if event.type() == QEvent.Type.ToolTip and not self._used_up:
            more = edits.put(self.place, min(self.stepper.value() + 1, MAX_NUMBER))
            self.stepper.more.setToolTip(f"The next point: {price_text(self._editor.preview(more).cost)}")
        return False

    def _buy(self, bought: int) -> None:
        self._editor.apply(f"Set {self._entry.name}", edits.put(self.place, bought))

    def refresh(self) -> None:
        evaluation = self._editor.evaluation
        stat, bought = evaluation.stat(self._key), getattr(evaluation.character, self._table)
        self.total.show_stat(stat)
        self.stepper.spin.setAccessibleDescription(self.total.accessibleDescription())
        bought = bought.get(self._entry.id, 0)
        used_up = self._used_up = step_rule.show_score(self._editor, self.stepper, self.place, bought)
        fault = next((finding for finding in evaluation.findings if finding.place == self.place), None)
        mark, tone = SEVERITY_MARKS[fault.severity] if fault else ("", "")
        words = _brackets_whole(stat.formula) if stat.terms or stat.value is None else "average"
        words = f"{step_rule.MARK} {step_rule.RAISED}" if used_up else words
        self.formula.setText(f"{mark} {fault.fact}" if fault else words)
        self.formula.setToolTip(plain_tooltip(fault.message if fault else stat.explain()))
        set_tone(self.formula, tone or ("accent" if used_up else ""))


class AbilitiesPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        book = editor.evaluation.book
        self.unlisted = UnlistedEntries(editor, "abilities")
        self.scores: dict[Place, Score] = {}
        self.lacks: dict[str, QCheckBox] = {}
        self.skills: dict[str, ElidedLabel] = {}
        table = QFrame()
        table.setProperty("role", "card")
        self._grid = grid = QGridLayout(table)
        grid.setContentsMargins(12, 8, 12, 4)
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(0)
        grid.addWidget(label(f"ABILITY · {book.numbers.ability_bp} BP A POINT", "eyebrow"), 0, 0)
        lacks = label("LACKS", "eyebrow")
        lacks.setToolTip(plain_tooltip("Tick it only for a Non-Ability: one that is wholly missing."))
        grid.addWidget(lacks, 0, 1)
        grid.setRowMinimumHeight(0, 20)
        checks = label(f"CHECK · {book.numbers.check_bp} BP A POINT", "eyebrow")
        checks.setIndent(48)  # Over the names, and clear of the heading before it.
        grid.addWidget(checks, 0, 2)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(2, 1)
        for ability in book.abilities.values():
            self._add_ability(ability)
        self.key_ability, self._key_row = KeyAbilityBox(editor), QWidget()
        row = QHBoxLayout(self._key_row)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(label("Key ability", "strong"))
        row.addWidget(self.key_ability)
        row.addWidget(label("Your powers are rolled with it.", "muted"), 1)
        self._limit = label(role="caption", wrap=True)
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self.unlisted, self._key_row, table, self._limit):
            column.addWidget(part, part is table)
        self._area = scrolling(content)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(self._area)

    def _add_ability(self, ability: Entry) -> None:
        book, grid = self.editor.evaluation.book, self._grid
        row = grid.rowCount() + 2
        grid.addWidget(rule(), row - 2, 0, 1, 3)
        self._add_score(Score(self.editor, ability, "ability", "abilities"), row, 0)
        self.lacks[ability.id] = box = QCheckBox()
        box.setAccessibleName(f"{ability.name} is a Non-Ability")
        gain = book.numbers.non_ability_bp
        box.setToolTip(plain_tooltip(f"Having no {ability.name} gives {gain} BP, and all its rolls fail."))
        box.clicked.connect(
            lambda: self.editor.apply(
                f"Set {ability.name}", edits.set_non_ability(ability.id, box.isChecked())
            )
        )
        grid.addWidget(box, row, 1, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(_summary(ability), row + 1, 0, 1, 2)
        for offset, check in enumerate(each for each in book.checks.values() if each.ability == ability.id):
            self._add_score(Score(self.editor, check, "check", "checks"), row + 2 * offset, 2)
            grid.addWidget(_summary(check), row + 2 * offset + 1, 2)
        skills = self.skills[ability.id] = ElidedLabel(role="caption")
        set_tone(skills, "accent")
        grid.addWidget(skills, last := grid.rowCount(), 0, 1, 3)
        grid.setRowMinimumHeight(last + 1, 3)
        for gap in (row - 1, last + 1):
            grid.setRowStretch(gap, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for skills in self.skills.values():
            skills.setVisible(self.height() >= _TALL)

    def _add_score(self, score: Score, row: int, column: int) -> None:
        self.scores[score.place] = score
        self._grid.addWidget(score, row, column)

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        profile, species, campaign = evaluation.profile, evaluation.build.species, evaluation.campaign
        self.unlisted.refresh()
        for score in self.scores.values():
            score.refresh()
        for ability, box in self.lacks.items():
            self.skills[ability].setText(lifted := _skills_on(evaluation, ability))
            self.skills[ability].setToolTip(plain_tooltip(lifted))
            box.setChecked(ability in profile.non_abilities)
            box.setEnabled(not (species and ability in species.non_abilities))
        self.key_ability.refresh()
        self._key_row.setVisible(bool(profile.key_ability_options))
        self._limit.setVisible(not self.editor.evaluation.rules.advancing)
        self._limit.setText(
            f"The {campaign.limit_word} that you can buy of an ability is {campaign.limits.ability}. "
            "Species, size and features add to it."
        )

    def reveal(self, finding: Finding) -> None:
        if self.unlisted.reveal(finding):
            self._area.ensureWidgetVisible(self.unlisted)
            return
        control: QWidget = self.key_ability
        if score := self.scores.get(finding.place):
            control = score.stepper
        elif finding.place[0] == "non_abilities":
            control = self.lacks[finding.subject]
        control.setFocus()
        self._area.ensureWidgetVisible(control)

    def focus_search(self) -> None:
        next(iter(self.scores.values())).stepper.setFocus()


def _brackets_whole(formula: str) -> str:
    """So that a line never breaks inside "(2 × Agility 3)"."""
    return re.sub(r"\(.*?\)", lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), formula)


def _summary(entry: Entry) -> ElidedLabel:
    made = ElidedLabel(entry.summary, "caption")
    made.setToolTip(plain_tooltip(entry.summary))
    return made


def _skills_on(evaluation: Evaluation, ability: str) -> str:
    """Those that the character is trained in, or else all that it could be."""
    ranks = evaluation.build.ranks
    rolled_with = (ability, "key") if ability == evaluation.profile.key_ability else (ability,)
    skills = [skill for skill in evaluation.book.skills.values() if skill.ability in rolled_with]
    if trained := sorted(
        (skill for skill in skills if ranks[skill.id] > 0), key=lambda skill: -ranks[skill.id]
    ):
        return f"Your skills on it: {joined(*(skill.name for skill in trained))}"
    return f"Skills on it: {joined(*(skill.name for skill in skills))}" if skills else ""
