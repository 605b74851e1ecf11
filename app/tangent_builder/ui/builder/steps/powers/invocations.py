"""Learning invocations and raising their ranks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.planning.casting import invocation_obstacle
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rules.stats.powers.power import invocation_needs, invocation_power
from tangent_builder.rules.stats.prerequisites import check_prerequisites
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.builder.pickers.perk_text import narrative_price
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.glyphs import Glyph, glyph
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.rows import ListRow, RowLook
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_tooltip
from tangent_builder.ui.shared.details import Details, price_text
from tangent_builder.ui.shared.editor import Editor

from .text import add_card, changes, chips_of

_COMPOSITE = "Composite"


class Invocations(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, book = editor, editor.evaluation.book
        self.browser = browser = Browser("invocations", chips=True)
        disciplines = [(entry.id, entry.name) for entry in book.disciplines.values()]
        self.discipline = Combo("Discipline", [(None, "All disciplines"), *disciplines, ("", _COMPOSITE)])
        self.filter = Combo("Show", {"": "All", "available": "Available", "known": "Known"})
        self._filters: dict[str, Callable[[Invocation], bool]] = {
            "": lambda entry: True,
            "available": lambda entry: not invocation_obstacle(editor.evaluation, entry),
            "known": lambda entry: bool(self._rank(entry)),
        }
        self.rank, self.known = Stepper("Invocation rank"), ElidedLabel(role="muted")
        self.learn = button("Learn", "primary", self._raise)
        self.remove = button("Remove", "danger", self._remove)
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 8, 0, 0)
        column.addWidget(browser, 1)
        column.addWidget(self.known)
        browser.footer.addLayout(row)
        browser.footer.addWidget(self.learn)
        row.addWidget(label("Rank", "muted"))
        row.addWidget(self.rank)
        row.addStretch(1)
        row.addWidget(self.remove)
        browser.filter_by(self._accepts, self.discipline, self.filter)
        browser.highlighted.connect(self._show_current)
        browser.activated.connect(self.learn.click)
        self.rank.edited.connect(self._set_rank)

    @property
    def _current(self) -> Invocation | None:
        row = self.browser.current
        return self._editor.evaluation.book.invocations[row.key] if row else None

    def _rank(self, entry: Invocation) -> int:
        return self._editor.character.invocations.get(entry.id, 0)

    def _group(self, entry: Invocation) -> str:
        book = self._editor.evaluation.book
        if not entry.skill:
            return _COMPOSITE
        skill = book.skills[entry.skill]
        return f"{book.name(f'discipline.{skill.discipline}')} · {skill.name}"

    def _glyph(self, entry: Invocation) -> Glyph:
        skills = self._editor.evaluation.book.skills
        return glyph("discipline", (skills[entry.skill].discipline or "") if entry.skill else "")

    def _accepts(self, row: ListRow) -> bool:
        book = self._editor.evaluation.book
        entry = book.invocations[row.key]
        discipline = book.skills[entry.skill].discipline if entry.skill else ""
        return self.discipline.value() in (None, discipline) and self._filters[self.filter.value()](entry)

    def _look(self, entry: Invocation) -> RowLook:
        evaluation, rank = self._editor.evaluation, self._rank(entry)
        price = f"Rank {rank}" if rank else price_text(evaluation.book.numbers.rank_bp)
        chips = chips_of(evaluation.book, invocation_power(evaluation.profile, entry, max(rank, 1)))
        if obstacle := invocation_obstacle(evaluation, entry):
            price = narrative_price(entry, price)
            return RowLook(price, f"✗ {obstacle}", dimmed=True, held=bool(rank), chips=chips)
        place = ("invocations", entry.id)
        if rank and step_rule.is_used_up(self._editor, place, edits.put(place, rank + 1)):
            price = f"{step_rule.MARK} {price}"
        return RowLook(narrative_price(entry, price), held=bool(rank), chips=chips)

    def refresh(self) -> None:
        evaluation = self._editor.evaluation
        rows = [
            ListRow(entry.id, self._group(entry), entry, partial(self._look, entry), self._glyph(entry))
            for entry in evaluation.book.invocations.values()
        ]
        # What the character can learn comes first.
        usable = {
            row.group for row in rows if self._filters["available"](evaluation.book.invocations[row.key])
        }
        composite = {entry.id for entry in evaluation.book.invocations.values() if not entry.skill}
        rows.sort(key=lambda row: (row.group not in usable, row.key in composite, row.group, row.entry.name))
        self.browser.show_rows(rows)
        known = ", ".join(f"{power.name} {power.rank}" for power in evaluation.powers if not power.special)
        self.known.setText(f"Your invocations: {known or 'none yet'}")
        self.known.setToolTip(plain_tooltip(known))
        self._show_current()

    def _show_current(self) -> None:
        entry = self._current
        rank = self._rank(entry) if entry else 0
        place, cap = (
            ("invocations", entry.id if entry else ""),
            self._editor.evaluation.book.numbers.invocation_cap,
        )
        used_up = step_rule.show_score(self._editor, self.rank, place, rank, cap)
        can_rise = entry is not None and rank < self.rank.ceiling
        if not can_rise and self.learn.hasFocus():
            self.browser.list.setFocus()  # Or it would slip to Remove, one key press from a loss.
        self.learn.setEnabled(can_rise)
        self.rank.setEnabled(entry is not None)
        self.remove.setVisible(bool(rank))
        if entry is None:
            self.browser.show_nothing()
            return
        evaluation = self._editor.evaluation
        details = Details(entry.name, self._group(entry))
        details.summary(entry)
        if obstacle := invocation_obstacle(evaluation, entry):
            details.requirements(
                check_prerequisites(evaluation.profile, invocation_needs(evaluation.book, entry), "")
            )
        details.findings(f for f in evaluation.findings if f.place == ("invocations", entry.id))
        book, now = evaluation.book, invocation_power(evaluation.profile, entry, max(rank, 1))
        details.heading(f"Yours, at rank {rank}" if rank > 0 else "For you, at rank 1")
        add_card(details, evaluation.profile, now)
        if can_rise:
            preview = self._editor.preview(edits.put(("invocations", entry.id), rank + 1))
            moved = changes(
                evaluation.profile, now, invocation_power(evaluation.profile, entry, max(rank + 1, 1))
            )
            details.forecast(f"At rank {rank + 1}" if rank else "If you learn it", preview, more=moved)
            verb = "Add a rank" if rank else "Learn anyway" if obstacle else "Learn"
            caption = f"{verb} · {price_text(preview.cost)}"
        else:
            details.text(f"{step_rule.MARK} {step_rule.RAISED}." if used_up else "", "accent")
            caption = f"{step_rule.MARK} Raised" if used_up else "At its cap"
        details.fold("All its rules").text(now.check.explain(), "muted")
        details.fold("All its rules").facts(facts(book, entry))
        details.notes([entry], entry.name)
        self.browser.details.show_details(entry.id, details)
        self.learn.setText(caption)
        self.learn.setAccessibleName(caption)

    def _raise(self) -> None:
        self._set_rank(self.rank.value() + 1)

    def _remove(self) -> None:
        self.browser.list.setFocus()
        self._set_rank(0)

    def _set_rank(self, rank: int) -> None:
        if entry := self._current:
            verb = "Remove" if not rank else "Set" if self._rank(entry) else "Learn"
            self._editor.apply(f"{verb} {entry.name}", edits.put(("invocations", entry.id), rank))

    def reveal(self, finding: Finding) -> None:
        if finding.place[1:]:
            self.browser.select(str(finding.place[1]))
        (self.rank if self._current else self.browser.list).setFocus()
