"""The step for Vitality and Health, which some bodies hold as Structure, and for movement."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.stats.health import points_for, steps_for
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import card, label, plain_tooltip, set_tone
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS, StatTile

from .base import StepPage
from .pace_table import PaceTable

_ABOUT = {
    "vitality": "Takes non-lethal damage first.",
    "health": "Takes lethal damage, and what Vitality cannot.",
}


class PoolRow(QFrame):
    def __init__(self, editor: Editor, key: str) -> None:
        super().__init__()
        self._editor, self._key = editor, key
        self.setProperty("role", "card")
        profile, numbers = editor.evaluation.profile, editor.evaluation.book.numbers
        self.stepper = Stepper(NAMES[key], floor=points_for(profile, key, 0), step=numbers.step_points)
        self.stepper.spin.setRange(*(points_for(profile, key, end) for end in (-MAX_NUMBER, MAX_NUMBER)))
        self.stepper.edited.connect(self._buy)
        self.total, self.formula = label(role="display"), label(role="muted", wrap=True)
        self.terms, self.notice = label(role="muted", wrap=True), label(wrap=True)
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(14, 8, 14, 8)
        column.setSpacing(2)
        column.addLayout(row)
        row.setSpacing(8)
        row.addWidget(label(NAMES[key], "heading"))
        row.addWidget(self.total, 1)
        row.addWidget(label("Buy to", "muted"))
        row.addWidget(self.stepper)
        for part in (label(_ABOUT[key], wrap=True), self.formula, self.terms, self.notice):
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
        stat, campaign, numbers = evaluation.stat(key), evaluation.campaign, evaluation.book.numbers
        steps = getattr(evaluation.character, key)
        used_up = step_rule.is_used_up(self._editor, (key,), edits.put((key,), steps + 1))
        points = points_for(evaluation.profile, key, steps)
        self.stepper.ceiling = points if used_up else self.stepper.spin.maximum()
        self.stepper.show_value(points)
        limit = f"\nThe {campaign.limit_word} is {getattr(campaign.limits, key)}."
        if evaluation.rules.advancing:
            limit = f"\n{step_rule.MARK} {step_rule.RAISED}." * used_up
        self.total.setText(stat.text)
        self.total.setToolTip(plain_tooltip(stat.explain()))
        self.formula.setText(stat.explain())
        self.terms.setText(
            f"{evaluation.ledger.costs[key]} BP spent, at {numbers.step_bp} BP for {numbers.step_points} "
            f"points.{limit}"
        )
        fault = next((finding for finding in evaluation.findings if finding.place == (key,)), None)
        mark, tone = SEVERITY_MARKS[fault.severity] if fault else ("", "")
        self.notice.setText(f"{mark} {fault.message}" if fault else "")
        self.notice.setVisible(bool(fault))
        set_tone(self.notice, tone)


class VitalityPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.tracks = {key: PoolRow(editor, key) for key in _ABOUT}
        self.tiles = {key: StatTile() for key in ("structure", "toughness", "dr")}
        self._remark = label(role="muted", wrap=True)
        page, tracks, related = QVBoxLayout(self), QHBoxLayout(), card()
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(8)
        page.addLayout(tracks)
        for track in self.tracks.values():
            tracks.addWidget(track, 1)
        page.addWidget(related)
        row = QHBoxLayout(related)
        row.setContentsMargins(14, 6, 14, 6)
        for tile in self.tiles.values():
            tile.setFixedWidth(88)
            row.addWidget(tile)
        row.addSpacing(8)
        row.addWidget(self._remark, 1)
        self.paces = PaceTable()
        page.addWidget(self.paces, 1)

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        for track in self.tracks.values():
            track.refresh()
        for key, tile in self.tiles.items():
            tile.show_stat(evaluation.stat(key))
        self.paces.show_paces(evaluation.profile)
        built = evaluation.profile.has_structure
        self.tiles["structure"].setVisible(built)
        self._remark.setText(
            "This body has Structure: one track that holds its Vitality and Health together."
            if built
            else "These soften each blow. They come from Stamina, species and features."
        )

    def reveal(self, finding: Finding) -> None:
        self.tracks[str(finding.place[0])].stepper.setFocus()

    def focus_search(self) -> None:
        self.tracks["vitality"].stepper.setFocus()
