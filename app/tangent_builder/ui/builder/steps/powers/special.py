"""Special abilities: taking one, and raising its rank."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.planning.casting import special_ability_offer
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.stats.powers.known import special_ability_sources
from tangent_builder.rules.stats.powers.power import Power, suggested_names
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.builder.pickers.choice import PickField
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_tooltip, set_tone
from tangent_builder.ui.shared.details import price_text
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

from .text import numbers_line

_KEY = "special_abilities"


class SpecialRow(QFrame):
    """One special ability, or ranks in one that nothing opens."""

    def __init__(self, editor: Editor, key: str) -> None:
        super().__init__()
        self._editor, self._key = editor, key
        self.setProperty("role", "card")
        self.title, self.numbers = ElidedLabel(key, "heading"), label(tone="accent", wrap=True)
        self.remark = label(wrap=True)
        self.rank = Stepper(f"{key} rank", floor=1)
        self.rank.edited.connect(self._set_rank)
        self.remove = button("Remove", "danger", self._remove)
        self.remove.setAccessibleName(f"Remove {key}")
        row, lines = QHBoxLayout(self), QVBoxLayout()
        row.setContentsMargins(12, 8, 12, 8)
        lines.setSpacing(2)
        row.addLayout(lines, 1)
        for line in (self.title, self.numbers, self.remark):
            lines.addWidget(line)
        row.addWidget(self.rank)
        row.addWidget(self.remove)

    def _source(self) -> Stack | None:
        sources = special_ability_sources(self._editor.evaluation.profile)
        return next((s for name, s in sources if name.casefold() == self._key.strip().casefold()), None)

    def _power(self) -> Power | None:
        return next((p for p in self._editor.evaluation.powers if p.place == (_KEY, self._key)), None)

    def _set_rank(self, rank: int) -> None:
        # The feature brings the first rank, and the file holds those bought above it.
        self._editor.apply(f"Set {self._key}", edits.put((_KEY, self._key), rank - self.rank.floor))

    def _remove(self) -> None:
        source = self._source() if self._power() else None
        places = [holding.place for holding in source.bought] if source else []
        self._editor.apply(f"Remove {self._key}", edits.remove((_KEY, self._key), *places))

    def refresh(self) -> None:
        evaluation, power = self._editor.evaluation, self._power()
        source = self._source() if power else None
        bought, cap = (
            evaluation.character.special_abilities.get(self._key, 0),
            evaluation.rules.limits.rank,
        )
        used_up = step_rule.show_score(
            self._editor, self.rank, (_KEY, self._key), bought, cap, self.rank.floor
        )
        self.rank.setVisible(power is not None)
        self.remove.setVisible(not source or bool(source.bought))
        self.numbers.setVisible(power is not None)
        about = ""
        if power and source:
            self.title.setText(power.name)
            self.numbers.setText(numbers_line(evaluation.book, power))
            self.numbers.setToolTip(plain_tooltip(power.check.explain()))
            giver = source.first.granted_by
            about = f"Comes with {giver}. " if giver else ""
            about += (power.invocation or source.first.entry).summary
        if used_up:
            about = f"{step_rule.MARK} {step_rule.RAISED}. {about}"
        fault = next((f for f in evaluation.faults if f.place == (_KEY, self._key)), None)
        mark, tone = SEVERITY_MARKS[fault.severity] if fault else ("", "muted")
        self.remark.setText(f"{mark} {fault.message}" if fault else about)
        set_tone(self.remark, tone)


class SpecialAbilities(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.rows: dict[str, SpecialRow] = {}
        feature = special_ability_offer(editor.evaluation).entry
        self._names = {name: name for name in suggested_names(editor.evaluation.book, feature)}
        self.name, self.take = PickField(), button("Take", "primary", self._take)
        self.forecast = label(role="muted", wrap=True)
        self._empty_name()
        self.name.changed.connect(self._show_offer)
        if line := self.name.lineEdit():
            line.returnPressed.connect(self.take.click)
        column, row, self._list = QVBoxLayout(self), QHBoxLayout(), QVBoxLayout()
        column.setContentsMargins(0, 8, 0, 0)
        column.addWidget(label(feature.summary, wrap=True))
        column.addLayout(row)
        row.addWidget(self.name, 1)
        row.addWidget(self.take)
        column.addWidget(self.forecast)
        column.addLayout(self._list)
        column.addStretch(1)

    def _empty_name(self) -> None:
        self.name.show_pick("New special ability", self._names, "", free=True)

    def _take(self) -> None:
        offer, name = special_ability_offer(self._editor.evaluation), self.name.value()
        self.name.setFocus()
        self._empty_name()
        self._editor.apply(f"Take {offer.entry.name}", offer.take((name,)))

    def _show_offer(self) -> None:
        offer, name = special_ability_offer(self._editor.evaluation), self.name.value()
        preview = self._editor.preview(offer.take((name,) if name else ()))
        caption = f"Take · {price_text(preview.cost)}"
        self.take.setText(caption)
        self.take.setAccessibleName(caption)
        self.take.setEnabled(bool(name))
        lines = ["Pick an invocation to have its numbers, or type a name of your own."]
        if name:
            had = {power.place for power in preview.before.powers}
            lines = [
                f"{numbers_line(preview.after.book, power)}. "
                f"{power.invocation.summary if power.invocation else ''}"
                for power in preview.after.powers
                if power.place not in had
            ]
            lines += [f"{SEVERITY_MARKS[f.severity][0]} {f.message}" for f in preview.new_faults]
        self.forecast.setText("\n".join(lines))

    def refresh(self) -> None:
        evaluation = self._editor.evaluation
        keys = [str(power.place[1]) for power in evaluation.powers if power.special]
        keys += [key for key, ranks in evaluation.character.special_abilities.items() if ranks]
        for key in set(self.rows) - set(keys):
            row = self.rows.pop(key)
            if row.isAncestorOf(self.focusWidget() or self):
                self.name.setFocus()  # Or it would slip to the next row's Remove.
            row.hide()
            row.deleteLater()
        for key in dict.fromkeys(keys):
            if key not in self.rows:
                before = next((row.remove for row in reversed(self.rows.values())), self.take)
                self.rows[key] = row = SpecialRow(self._editor, key)
                self._list.addWidget(row)
                tab_in_order(before, row.rank, row.remove)
                row.show()
            self.rows[key].refresh()
        self._show_offer()

    def reveal(self, finding: Finding) -> None:
        if row := self.rows.get(str(finding.place[1])):
            (row.remove if row.rank.isHidden() else row.rank).setFocus()
        else:
            self.name.setFocus()  # It has been given back.
