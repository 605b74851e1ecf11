"""Says which stage of a character is on screen, and moves to another."""

from PySide6.QtWidgets import QFrame, QHBoxLayout

from tangent_builder.campaign.findings import Severity
from tangent_builder.rules.awards import history_of
from tangent_builder.text import counted
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import ElidedLabel, button, plain_tooltip, set_tone
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.stage_chooser import StageChooser


class StageBar(QFrame):
    """Hidden until there is an award."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._target = editor, 0
        self.setProperty("role", "card")
        self.chooser, self.words = StageChooser(), ElidedLabel()
        self.link = button("", "link", self._follow_link)
        self.chooser.chosen.connect(editor.go_to_stage)
        row = QHBoxLayout(self)
        row.setContentsMargins(3, 3, 8, 3)
        row.setSpacing(10)
        row.addWidget(self.chooser)
        row.addWidget(self.words, 1)
        row.addWidget(self.link)

    def refresh(self) -> None:
        editor = self._editor
        self.setVisible(bool(editor.last_stage))
        if not editor.last_stage:
            return
        self.chooser.show_stage(editor.record, editor.stage)
        self._target, later = editor.last_stage, editor.last_stage - editor.stage
        tone: Tone = "warn" if later else "accent"
        link = "Back to the latest"
        if not later:
            step = editor.evaluation.award_step
            words = f"Spending this award. Each score may rise by {counted(step, 'step')} until the next."
            words = words if step else "This award has no points, so no score may rise with it."
        elif broken := self._first_broken():
            tone, self._target, link = "bad", broken, f"Go to award {broken}"
            words = f"An earlier stage. ✗ Award {broken}, which follows from it, breaks a rule."
        else:
            words = f"An earlier stage. A change here carries into {counted(later, 'later award')}."
        set_tone(self, tone)
        self.words.setText(words)
        self.words.setToolTip(plain_tooltip(words))
        self.link.setText(link)
        self.link.setAccessibleName(link)
        self.link.setVisible(bool(later))

    def _first_broken(self) -> int | None:
        later = history_of(self._editor.latest)[self._editor.stage + 1 :]
        return next(
            (entry.number for entry in later for fault in entry.faults if fault.severity is Severity.ILLEGAL),
            None,
        )

    def _follow_link(self) -> None:
        self.chooser.setFocus()  # The link may be about to vanish.
        self._editor.go_to_stage(self._target)
