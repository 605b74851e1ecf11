"""The companions and vehicles that travel with a character: a list beside the highlighted one's fields."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from tangent_builder.character import edits
from tangent_builder.character.model import MAX_ENTRIES, Companion
from tangent_builder.rules.companions.budget import bp_of, entries_bringing
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.text import either
from tangent_builder.ui.builder.steps.text_fields import TextField
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import button, label, set_tone
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

_KINDS = {"companion": "Companion", "vehicle": "Vehicle"}


class Companions(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.sources, self.notice = label(wrap=True), label(wrap=True)
        self.list, self.kind = QListWidget(), Combo("Kind")
        self.list.setAccessibleName("Companions and vehicles")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add = {kind: button(f"Add a {kind}", on_click=partial(self._add, kind)) for kind in _KINDS}
        self.name = TextField(editor, (), "Name", "What you call it", one_line=True)
        self.notes = TextField(editor, (), "Notes", "What it is, what it can do, and its numbers")
        self.remove = button("Remove", on_click=self._remove)
        self._form, self._empty = QWidget(), label("Nothing travels with you yet.", "muted")
        self._lay_out()
        self.list.currentRowChanged.connect(self._show_current)
        self.kind.changed.connect(self._set_kind)

    def _lay_out(self) -> None:
        grid, adders = QGridLayout(self), QHBoxLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(12)
        grid.addWidget(self.sources, 0, 0, 1, 2)
        grid.addLayout(adders, 1, 0)
        for adder in self.add.values():
            adders.addWidget(adder)
        grid.addWidget(self.list, 2, 0)
        grid.addWidget(self._empty, 1, 1, 2, 1, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(self._form, 1, 1, 2, 1)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)
        grid.setRowStretch(2, 1)
        form, head = QVBoxLayout(self._form), QHBoxLayout()
        form.setContentsMargins(0, 0, 0, 0)
        form.addLayout(head)
        head.addWidget(self.name, 1)
        head.addWidget(self.kind, alignment=Qt.AlignmentFlag.AlignBottom)
        form.addWidget(self.notes, 1)
        form.addWidget(self.notice)
        form.addWidget(self.remove, alignment=Qt.AlignmentFlag.AlignRight)

    def refresh(self) -> None:
        profile, companions = self._editor.evaluation.profile, self._editor.character.companions
        self.sources.setText("\n".join(_source(profile, kind) for kind in _KINDS))
        for adder in self.add.values():
            adder.setEnabled(len(companions) < MAX_ENTRIES)
        row = min(max(self.list.currentRow(), 0), len(companions) - 1)
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([f"{each.name.strip() or 'Unnamed'} · {each.kind}" for each in companions])
            self.list.setCurrentRow(row)
        self._show_current()

    def _show_current(self) -> None:
        row = self.list.currentRow()
        self._form.setVisible(row >= 0)
        self._empty.setVisible(row < 0)
        if row < 0:
            return
        companion, place = self._editor.character.companions[row], ("companions", row)
        for field, key in ((self.name, "name"), (self.notes, "notes")):
            field.place, field.action = (*place, key), f"Edit the {key} of {companion.kind} {row + 1}"
            field.show_text(getattr(companion, key))
        self.kind.show_options(_KINDS, companion.kind)
        fault = next((each for each in self._editor.evaluation.findings if each.place[:2] == place), None)
        mark, tone = SEVERITY_MARKS[fault.severity] if fault else ("", "")
        self.notice.setText(f"{mark} {fault.message}" if fault else "")
        self.notice.setVisible(bool(fault))
        set_tone(self.notice, tone)

    def _add(self, kind: str) -> None:
        self._editor.apply(
            f"Add a {kind}", edits.append("companions", Companion.model_validate({"kind": kind}))
        )
        self.list.setCurrentRow(self.list.count() - 1)
        self.name.setFocus()

    def _set_kind(self) -> None:
        kind = self.kind.value()
        self._editor.apply(
            f"Make it a {kind}", edits.put(("companions", self.list.currentRow(), "kind"), kind)
        )

    def _remove(self) -> None:
        self.list.setFocus()
        self._editor.apply(
            f"Remove the {self.kind.value()}", edits.remove(("companions", self.list.currentRow()))
        )


def _source(profile: Profile, kind: str) -> str:
    if held := entries_bringing(profile, kind):
        points = (
            sum(bp_of(stack.first) * stack.rank for stack in profile.stacks) if kind == "companion" else 0
        )
        budget = f" You have {points} BP to build companions with, apart from your own." if points else ""
        return f"✓ Your {kind} comes with {either((stack.label for stack in held), 'and')}.{budget}"
    names = [
        feature.name + f" at rank {feature.brings_from_rank}" * (feature.brings_from_rank > 1)
        for feature in profile.book.features.values()
        if feature.brings == kind
    ]
    feature = f"the feature {either(names)}, or " if names else ""
    return f"○ A {kind} needs {feature}the GM's approval."
