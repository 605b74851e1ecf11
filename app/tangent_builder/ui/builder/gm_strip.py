"""What the GM has said about the step that is shown."""

from PySide6.QtWidgets import QFrame, QVBoxLayout

from tangent_builder.rules import Evaluation
from tangent_builder.rules.review.gm_words import gm_words, is_objection
from tangent_builder.ui.kit.widgets import ElidedLabel, plain_tooltip, set_tone

from .steps.base import page_of

_MOST_SHOWN = 3


class GmStrip(QFrame):
    """A line for each. The side bar has them all, and whole."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "guide")
        self.lines: list[ElidedLabel] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(10, 4, 10, 4)
        self._column.setSpacing(1)
        self.hide()

    def show_step(self, evaluation: Evaluation, step: str) -> None:
        # The Review step has the sheet, which has them too.
        said = [each for each in gm_words(evaluation) if page_of(each) == step != "review"][:_MOST_SHOWN]
        while len(self.lines) < len(said):
            self.lines.append(ElidedLabel())
            self._column.addWidget(self.lines[-1])
        for line, finding in zip(self.lines, said, strict=False):
            words = f"GM: “{finding.comment}”" if finding.comment else ""
            # A rule's finding can be long, and must not push the GM's words off the line.
            about = {None: "", True: "Approved:", False: "Refused:"}[finding.approved]
            parts = (words, about, finding.fact) if about else (finding.fact, words)
            line.setText(" ".join(" ".join(("✗" * is_objection(finding), *parts)).split()))
            line.setToolTip(plain_tooltip(finding.with_decision))
            set_tone(line, "bad" if is_objection(finding) else "")
        for at, line in enumerate(self.lines):
            line.setVisible(at < len(said))
        self.setVisible(bool(said))
