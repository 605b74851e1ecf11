"""The details of one entry. All text is escaped here, so none is ever read as markup."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.reports.describe import Fact
from tangent_builder.rulebook.entry_roles import NARRATIVE_WORDS, Role, role_of
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.perks import Perk
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rules.preview import Preview
from tangent_builder.rules.stats.prerequisites import PrerequisiteCheck, PrerequisiteStatus
from tangent_builder.ui.kit.theme import Tone, color

from .marks import SEVERITY_MARKS
from .stock_opponent import foresee

_STATUS_MARKS: dict[PrerequisiteStatus, tuple[str, Tone]] = {
    PrerequisiteStatus.MET: ("✓", "good"),
    PrerequisiteStatus.ASK_GM: ("▲", "warn"),
    PrerequisiteStatus.UNMET: ("✗", "bad"),
}
_MOST_CHANGES = 12


def price_text(bp: int) -> str:
    """A gain has a plus sign."""
    return f"{bp} BP" if bp > 0 else f"+{-bp} BP" if bp else "Free"


class Details:
    def __init__(self, title: str = "", subtitle: str = "") -> None:
        self.html = f"<p class=title>{escape(title)}</p>" if title else ""
        self.text(subtitle, "muted")

    def text(self, text: str, tone: Tone = "") -> None:
        if text:
            self.html += f'<p class="{tone}">{escape(text)}</p>'

    def heading(self, text: str) -> None:
        self.html += f"<p class=heading>{escape(text.upper())}</p>"

    def marked(self, mark: str, tone: Tone, text: str) -> None:
        self.html += f'<p><span class="{tone}">{mark}</span> {escape(text)}</p>'

    def facts(self, facts: Iterable[Fact], heading: str) -> None:
        rows = "".join(
            f"<tr><td class=muted width=92>{escape(name)}</td><td>{escape(text)}</td></tr>"
            for name, text in facts
        )
        if rows:
            self.heading(heading)
            self.html += f"<table cellspacing=0 cellpadding=0>{rows}</table>"

    def notes(self, entries: Iterable[Entry], own: str = "") -> None:
        """The rules notes of several entries, each named unless it is the `own` one."""
        notes = dict.fromkeys(
            entry.note if entry.name == own else f"{entry.name}: {entry.note}"
            for entry in entries
            if entry.note
        )
        if notes:
            self.heading("Rules notes" if len(notes) > 1 else "Rules note")
        for note in notes:
            self.text(note, "muted")

    def requirements(self, standings: list[PrerequisiteCheck]) -> None:
        if standings:
            self.heading("Needs")
        for standing in standings:
            self.marked(*_STATUS_MARKS[standing.status], standing.text[:1].upper() + standing.text[1:])

    def findings(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.marked(*SEVERITY_MARKS[finding.severity], finding.message)

    def changes(self, preview: Preview) -> None:
        """Numbers run on in one paragraph, and each new thing has its own."""
        found = preview.changes
        numbers = [escape(str(change)).replace(" ", "&nbsp;") for change in found if change.before]
        gains = [escape(str(change)) for change in found if not change.before]
        for listed in (numbers, gains):
            if len(listed) > _MOST_CHANGES + 1:
                listed[_MOST_CHANGES:] = [f"and {len(listed) - _MOST_CHANGES} more"]
        self.html += "".join(f"<p class=accent>{text}</p>" for text in (", ".join(numbers), *gains) if text)

    def summary(self, entry: Perk | Invocation) -> None:
        self.text(entry.summary)
        self.text(f"Narrative. {NARRATIVE_WORDS}" if role_of(entry) is Role.NARRATIVE else "", "muted")

    def forecast(self, heading: str, preview: Preview, steps: Iterable[str] = ()) -> None:
        self.heading(heading)
        cost, ledger = preview.cost, preview.after.ledger
        verdict = f"Costs {cost} BP" if cost > 0 else f"Gives {-cost} BP" if cost else "Costs nothing"
        left = f"{ledger.left} left" if ledger.left >= 0 else f"✗ {-ledger.left} over the budget"
        tone = "muted" if ledger.left >= 0 else "bad"
        self.html += f"<p><b>{verdict}</b> <span class={tone}>· {left}</span></p>"
        for number, step in enumerate(steps, 1):
            self.marked(f"{number}.", "accent", step)
        self.changes(preview)
        self.text(foresee(preview), "accent")
        self.findings(fault for fault in preview.new_faults if fault.code != Code.OVER_BUDGET)


class DetailsView(QTextBrowser):
    def __init__(self, name: str) -> None:
        self._html = self._subject = ""
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setStyleSheet("QTextBrowser:!focus { border-color: transparent; background: transparent; }")

    def show_details(self, subject: str, details: Details) -> None:
        """Keeps its scroll position while the subject stays the same."""
        if subject != self._subject:
            self.verticalScrollBar().setValue(0)
        if details.html != self._html:
            self._html = details.html
            self._draw()
        self._subject = subject

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self._html:
            self._draw()

    def _draw(self) -> None:
        tones = ("muted", "accent", "good", "warn", "bad")
        styles = (
            "p { margin: 0 0 4px 0; } td { padding: 0 6px 4px 0; }"
            ".title { font-size: 18px; font-weight: 600; margin-bottom: 1px; }"
            ".heading { font-size: 11px; font-weight: 600; margin-top: 10px; }"
            f".heading {{ color: {color('muted').name()}; }}"
            + "".join(f".{tone} {{ color: {color(tone).name()}; }}" for tone in tones)
        )
        if styles != self.document().defaultStyleSheet():
            self.document().setDefaultStyleSheet(styles)
        position = self.verticalScrollBar().value()
        # Emptied first, the view would drop its scroll bar and so lay the text out at two widths.
        self.document().setLayoutEnabled(False)
        self.setHtml(self._html)
        self.document().setLayoutEnabled(True)
        self.verticalScrollBar().setValue(position)
