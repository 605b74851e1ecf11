"""The step for Vitality and Health, which some bodies hold as Structure, and for movement."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.reports.glossary import meaning_text
from tangent_builder.rulebook.item_text import field_line
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.stats.armor import active_field
from tangent_builder.rules.stats.health import points_for, steps_for
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import card, label, plain_tooltip, set_tone
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.figures import FigureTile
from tangent_builder.ui.shared.marks import SEVERITY_MARKS, StatTile

from .base import StepPage
from .pace_table import PaceTable

_GUARDS = {"defense": "Defense score", "field": "Force field", "armor.torso": "Torso DR", "toughness": ""}
"""What comes off a hit, in order."""


class PoolRow(QFrame):
    def __init__(self, editor: Editor, key: str) -> None:
        super().__init__()
        self._editor, self._key = editor, key
        self.setProperty("role", "card")
        profile, numbers = editor.evaluation.profile, editor.evaluation.book.numbers
        self.stepper = Stepper(NAMES[key], floor=points_for(profile, key, 0), step=numbers.step_points)
        self.stepper.spin.setRange(*(points_for(profile, key, end) for end in (-MAX_NUMBER, MAX_NUMBER)))
        self.stepper.edited.connect(self._buy)
        self.total, self.formula = label(role="display"), label(role="caption", wrap=True)
        self.terms, self.notice = label(role="caption", wrap=True), label(wrap=True)
        about = label(meaning_text(editor.evaluation.book, key), wrap=True)
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(14, 8, 14, 8)
        column.setSpacing(2)
        column.addLayout(row)
        row.setSpacing(8)
        row.addWidget(label(NAMES[key], "heading"))
        row.addWidget(self.total, 1)
        self.stepper.setToolTip(plain_tooltip("What you have bought it up to, before any bonuses."))
        row.addWidget(self.stepper)
        for part in (about, self.formula, self.terms, self.notice):
            column.addWidget(part)
        column.addStretch()

    def _buy(self, points: int) -> None:
        profile, name = self._editor.evaluation.profile, NAMES[self._key]
        steps = steps_for(profile, self._key, points)
        self._editor.apply(f"Set {name}", edits.put((self._key,), steps))
        if (bought := points_for(profile, self._key, steps)) != points:
            self.refresh()
            size = profile.book.numbers.step_points
            rounding = f"{name} is sold {size} at a time, so {points} became {bought}."
            self.notice.setText(f"{rounding} {self.notice.text()}".strip())
            self.notice.show()

    def refresh(self) -> None:
        evaluation, key = self._editor.evaluation, self._key
        stat, campaign = evaluation.stat(key), evaluation.campaign
        steps = getattr(evaluation.character, key)
        used_up = step_rule.is_used_up(self._editor, (key,), edits.put((key,), steps + 1))
        points = points_for(evaluation.profile, key, steps)
        self.stepper.ceiling = points if used_up else self.stepper.spin.maximum()
        self.stepper.show_value(points)
        limit = f" The {campaign.limit_word} is {getattr(campaign.limits, key)}."
        if evaluation.rules.advancing:
            limit = f" {step_rule.MARK} {step_rule.RAISED}." * used_up
        self.total.setText(stat.text)
        self.total.setToolTip(plain_tooltip(stat.explain()))
        self.formula.setText(stat.explain())
        self.terms.setText(f"{evaluation.ledger.costs[key]} BP spent.{limit}")
        fault = next((finding for finding in evaluation.findings if finding.place == (key,)), None)
        mark, tone = SEVERITY_MARKS[fault.severity] if fault else ("", "")
        self.notice.setText(f"{mark} {fault.message}" if fault else "")
        self.notice.setVisible(bool(fault))
        set_tone(self.notice, tone)


class VitalityPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.tracks = {key: PoolRow(editor, key) for key in ("vitality", "health")}
        self.tiles = {key: StatTile(caption) for key, caption in _GUARDS.items() if key != "field"}
        self.tiles |= {key: StatTile() for key in ("health", "structure")}
        self.field, self.paces = FigureTile(_GUARDS["field"]), PaceTable()
        self._remark, self._size = label(role="caption", wrap=True), label(role="muted", wrap=True)
        page, tracks = QVBoxLayout(self), QHBoxLayout()
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(8)
        page.addLayout(tracks)
        for track in self.tracks.values():
            tracks.addWidget(track, 1)
        page.addWidget(self._way_of_a_hit())
        page.addWidget(self._size)
        page.addWidget(self.paces, 1)

    def _way_of_a_hit(self) -> QFrame:
        made, row = card(), QHBoxLayout()
        column = QVBoxLayout(made)
        column.setContentsMargins(14, 8, 14, 8)
        column.setSpacing(4)
        column.addWidget(self._remark)
        column.addLayout(row)
        for key in _GUARDS:
            row.addWidget(self.tiles.get(key, self.field), 1)
            row.addWidget(label("→", "muted"))
        for key in ("health", "structure"):
            row.addWidget(self.tiles[key], 1)
        return made

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        profile = evaluation.profile
        for track in self.tracks.values():
            track.refresh()
        for key, tile in self.tiles.items():
            tile.show_stat(evaluation.stat(key))
        owned = active_field(profile)
        if owned and (field := owned.item.field):
            self.field.show_figure(str(field.dr), f"{owned.label}: {field_line(field)}")
        else:
            self.field.show_figure("—", "You have no force field equipped.")
        self.paces.show_paces(profile)
        built, size = profile.has_structure, profile.size
        self.tiles["structure"].setVisible(built)
        self.tiles["health"].setVisible(not built)
        rest = "Structure, which holds this body's Vitality and Health together" if built else "Health"
        self._remark.setText(f"Each of these comes off a hit in turn. What is left comes off {rest}.")
        reach = f" Reach {size.reach}." if size.reach else ""
        self._size.setText(f"Size: {size.name}. {size.summary}{reach} Speeds are in feet a round.")

    def reveal(self, finding: Finding) -> None:
        self.tracks[str(finding.place[0])].stepper.setFocus()

    def focus_search(self) -> None:
        self.tracks["vitality"].stepper.setFocus()
