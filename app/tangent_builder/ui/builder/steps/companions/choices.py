"""The few large choices of a build or a design, beside what each would change."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QFrame, QHBoxLayout, QSizePolicy

from tangent_builder.campaign.findings import Code
from tangent_builder.character import edits
from tangent_builder.character.companions import in_made
from tangent_builder.character.edits import Edit
from tangent_builder.planning.companions import companion_preview
from tangent_builder.planning.vehicles import design_changes
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import label
from tangent_builder.ui.shared.details import Details, DetailsView

from .editors import TodaysEditor


def add_forecast(details: Details, heading: str, editor: TodaysEditor, edit: Edit) -> None:
    """What an edit would do to the open companion or vehicle."""
    change = editor.preview(edit)
    before, after = (each.companions[editor.index] for each in (change.before, change.after))
    own = companion_preview(change, editor.index)
    if own and after.creature:
        details.forecast(heading, own)
        return
    details.heading(heading)
    if before.design and after.design:
        details.before_and_after(design_changes(before.design, after.design))
    if own:
        details.changes(own)
    # One finding says all that the GM must approve, so a change to its words is news.
    said = {(each.code, each.place[3:4]) for each in before.findings if each.code != Code.GM_APPROVAL}
    said_fully = {each.fact for each in before.findings}
    faults = (each for each in change.after.faults if each in after.findings and each.fact not in said_fully)
    details.findings(
        each for each in faults if each.code == Code.PREREQUISITE or (each.code, each.place[3:4]) not in said
    )


def named(editor: TodaysEditor, kind: str, entry: Entry, more: str = "") -> str:
    """For a combo box."""
    banned = " (banned)" * (f"{kind}.{entry.id}" in editor.campaign.banned)
    return entry.name + banned + (f" · {more}" if more else "")


class Choices(QFrame):
    def __init__(self, editor: TodaysEditor) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._editor = editor
        self.boxes: dict[str, Combo] = {}
        self._about: dict[str, Callable[[Any], str]] = {}
        self._edits: dict[str, Callable[[Any], Edit]] = {}
        self._last = ""
        self.form, self.details = QFormLayout(), DetailsView("What this choice does")
        self.details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.form.setVerticalSpacing(5)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 10, 4, 10)
        row.addLayout(self.form, 5)
        row.addWidget(self.details, 4)

    def add_box(
        self, key: str, name: str, about: Callable[[Any], str], edit: Callable[[Any], Edit] | None = None
    ) -> Combo:
        """`about` says what a value is."""
        box = self.boxes[key] = Combo(name)
        self._about[key] = about
        self._edits[key] = edit or (lambda value: in_made(self._editor.index, edits.put((key,), value)))
        box.changed.connect(partial(self._choose, key))
        box.highlighted.connect(partial(self._foresee, key))
        box.closed.connect(self._show_last)
        self.form.addRow(label(name, "muted"), box)
        self.setTabOrder(box, self.details)
        self._last = self._last or key
        return box

    def show_choices(self, options: Mapping[str, Mapping[Any, str]], values: Mapping[str, Any]) -> None:
        for key, box in self.boxes.items():
            self.form.setRowVisible(box, key in options)
            if key in options:
                box.show_options(options[key], values[key])
        self._last = self._last if self._last in options else next(iter(options))
        self._show_last()

    def _choose(self, key: str) -> None:
        box, self._last = self.boxes[key], key
        title = self._editor.companion.taken.title
        self._editor.apply(f"Set the {box.name.lower()} of {title}", self._edits[key](box.value()))

    def _described(self, key: str, value: object) -> Details:
        details = Details()
        details.heading(self.boxes[key].name)
        details.text(self._about[key](value))
        return details

    def _show_last(self) -> None:
        self.details.show_details(self._last, self._described(self._last, self.boxes[self._last].value()))

    def _foresee(self, key: str, row: int) -> None:
        box = self.boxes[key]
        if box.view().isVisible() and 0 <= row < len(box.options):
            value = list(box.options)[row]
            details = self._described(key, value)
            if row != box.currentIndex():
                add_forecast(details, "If you choose it", self._editor, self._edits[key](value))
            self.details.show_details(f"{key}/{value}", details)


def summary_in(table: Mapping[str, Entry], otherwise: str) -> Callable[[Any], str]:
    """`otherwise` is for no value at all."""
    unknown = "No rule pack has this. It is kept, and does nothing."
    return lambda key: table[key].summary if key in table else unknown if key else otherwise
