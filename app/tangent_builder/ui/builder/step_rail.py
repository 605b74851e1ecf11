"""The builder's left column: whose steps these are, what each costs, and which need attention."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from tangent_builder.campaign.findings import Finding
from tangent_builder.rules import Evaluation
from tangent_builder.text import counted
from tangent_builder.ui.kit.nav_list import NavList
from tangent_builder.ui.kit.theme import RAIL_WIDTH
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_tooltip, rule
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

from .step_list import STEPS
from .steps.base import PageId, page_of

_FINDINGS_IN_TOOLTIP = 5


class StepRail(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "left-rail")
        self.setFixedWidth(RAIL_WIDTH)
        self.library, self.saved = button("←  Library", "link"), label(role="caption")
        self.name = ElidedLabel(role="heading")
        self.name.setContentsMargins(6, 0, 0, 0)
        self.steps = NavList("Steps", [step.title for step in STEPS])
        self.back, self.next = button("Back"), button("Next  →", "primary")
        self.finish, self.play = button("Finish my build"), button("Play", "chip")
        for control, name in (
            (self.library, "Library"),
            (self.back, "Previous step"),
            (self.next, "Next step"),
        ):
            control.setAccessibleName(name)

        top, who, bottom = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.library)
        top.addStretch(1)
        top.addWidget(self.saved)
        who.addWidget(self.name, 1)
        who.addWidget(self.play)
        bottom.addWidget(self.back, 2)
        bottom.addWidget(self.next, 3)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 9, 10)
        column.setSpacing(6)
        column.addLayout(top)
        column.addLayout(who)
        column.addWidget(rule())
        column.addWidget(self.steps, 1)
        column.addWidget(self.finish)
        column.addLayout(bottom)

    def show_evaluation(self, evaluation: Evaluation) -> None:
        self.name.setText(evaluation.character.title)
        self.name.setToolTip(plain_tooltip(evaluation.character.title))
        self.finish.setText("Spend my points" if evaluation.rules.advancing else "Finish my build")
        self.finish.setAccessibleName(self.finish.text())
        by_page: dict[PageId, list[Finding]] = {}
        for finding in evaluation.findings:
            by_page.setdefault(page_of(finding), []).append(finding)
        for row, step in enumerate(STEPS):
            figure, meaning = _points(evaluation, step.id)
            findings = by_page.get(step.id, [])
            mark = SEVERITY_MARKS[findings[0].severity] if findings else ("", "")
            lines = [meaning, *(finding.message for finding in findings[:_FINDINGS_IN_TOOLTIP])]
            self.steps.annotate(row, figure, mark, "\n".join(filter(None, lines)))


def _points(evaluation: Evaluation, step: PageId) -> tuple[str, str]:
    """The step's figure, and the same in words."""
    if step == "advancement":
        awarded = sum(line.bp for line in evaluation.ledger.income if line.category == "awards")
        return (f"{awarded:+d}", f"{counted(awarded, 'point')} awarded.") if awarded else ("", "")
    spent = evaluation.ledger.spent_in(step)
    # The ledger files the starting budget under the first step and awards under the review.
    gained = 0 if step in ("concept", "review") else evaluation.ledger.gained_in(step)
    parts = [(str(spent), f"Costs {spent} BP.")] if spent else []
    parts += [(f"{gained:+d}", f"Gives {gained} BP.")] if gained else []
    return " / ".join(figure for figure, _ in parts), " ".join(words for _, words in parts)
