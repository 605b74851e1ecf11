"""One generated character, with its key numbers."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Verdict
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.glance import glance
from tangent_builder.reports.party import Party
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.list_dialog import reading_area
from tangent_builder.ui.kit.widgets import (
    ElidedLabel,
    button,
    card,
    chip,
    clear_layout,
    label,
    rule,
    set_tone,
)
from tangent_builder.ui.shared.marks import VERDICT_MARKS

_FIGURES = {
    "vitality": "Vitality",
    "health": "Health",
    "structure": "Structure",
    "defense": "Defense",
    "initiative": "Init",
}


class CandidateCard(QWidget):
    def __init__(
        self, number: int, action: str, on_keep: Callable[[], object], on_like: Callable[[], object]
    ) -> None:
        super().__init__()
        self.evaluation: Evaluation | None = None
        self._name, self._verdict, body = ElidedLabel(role="heading"), chip(), QWidget()
        self._body = QVBoxLayout(body)
        self._body.setContentsMargins(0, 0, 2, 0)
        self._body.setSpacing(1)
        self._archetype = ElidedLabel(role="strong")
        self.keep, self.like = button(action, "primary", on_keep), button("More like this", "", on_like)
        self.like.setToolTip("Locks its archetype and species, and rolls again.")
        for control in (self.keep, self.like):
            control.setAutoDefault(False)
            control.setAccessibleName(f"{control.text()}: candidate {number}")
        head, foot, face = QHBoxLayout(), QHBoxLayout(), card()
        head.addWidget(self._archetype, 1)
        head.addWidget(self._verdict)
        foot.addWidget(self.like)
        foot.addWidget(self.keep, 1)
        column = QVBoxLayout(face)
        column.setContentsMargins(12, 10, 12, 10)
        column.setSpacing(3)
        column.addWidget(self._name)
        column.addLayout(head)
        column.addWidget(reading_area(body, f"Candidate {number}"), 1)
        column.addLayout(foot)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(face)

    def wait(self) -> None:
        self.evaluation = None
        self._name.setText("Rolling…")
        self._archetype.setText("")
        self._verdict.hide()
        clear_layout(self._body)
        self.keep.setEnabled(False)
        self.like.setEnabled(False)

    def show_name(self, locked: str) -> None:
        if self.evaluation:
            self._name.setText(locked or self.evaluation.character.title)

    def show_character(self, evaluation: Evaluation) -> None:
        self.evaluation, character, book = evaluation, evaluation.character, evaluation.book
        glyph, tone = VERDICT_MARKS[evaluation.verdict]
        self._archetype.setText(book.name(f"archetype.{character.archetype or ''}"))
        self._verdict.setText(f"{glyph} {evaluation.verdict.label}")
        set_tone(self._verdict, tone)
        self._verdict.show()
        backgrounds = (book.name(f"{kind}.{character.background(kind) or ''}") for kind in BACKGROUNDS)
        self._body.addWidget(label(" · ".join(backgrounds), "muted", wrap=True))
        abilities = {
            each.name[:3].upper(): evaluation.stat(f"ability.{each.id}").signed
            for each in book.abilities.values()
        }
        stats = Party([evaluation]).members[0].stats
        figures = {name: stats[key].text for key, name in _FIGURES.items() if key in stats}
        figures["Torso DR"] = evaluation.stat("armor.torso").text
        for row in (abilities, figures):
            self._body.addSpacing(3)
            self._body.addLayout(_figures(row))
        self._body.addSpacing(3)
        self._body.addWidget(rule())
        lines = glance(evaluation)
        if evaluation.verdict is not Verdict.LEGAL:
            lines["For your GM"] = "\n".join(dict.fromkeys(fault.fact for fault in evaluation.faults))
        for heading, text in lines.items():
            if text:
                self._body.addSpacing(4)
                self._body.addWidget(label(heading.upper(), "eyebrow"))
                self._body.addWidget(label(text, wrap=True))
        self._body.addStretch(1)
        self.keep.setEnabled(True)
        self.like.setEnabled(True)


def _figures(figures: dict[str, str]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(0)
    for place, (name, value) in enumerate(figures.items()):
        grid.addWidget(label(value, "strong"), 0, place, Qt.AlignmentFlag.AlignHCenter)
        grid.addWidget(label(name, "caption"), 1, place, Qt.AlignmentFlag.AlignHCenter)
        grid.setColumnStretch(place, 1)
    return grid
