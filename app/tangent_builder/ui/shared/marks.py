"""Verdicts, severities and stats as they are shown."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QHelpEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QVBoxLayout

from tangent_builder.campaign.findings import Severity, Verdict
from tangent_builder.reports.checklist import Urgency, draft_label
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import label, plain_tooltip, set_tone

SEVERITY_MARKS: dict[Severity, tuple[str, Tone]] = {
    Severity.ILLEGAL: (Severity.ILLEGAL.mark, "bad"),
    Severity.APPROVAL: (Severity.APPROVAL.mark, "warn"),
    Severity.NOTE: (Severity.NOTE.mark, "muted"),
}


VERDICT_MARKS: dict[Verdict, tuple[str, Tone]] = {
    Verdict.ILLEGAL: SEVERITY_MARKS[Severity.ILLEGAL],
    Verdict.APPROVAL: SEVERITY_MARKS[Severity.APPROVAL],
    Verdict.LEGAL: ("✓", "good"),
}


URGENCY_MARKS: dict[Urgency, tuple[str, Tone]] = {
    Urgency.ERROR: SEVERITY_MARKS[Severity.ILLEGAL],
    Urgency.TO_DO: ("○", "accent"),
    Urgency.APPROVAL: SEVERITY_MARKS[Severity.APPROVAL],
    Urgency.ADVICE: ("•", "muted"),
}


def verdict_marked(verdict: Verdict) -> tuple[str, Tone]:
    glyph, tone = VERDICT_MARKS[verdict]
    return f"{glyph} {verdict.label}", tone


def verdict_shown(evaluation: Evaluation) -> tuple[str, Tone]:
    """To its own player, for whom a character that is only unfinished is a draft."""
    if draft := draft_label(evaluation):
        return draft, "accent"
    return verdict_marked(evaluation.verdict)


class SeverityMark(QLabel):
    """A glyph as well as a color. Blank for None."""

    def __init__(self, severity: Severity | None = None) -> None:
        super().__init__()
        self.setProperty("role", "strong")
        self.setFixedWidth(16)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.show_severity(severity)

    def show_severity(self, severity: Severity | None) -> None:
        glyph, tone = SEVERITY_MARKS[severity] if severity else ("", "")
        self.show_mark(glyph, tone, (severity or "").replace("-", " "))

    def show_mark(self, glyph: str, tone: Tone, name: str) -> None:
        self.setText(glyph)
        self.setAccessibleName(name)
        set_tone(self, tone)


class StatTile(QFrame):
    """A number that explains itself on hover and on keyboard focus."""

    def __init__(self, caption: str = "", *, signed: bool = False) -> None:
        """With no caption, it shows the stat's name."""
        super().__init__()
        self._caption, self._signed = caption, signed
        self._shown: Stat | None = None
        self.setProperty("role", "tile")
        self.setAccessibleName(caption or "No number yet")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.value, self.name = label(role="number"), label(caption, "caption")
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 3, 2, 4)
        column.setSpacing(0)
        for part in (self.value, self.name):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(part)

    def show_stat(self, stat: Stat) -> None:
        if stat == self._shown:
            return
        self._shown = stat
        self.value.setText(stat.signed if self._signed else stat.text)
        self.name.setText(self._caption or stat.name)
        self.setToolTip(plain_tooltip(stat.explain()))
        self.setAccessibleName(f"{stat.name} {stat.text}")
        self.setAccessibleDescription(stat.explain())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            # Qt closes any tooltip while the focus is still moving.
            QTimer.singleShot(0, self, self._explain)

    def _explain(self) -> None:
        if self.hasFocus():
            corner = self.rect().bottomLeft()
            QApplication.sendEvent(self, QHelpEvent(QEvent.Type.ToolTip, corner, self.mapToGlobal(corner)))
