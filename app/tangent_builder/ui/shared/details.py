"""The details of one entry. All text is escaped here, so none is ever read as markup."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTextBrowser

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.reports.describe import Fact
from tangent_builder.rulebook.entry_roles import NARRATIVE_WORDS, Role, role_of
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.perks import Perk
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rules.preview import Change, Preview
from tangent_builder.rules.stats.prerequisites import PrerequisiteCheck, PrerequisiteStatus
from tangent_builder.ui.kit.theme import Tone, color, display_families

from .marks import SEVERITY_MARKS
from .stock_opponent import foresee

_STATUS_MARKS: dict[PrerequisiteStatus, tuple[str, Tone]] = {
    PrerequisiteStatus.MET: ("✓", "good"),
    PrerequisiteStatus.ASK_GM: ("▲", "warn"),
    PrerequisiteStatus.UNMET: ("✗", "bad"),
}
_MOST_CHANGES = 12
_TILES_ACROSS = 3
_FOLD, _ENTRY = "fold:", "entry:"


def price_text(bp: int) -> str:
    """A gain has a plus sign."""
    return f"{bp} BP" if bp > 0 else f"+{-bp} BP" if bp else "Free"


class Details:
    def __init__(self, title: str = "", subtitle: str = "") -> None:
        self.html = f"<p class=title>{escape(title)}</p>" if title else ""
        self.folds: dict[str, Details] = {}
        self.links: list[str] = []
        self.text(subtitle, "muted")

    def text(self, text: str, tone: Tone = "") -> None:
        if text:
            self.html += f'<p class="{tone}">{escape(text)}</p>'

    def heading(self, text: str) -> None:
        self.html += f"<p class=heading>{escape(text.upper())}</p>"

    def marked(self, mark: str, tone: Tone, text: str) -> None:
        self.html += f'<p><span class="{tone}">{mark}</span> {escape(text)}</p>'

    def labelled(self, facts: Iterable[Fact]) -> None:
        """Each runs on from its name, which takes less room than a table."""
        self.html += "".join(f"<p><b>{escape(name)}:</b> {escape(text)}</p>" for name, text in facts if text)

    def fold(self, title: str) -> "Details":
        """A part at the end, which shows only its title until it is opened."""
        return self.folds.setdefault(title, Details())

    def chips(self, words: Iterable[str]) -> None:
        unbroken = (escape(f" {each} ").replace(" ", "&nbsp;") for each in words)
        if line := " ".join(f"<span class=chip>{each}</span>" for each in unbroken):
            self.html += f"<p class=chips>{line}</p>"

    def linked(self, names: Mapping[str, str], between: str = ", ", end: str = "") -> None:
        """Names that lead to their entries, by key."""
        anchors = (
            f'<a href="{_ENTRY}{at}">{escape(name)}</a>'
            for at, name in enumerate(names.values(), len(self.links))
        )
        self.html += f"<p>{escape(between).join(anchors)}{escape(end)}</p>"
        self.links += names

    def table(self, head: Sequence[str], rows: Iterable[Sequence[str]], tones: Sequence[Tone] = ()) -> None:
        """A name, then figures. `tones` has one for each column of figures."""

        def line(cells: Sequence[str], kinds: Iterable[str]) -> str:
            figures = "".join(
                f'<td align=right class="{kind}">{escape(cell)}</td>'
                for cell, kind in zip(cells[1:], kinds, strict=True)
            )
            return f"<td>{escape(cells[0])}</td>{figures}</tr>"

        columns = len(head) - 1
        body = "".join(
            f"<tr{' class=stripe' * (at % 2 == 0)}>{line(row, tones or [''] * columns)}"
            for at, row in enumerate(rows)
        )
        if body:
            top = f"<tr>{line(head, ['column'] * columns)}"
            self.html += f"<table class=grid width=100% cellspacing=0 cellpadding=2>{top}{body}</table>"

    def pairs(self, rows: Iterable[tuple[str, str, str]]) -> None:
        """Two texts side by side, under what they are about."""
        body = "".join(
            f"<tr class=stripe><td colspan=2 class=column>{escape(name)}</td></tr>"
            f"<tr><td width=50% class=fact style='padding-right: 12px'>{escape(one)}</td>"
            f"<td width=50% class=fact>{escape(other)}</td></tr>"
            for name, one, other in rows
        )
        if body:
            self.html += f"<table class=grid width=100% cellspacing=0 cellpadding=2>{body}</table>"

    def tiles(self, figures: Sequence[Fact]) -> None:
        """Each figure over its name, a few to a row."""
        cells = [
            f"<td class=stripe align=center width=33%><b>{escape(text)}</b><br>"
            f"<span class=column>{escape(name)}</span></td>"
            for name, text in figures
        ]
        rows = (cells[at : at + _TILES_ACROSS] for at in range(0, len(cells), _TILES_ACROSS))
        body = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
        self.html += f"<table class=grid width=100% cellspacing=3 cellpadding=3>{body}</table>"

    def facts(self, facts: Iterable[Fact], heading: str = "") -> None:
        rows = "".join(
            f"<tr><td class=name width=92>{escape(name)}</td><td class=fact>{escape(text)}</td></tr>"
            for name, text in facts
        )
        if rows and heading:
            self.heading(heading)
        if rows:
            self.html += f"<table cellspacing=0 cellpadding=0>{rows}</table>"

    def notes(self, entries: Iterable[Entry], own: str = "") -> None:
        """The rules notes of several entries, each named unless it is the `own` one."""
        notes = dict.fromkeys(
            entry.note if entry.name == own else f"{entry.name}: {entry.note}"
            for entry in entries
            if entry.note
        )
        for note in notes:
            self.fold("Notes on the book").text(note, "muted")

    def requirements(self, standings: list[PrerequisiteCheck]) -> None:
        if standings:
            self.heading("Needs")
        for standing in standings:
            self.marked(*_STATUS_MARKS[standing.status], standing.text[:1].upper() + standing.text[1:])

    def findings(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.marked(*SEVERITY_MARKS[finding.severity], finding.message)

    def before_and_after(self, changes: Iterable[Change]) -> None:
        self.table(("", "Now", "After"), (each[1:] for each in changes), ("muted", "accent"))

    def changes(self, preview: Preview, more: Iterable[Change] = ()) -> None:
        """A table of the numbers that move, and a line for each new thing."""
        found = [*more, *preview.changes]
        numbers, gains = [each for each in found if each.before], [each for each in found if not each.before]
        shown = numbers if len(numbers) <= _MOST_CHANGES + 1 else numbers[:_MOST_CHANGES]
        self.before_and_after(shown)
        if rest := numbers[len(shown) :]:
            self.text(f"And {len(rest)} more, below.", "muted")
            self.fold("The other changes").before_and_after(rest)
        for at, gain in enumerate(gains):
            (self if at < _MOST_CHANGES else self.fold("The other changes")).text(str(gain), "accent")

    def summary(self, entry: Perk | Invocation) -> None:
        self.text(entry.summary)
        self.text(f"Narrative. {NARRATIVE_WORDS}" if role_of(entry) is Role.NARRATIVE else "", "muted")

    def forecast(
        self, heading: str, preview: Preview, steps: Iterable[str] = (), more: Iterable[Change] = ()
    ) -> None:
        self.heading(heading)
        cost, ledger = preview.cost, preview.after.ledger
        verdict = f"Costs {cost} BP" if cost > 0 else f"Gives {-cost} BP" if cost else "Costs nothing"
        left = f"{ledger.left} left" if ledger.left >= 0 else f"✗ {-ledger.left} over the budget"
        tone = "muted" if ledger.left >= 0 else "bad"
        self.html += f"<p><b>{verdict}</b> <span class={tone}>· {left}</span></p>"
        for number, step in enumerate(steps, 1):
            self.marked(f"{number}.", "accent", step)
        self.changes(preview, more)
        self.text(foresee(preview), "accent")
        self.findings(fault for fault in preview.new_faults if fault.code != Code.OVER_BUDGET)


class DetailsView(QTextBrowser):
    """A click opens a fold, and Space opens them all. What is open stays so from one entry to the next."""

    link_followed = Signal(str)
    """With the key of the entry."""

    def __init__(self, name: str) -> None:
        self._html = self._subject = ""
        super().__init__()
        self._details, self._open = Details(), set[str]()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        # Tab leaves the view at once, and does not stop at each link.
        self.setTextInteractionFlags(
            self.textInteractionFlags() & ~Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setStyleSheet("QTextBrowser:!focus { border-color: transparent; background: transparent; }")
        self.anchorClicked.connect(self._follow)

    def show_details(self, subject: str, details: Details) -> None:
        """Keeps its scroll position while the subject stays the same."""
        if subject != self._subject:
            self.verticalScrollBar().setValue(0)
        self._subject, self._details = subject, details
        self.setAccessibleDescription("Space opens and closes the folded parts." * bool(details.folds))
        html = details.html
        for at, (title, part) in enumerate(details.folds.items()):
            mark, inside = ("▾", part.html) if title in self._open else ("▸", "")
            html += f'<p class=fold><a href="{_FOLD}{at}">{mark} {escape(title)}</a></p>{inside}'
        if html != self._html:
            self._html = html
            self._draw()

    def _follow(self, url: QUrl) -> None:
        link, at = url.toString(), int(url.path())
        if link.startswith(_FOLD):
            self._open ^= {list(self._details.folds)[at]}
            self.show_details(self._subject, self._details)
        else:
            self.link_followed.emit(self._details.links[at])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and (titles := set(self._details.folds)):
            self._open = self._open - titles if titles <= self._open else self._open | titles
            self.show_details(self._subject, self._details)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self._html:
            self._draw()

    def _draw(self) -> None:
        tones = ("muted", "accent", "good", "warn", "bad")
        styles = (
            "p { margin: 0 0 4px 0; } .name, .fact { padding: 0 6px 4px 0; } .grid { margin-bottom: 4px; }"
            ".fold { margin-top: 6px; } .chips { line-height: 125%; } .column { font-size: 11px; }"
            f"a {{ color: {color('accent').name()}; text-decoration: none; }}"
            f".stripe {{ background-color: {color('raised').name()}; }}"
            f".chip {{ background-color: {color('accent_soft').name()}; color: {color('accent').name()}; }}"
            ".chip { font-size: 12px; font-weight: 600; }"
            ".title { font-size: 18px; font-weight: 600; margin-bottom: 1px; }"
            f".title, .heading {{ font-family: {display_families()}; }}"
            ".heading { font-size: 11px; font-weight: 600; margin-top: 10px; }"
            f".heading, .name, .column {{ color: {color('muted').name()}; }}"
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
